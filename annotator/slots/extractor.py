"""Slot filling (LCC, section 3.3): propose pairs, weigh the evidence for each, keep the likely."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import Self

import msgspec

from annotator.drafts import DraftFill
from annotator.kb.store import KnowledgeBase
from annotator.linking.link import Link
from annotator.slots.candidates import Candidate, Proposer
from annotator.slots.classifier import Classifier, in_doubt
from annotator.slots.definitions import Definitions, load_definitions
from annotator.slots.features import path_features, pattern_features, surface_features
from annotator.slots.filling import Filler
from annotator.slots.modality import is_stated
from annotator.slots.paths import PathRules, Tree
from annotator.slots.projection import Projector
from annotator.slots.reading import Reader
from annotator.text.analysis import Analysis


class SlotExtractor:
    def __init__(self, kb: KnowledgeBase, definitions: Definitions, classifier: Classifier) -> None:
        self.definitions = definitions
        self.classifier = classifier
        self.reader = Reader(definitions, kb)
        self.proposer = Proposer(definitions)
        self.path_rules = PathRules(definitions, self.reader.vocabulary)
        self.projector = Projector(kb, definitions)
        taught = msgspec.json.encode(
            [classifier.weights.get(n) for n, s in definitions.slots.items() if not s.built_in]
        )
        self.fingerprint = hashlib.sha256(definitions.digest.encode() + taught).hexdigest()[:12]

    @classmethod
    def load(cls, kb: KnowledgeBase, custom_dir: str | Path | None = None) -> Self:
        definitions = load_definitions(custom_dir)
        return cls(kb, definitions, Classifier.load(definitions))

    def extract(self, analysis: Analysis, links: list[Link], published: str | None) -> list[DraftFill]:
        return self.extract_many([analysis], [links], [published])[0]

    def extract_many(
        self, analyses: Sequence[Analysis], links: Sequence[list[Link]], published: Sequence[str | None]
    ) -> list[list[DraftFill]]:
        """The facts that each text states. Subjects and entities are chain indexes.

        A chain whose type was in doubt takes the type that its facts show it to have. Proposing, weighing, parsing and
        filling each take all the documents before the next begins, which keeps their tables in the CPU's caches.
        """
        proposed = list(map(self._proposed, analyses, links))
        weighed = list(map(self._weighed, proposed, analyses, links))
        for analysis, candidates in zip(analyses, weighed, strict=True):
            # A user's slot has too few labels for its words alone to be trusted.
            self._parse(analysis, [c for c in candidates if c.is_open and (in_doubt(c.logit) or not c.slot.built_in)])
        return list(map(self._fills, weighed, analyses, links, published))

    def candidates(self, analysis: Analysis, links: list[Link]) -> list[Candidate]:
        """Every pair that is weighed, with all its features, to learn from."""
        candidates = self._weighed(self._proposed(analysis, links), analysis, links)
        self._parse(analysis, [candidate for candidate in candidates if candidate.is_open])
        return candidates

    def _proposed(self, analysis: Analysis, links: list[Link]) -> list[Candidate]:
        return self.proposer.candidates(self.reader.sentences(analysis, links))

    def _weighed(self, proposed: list[Candidate], analysis: Analysis, links: list[Link]) -> list[Candidate]:
        """Those that are stated, weighed by their words and by the KB."""
        candidates = list(filter(is_stated, proposed))
        for candidate in candidates:
            candidate.features = surface_features(candidate) if candidate.is_open else pattern_features(candidate)
            if self.projector.knows(candidate, links, analysis.text):
                candidate.features.append("KNOWN")
            candidate.logit = self.classifier.logit(candidate.slot.name, candidate.features)
        return candidates

    def _fills(
        self, candidates: list[Candidate], analysis: Analysis, links: list[Link], published: str | None
    ) -> list[DraftFill]:
        if accepted := [candidate for candidate in candidates if candidate.confidence >= candidate.slot.threshold]:
            return Filler(self.definitions, self.reader.vocabulary, analysis, links, published).fills(accepted)
        return []

    def _parse(self, analysis: Analysis, candidates: list[Candidate]) -> None:
        """Adds the evidence of each pair's dependency path."""
        tree = None
        for candidate in candidates:
            if tree is None or tree.sentence is not candidate.sentence:
                tree = Tree(candidate.sentence, analysis.syntax(candidate.sentence.number))
            if path := tree.path(candidate.subject, candidate.value):
                candidate.rules = self.path_rules.matching(candidate, tree, path)
            candidate.parsed = path_features(candidate, tree, path)
            candidate.logit += self.classifier.logit(candidate.slot.name, candidate.parsed)
