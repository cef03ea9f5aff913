"""Features of the sources that gave the candidate, which let the ranker hedge on the noisy ones."""

import numpy as np

from annotator.kb.entries import Source
from annotator.linking.query import Via
from annotator.linking.scene import Columns, Scene

STORED = [source for source in Source if source is not Source.CUSTOM]
_NAMES = [f"via_{via.name.lower()}" for via in Via] + [f"source_{str(source.name).lower()}" for source in STORED]
_BITS = np.array([*Via, *(source << len(Via) for source in STORED)])[:, None]


def generation(scene: Scene, weak_alias: np.ndarray) -> Columns:
    e = scene.evidence
    flags = e.via.astype(int) | e.sources.astype(int) << len(Via)
    columns: Columns = dict(zip(_NAMES, (flags & _BITS > 0).astype(np.float32), strict=True))
    return columns | {
        "source_ct": np.bitwise_count(flags),
        "other_region": scene.behind(columns["via_region"]),
        "other_country": scene.behind(np.maximum(columns["via_institution"], columns["via_analogy"])),
        "other_is_team": scene.behind(columns["via_team"]),
        "other_is_named": scene.behind(columns["via_name"]),
        "search_score": np.log1p(e.search_score),
        "weak_alias_search": weak_alias * columns["via_search"],
        "weak_alias_relaxed": weak_alias * columns["source_relaxed_disambiguation"],
    }
