"""What the type classifier sees of an entity: its title, its page, and the surroundings of links to it."""

import re
from enum import IntEnum

import numpy as np

from annotator.kb.arrays import Array
from annotator.kb.build.kinds import NOUNS, definition, head_noun
from annotator.kb.build.parsing import Article, Role, parsed_pages
from annotator.kb.build.shard_words import HashedTexts, ShardWords
from annotator.kb.build.tallies import tally, write_tallies
from annotator.kb.build.workspace import Shard, Workspace
from annotator.kb.graph import scramble
from annotator.kb.names import split_label

OPENING_WORDS = 30
HEAD_REPEATS = 4  # a known head noun tells more than any other part of a title
GROUP_SHIFT = 22  # a feature's 24 bits are its group and then its hash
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


def gather_features(work: Workspace, shard: Shard) -> None:
    heads, articles = parsed_pages(work, shard)
    words, kinds = ShardWords(work, shard), work.array("rule kinds")
    own = np.flatnonzero(work.array("roles", shard.name) == Role.ENTITY)
    tallies: list[Array] = []

    def add(group: Group, hashes: Array, pages: Array) -> None:
        salted = scramble(hashes.astype(np.uint32) ^ scramble([len(tallies)]))  # each call is a feature of its own
        tallies.append(tally(pages, salted >> 2 | np.uint32(group << GROUP_SHIFT + 8)))

    def add_own(group: Group, features: list[list[str]]) -> None:
        texts = HashedTexts.of_words([[feature.encode() for feature in some] for some in features])
        add(group, texts.hashes, np.repeat(own + shard.first, np.diff(texts.bounds)))

    add_own(Group.TITLE, [_of_title(heads[place].title) for place in own.tolist()])
    add_own(Group.PAGE, [_of_page(articles[place]) for place in own.tolist()])
    hashes, owners = words.prose.words(own, OPENING_WORDS)
    add(Group.PAGE, hashes, own[owners] + shard.first)

    for offset in -2, -1, 1, 2:
        add(Group.WORDS_BESIDE, *words.beside(offset))
    targets, units = words.links["target"], words.links["unit"]
    add(Group.WORDS_BESIDE, words.links["case"][words.in_prose] + 1, targets[words.in_prose])

    # Lists and tables put like beside like, or every second or third.
    for offset in -3, -2, -1, 1, 2, 3:
        others = words.all_links[(words.places + offset).clip(0, len(words.all_links) - 1)]
        known = (others["unit"] == units) & (others["target"] != targets) & (kinds[others["target"]] > 0)
        add(Group.LINKS_BESIDE, (2 * kinds[others["target"]] + words.in_prose)[known], targets[known])
    listed = ~words.in_prose
    hashes, owners = HashedTexts.of(head.title for head in heads).words(units[listed])
    add(Group.LINKS_BESIDE, hashes, targets[listed][owners])
    write_tallies(work, "feature runs", shard.name, tallies)


def _of_title(title: str) -> list[str]:
    name, label = split_label(title)
    name, _, region = name.partition(", ")
    words, head = name.split() or [""], head_noun(name)
    shape = _SHAPE.sub("", name.translate(_CLASSES))[:16]
    features = [f"shape {shape} {bool(region)}", f"first {words[0]}", f"last {words[-1]}", *words[:8]]
    features += (
        f"end {name[-2:]}",
        f"end {name[-3:]}",
        f"end {name[-4:]}",
        f"start {name[:3]}",
        f"first end {words[0][-2:]}",
    )
    if head in NOUNS:
        features += [f"head {head}", *HEAD_REPEATS * [f"head kind {NOUNS[head]} {len(words) > 1}"]]
    if region:
        features.append(f"region {region}")
    if label and head_noun(label) not in NOUNS:
        features += f"label {head_noun(label)}", f"label case {label[0].isupper()} {label[-1].isdecimal()}"
    return features


def _of_page(article: Article) -> list[str]:
    if not (article.opening or article.field_names or article.categories):
        return []
    features = [f"field {name}" for name in article.field_names[:30]]
    features += [f"category {head_noun(name)}" for name in article.categories[:10]]
    features += [f"infobox {name}" for name in article.infoboxes[:1]]
    features += [f"defined {word}" for word in definition(article.opening).split()[:6]]
    return [*features, f"opens {article.opening.partition(' ')[0]}"]
