"""What the relation classifier sees of a candidate. A feature is a string: its template's name, then what it found.

Templates in capitals mean the same for every slot. Their weights are shared, so a new slot starts out with them.
"""

from annotator.slots.automaton import Symbol
from annotator.slots.candidates import Candidate, is_governed
from annotator.slots.paths import Path, Tree
from annotator.slots.sentences import Argument, Sentence

_DISTANCES = "01234555667777788888888888"  # a bucket for each number of tokens
_CLAUSES = ("ccomp", "advcl", "xcomp", "parataxis", "dep", "pcomp")
_LISTING = (">conj", "<conj", ">appos", "<appos")


def is_shared(feature: str) -> bool:
    return feature[0].isupper()


def pattern_features(candidate: Candidate) -> list[str]:
    """A pattern has said most of it, so these are few: which one, and what stands around it."""
    left, right = candidate.ordered
    sentence, words = candidate.sentence, candidate.sentence.words
    order = "<" if left is candidate.subject else ">"
    features = [f"rule {rule.text}" for rule in candidate.rules]
    features += (
        "PATTERN" if len(features) == 1 else "PATTERNS",
        "MATCHED",
        f"before {order} {_kind(sentence, left.first - 1)}",
        f"after {order} {_kind(sentence, right.last)}",
        f"REACH {_distance(right.first - left.last)}",
    )
    if right.first - left.last > 1 and left.kind == "name" and is_governed(sentence, left):
        features.append(f"GOVERNED {words[left.last].kind} {words[left.last + 1].normal in ('who', 'which')}")
    return features + _argument_features(candidate)


def surface_features(candidate: Candidate) -> list[str]:
    """Of an open pair, before its sentence is parsed."""
    left, right = candidate.ordered
    sentence, subject, value = candidate.sentence, candidate.subject, candidate.value
    order = "<" if left is subject else ">"
    symbols = sentence.lattice.symbols
    between = _units(sentence, left.last, right.first)
    before = ["^", *_units(sentence, max(left.first - 3, 0), left.first)]
    after = [*_units(sentence, right.last, min(right.last + 1, len(sentence.words))), "$"]
    features = [f"between {order} {unit}" for unit in dict.fromkeys(between)]
    features += (
        "OPEN",
        f"DISTANCE {order} {_distance(len(between))}",
        f"RIVALS {order} {min(between.count(subject.label), 2)} {min(between.count(value.label), 2)}",
        f"VERBS {order} {min(sum([_is_verb(symbol) for symbol in symbols[left.last : right.first]]), 3)}",
        f"SUBJECT {subject.first == 0} {_kind(sentence, subject.last)}",
        f"types {order} {subject.label} {value.label}",
        f"first {order} {between[0] if between else ']'}",
        f"last {order} {between[-1] if between else '['}",
        f"ahead {order} {before[-1]}",
        f"behind {order} {after[0]}",
    )
    if candidate.owner is not None:
        features.append(f"TAKEN {subject.first < candidate.owner.first}")
    return features + _trigger_features(candidate, order) + _argument_features(candidate)


def _argument_features(candidate: Candidate) -> list[str]:
    features: list[str] = []
    for role, argument in (("subject", candidate.subject), ("value", candidate.value)):
        if argument.kind not in ("name", "filler"):
            features += (f"REFERENCE {argument.kind}", f"ANTECEDENT {int(argument.confidence * 5)}")
        elif role == "subject" and argument.label != candidate.slot.subject:
            features += ("RETYPED subject", f"TYPE_DOUBT {int(argument.confidence * 5)}")
    value = candidate.value
    if value.kind == "filler":
        features.append(
            f"filler {candidate.sentence.normal(value.last - 1) if value.label == 'title' else value.label}"
        )
    elif value.kind == "name":
        place = value.label == "GPE" and "PLACE" in value.symbol.tags
        if value.label not in candidate.slot.value and not place and "NAME" not in candidate.slot.value:
            features += ("RETYPED value", f"TYPE_DOUBT {int(value.confidence * 5)}")
        features += [f"value {tag}" for tag in value.symbol.tags if tag[0] == "@" or tag in ("CITY", "COUNTRY")]
    return features


