"""A set of token ranges that never overlap and never cross a block's edge."""

from bisect import bisect_right

from annotator.text.runs import Range

LONGEST_NAME = 20  # tokens; what is longer is a list without commas, and would be slow to compare


class Spans:
    def __init__(self, count: int, blocks: list[int]) -> None:
        self.at: list[Range | None] = [None] * (count + 1)  # the range that holds each token
        self._ranges: dict[Range, None] = {}  # in the order of adding, which is nearly the text's and so quick to sort
        self._blocks = blocks

    def in_order(self) -> list[Range]:
        return sorted(self._ranges)

    def add(self, span: Range) -> None:
        """Adds a range that is known to overlap none."""
        first, last = span
        self.at[first:last] = [span] * (last - first)
        self._ranges[span] = None

    def remove(self, span: Range) -> None:
        first, last = span
        self.at[first:last] = [None] * (last - first)
        del self._ranges[span]

    def claim(self, first: int, last: int, cutting: bool = False) -> bool:
        """Adds a range in place of those within it. One that it would cut stops it, or with `cutting` is dropped."""
        if last - first > LONGEST_NAME or bisect_right(self._blocks, first) != bisect_right(self._blocks, last - 1):
            return False
        held = {span for span in self.at[first:last] if span}
        if not cutting and any(start < first or end > last for start, end in held):
            return False
        for span in held:
            self.remove(span)
        self.add((first, last))
        return True
