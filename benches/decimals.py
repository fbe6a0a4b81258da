"""Smooth draws, against the peers."""

import math
from functools import partial

from workers import Worker, interleaved, print_table

from engine import ROUNDS, require_agreement

# Each game's name, its peer, the games in a run, its answer, and the standard deviation of one game's answer.
# The queue starts empty, so its mean wait is 0.1 below the long run's 4.
GAMES = {
    "darts": ("π by darts", "NumPy", 40_000_000, math.pi, 1.65),
    "means": ("The mean of 30 exponentials", "NumPy", 2_000_000, 1.0, 0.183),
    "queue": ("A queue of 1,000 customers", "Numba", 40_000, 3.9, 1.4),
}


def nanoseconds(worker: Worker, game: str) -> float:
    *_, games, answer, sd = GAMES[game.removesuffix("-loop")]
    reply = worker.do(job := f"decimals {game} {games}")
    require_agreement(job, reply.answer, answer, 5 * sd / math.sqrt(games))
    return reply.seconds / games * 1e9


def smooth_draws(rust: Worker, python: Worker) -> None:
    rows = []
    for game, (title, peer, *_) in GAMES.items():
        contestants = {"impish": partial(nanoseconds, rust, game), peer: partial(nanoseconds, python, game)}
        if game == "queue":
            contestants["A Rust loop on rand_distr"] = partial(nanoseconds, rust, "queue-loop")
        ours, *theirs = interleaved(contestants, ROUNDS).items()
        rows += [
            [title, f"{ours[1]:,.1f} ns", name, f"{time:,.1f} ns ({time / ours[1]:.2f}×)"] for name, time in theirs
        ]
    print_table("Smooth draws: time for one game", ["", "impish", "Peer", "Its time"], rows)
