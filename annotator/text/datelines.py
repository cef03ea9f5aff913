"""Datelines: the place in "BUFFALO, N.Y. (AP) -" is a place, whatever the story is about."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from annotator.text.known import KnownNames
from annotator.text.reading import GPE
from annotator.text.runs import Range
from annotator.text.tokenizer import Tokens

OPENING_BLOCKS = 5  # a dateline may follow a headline, a summary, a byline and a date
LONGEST_DATELINE = 20  # tokens before the agency's bracket

_DATELINE = re.compile(
    r"(?P<place>[^\W\d_a-z][\w.'’]*(?:[ -][^\W\d_a-z][\w.'’]*){0,3}) ?(?P<more>(?:, ?[\w. ]{2,25}){0,3})"
    r"(?:\s*(?P<agency>\([\w ./-]{2,30}\)))?(?:\s*(?:--|[–—_:])|\s+-\s|(?<=\))\s*-|\s+(?=\d{4}-\d\d-\d\d))"
)


def dateline_places(tokens: Tokens, known: KnownNames) -> Iterator[Range]:
    for first in tokens.blocks[:OPENING_BLOCKS]:
        if not (tokens.words[first].isupper() or "(" in tokens.words[first : first + LONGEST_DATELINE]):
            continue
        found = _DATELINE.match(tokens.text, tokens.offsets[first])
        if not found or not (found["place"].isupper() or (found["agency"] and found["more"])):
            continue
        name = known[found["place"]]
        if (name and name.types[GPE] > 0) or (found["agency"] and (found["more"] or found["place"].isupper())):
            yield first, bisect_left(tokens.offsets, found.end("place"))
