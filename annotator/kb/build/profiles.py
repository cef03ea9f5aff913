"""Gives each entity its context profile: the words, weighted by TF-IDF, that tell it from its namesakes."""

from collections.abc import Iterator

import numpy as np

from annotator.kb.arrays import Array, distinct, group_starts, grouped_rows, pair, ranks_in_groups
from annotator.kb.build.parsing import parsed_pages
from annotator.kb.build.shard_words import HashedTexts, ShardWords
from annotator.kb.build.tallies import FULL, read_tallies, tally, write_tallies
from annotator.kb.build.titles import NOWHERE
from annotator.kb.build.workspace import Shard, Workspace
from annotator.kb.names import split_label
from annotator.kb.tables import Row, write_table
from annotator.kb.terms import IDF_STEPS, MOST_TERMS, RARE_IDF, WEIGHT_MASK, term_hashes

LEAD_WORDS = 150
WINDOW = 8  # words on each side of a link
# What one occurrence counts for. A word beside a link counts 1.
LABEL_COUNT, LEAD_COUNT, CATEGORY_COUNT = 6, 2, 2
# An entity that few pages link to is seldom a candidate and little is known of it, so its profile is shorter.
FEWEST_TERMS, TERMS_AN_INLINK = 8, 2
LEAST_PAGES = 3  # a word on fewer pages is unlikely to be met again
SMALL_DUMP = 1000  # pages; in a dump below this, most words are that rare
WEIGHT_STEP = 8  # weights are rounded to this, which does no harm and packs far better
_STOP_WORDS = term_hashes(
    """a about after against all also an and any are as at be became because been before being between both but by
    can could did do does during each first for from had has have he her him his how however i if in including into is
    it its known later list made many may more most no not now of on one only or other out over s same several she
    since so some such than that the their them then there these they this those three through time to two under until
    up used was we well were what when where which while who will with within would you"""
)


def gather_terms(work: Workspace, shard: Shard) -> None:
    heads, articles = parsed_pages(work, shard)
    words, numbers = ShardWords(work, shard), work.array("numbers")
    own = np.flatnonzero(numbers[shard.pages] != NOWHERE)
    kept = np.ones(1 << 24, dtype=bool)
    kept[_STOP_WORDS >> 8] = False
    tallies = []

    def count(hashes: Array, pages: Array, weight: int = 1) -> None:
        wanted = kept[hashes >> 8] & (numbers[pages] != NOWHERE)
        tallies.append(tally(numbers[pages[wanted]], hashes[wanted], weight))

    def count_own(texts: HashedTexts, weight: int, most: int = LEAD_WORDS) -> None:
        hashes, owners = texts.words(own, most)
        count(hashes, own[owners] + shard.first, weight)

    titles = HashedTexts.of(head.title for head in heads)
    count_own(titles, LABEL_COUNT)
    # Every mention has the words of the name itself, so they tell nothing. A full count marks them.
    count_own(HashedTexts.of(split_label(head.title)[0].partition(", ")[0] for head in heads), FULL)
    count_own(words.prose, LEAD_COUNT)
    count_own(HashedTexts.of(" ".join([a.description, *a.categories]) for a in articles), CATEGORY_COUNT)
    for distance in range(1, WINDOW + 1):
        count(*words.beside(-distance))
        count(*words.beside(distance))
    from_articles = words.links[words.links["unit"] < shard.size]
    edges = distinct(pair(from_articles["unit"], from_articles["target"]))
    hashes, owners = titles.words((edges >> 32).astype(np.int64))
    count(hashes, edges.astype(np.uint32)[owners])
    write_tallies(work, "term runs", shard.name, tallies)

    hashes, units = words.prose.words(np.arange(len(words.prose.bounds) - 1))
    pages_by_word = distinct(pair(hashes >> 8, units)) >> 32
    starts = group_starts(pages_by_word)
    frequencies = np.stack([pages_by_word[starts].astype(np.int64), np.diff(starts, append=len(pages_by_word))])
    work.save_array("word frequencies", frequencies.astype(np.int32), shard.name)


def write_profiles(work: Workspace) -> None:
    frequencies, pages = np.zeros(1 << 24, dtype=np.int32), 0
    for shard in work.shards():
        hashes, counts = work.array("word frequencies", shard.name)
        frequencies[hashes] += counts
        pages += int(np.count_nonzero(np.diff(work.array("word bounds", shard.name))))
    known = np.flatnonzero(frequencies >= (LEAST_PAGES if pages >= SMALL_DUMP else 1))
    idf = np.zeros(1 << 24, dtype=np.uint8)
    idf[known] = np.ceil(IDF_STEPS * np.minimum(np.log((pages + 1) / frequencies[known]), RARE_IDF))
    idf.tofile(work.store("idf.bytes"))
    inlinks = work.array("inlinks")[work.array("entity pages")]
    lengths = np.minimum(FEWEST_TERMS + TERMS_AN_INLINK * inlinks, MOST_TERMS)
    write_table(
        work.store("terms.lmdb"), (_profiles(*tallies, idf, lengths) for tallies in read_tallies(work, "term runs"))
    )


def _profiles(owners: Array, hashes: Array, counts: Array, idf: Array, lengths: Array) -> Iterator[Row]:
    weights = np.where(counts < FULL, np.sqrt(counts) * idf[hashes], 0).astype(np.float32)
    order = np.argsort(pair(owners, ~weights.view(np.uint32)), kind="stable")  # a positive float sorts as its bits do
    order = np.sort(order[(ranks_in_groups(owners) < lengths[owners]) & (weights[order] > 0)])
    owners, hashes, weights = owners[order], hashes[order], weights[order]
    starts = group_starts(owners)
    norms = np.repeat(np.sqrt(np.add.reduceat(weights**2, starts)), np.diff(starts, append=len(owners)))
    steps = np.maximum(np.round(weights / norms * WEIGHT_MASK / WEIGHT_STEP), 1)
    return grouped_rows(pair(owners, hashes << 8 | np.minimum(steps * WEIGHT_STEP, WEIGHT_MASK).astype(np.uint32)))
