"""The unit of name coreference: the mentions of one spelling."""

from msgspec import Struct

from annotator.text.analysis import Name
from annotator.text.known import Known

Scores = list[float]  # probabilities of ENTITY_TYPES


class Group(Struct, eq=False, gc=False):
    """`names` and `scores` run in parallel, and grow as the mentions of shorter spellings join."""

    words: tuple[str, ...]  # folded
    known: Known | None
    names: list[Name]
    scores: list[Scores]
    spelt: int = 0  # how many of the names have this group's own spelling

    def mean(self) -> Scores:
        count = len(self.scores)
        return self.scores[0] if count == 1 else [total / count for total in map(sum, zip(*self.scores, strict=True))]

    def is_distinct_from(self, fuller: "Group") -> bool:
        """Whether the KB knows both spellings, and never uses this one for what the fuller one means."""
        return bool(self.known and fuller.known and fuller.known.entity.number not in self.known.senses)
