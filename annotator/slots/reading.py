"""Marks in each sentence what could be an argument of a slot: names, references to them, and typed fillers."""

from bisect import insort
from functools import lru_cache
from operator import attrgetter, itemgetter

from annotator.kb.store import KnowledgeBase
from annotator.linking.link import Link
from annotator.records import EntityType
from annotator.slots.automaton import Atom, Automaton, Symbol
from annotator.slots.definitions import Definitions
from annotator.slots.names import TITLES, Names, title_length
from annotator.slots.patterns import NUMBERS
from annotator.slots.sentences import BOUNDARY, WITHIN_NAME, Argument, Lattice, Sentence
from annotator.slots.vocabulary import Vocabulary, Word
from annotator.text.analysis import Analysis, Name, Reference

MAX_NAME_TOKENS = 12  # that lexicons look at
_POSSESSIVES = frozenset(["his", "her", "its", "their", "my", "our", "whose"])
_OPEN_CLASSES = frozenset(["NOUN", "ADJ", "PAST", "DIGITS", "CAPITALISED"])


class Reader:
    def __init__(self, definitions: Definitions, kb: KnowledgeBase) -> None:
        self.subjects = {slot.subject for slot in definitions.slots.values()}
        self.fillers = Automaton(
            (lexicon.pattern or Atom(frozenset([f"@{name}"])), name)
            for name, lexicon in definitions.lexicons.items()
            if lexicon.pattern or name in definitions.values
        )
        self.values = definitions.values
        self.vocabulary = Vocabulary(definitions, self.fillers)
        self.names = Names(self.vocabulary, kb)
        self._symbol = lru_cache(None)(lambda *tags: self.vocabulary.symbol(("ANY", *tags)))
        self._filler_symbols = lru_cache(None)(self._symbols_of)

    def sentences(self, analysis: Analysis, links: list[Link]) -> list[Sentence]:
        """Those that speak of a possible subject and are no questions."""
        types = list(map(self.names.types, analysis.chains, links))
        subjects = [not self.subjects.isdisjoint(kinds) for kinds in types]
        mentions: list[Name | Reference] = [*analysis.names, *analysis.references]
        mentions.sort(key=attrgetter("first"), reverse=True)
        sentences = []
        for number, (first, last) in enumerate(analysis.sentences):
            here = []
            wanted = False
            while mentions and mentions[-1].first < last:
                if first <= (mention := mentions.pop()).first < mention.last <= last:
                    here.append(mention)
                    wanted = wanted or subjects[mention.chain]
            if wanted and "?" not in (spellings := analysis.words[first:last])[-2:]:
                words = list(map(self.vocabulary.__getitem__, spellings))
                if len(here) > 1 or True in [word.opens for word in words]:  # a fact takes two arguments
                    sentences.append(self._sentence(analysis, links, types, number, words, here))
        return sentences

    def _sentence(
        self,
        analysis: Analysis,
        links: list[Link],
        types: list[tuple[EntityType, ...]],
        number: int,
        words: list[Word],
        mentions: list[Name | Reference],
    ) -> Sentence:
        first, last = analysis.sentences[number]
        symbols = [word.symbol for word in words]
        symbols.append(BOUNDARY)
        lattice = Lattice(symbols, [None] * len(symbols))
        span = analysis.offsets[first], analysis.ends[last - 1]
        sentence = Sentence(number, first, span, words, analysis.lower[first:last], lattice)
        starts = [position for position, word in enumerate(words) if word.notable]
        inside: list[int] = []
        for mention in mentions:
            chain = mention.chain
            kind = types[chain][0]
            if isinstance(mention, Reference):
                span = analysis.offsets[mention.first], analysis.ends[mention.last - 1]
                self._add_reference(sentence, mention, kind, span)
                continue
            begin, end, span = mention.first - first, mention.last - first, (mention.start, mention.end)
            if kind == "PER" and words[begin].phrase is not None and (skip := title_length(words, begin, end)):
                begin, span = begin + skip, (analysis.offsets[mention.first + skip], mention.end)
            symbol = self.names.symbol(
                end - begin == 1 and mention.text.isupper(),
                types[chain],
                self.names.sense(kind, links[chain]),
                *words[begin : end if end - begin < MAX_NAME_TOKENS else begin + MAX_NAME_TOKENS],
            )
            if symbol is None or (not TITLES.isdisjoint(symbols[end - 1].tags) and _precedes_person(mention, mentions)):
                continue  # in "White House Press Secretary Jay Carney" only the last two words are a person
            confidence = max(analysis.chains[chain].type_scores)
            sentence.add(Argument(begin, end, span, symbol, "name", kind, chain, confidence))
            if "WEB_ADDRESS" not in symbols[begin].tags:  # Amazon.com is both
                symbols[begin:end] = [WITHIN_NAME] * (end - begin)
            if end < len(words) and words[end].normal == "'" and _owns(mention, analysis, words):
                words[end] = self.vocabulary["'s"]
                symbols[end] = words[end].symbol
            if end - begin > 1:
                inside += range(begin + 1, end)
            if self.fillers.start[symbol] is not None and begin not in starts:
                insort(starts, begin)
        if starts:
            within = set(inside)
            if within:
                starts = [position for position in starts if position not in within]
            self._add_phrases(sentence, starts, within)
            self._add_fillers(sentence, starts, analysis)
        return sentence

    def _add_reference(self, sentence: Sentence, reference: Reference, kind: str, span: tuple[int, int]) -> None:
        begin, end = reference.first - sentence.first, reference.last - sentence.first
        words = sentence.words
        argument = Argument(begin, end, span, BOUNDARY, reference.kind, kind, reference.chain, reference.confidence)
        argument.symbol = self._symbol(kind, reference.kind.upper())
        word = words[begin].normal
        if word in _POSSESSIVES and end - begin == 1:
            if word != "her" or (end < len(words) and not _OPEN_CLASSES.isdisjoint(words[end].symbol.tags)):
                argument.kind = "possessive"
        elif word == "the" and end - begin > 1:
            # In "the 47-year-old" the value lies within the subject, so its first word may stand for it.
            opening = self._symbol(f"THE_{kind}")
            sentence.add(
                Argument(begin, begin + 1, span, opening, "nominal", kind, argument.chain, argument.confidence)
            )
        sentence.add(argument)

    def _add_phrases(self, sentence: Sentence, positions: list[int], inside: set[int]) -> None:
        """Finds the lexicon entries of several words, and the triggers."""
        words, symbols, triggers = sentence.words, sentence.lattice.symbols, self.vocabulary.triggers
        for first in positions:
            if (phrase := words[first].phrase) is None:
                continue
            if words[first].trigger and symbols[first] is not WITHIN_NAME:
                sentence.triggers.append((first, symbols[first]))
            for last in range(first + 1, len(words)) if phrase.longer else ():
                if (word := words[last].normal) == "-":
                    continue
                if (phrase := phrase.longer.get(word)) is None:
                    break
                if phrase.tags and last + 1 not in inside:
                    phrase.symbol = phrase.symbol or self._symbol(*phrase.tags)
                    sentence.lattice.add(first, (phrase.symbol, last + 1, None))
                    if not triggers.isdisjoint(phrase.tags):
                        sentence.triggers.append((last, phrase.symbol))

    def _add_fillers(self, sentence: Sentence, positions: list[int], analysis: Analysis) -> None:
        """Adds each lexicon's longest phrases, from the left."""
        words, lattice, start = sentence.words, sentence.lattice, self.fillers.start
        symbols, edges = lattice.symbols, lattice.edges
        reached: dict[str, int] = {}
        for first in positions:
            if edges[first] is None:  # most words that could begin a filler are followed by none of it
                if (begun := start[symbols[first]]) is None:
                    continue
                alone = edges[first + 1] is None and begun[symbols[first + 1]] is None
                if alone and not begun.labels:
                    continue
                ends = [(begun, first + 1, None)] if alone else lattice.walk(start, first, len(words))
            else:
                ends = lattice.walk(start, first, len(words))
            if len(ends) > 1:
                ends.sort(key=itemgetter(1), reverse=True)
            for state, last, name in ends:
                plural = words[first].plural if last - first == 1 else True in [w.plural for w in words[first:last]]
                lexicons = []
                for lexicon in state.labels:
                    if lexicon not in reached or reached[lexicon] <= first:
                        reached[lexicon] = last
                        lexicons.append(lexicon)
                for value, symbol in self._filler_symbols(plural, *lexicons):
                    if value is None:
                        lattice.add(first, (symbol, last, None))
                        continue
                    span = analysis.offsets[sentence.first + first], analysis.ends[sentence.first + last - 1]
                    chain = name.chain if name and name.first == first and name.kind == "name" else None
                    sentence.add(Argument(first, last, span, symbol, "filler", value, chain))

    def _symbols_of(self, plural: bool, *lexicons: str) -> list[tuple[str | None, Symbol]]:
        """One for each lexicon of values that a phrase is in. They carry its other lexicons: a title is @top too."""

        def symbol(*names: str) -> Symbol:
            return self._symbol(*(tag for name in names for tag in (f"={name}", f"={name} {NUMBERS[plural]}")))

        others = [name for name in lexicons if name not in self.values]
        values: list[tuple[str | None, Symbol]] = [(n, symbol(n, *others)) for n in lexicons if n in self.values]
        return values or ([(None, symbol(*others))] if others else [])


def _owns(name: Name, analysis: Analysis, words: list[Word]) -> bool:
    """Whether the apostrophe after a name is that of "Reuters' editor", and closes no quotation."""
    marks = [word.normal for word in words].count("'")
    return name.text.endswith("s") and analysis.offsets[name.last] == name.end and marks % 2 == 1


def _precedes_person(name: Name, mentions: list[Name | Reference]) -> bool:
    return any(isinstance(other, Name) and other.type == "PER" and other.first == name.last for other in mentions)
