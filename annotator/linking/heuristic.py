"""LCC's heuristic ranker (2.2.3), kept as the baseline."""

import numpy as np

from annotator.linking.context import Context
from annotator.linking.features.table import Table
from annotator.linking.scene import Columns, Scene
from annotator.network import Floats

ALIAS_BONUS = 0.2  # the paper's weight


class HeuristicRanker:
    def rank(self, scene: Scene, context: Context, table: Table) -> tuple[Table, Floats]:
        """The features that were used, and each candidate's score. A candidate of the wrong type gets none."""
        used = {name: table[name] for name in ("found", "link_combo", "alias_hit", "sem_con", "cand_per")}
        return Table.of({"heuristic": used}), sum(_parts(table).values(), np.zeros_like(used["found"]))

    def effects(self, table: Table, typical: Floats) -> Columns:
        return _parts(table)


def _parts(table: Table) -> Columns:
    combo, bonus = table["link_combo"], ALIAS_BONUS * table["alias_hit"]
    return {"commonness and context": combo, "alias": bonus, "type": (table["sem_con"] - 1) * (combo + bonus)}