def _trigger_features(candidate: Candidate, order: str) -> list[str]:
    """Of the trigger nearest the value: which it is, where it stands, and whether a rival argument is nearer to it."""
    sentence, subject, value = candidate.sentence, candidate.subject, candidate.value
    triggers = [at for at, symbol in sentence.triggers if not candidate.slot.triggers.isdisjoint(symbol.tags)]
    trigger = (
        triggers[0] if len(triggers) == 1 else min(triggers, key=lambda at: _apart(value, at) + (at > value.first))
    )
    left, right = candidate.ordered
    place = f"{order} {'before' if trigger < left.first else 'between' if trigger < right.first else 'after'}"
    word = sentence.normal(trigger)
    return [
        f"TRIGGER {place} {_has_rival(sentence, subject, trigger)} {_has_rival(sentence, value, trigger)}",
        f"TO_VALUE {trigger < value.first} {_distance(_apart(value, trigger))}",
        f"TO_SUBJECT {trigger < subject.first} {_distance(_apart(subject, trigger))}",
        f"trigger {word}",
        f"trigger {place} {word}",
    ]


def _is_verb(symbol: Symbol) -> bool:
    return "VERB" in symbol.tags or "@auxiliary" in symbol.tags


def _has_rival(sentence: Sentence, argument: Argument, trigger: int) -> bool:
    apart = _apart(argument, trigger)
    for other in sentence.arguments:
        if other.label == argument.label and other.chain != argument.chain and _apart(other, trigger) < apart:
            return True
    return False


def path_features(candidate: Candidate, tree: Tree, path: Path | None) -> list[str]:
    if path is None:
        return ["NO_PATH"]
    nodes = [tree.covering[at].label if at in tree.covering else candidate.sentence.normal(at) for at in path.nodes]
    steps = [step for step in path.steps if step not in _LISTING]
    triggered = any(
        at in path.nodes and not candidate.slot.triggers.isdisjoint(symbol.tags)
        for at, symbol in candidate.sentence.triggers
    )
    chain = ["SUBJECT", *nodes, "VALUE"]
    features = [f"rule {rule.text}" for rule in candidate.rules]
    features += (
        f"PATH_RULE {bool(features)}",
        f"OTHER_SUBJECT {any(step.endswith('+subject') for step in steps)}",
        f"CLAUSES {min(sum(step[1:].startswith(_CLAUSES) for step in steps), 2)}",
        f"STEPS {len(steps)} {triggered}",
    )
    for source, step, target in zip(chain, path.steps, chain[1:], strict=False):
        features += (f"leave {source} {step}", f"enter {step} {target}")
    return list(dict.fromkeys(features))


def _units(sentence: Sentence, first: int, last: int) -> list[str]:
    """The tokens in a range, with each name or filler as its type."""
    units = []
    edges, words = sentence.lattice.edges, sentence.words
    while first < last:
        normal = sentence.normal(first)
        unit, end = normal if normal.isalpha() else words[first].kind, first + 1
        for _, stop, argument in edges[first] or ():
            if argument and argument.kind != "nominal" and stop >= end:
                unit, end = argument.label, stop
                if argument.kind != "filler":
                    break
        units.append(unit)
        first = end
    return units


def _kind(sentence: Sentence, position: int) -> str:
    return "^" if position < 0 else sentence.words[position].kind if position < len(sentence.words) else "$"


def _apart(argument: Argument, position: int) -> int:
    return argument.first - position if position < argument.first else max(position + 1 - argument.last, 0)


def _distance(tokens: int) -> str:
    return _DISTANCES[tokens] if 0 <= tokens < len(_DISTANCES) else "9"
