"""Two-player Pig to 100, by a solver written for it alone: value iteration over each pair of scores, from the end."""

import numpy as np
from numba import njit


@njit
def first_player_wins(goal: int) -> float:
    wins = np.ones((goal, goal, goal + 6))
    for total in range(2 * goal - 2, -1, -1):
        for low in range(max(0, total - goal + 1), total // 2 + 1):
            change = 1.0
            while change > 1e-14:
                change = 0.0
                for mine, theirs in ((low, total - low), (total - low, low)):
                    row, bust = wins[mine, theirs], 1 - wins[theirs, mine, 0]
                    before = row[0]
                    for pot in range(goal - mine - 1, -1, -1):
                        roll = (bust + row[pot + 2] + row[pot + 3] + row[pot + 4] + row[pot + 5] + row[pot + 6]) / 6
                        row[pot] = max(roll, 1 - wins[theirs, mine + pot, 0]) if pot else roll
                    change = max(change, abs(row[0] - before))
    return float(wins[0, 0, 0])
