"""Settles where sentences begin."""

from itertools import filterfalse, pairwise

from annotator.text.mentions import Mentions
from annotator.text.tokenizer import Tokens

LONGEST_SENTENCE = 150  # tokens; parsing is quadratic in the length, and what runs longer is a list or a table


def sentence_starts(tokens: Tokens, tagged: list[int], mentions: Mentions) -> list[int]:
    """A quotation mark goes with the word that it touches. No sentence begins within a name, or runs on for ever."""
    blocks = set(tokens.blocks)
    moved = {start if start in blocks else _beside_quote(tokens, start) for start in tagged}
    kept = sorted(start for start in moved if start < len(tokens.words) and not mentions.continues(start))
    starts = []
    for first, last in pairwise([*kept, len(tokens.words)]):
        starts.append(first)
        if last - first > LONGEST_SENTENCE:
            starts += filterfalse(mentions.continues, range(first + LONGEST_SENTENCE, last, LONGEST_SENTENCE))
    return starts


def _beside_quote(tokens: Tokens, start: int) -> int:
    """The tagger sees no spaces, so it cannot tell an opening mark from a closing one."""
    if tokens.words[start - 1] in ('"', "“") and tokens.attached(start) and not tokens.attached(start - 1):
        return start - 1
    if tokens.words[start] in ('"', "”") and tokens.attached(start) and not tokens.attached(start + 1):
        return start + 1
    return start
