"""Features of the mention's type, the candidate's type, and whether they agree."""

import numpy as np

from annotator.linking.evidence import PLACE_CODES, TYPE_CODES
from annotator.linking.scene import Columns, Scene
from annotator.linking.sources.regions import is_dateline
from annotator.records import ENTITY_TYPES

SURE_TYPE = 0.5  # below this LCC takes a type as unknown
_QUERY = [f"query_{kind.lower()}" for kind in ENTITY_TYPES]
_CANDIDATE = [f"cand_{(kind or 'concept').lower()}" for kind in TYPE_CODES]
_ONE_HOT = np.eye(len(TYPE_CODES), dtype=np.float32)
# LCC's four types, in the order of TYPE_CODES: 0 is unknown, and agrees with every other.
_COARSE = np.array([{"PER": 1, "ORG": 2, "GPE": 3, "LOC": 3}.get(kind or "", 0) for kind in TYPE_CODES])


def semantic(scene: Scene) -> Columns:
    e = scene.evidence
    chains = [
        (
            *chain.type_scores,
            chain.head.confidence,
            len(chain.names),
            is_dateline(stretch.analysis.text, chain.names[0]),
        )
        for stretch in scene.stretches
        for chain in stretch.chains
    ]
    *_, confidence, mentions, dateline = table = np.array(chains, np.float32).T[:, scene.group]
    query, kinds = table[: len(_QUERY)], e.type.astype(int)
    candidate = _ONE_HOT[:, kinds]
    agreement = (query * candidate[:-1]).sum(axis=0)
    asked = _COARSE[query.argmax(axis=0)] * (query.max(axis=0) >= SURE_TYPE)
    offered = _COARSE[kinds] * (e.type_confidence >= SURE_TYPE)
    return {
        **dict(zip(_QUERY, query, strict=True)),
        **dict(zip(_CANDIDATE, candidate, strict=True)),
        "cand_city": e.place == PLACE_CODES["city"],
        "cand_state": e.place == PLACE_CODES["state"],
        "cand_country": e.place == PLACE_CODES["country"],
        "cand_type_confidence": e.type_confidence,
        "same_type": agreement,
        "same_type_behind": scene.behind(agreement),
        "type_clash": (1 - agreement) * e.type_confidence**2,
        "team_for_place": query[TYPE_CODES["GPE"]] * candidate[TYPE_CODES["ORG"]],
        "sem_con": (asked == offered) | (asked * offered == 0),
        "mention_confidence": confidence,
        "repeated": mentions > 1,
        "dateline": dateline,
        "thing_for_place": query[TYPE_CODES["GPE"]] * candidate[TYPE_CODES["MISC"]],
    }
