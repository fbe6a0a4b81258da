"""OpenSpiel's C++ search and solver, on its own games."""

import time

import pyspiel

GAME = pyspiel.load_game("pig", {"players": 2, "winscore": 100})
POKER = {"kuhn": pyspiel.load_game("kuhn_poker(players=3)"), "leduc": pyspiel.load_game("leduc_poker")}
HIDDEN_PLAYOUTS = 2_000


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


def hidden_bot(game: pyspiel.Game, seed: int) -> pyspiel.ISMCTSBot:
    """Its constant is the range of the payoffs. Against random play, that did better than a half or a quarter of it."""
    evaluator, spread = pyspiel.RandomRolloutEvaluator(1, seed), game.max_utility() - game.min_utility()
    most_visited = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    return pyspiel.ISMCTSBot(seed, evaluator, spread, HIDDEN_PLAYOUTS, -1, most_visited, False, False)


def payoff_against_random_play(name: str, seed: int) -> float:
    """Exact, over the seats, for one search at each information state."""
    game = POKER[name]
    bot, chosen = hidden_bot(game, seed), dict[str, int]()

    def value(state: pyspiel.State, seat: int) -> float:
        if state.is_terminal():
            return float(state.returns()[seat])
        if state.is_chance_node():
            return float(sum(chance * value(state.child(card), seat) for card, chance in state.chance_outcomes()))
        if state.current_player() != seat:
            return sum(value(state.child(action), seat) for action in state.legal_actions()) / len(
                state.legal_actions()
            )
        if (view := state.information_state_string()) not in chosen:
            chosen[view] = bot.step(state)
        return value(state.child(chosen[view]), seat)

    seats = range(game.num_players())
    return sum(value(game.new_initial_state(), seat) for seat in seats) / len(seats)


def hidden_playouts_a_second(name: str, searches: int) -> float:
    """From the first choice of a game."""
    started = time.perf_counter()
    for seed in range(searches):
        state = POKER[name].new_initial_state()
        while state.is_chance_node():
            state.apply_action(state.legal_actions()[seed % len(state.legal_actions())])
        hidden_bot(POKER[name], seed).step(state)
    return searches * HIDDEN_PLAYOUTS / (time.perf_counter() - started)
