"""Homework questions, as a few lines of SciPy or NumPy that are written for just that question."""

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import cg


def time_to_cross_a_cube(side: int) -> float:
    """The walk is symmetric, so conjugate gradients apply. The last state is the corner where it ends."""
    line = sparse.diags_array([-1.0, 2.0, -1.0], offsets=[-1, 0, 1], shape=(side, side)).tolil()
    line[0, 0] = line[-1, -1] = 1
    matrix = (sparse.kronsum(sparse.kronsum(line, line), line).tocsr() / 6)[:-1, :-1]
    times, has_failed = cg(matrix, np.ones(side**3 - 1), rtol=1e-10)
    assert not has_failed
    return float(times[0])


def mean_money(turns: int) -> float:
    """One row of chances for each square, which each throw shifts along. Money under 0 is kept at the left."""
    debt, width = 70, 70 + 500 + 200 * (12 * turns // 40 + 1)
    chances, money, ended = np.zeros((40, width)), np.arange(width) - debt, 0.0
    chances[0, debt + 500] = 1
    for _ in range(turns):
        arriving = np.zeros_like(chances)
        for square in range(40):
            for throw in range(2, 13):
                target = (square + throw) % 40
                gain = 200 * (square + throw >= 40) - target * 37 % 71
                end = width - max(gain, 0)
                arriving[target, debt + gain : end + gain] += (6 - abs(throw - 7)) / 36 * chances[square, debt:end]
        ended += arriving[:, :debt].sum(axis=0) @ money[:debt]
        chances = arriving
    return float(ended + chances[:, debt:].sum(axis=0) @ money[debt:])
