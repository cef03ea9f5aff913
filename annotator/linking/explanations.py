"""What --explain shows for each chain."""

import numpy as np

from annotator.kb.entries import Source
from annotator.linking.context import Context
from annotator.linking.query import Via
from annotator.linking.scene import Columns, Scene
from annotator.network import Floats
from annotator.records import Candidate, Explanation


def explain(scene: Scene, context: Context, scores: Floats, effects: Columns) -> list[Explanation]:
    candidates: list[list[Candidate]] = [[] for _ in scene.chains]
    senses = [candidate for shortlist in scene.shortlists for candidate in shortlist.candidates]
    for row in np.argsort(-scores, kind="stable"):
        if scene.evidence.found[row]:
            candidate = senses[row]
            flags = [*(via for via in Via if via & candidate.via), *Source(candidate.sense.sources)]
            moves = [(group, round(float(effect[row]), 2)) for group, effect in effects.items()]
            candidates[scene.group[row]].append(
                Candidate(
                    candidate.entity.id,
                    candidate.entity.wikipedia,
                    round(float(scores[row]), 3),
                    [str(flag.name).lower() for flag in flags],
                    dict(sorted(moves, key=lambda move: -abs(move[1]))),
                )
            )
    chosen = zip(context.terms, context.weights, strict=True)
    terms = ([senses[row].entity.name for row in rows[weights > 0]] for rows, weights in chosen)
    return [Explanation(weighed, list(dict.fromkeys(used))) for weighed, used in zip(candidates, terms, strict=True)]
