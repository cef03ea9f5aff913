"""Features of the dense vectors: whether the candidate is the kind of thing that is spoken of here."""

import numpy as np

from annotator.linking.context import Context
from annotator.linking.scene import Columns, Scene
from annotator.network import Floats

CAUTION = 0.6  # the weight beside the prior that best predicts the links of held-out pages


def topical(scene: Scene, context: Context) -> Columns:
    entities = context.entities
    topic, setting = (_dot(entities, vectors[scene.group]) for vectors in (context.topics, context.settings))
    behind = scene.behind(CAUTION * (topic + setting) + np.log(scene.evidence.prior + 1e-4))
    return {
        "topic_fit": topic,
        "topic_fit_behind": scene.behind(topic),
        "setting_fit": setting,
        "setting_fit_behind": scene.behind(setting),
        "fitted_share": scene.share(np.exp(-behind)),
        "fitted_behind": np.minimum(behind, 8),
        "like_likeliest": _dot(entities, entities[scene.starts[scene.group]]) / 2,
    }


def _dot(first: Floats, second: Floats) -> Floats:
    return (first * second).sum(axis=1)
