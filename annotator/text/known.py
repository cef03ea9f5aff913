"""What the knowledge base says about a string as a name, whatever its context."""

from msgspec import Struct

from annotator.kb.entries import KbEntity, Source
from annotator.kb.store import KnowledgeBase
from annotator.records import ENTITY_TYPES
from annotator.text.cache import WordCache
from annotator.text.reading import GPE, MISC

CACHED_NAMES = 40_000  # about 25 MB
TYPED_SENSES = 3  # senses that vote on the type; later ones hold few links
MINOR_SENSE = 0.1  # share of a form's links below which a later sense does not vote
TYPE_DOUBT = 0.5  # added to the KB's share of each type, so that context can overrule it

_TITLES = int(Source.TITLE | Source.BARE_TITLE | Source.CUSTOM)


class Known(Struct, gc=False):
    """A surface form of the KB. `entity` is its commonest sense."""

    entity: KbEntity
    senses: list[int]
    links: int
    link_probability: float
    titled: bool  # it is what the entity is called, not only something that links to it
    named: float  # the share of its links that go to named entities, rather than to common nouns
    types: list[float]  # the shares of ENTITY_TYPES, each discounted by the KB's doubt
    prior: list[float]  # what a tagger's scores for the types are multiplied by


class KnownNames(WordCache[Known | None]):
    """`known[name]` is None for a name that the KB lacks."""

    def __init__(self, kb: KnowledgeBase) -> None:
        super().__init__(self._look_up, CACHED_NAMES)
        self.kb = kb

    def _look_up(self, name: str) -> Known | None:
        form = self.kb.form(name)
        if form is None or not form.senses:
            return None
        top = form.senses[0]
        commonest = self.kb.entity(top.entity)
        voters = [top, *(sense for sense in form.senses[1:TYPED_SENSES] if sense.links >= MINOR_SENSE * form.links)]
        total = sum([sense.links + 1 for sense in voters])
        types = [0.0] * len(ENTITY_TYPES)
        named = 0.0
        for sense in voters:
            entity = commonest if sense is top else self.kb.entity(sense.entity)
            if entity.type:
                share = (sense.links + 1) / total
                named += share
                types[ENTITY_TYPES.index(entity.type)] += share * entity.type_confidence
        senses = [sense.entity for sense in form.senses]
        titled = bool(top.sources & _TITLES)
        doubt = TYPE_DOUBT + 1 / (1 + form.links)
        prior = [share + doubt for share in types]
        prior[MISC] = max(prior[MISC], prior[GPE])  # "Danish" links to Denmark
        return Known(commonest, senses, form.links, form.link_probability, titled, named, types, prior)
