"""Features of the article's words: LCC's alias and fact hits, text similarity, and the genre."""

from math import log

import numpy as np

from annotator.kb.graph import Numbers, scramble
from annotator.kb.terms import HASH_MASK, WEIGHT_MASK, term_hashes
from annotator.linking.lists import Lists, Sets
from annotator.linking.scene import Columns, Scene
from annotator.linking.sources.teams import SPORT_WORDS

PERSONAL_WORDS = term_hashes("i me my you your lol")
SPORT_TERMS = term_hashes(" ".join(sorted(SPORT_WORDS)))
SHORT_TEXT = 10  # words added to each text, so that one word of a headline settles nothing
BLOG_SHARE = 0.03  # of the distinct words. News has such words only inside quotations


def textual(scene: Scene, entities: int) -> Columns:
    profiles, words = scene.profiles, scene.words
    places, rows = words.find(profiles.masked(HASH_MASK), scene.home)
    terms = profiles.values[places]
    weights = (terms & WEIGHT_MASK) / WEIGHT_MASK
    close = (scene.windows.reshape(len(scene.chains), -1)[scene.group[rows]] == (terms & HASH_MASK)[:, None]).any(
        axis=1
    )
    # The first shared term tells most.
    similarity, nearby = np.sqrt(scene.tally(rows, weights)), np.sqrt(scene.tally(rows, weights * close))

    extra = Lists.of([words for shortlist in scene.shortlists for words in shortlist.extra_words])
    beyond = extra.lengths()
    in_text = scene.tally(words.find(extra, scene.home)[1]) / np.maximum(beyond, 1) + (beyond == 0)

    lengths = words.lists.lengths()
    personal, sporting = (_share(words, listed)[scene.home] for listed in (PERSONAL_WORDS, SPORT_TERMS))
    return {
        "alias_hit": _alias_hits(scene),
        "fact_hit_pts": _fact_points(scene, entities),
        "title_words_in_text": in_text,
        "title_words_in_text_behind": scene.behind(in_text * (beyond > 0)),
        "title_words_beyond_name": beyond,
        "text_sim": similarity,
        "text_sim_behind": scene.behind(similarity),
        "nearby_sim": nearby,
        "nearby_sim_behind": scene.behind(nearby),
        "text_length": np.log1p(np.minimum(lengths, 400))[scene.home],
        "is_blog": personal > BLOG_SHARE,
        "sport_words": np.sqrt(sporting),
    }


def _share(words: Sets, terms: Numbers) -> np.ndarray:
    """The share of each stretch's distinct words that are among these."""
    lengths = words.lists.lengths()
    stretches = np.arange(len(lengths))
    found = words.find(Lists.of([terms.tobytes()] * len(lengths)), stretches)[1]
    return np.bincount(found, minlength=len(lengths)) / (lengths + SHORT_TEXT)


def _alias_hits(scene: Scene) -> list[bool]:
    """Whether the article has an alias of the candidate that says more than the name does."""
    hits = []
    for stretch in scene.stretches:
        names = {name.text for chain in stretch.chains for name in chain.names}
        hits += [
            not names.isdisjoint(aliases) for shortlist in stretch.shortlists for aliases in shortlist.longer_aliases
        ]
    return hits


def _fact_points(scene: Scene, entities: int) -> np.ndarray:
    """A fact counts if its value is another name's likeliest sense, and the more the further down the KB that ranks."""
    likeliest = Sets(scene.chain_home, scramble(scene.numbers[scene.starts] % (1 << 32)), len(scene.stretches))
    facts = Lists.of([portrait.facts for portrait in scene.portraits])
    places, rows = likeliest.find(facts._replace(values=scramble(facts.values)), scene.home)
    return scene.tally(rows, np.log1p(facts.values[places]) / log(entities + 1))
