"""Rewrites linked names as news writes them.

Editors link a name in full. A wire story says "Federer", "the Dodgers", "Tenn." and "Boeing Co", and a linker that
has seen only editors' names takes all of those for unknown entities.
"""

import random
from collections.abc import Callable

from annotator.kb.entries import KbEntity
from annotator.kb.names import split_label, strip_company_suffix
from annotator.kb.store import KnowledgeBase
from annotator.linking.sources.regions import DIVISIONS, REGIONS
from annotator.linking.sources.teams import is_sports_report, is_team
from annotator.linking.sources.trimming import other_number
from annotator.records import Span
from annotator.training.linker.corpus import Text

REWRITTEN = 0.3  # of the links, and twice that of those to organisations, whose names vary most
WELL_KNOWN = 25  # inlinks at which an entity is as likely to go by a short name as by any other
BY_PLACE = 0.7  # of the teams in an article on sport
UNKNOWN_FAME = 0.15  # that chance for an entity which the KB lacks
DESCRIBED = 0.15  # of the rewritten names of things, which get their noun: "the Danube river"
ABBREVIATIONS = {region: short for short, region in REGIONS.items()}

Rewrite = Callable[[list[str], random.Random], list[str]]


def _misspelt(words: list[str], rng: random.Random) -> list[str]:
    word = words[-1]
    at = rng.randrange(1, max(2, len(word) - 1))
    one, other = word[at : at + 1], word[at + 1 : at + 2]
    slip = rng.choice([other, one * 2 + other, rng.choice("aeiouy") + other, other + one])
    return [*words[:-1], word[:at] + slip + word[at + 2 :]] if len(word) > 5 else words


def _without_country(words: list[str], rng: random.Random) -> list[str]:
    name = " ".join(words)
    body, of, subject = name.removeprefix("United States ").removesuffix(" of the United States").partition(" of ")
    if of and body in ("Department", "Ministry") and rng.random() < 0.6:
        body, of, subject = f"{subject.removeprefix('the ')} {body}", "", ""
    return (rng.choice(["", "", "U.S. "]) * ("United States" in name) + body + of + subject).split()


def _initials(words: list[str], rng: random.Random) -> list[str]:
    return ["".join(word[0] for word in words if word[0].isupper())] if len(words) > 2 else words


ANY: list[Rewrite] = [
    _misspelt,
    lambda words, rng: ["The", *words],
    lambda words, rng: [word.upper() for word in words],
]
FULLER: dict[str | None, list[Rewrite]] = {
    "PER": [
        lambda words, rng: [words[0], rng.choice("AJMRW") + ".", *words[1:]],
        lambda words, rng: [words[0], words[-1]],
    ],
    "ORG": [
        lambda words, rng: [*words, rng.choice(["Inc", "Corp", "Co", "Ltd", "Plc", "AG"])],
        lambda words, rng: [*words, rng.choice(["Inc", "Corp", "Co", "and Co", "Co Inc", "SA"])],
        lambda words, rng: [*words[:-1], other_number(words[-1]), rng.choice(["", "Inc"])],
        lambda words, rng: [*words[:-1], rng.choice(["", "Co"])] if len(words) > 2 and words[-2].istitle() else words,
        lambda words, rng: [*words, rng.choice(["Inc.", "Corp.", "Group", "Holdings Inc", "International"])],
        _without_country,
        _without_country,
    ],
    "GPE": [lambda words, rng: words[:-1] if words[-1].lower() in DIVISIONS else words],
    "MISC": [lambda words, rng: [*words[:-1], other_number(words[-1])], lambda words, rng: words],
}
SHORTER: dict[str | None, list[Rewrite]] = {
    "PER": [lambda words, rng: words[-1:]] * 3,
    "ORG": [
        lambda words, rng: words[:-1] or words,
        lambda words, rng: words[:1],
        lambda words, rng: words[-1:] if words[-1].endswith("s") else words,
        _initials,
    ],
    "MISC": [lambda words, rng: words[1:] or words],
}


def newsified(text: Text, kb: KnowledgeBase, rng: random.Random) -> Text:
    """The text with some of its linked names rewritten. Their titles stay."""
    parts: list[str] = []
    links: dict[Span, str | None] = {}
    read = written = 0
    sport = is_sports_report(text.text.lower().split())
    for (start, end), title in sorted(text.links.items()):
        if start < read:  # nested
            continue
        name = text.text[start:end]
        entity = kb.by_title(title) if title else None
        if sport and entity and is_team(kb, entity) and rng.random() < BY_PLACE:
            name = _place_in(entity.name, kb) or name
        elif title and name[0].isupper() and rng.random() < REWRITTEN * (2 if entity and entity.type == "ORG" else 1):
            name = _rewritten(name, title, entity, kb, rng)
        written += start - read
        links[written, written + len(name)] = title
        parts += [text.text[read:start], name]
        read, written = end, written + len(name)
    return text._replace(text="".join(parts) + text.text[read:], links=links)


def _place_in(team: str, kb: KnowledgeBase) -> str | None:
    words = team.split()
    for name in (" ".join(words[:length]) for length in range(min(len(words) - 1, 3), 0, -1)):
        if (form := kb.form(name)) and form.links > 1 and kb.entity(form.senses[0].entity).type == "GPE":
            return name
    return None


def _rewritten(name: str, title: str, entity: KbEntity | None, kb: KnowledgeBase, rng: random.Random) -> str:
    if short := ABBREVIATIONS.get(title):
        return f"{short[0]}.{short[1]}.".upper() if " " in split_label(title)[0] else f"{short.title()}."
    if entity is None:  # its type is unknown, and rewriting it as any type gives the NILs that look like short names
        kind: str | None = rng.choice(["PER", "ORG"])
        fame = UNKNOWN_FAME
    else:
        kind, fame = entity.type, entity.inlinks / WELL_KNOWN
        nouns = [noun.removeprefix("is a:") for noun in kb.classes(entity.number) if noun.startswith("is a:")]
        if nouns and kind in ("ORG", "MISC", "LOC") and name[-1] != "." and rng.random() < DESCRIBED:
            return f"{name} {nouns[0]}"
    if kind in FULLER and split_label(title)[0].split()[-1] in name:
        rewrites = FULLER[kind] + ANY[:1] + (SHORTER.get(kind, []) if rng.random() < fame else [])
        words = strip_company_suffix(split_label(title)[0]).split()
        return " ".join(filter(None, rng.choice(rewrites)(words, rng))) or name
    return " ".join(rng.choice(ANY)(name.split(), rng)) if kind and rng.random() < 0.2 else name
