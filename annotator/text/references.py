"""Pronouns and nominals that stand for a name. Where two readings are close, neither is given."""

from bisect import bisect_right

from annotator.text.analysis import Chain, Name, Reference
from annotator.text.genders import HE, SHE, Genders, title_gender
from annotator.text.known import KnownNames
from annotator.text.nominals import described_name, is_anaphoric, noun_phrase_start, organisation_fit
from annotator.text.salience import OTHER, SPEAKER, SUBJECT, UNNAMED, Antecedent, Salience
from annotator.text.tokenizer import Tokens
from annotator.text.wordlists import (
    FEMALE_NOUNS,
    FUNCTION_WORDS,
    MALE_NOUNS,
    ORGANISATION_NOUNS,
    PERSON_NOUNS,
    PLACE_NOUNS,
    PREPOSITIONS,
    SPEECH_VERBS,
)

LEAST_CONFIDENCE = 0.6  # reached when the best antecedent is about a third more salient than its rivals together
UNKNOWN_GENDER = 0.7  # how well a person fits a pronoun when nothing shows which one they take
DESCRIBED = 5.0  # how well a noun fits a name that the text has called by it, against 1 for a plausible name
NEAR = 4.0  # for the speaker of a reported clause, and for a place named in the same sentence
NEUTER_CEILING = 0.9  # "it" and nominals may also stand for things that have no name

_PERSONAL = {**dict.fromkeys(("he", "him", "his", "himself"), HE), **dict.fromkeys(("she", "her", "herself"), SHE)}
_NEUTER = frozenset(("it", "its", "itself"))
_TRIGGERS = frozenset((*_PERSONAL, *_NEUTER, *PERSON_NOUNS, *ORGANISATION_NOUNS, *PLACE_NOUNS, "old"))
_NOUN_GENDERS = {**dict.fromkeys(MALE_NOUNS, HE), **dict.fromkeys(FEMALE_NOUNS, SHE)}
_CLAUSE_MARKS = SPEECH_VERBS | frozenset(", ; that who when after before because if while but and to".split())
_CLAUSE_OPENERS = _CLAUSE_MARKS - PREPOSITIONS
_COPULAS = frozenset("is was 's ’s seems seemed appears appeared remains became be would will may not also".split())
_EMPTY_SUBJECT_MARKS = frozenset("that to whether if how why what when who time".split())


def find_references(
    tokens: Tokens, starts: list[int], names: list[Name], chains: list[Chain], known: KnownNames, genders: Genders
) -> list[Reference]:
    """`starts` holds the first token of each sentence."""
    triggers = list(tokens.places(_TRIGGERS)) if names else []
    return _Finder(tokens, starts, names, chains, known, genders).find(triggers) if triggers else []


