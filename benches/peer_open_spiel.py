"""OpenSpiel's C++ search and solver, on its own games."""

import time

import pyspiel

GAME = pyspiel.load_game("pig", {"players": 2, "winscore": 100})


def playouts_made(searches: int, playouts: int) -> float:
    """Searches from the start with one random playout for each new node, as impish does."""
    made = 0
    for seed in range(searches):
        evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
        bot = pyspiel.MCTSBot(GAME, evaluator, 2.0, playouts, 1_000, False, seed, False)
        made += bot.mcts_search(GAME.new_initial_state()).explore_count
    return made


def seconds_to_solve_leduc(gap: float) -> float:
    """Counts only the iterations. Measuring the gap, which OpenSpiel calls NashConv, is left out of its time."""
    game = pyspiel.load_game("leduc_poker")
    solver, seconds = pyspiel.CFRPlusSolver(game), 0.0
    while pyspiel.nash_conv(game, solver.average_policy()) >= gap:
        started = time.perf_counter()
        for _ in range(25):
            solver.evaluate_and_update_policy()
        seconds += time.perf_counter() - started
    return seconds
