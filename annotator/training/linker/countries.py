"""Labels some of the countries that editors leave unlinked.

Their style guide says not to link a well-known country. So "US" is linked mostly where it means the dollar or a chart,
and a model that saw links alone would take it so everywhere.
"""

import random
import re
from functools import cache, partial

from annotator.kb.build.prose import Prose
from annotator.kb.store import KnowledgeBase
from annotator.linking.sources.stored import stored_senses
from annotator.linking.sources.teams import is_sports_report

LABELLED = 0.25  # of the mentions. All of them would drown the rarer senses
LEAST_SHARE = 0.3  # of the name's links, for its one country
SPORT_LEAD = 3000  # characters
_WORD = re.compile(r"(?<=[a-z] )[A-Z][A-Za-z.]+(?= [a-z])")


class Countries:
    def __init__(self, kb: KnowledgeBase) -> None:
        self._title = cache(partial(_country, kb))

    def labelled(self, page: Prose) -> Prose:
        """The page with more links. A name that it links anywhere is left alone, as it may mean the same again."""
        if is_sports_report(page.text[:SPORT_LEAD].lower().split()):  # where they may be teams
            return page
        rng = random.Random(page.text)
        linked = " ".join(page.text[start:end] for start, end, _ in page.links)
        words = {word[0]: word.span() for word in _WORD.finditer(page.text) if word[0] not in linked}
        more = [
            (*span, title) for word, span in words.items() if (title := self._title(word)) and rng.random() < LABELLED
        ]
        return page._replace(links=sorted(page.links + more))


def _country(kb: KnowledgeBase, name: str) -> str | None:
    stored = stored_senses(kb, name)
    senses = [(kb.entity(sense.entity), share) for sense, share in stored.likely] if stored else []
    places = [(entity, share) for entity, share in senses if entity.place and share >= LEAST_SHARE / 2]
    return (
        places[0][0].wikipedia
        if len(places) == 1 and places[0][0].place == "country" and places[0][1] >= LEAST_SHARE
        else None
    )
