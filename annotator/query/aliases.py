"""Query expansion: the other names of a target (PolyU 1.7), and the filter that keeps them precise (LCC 3.1)."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from rapidfuzz.distance import Levenshtein

from annotator.kb.names import fold, fold_words, strip_company_suffix
from annotator.kb.store import KnowledgeBase
from annotator.query.targets import Target
from annotator.records import NIL_PREFIX, Record
from annotator.text.acronyms import definitions
from annotator.text.similarity import is_acronym, is_substring
from annotator.text.variants import person_variants

MIN_PRECISION = 0.5  # an alias must stand for the target more often than for all others
MAX_EDIT_SHARE = 0.15  # one slip in seven letters; PolyU gives no threshold


def expand(
    target: Target, name: str | None, background: Record | None, top: Sequence[Record], kb: KnowledgeBase
) -> dict[str, str]:
    """Each alias with its source. `top` holds the best articles for the query's own name."""
    names = [name, target.name] if name else [target.name]
    found = [(each, "name") for each in names]
    if known := kb.by_id(target.id):
        found += [(alias, "knowledge base") for alias in known.aliases]
    if background:
        found += _from_background(target, names, background)
    if target.type == "ORG":
        found += [(strip_company_suffix(each), "no legal form") for each in names]
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    for record in top:
        for mention in record.mentions:
            uses[fold(mention.text)][mention.entity] += 1
    if target.type == "PER":
        found += [(v, "name variant") for each in names for v in person_variants(each) if fold(v) in uses]

    aliases: dict[str, tuple[str, str]] = {}
    for alias, source in dict.fromkeys(found):
        if fold(alias) and (source == "name" or _is_precise(alias, source, target, uses[fold(alias)], kb)):
            aliases.setdefault(fold(alias), (" ".join(alias.split()), source))
    return dict(aliases.values())


def _from_background(target: Target, names: list[str], record: Record) -> Iterator[tuple[str, str]]:
    for mention in record.mentions:
        if mention.entity == target.id:
            yield mention.text, "coreference"
        elif target.type == mention.type == "PER" and any(_same_person(name, mention.text) for name in names):
            yield mention.text, "background document"
    keys = set(map(fold, names))
    for definition in definitions(record.text):
        short, long = record.text[slice(*definition.short)], record.text[slice(*definition.long)]
        if keys & {fold(short), fold(long)}:
            yield from ((short, "acronym"), (long, "acronym"))


def _same_person(name: str, other: str) -> bool:
    """A fuller or a misspelt form of a full name. A surname alone is also that of the relatives in the article."""
    if len(fold_words(name)) < 2:
        return False
    fuller = len(other) > len(name) and is_substring(name, other)
    return fuller or Levenshtein.normalized_distance(fold(name), fold(other)) <= MAX_EDIT_SHARE


def _is_precise(alias: str, source: str, target: Target, uses: Counter[str], kb: KnowledgeBase) -> bool:
    """`uses` counts the entities that the alias stands for in the best articles."""
    if target.type == "PER" and len(fold_words(alias)) < 2:
        return False
    known, form = kb.by_id(target.id), kb.form(alias)
    if form and form.links:
        ours = sum(sense.links for sense in form.senses if known and sense.entity == known.number)
        if ours < MIN_PRECISION * form.links:
            return False
    elif source == "knowledge base" and not _resembles(alias, target.name):
        return False  # a redirect that no link bears out may be a relative: LCC's "Sean Preston" led to his mother
    others = sum(count for id, count in uses.items() if id != target.id and not id.startswith(NIL_PREFIX))
    return others <= (1 - MIN_PRECISION) * uses.total()


def _resembles(alias: str, name: str) -> bool:
    return is_acronym(alias, name) or not set(fold_words(alias)).isdisjoint(fold_words(name))
