"""The sources that the KB stores under a form: titles and redirects, anchor texts and disambiguation pages."""

from msgspec import Struct

from annotator.kb.entries import Form, Sense, Source
from annotator.kb.names import fold
from annotator.kb.store import KnowledgeBase

# Smoothing: what a title or an alias counts for, in links. UNSEEN_LINKS stands for the senses that the KB lacks.
TITLE_LINKS, ALIAS_LINKS, UNSEEN_LINKS = 1.5, 0.4, 1.0
SENSES_READ = 16
LEAST_PRIOR = 0.015  # as a share of the likeliest sense's. Rarer ones cost time and are almost never chosen
SETTLED = 0.8  # a sense with this smoothed share of its name's links leaves no need to rewrite the name
_TITLED = int(Source.TITLE | Source.REDIRECT)
_ALWAYS_READ = int(_TITLED | Source.CUSTOM)


class Stored(Struct, frozen=True, gc=False):
    key: str
    form: Form
    news_links: int  # over all senses
    likely: list[tuple[Sense, float]]


def stored_senses(kb: KnowledgeBase, name: str) -> Stored | None:
    form = kb.form(name)
    if form is None or not form.senses:
        return None
    weighed = shares(form)
    least = LEAST_PRIOR * weighed[0][1]
    news_links = sum([sense.news_links for sense in form.senses])
    likely = [
        (sense, share)
        for sense, share in weighed
        if share >= least or sense.sources & _ALWAYS_READ or sense.news_links > LEAST_PRIOR * news_links
    ]
    return Stored(fold(name), form, news_links, likely)


def shares(form: Form) -> list[tuple[Sense, float]]:
    """The form's first senses, each with its smoothed share of the links."""
    senses = form.senses[:SENSES_READ] + [s for s in form.senses[SENSES_READ:] if s.sources & _ALWAYS_READ]
    weights = [sense.links + (TITLE_LINKS if sense.sources & _TITLED else ALIAS_LINKS) for sense in senses]
    total = max(sum(weights), form.links) + UNSEEN_LINKS
    return [(sense, weight / total) for sense, weight in zip(senses, weights, strict=True)]
