"""The Python contestants of ./lab bench. Each line of input is a job, and gets "SECONDS ANSWER" in reply."""

import platform
import random
import sys
import time
from importlib.metadata import version

import peer_decimals
import peer_icepool
import peer_icepool_dice
import peer_numba
import peer_numpy
import peer_open_spiel
import peer_pig
import peer_sizes
import peer_storm
import peer_yahtzee
from ChaseSimple import chaseSimple


def answer(job: list[str]) -> float:
    match job:
        case ["python", "chase", games]:
            return sum(chaseSimple((1, 7), (3, 4), 5, 50) for _ in range(int(games))) / int(games)
        case ["numpy", game, games]:
            return peer_numpy.play(game, int(games))
        case ["numba", game, games, source]:
            return peer_numba.play(game, int(games), source)
        case ["decimals", game, games]:
            return peer_decimals.play(game, int(games))
        case ["icepool", game, form]:
            return peer_icepool.solve(game, form)
        case ["icepool-dice", question]:
            return peer_icepool_dice.solve(question)
        case ["numba-pig", goal]:
            return float(peer_pig.first_player_wins(int(goal)))
        case ["numba-yahtzee"]:
            return peer_yahtzee.solve()
        case ["open-spiel", searches, playouts]:
            return peer_open_spiel.playouts_made(int(searches), int(playouts))
        case ["open-spiel-leduc", gap]:
            return peer_open_spiel.seconds_to_solve_leduc(float(gap))
        case ["ismcts-payoff", game, seed]:
            return peer_open_spiel.payoff_against_random_play(game, int(seed))
        case ["ismcts-rate", game, searches]:
            return peer_open_spiel.hidden_playouts_a_second(game, int(searches))
        case ["scipy-cube", side]:
            return peer_sizes.time_to_cross_a_cube(int(side))
        case ["numpy-rents", turns]:
            return peer_sizes.mean_money(int(turns))
        case ["storm", game, size]:
            return peer_storm.solve(game, int(size))
        case _:
            raise ValueError(f"there is no job {job}")


def main() -> None:
    random.seed(1)
    versions = ", ".join(
        f"{name} {version(name)}" for name in ("NumPy", "SciPy", "Numba", "icepool", "stormpy", "open_spiel")
    )
    print(f"Python {platform.python_version()}, {versions}", flush=True)
    for line in sys.stdin:
        if line.startswith("icepool-dice"):
            peer_icepool_dice.forget()
        started = time.perf_counter()
        result = answer(line.split())
        print(time.perf_counter() - started, result, flush=True)


if __name__ == "__main__":
    main()
