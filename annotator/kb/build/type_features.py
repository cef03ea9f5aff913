"""What the type classifier sees of an entity: its title, its page, and the anchors and surroundings of its links."""

import re
from enum import IntEnum

import numpy as np

from annotator.kb.arrays import Array, ranges
from annotator.kb.build.kinds import NOUNS, definition, head_noun, kind_of_label
from annotator.kb.build.parsing import Anchor, Article, Role, parsed_pages
from annotator.kb.build.shard_words import HashedTexts, ShardWords
from annotator.kb.build.tallies import tally, write_tallies
from annotator.kb.build.title_words import gather_title_words
from annotator.kb.build.titles import NOWHERE
from annotator.kb.build.workspace import Shard, Workspace
from annotator.kb.graph import scramble
from annotator.kb.names import split_label, strip_company_suffix

OPENING_WORDS = 30
GROUP_SHIFT = 21  # a feature's 24 bits are its group and then its hash
_SHAPE = re.compile(r"(?<=[Aa0])(?:a+|0+)")
_CLASSES = str.maketrans(
    {
        chr(code): "A" if chr(code).isupper() else "a" if chr(code).isalpha() else "0"
        for code in range(0x250)
        if chr(code).isalnum()
    }
)


class Group(IntEnum):
    """Each group is scaled alone, and training hides some of them, as many entities lack them."""

    TITLE = 0
    PAGE = 1
    WORDS_BESIDE = 2
    LINKS_BESIDE = 3
    SPELLING = 4
    ANCHORS = 5
    HEAD = 6


def gather_features(work: Workspace, shard: Shard) -> None:
    heads, articles = parsed_pages(work, shard)
    words, kinds = ShardWords(work, shard), work.array("rule kinds")
    own = np.flatnonzero(work.array("roles", shard.name) == Role.ENTITY)
    tallies: list[Array] = []

    def add(group: Group, hashes: Array, pages: Array) -> None:
        salted = scramble(hashes.astype(np.uint32) ^ scramble([len(tallies)]))  # each call is a feature of its own
        tallies.append(tally(pages, salted >> 24 - GROUP_SHIFT | np.uint32(group << GROUP_SHIFT + 8)))

    def add_named(group: Group, features: list[list[str]], pages: Array) -> None:
        texts = HashedTexts.of_words([[feature.encode() for feature in some] for some in features])
        add(group, texts.hashes, np.repeat(pages, np.diff(texts.bounds)))

    titles = [heads[place].title for place in own.tolist()]
    add_named(Group.TITLE, [*map(_of_title, titles)], own + shard.first)
    add_named(Group.HEAD, [*map(_of_head, titles)], own + shard.first)
    hashes, owners = _letter_runs(titles)
    add(Group.SPELLING, hashes, own[owners] + shard.first)
    add_named(Group.PAGE, [_of_page(articles[place]) for place in own.tolist()], own + shard.first)
    hashes, owners = words.prose.words(own, OPENING_WORDS)
    add(Group.PAGE, hashes, own[owners] + shard.first)

    for offset in -2, -1, 1, 2:
        add(Group.WORDS_BESIDE, *words.beside(offset))
    targets, units = words.links["target"], words.links["unit"]
    # A link in lower case is left out: it settles the type by rule, so the entities that are left have none.
    capitalised = targets[words.links["case"] > 0]
    add(Group.WORDS_BESIDE, np.zeros(len(capitalised)), capitalised)

    anchors = [(text, page) for text, page, *_ in work.load("anchors", shard.name, list[Anchor]) if page != NOWHERE]
    add_named(
        Group.ANCHORS, [_of_anchor(text) for text, _ in anchors], np.array([page for _, page in anchors], dtype=int)
    )

    # Lists and tables put like beside like, or every second or third.
    for offset in -3, -2, -1, 1, 2, 3:
        others = words.all_links[(words.places + offset).clip(0, len(words.all_links) - 1)]
        known = (others["unit"] == units) & (others["target"] != targets) & (kinds[others["target"]] > 0)
        add(Group.LINKS_BESIDE, (2 * kinds[others["target"]] + words.in_prose)[known], targets[known])
    on_page = units < shard.size  # and not in a news item
    add(Group.LINKS_BESIDE, (2 * kinds[(units + shard.first) * on_page] + words.in_prose)[on_page], targets[on_page])
    listed = ~words.in_prose
    hashes, owners = HashedTexts.of(head.title for head in heads).words(units[listed])
    add(Group.LINKS_BESIDE, hashes, targets[listed][owners])
    write_tallies(work, "feature runs", shard.name, tallies)
    gather_title_words(work, shard, heads, articles)


def _split_region(name: str) -> tuple[str, str]:
    """The comma in "Paris, Texas" sets off a region, and that in "Kidder, Peabody & Co." does not."""
    return name.partition(", ")[::2] if strip_company_suffix(name) == name else (name, "")


def _of_head(title: str) -> list[str]:
    """A known noun tells more than any other part of a title."""
    name = _split_region(split_label(title)[0])[0]
    head, last = head_noun(name), name.rpartition(" ")[2].lower()
    features = [f"head {head}", f"head kind {NOUNS[head]} {' ' in name} {' of ' in name}"] if head in NOUNS else []
    if last != head and last in NOUNS:  # "District of Columbia Control Board"
        features.append(f"last kind {NOUNS[last]}")
    return features


def _of_title(title: str) -> list[str]:
    name, label = split_label(title)
    name, region = _split_region(name)
    words = name.split() or [""]
    shape = _SHAPE.sub("", name.translate(_CLASSES))[:16]
    features = [f"shape {shape} {bool(region)}", f"first {words[0]}", f"last {words[-1]}", *words[:8]]
    features += (
        f"end {name[-2:]}",
        f"end {name[-3:]}",
        f"end {name[-4:]}",
        f"start {name[:3]}",
        f"first end {words[0][-2:]}",
    )
    if label:  # titles with one are short and ambiguous, and must not teach that all short titles are films
        features.append("has label")
    if region:
        features.append(f"region {region}")
    if label and not kind_of_label(label):  # one that gives the kind would leave nothing to learn
        features += f"label {head_noun(label)}", f"label case {label[0].isupper()} {label[-1].isdecimal()}"
    return features


def _letter_runs(titles: list[str]) -> tuple[Array, Array]:
    """Every four bytes in a row of each name, as a number, and its title's place: "Bundesbank" holds "bank"."""
    names = [f" {split_label(title)[0].lower()} ".encode() for title in titles]
    bounds = np.cumsum([0, *map(len, names)])
    places, owners = ranges(bounds[:-1], bounds[1:] - 3)
    letters = np.frombuffer(b"".join(names), dtype=np.uint8)
    return letters[places[:, None] + np.arange(4)].view("<u4").ravel(), owners


def _of_anchor(text: str) -> list[str]:
    return [text.rpartition(" ")[2], f"shape {text[:1].isupper()} {text.isupper()} {text.count(' ')}"]


def _of_page(article: Article) -> list[str]:
    if not (article.opening or article.field_names or article.categories):
        return []
    features = [f"field {name}" for name in article.field_names[:30]]
    features += [f"category {head_noun(name)}" for name in article.categories[:10]]
    features += [f"infobox {name}" for name in article.infoboxes[:1]]
    features += [f"defined {word}" for word in definition(article.opening).split()[:6]]
    return [*features, f"opens {article.opening.partition(' ')[0]}"]
