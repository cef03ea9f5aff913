"""Slot filling for one document (LCC, section 3.3): propose pairs, weigh the evidence for each, keep the likely."""

import hashlib
import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Self

import msgspec

from annotator.drafts import DraftFill
from annotator.kb.store import KnowledgeBase
from annotator.linking.link import Link
from annotator.slots.candidates import Candidate, Proposer
from annotator.slots.classifier import Classifier
from annotator.slots.definitions import BUILTIN, Definitions, load_definitions
from annotator.slots.features import path_features, pattern_features, surface_features
from annotator.slots.filling import Filler
from annotator.slots.modality import is_stated
from annotator.slots.paths import PathRules, Tree
from annotator.slots.projection import Projector
from annotator.slots.reading import Reader
from annotator.text.analysis import Analysis

# A logit. In the training data it spares half of the open pairs their parse, and loses 1 in 100 of those accepted.
WORTH_PARSING = -1.2


class SlotExtractor:
    def __init__(self, kb: KnowledgeBase, definitions: Definitions, classifier: Classifier) -> None:
        self.definitions = definitions
        self.classifier = classifier
        self.reader = Reader(definitions, kb)
        self.proposer = Proposer(definitions)
        self.path_rules = PathRules(definitions, self.reader.vocabulary)
        self.projector = Projector(kb, definitions)
        self.custom = [name for name, slot in definitions.slots.items() if slot.line.path.parent != BUILTIN]
        taught = msgspec.json.encode([classifier.weights.get(name) for name in self.custom])
        self.fingerprint = hashlib.sha256(definitions.digest.encode() + taught).hexdigest()[:12]

    @classmethod
    def load(cls, kb: KnowledgeBase, custom_dir: str | Path | None = None) -> Self:
        definitions = load_definitions(custom_dir)
        return cls(kb, definitions, Classifier.load(definitions))

    def extract(self, analysis: Analysis, links: list[Link], published: str | None) -> list[DraftFill]:
        """The facts that the text states. Subjects and entities are chain indexes.

        A chain whose type was in doubt takes the type that its facts show it to have.
        """
        accepted = [c for c in self.candidates(analysis, links, WORTH_PARSING) if c.confidence >= c.slot.threshold]
        return Filler(self.definitions, self.reader.vocabulary, analysis, links, published).fills(accepted)

    def extract_many(
        self, analyses: Sequence[Analysis], links: Sequence[list[Link]], published: Sequence[str | None]
    ) -> list[list[DraftFill]]:
        return list(map(self.extract, analyses, links, published))

    def candidates(self, analysis: Analysis, links: list[Link], least: float = -math.inf) -> Iterator[Candidate]:
        """Every pair that was weighed, with its features and its confidence.

        An open pair of a built-in slot is dropped, and spared its parse, if its words give a logit below `least`.
        """
        for sentence in self.reader.sentences(analysis, links):
            matched = self.proposer.matched(sentence)
            tree = None
            for candidate in filter(is_stated, matched + self.proposer.open(sentence, matched)):
                is_open = candidate.trigger is not None
                candidate.features = surface_features(candidate) if is_open else pattern_features(candidate)
                if self.projector.knows(candidate, links, analysis.text):
                    candidate.features.append("KNOWN")
                if is_open:
                    name = candidate.slot.name
                    if name not in self.custom and self.classifier.logit(name, candidate.features) < least:
                        continue
                    tree = tree or Tree(sentence, analysis.syntax(sentence.number))
                    if path := tree.path(candidate.subject, candidate.value):
                        candidate.rules = self.path_rules.matching(candidate, tree, path)
                    candidate.features += path_features(candidate, tree, path)
                candidate.confidence = self.classifier.probability(candidate.slot.name, candidate.features)
                yield candidate