class _Finder:
    """Reads one text from left to right, stopping only at pronouns and at nouns that may describe a name."""

    def __init__(
        self,
        tokens: Tokens,
        starts: list[int],
        names: list[Name],
        chains: list[Chain],
        known: KnownNames,
        genders: Genders,
    ) -> None:
        self._words, self._lower = tokens.words, tokens.lower
        self._starts = starts
        self._names, self._chains = names, chains
        self._known, self._given_names = known, genders
        self._starting = {name.first: name for name in names}
        self._ending = {name.last: name for name in names}
        self._salience = {kind: Salience(tokens.words, tokens.lower) for kind in ("PER", "ORG", "GPE")}
        self._genders: dict[int, str | None] = {}
        self._descriptions: set[tuple[int, str]] = set()  # chains, with the nouns that the text has called them
        self._found: list[Reference] = []

    def find(self, triggers: list[int]) -> list[Reference]:
        names, upcoming, covered = self._names, 0, 0
        for index in triggers:
            while upcoming < len(names) and (name := names[upcoming]).first <= index:
                if salience := self._salience.get(name.type):
                    salience.note(name.chain, name.first, name.last, bisect_right(self._starts, name.first))
                if name.last > covered:
                    covered = name.last
                upcoming += 1
            if index < covered:
                continue
            word, sentence = self._lower[index], bisect_right(self._starts, index)
            if word in _PERSONAL:
                self._personal(index, sentence)
            elif word in _NEUTER:
                self._neuter(index, sentence)
            else:
                self._noun(index, sentence)
        return self._found

    def _gender(self, antecedent: Antecedent) -> str | None:
        chain = antecedent.chain
        if chain == UNNAMED:
            return antecedent.gender
        if chain not in self._genders:
            names = self._chains[chain].names
            titled = next(filter(None, (title_gender(self._lower, name.first) for name in names)), None)
            head = self._chains[chain].head
            given = self._given_names.get(self._lower[head.first]) if head.last - head.first > 1 else None
            self._genders[chain] = titled or title_gender(self._lower, head.first + 1) or given
        return self._genders[chain]

    def _personal(self, index: int, sentence: int) -> None:
        word, people = self._lower[index], self._salience["PER"]
        gender = _PERSONAL[word]
        excluded = self._clause_subject(index, sentence) if self._is_object(index) else None

        speaker = self._speaker(index, sentence)

        def fit(antecedent: Antecedent) -> float:
            known = self._gender(antecedent)
            if antecedent.chain == excluded or known not in (None, gender):
                return 0.0
            return (1.0 if known else UNKNOWN_GENDER) * (NEAR if antecedent is speaker else 1.0)

        chain, confidence = people.best(sentence, fit)
        if confidence >= LEAST_CONFIDENCE:
            people.note(chain, index, index + 1, sentence, SPEAKER if word == gender else OTHER).gender = gender
            if chain != UNNAMED:
                self._genders[chain] = gender
                self._found.append(Reference(index, index + 1, chain, "pronoun", confidence))

    def _speaker(self, index: int, sentence: int) -> Antecedent | None:
        """In "Varnhagen has said that she", the person whose words the pronoun is part of."""
        recent = self._salience["PER"].recent
        if recent and recent[-1].sentence == sentence and index - recent[-1].last < 8:
            between = self._lower[recent[-1].last : index]
            if not SPEECH_VERBS.isdisjoint(between) and all(map(str.isalpha, between)):
                return recent[-1]
        return None

    def _is_object(self, index: int) -> bool:
        following = self._lower[index + 1] if index + 1 < len(self._lower) else "."
        ends_phrase = following in FUNCTION_WORDS or not following[0].isalnum()
        return self._lower[index] == "him" or (self._lower[index] == "her" and ends_phrase)

    def _clause_subject(self, index: int, sentence: int) -> int | None:
        """In "Varnhagen thanked her", the one person that "her" cannot be."""
        recent = self._salience["PER"].recent
        if recent and recent[-1].sentence == sentence and self._lower[recent[-1].first] not in ("his", "her"):
            between = self._lower[max(recent[-1].last, index - 8) : index]
            if _CLAUSE_MARKS.isdisjoint(between) and not {"'s", "’s"}.intersection(between[:1]):
                return recent[-1].chain
        return None

    def _neuter(self, index: int, sentence: int) -> None:
        """An organisation that is the subject of this sentence or, for an opening "It", of the one before."""
        lower, bodies = self._lower, self._salience["ORG"]
        if not bodies.recent or sentence - bodies.recent[-1].sentence > 1:
            return
        if self._has_place_as_subject(sentence, bodies.recent[-1].last):
            return
        opening = index - self._starts[sentence - 1] <= (3 if lower[index] == "its" else 0)
        if lower[index] == "it":
            before, after = lower[index - 1], lower[index + 1 : index + 6]
            is_subject = opening or (before in _CLAUSE_OPENERS and before != ",")
            if not is_subject or not after or (after[0] in _COPULAS and self._is_empty(after)):
                return
        reach = sentence - opening

        def fit(antecedent: Antecedent) -> float:
            return float(antecedent.sentence >= reach and bodies.weight(antecedent) >= SUBJECT)

        chain, confidence = bodies.best(sentence, fit)
        if confidence >= LEAST_CONFIDENCE:
            bodies.note(chain, index, index + 1, sentence, SUBJECT)
            self._found.append(Reference(index, index + 1, chain, "pronoun", NEUTER_CEILING * confidence))

    def _has_place_as_subject(self, sentence: int, since: int) -> bool:
        """As the clause in "NATO said Hungary had raised its spending" has."""
        places = self._salience["GPE"].recent
        if not places or places[-1].sentence != sentence or places[-1].first <= since:
            return False
        before, after = self._lower[places[-1].first - 1], self._lower[places[-1].last]
        return before in _CLAUSE_OPENERS and after.isalpha()

    @staticmethod
    def _is_empty(after: list[str]) -> bool:
        """Whether "it" and a copula begin "it is unclear whether" or "it was the third", not "it was founded"."""
        predicate = next((word for word in after if word not in _COPULAS), "")
        if predicate.endswith("ing") or after[0] in ("would", "will", "may"):
            return after[1:2] == ["be"] and not predicate.endswith(("ing", "ed"))
        return predicate in ("the", "a", "an") or not _EMPTY_SUBJECT_MARKS.isdisjoint(after)

    def _noun(self, index: int, sentence: int) -> None:
        noun = self._lower[index]
        if noun == "old" and "year" not in self._lower[max(0, index - 2) : index]:
            return
        kind = "GPE" if noun in PLACE_NOUNS else "ORG" if noun in ORGANISATION_NOUNS else "PER"
        first = noun_phrase_start(self._lower, index, self._starts[sentence - 1])
        if name := described_name(self._lower, first, index, kind, self._starting, self._ending):
            self._descriptions.add((name.chain, noun))
            if noun in _NOUN_GENDERS:
                self._genders[name.chain] = _NOUN_GENDERS[noun]
            return
        if first is None:
            return
        salience = self._salience[kind]
        if is_anaphoric(self._lower, first, index, self._starting):

            def fit(antecedent: Antecedent) -> float:
                near = kind == "GPE" and antecedent.sentence == sentence
                return self._noun_fit(antecedent.chain, noun, kind) * (NEAR if near else 1.0)

            chain, confidence = salience.best(sentence, fit)
            if confidence >= LEAST_CONFIDENCE and not (self._found and self._found[-1].last > first):
                salience.note(chain, first, index + 1, sentence)
                self._found.append(Reference(first, index + 1, chain, "nominal", NEUTER_CEILING * confidence))
                return
        if kind == "PER" and noun != "old":
            salience.note(UNNAMED, first, index + 1, sentence).gender = _NOUN_GENDERS.get(noun)

    def _noun_fit(self, chain: int, noun: str, kind: str) -> float:
        if chain == UNNAMED:
            return 0.0
        if (chain, noun) in self._descriptions:
            return DESCRIBED
        if noun == "old":
            return 1.0
        head = self._chains[chain].head
        words = self._lower[head.first : head.last]
        if kind == "ORG":
            return organisation_fit(noun, words)
        if kind == "GPE":
            known = self._known[head.text]
            return 2.0 * bool(known and known.entity.place == PLACE_NOUNS[noun])
        return float(noun == words[0])  # "the pope", after "Pope Francis"
