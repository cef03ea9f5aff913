"""Turns a flag for each token into ranges of tokens."""

import numpy as np

Range = tuple[int, int]  # tokens, end exclusive


def run_edges(inside: np.ndarray, begins: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Where the runs of tokens that are `inside` begin and end. A run is cut again wherever one `begins`."""
    joined = np.zeros(len(inside) + 1, bool)  # whether each token is in one range with the token before it
    joined[1:-1] = (inside[1:] & inside[:-1]) > begins[1:]
    return (inside > joined[:-1]).nonzero()[0], (inside > joined[1:]).nonzero()[0] + 1


def ranges(inside: np.ndarray, begins: np.ndarray) -> list[Range]:
    """The same runs, as a list."""
    firsts, lasts = run_edges(inside, begins)
    return list(zip(firsts.tolist(), lasts.tolist(), strict=True))
