"""Types entities by the first source that knows. The classifier learns from these, and types the rest."""

import re
from collections import Counter
from collections.abc import Iterator
from enum import IntEnum

import numpy as np

from annotator.kb.build.kinds import Kind, definition, kind_of, kind_of_label
from annotator.kb.build.parsing import Article, Role, parsed_pages
from annotator.kb.build.wikidata import Wikidata
from annotator.kb.build.workspace import Shard, Workspace
from annotator.kb.names import split_label, strip_company_suffix

_LIFE = re.compile(r"\d+s? (?:BC )?(?:births|deaths)|Living people")
_COMMON_NOUN = re.compile(r"(?:In [\w ]+, an?|An?) [a-z]")
_MONTH = "(?:January|February|March|April|May|June|July|August|September|October|November|December)"
_OFFICE = (
    r"(?:(?:Vice|Deputy|Prime|Chief|First|Lieutenant|Federal|United States) )*(?:President|Minister|Premier|Governor"
    r"|Mayor|Chancellor|Secretary|Speaker|Leader|Justice|Archbishop|Bishop|Ambassador|Chair|Chairman|King|Emperor)"
)
_TOPICS = "History|Geography|Economy|Politics|Culture|Demographics|Climate|Foreign relations|Presidency"
_DIVISIONS = "States|Provinces|Regions|Prefectures|Districts|Counties|Departments|Municipalities|Communes"
# Wikipedia's naming conventions. Each group is named for the kind that it gives.
_TITLE = re.compile(
    rf"(?P<CONCEPT>{_MONTH}(?: \d+)?|\d\d? {_MONTH}|\d{{1,4}}s?(?: BC| in .*)?|\d+\w\w century(?: BC)?"
    rf"|(?:{_OFFICE}(?:[ -]General)? (?:of|for|to)|(?:{_TOPICS}|{_DIVISIONS}) of) [^(]*)"
    r"|(?P<ORG>(?:Government|Military|Cabinet|Parliament) of [^(]*)"
    r"|(?P<STATE>[^ ,]+(?: [A-Z][^ ,]*)? (?:Region|Oblast|Governorate|Prefecture))"
    r"|(?P<MISC>[^ ]+ (?:people|language))"
)
_ALSO_NAMES = frozenset({"Spa", "Asa", "Sa", "Se", "Co", "Cos"})  # spelt so, these are seldom legal forms
SURE_CASE = 3  # so many more links in one case than in the other settle whether a title is a name


class Rule(IntEnum):
    """In the order in which they are asked."""

    WIKIDATA = 0
    TITLE = 1
    LOWER_CASE = 2  # editors link it in lower case, so it is a common noun
    INFOBOX = 3
    CATEGORIES = 4
    DEFINITION = 5
    LABEL = 6
    NONE = 7


def type_by_rule(work: Workspace, shard: Shard) -> None:
    """Saves what each rule says of each page."""
    heads, articles = parsed_pages(work, shard)
    wikidata, answers = Wikidata(work), np.zeros((shard.size, Rule.NONE), dtype=np.uint8)
    for place in np.flatnonzero(work.array("roles", shard.name) == Role.ENTITY).tolist():
        for rule, kind in _answers(heads[place].title, articles[place]):
            answers[place, rule] = kind
        if item := wikidata.of_page(shard.first + place):
            answers[place, Rule.WIKIDATA] = wikidata.kind(item)
        if Kind.CONCEPT in (row := answers[place]).data and _is_body(heads[place].title):
            row[row == Kind.CONCEPT] = Kind.ORG
    work.save_array("rule answers", answers, shard.name)


def _is_body(title: str) -> bool:
    """The European Commission is an "executive branch", which sounds like a concept."""
    words = title.split()
    return len(words) > 1 and words[1][0].isupper() and words[-1][0].isupper() and kind_of(title) == Kind.ORG


def _answers(title: str, article: Article) -> Iterator[tuple[Rule, Kind]]:
    if convention := _TITLE.fullmatch(title):
        yield Rule.TITLE, Kind[str(convention.lastgroup)]
    if infoboxes := [name for name in article.infoboxes if name != "musical artist"]:  # a singer, or a band
        yield Rule.INFOBOX, next(filter(None, map(kind_of, infoboxes)), Kind.UNKNOWN)
    if article.categories:
        yield Rule.CATEGORIES, _by_categories(article.categories)
    if _COMMON_NOUN.match(article.opening):
        yield Rule.DEFINITION, Kind.CONCEPT
    elif article.opening or article.description:
        yield Rule.DEFINITION, kind_of(article.description) or kind_of(definition(article.opening))
    if label := split_label(title)[1]:
        yield Rule.LABEL, kind_of_label(label)
    elif strip_company_suffix(title) != title and title.rpartition(" ")[2] not in _ALSO_NAMES:
        yield Rule.LABEL, Kind.ORG  # a legal form does a label's work
    elif title.rpartition(" ")[2].islower() and (kind := kind_of(title)) in (Kind.MISC, Kind.CONCEPT):
        yield Rule.LABEL, kind  # so does a last word in lower case: "2011 Tohoku earthquake"


def _by_categories(categories: list[str]) -> Kind:
    """A category in the plural says what its pages are. One in the singular only says what they are about."""
    if any(map(_LIFE.fullmatch, categories)):
        return Kind.PER
    votes = Counter(kind_of(name) for name in categories if re.search(r"[a-z]s(?: (?:in|of|by|from|\w+ed) |$)", name))
    del votes[Kind.UNKNOWN]
    return next((kind for kind, count in votes.most_common(1) if count > max(1, votes.total() / 2)), Kind.UNKNOWN)


def join_rules(work: Workspace) -> None:
    """Saves, by page index, the first rule that has an answer and that answer."""
    answers = [work.array("rule answers", shard.name).copy() for shard in work.shards()]
    table = np.concatenate([*answers, np.zeros((1, Rule.NONE), dtype=np.uint8)])
    balance = np.zeros(len(table), dtype=np.int32)
    for shard in work.shards():
        links = work.array("links", shard.name)
        np.add.at(balance, links["target"], links["case"].astype(np.int32))
    table[:-1, Rule.LOWER_CASE] = np.where(balance[:-1] < 0, Kind.CONCEPT, Kind.UNKNOWN)
    table[balance <= -SURE_CASE, Rule.WIKIDATA] = Kind.UNKNOWN  # "primary school" is of a class of schools
    named = (balance >= SURE_CASE) & (table[:, Rule.TITLE] != Kind.CONCEPT)
    table[named[:, None] & (table == Kind.CONCEPT)] = Kind.MISC  # COVID-19 is a disease, and a name all the same
    work.save_array("named", named)
    rules = np.full(len(table), Rule.NONE, dtype=np.uint8)
    kinds = np.zeros(len(table), dtype=np.uint8)
    for rule in reversed(range(Rule.NONE)):
        known = table[:, rule] > 0
        rules[known], kinds[known] = rule, table[known, rule]
    work.save_array("rules", rules)
    work.save_array("rule kinds", kinds)
