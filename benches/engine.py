"""Simulation and exact answers, against the peers."""

import math
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from workers import Worker, interleaved, print_table, rust_worker

ROUNDS = 5
# For each game: its usual size, the games in a timed run, and the standard deviation of one game's answer.
GAMES = {
    "chase": (50, 10_000_000, 0.402),
    "race": (100, 4_000_000, 0.03),
    "strife": (0, 8_000_000, 100_674),
    "chutes": (0, 3_000_000, 25.3),
}
# Each question's name, its job, and its answer where that is known to 12 digits.
STORM = [
    ("Race to 100", "race 100", 0.9991033034077182),
    ("Race to 1,000", "race 1000", 1.0),
    ("Monopoly's long run", "monopoly 0", None),
    ("Haddad and Monmege's chain, N = 20", "haddad-monmege 20", 0.7),
    ("Best play: Pig alone to 100", "pig-alone 100", 12.545232351955),
    ("Best play: the gambler, to 1,000", "gambler 1000", 0.16),
]


def require_agreement(job: str, answer: float, exact: float, tolerance: float) -> None:
    if not abs(answer - exact) <= tolerance:
        raise RuntimeError(f"the answers disagree: '{job}' gave {answer}, but the exact answer is {exact}")


def simulation(rust: Worker, python: Worker) -> None:
    with rust_worker() as twin:
        columns = [nanoseconds_per_game(game, rust, twin, python) for game in GAMES]

    def cell(times: dict[str, float], name: str) -> str:
        if name not in times:
            return ""
        ratio = times["impish"] / times[name] if "two" in name else times[name] / times["impish"]
        return f"{times[name]:,.0f} ns" + ("" if name == "impish" else f" ({ratio:.2f}×)")

    rows = [[name, *(cell(times, name) for times in columns)] for name in columns[0]]
    print_table("Simulation: time for one game (impish's speed-up)", ["", *GAMES], rows)


def nanoseconds_per_game(game: str, rust: Worker, twin: Worker, python: Worker) -> dict[str, float]:
    size, usual_games, sd = GAMES[game]
    exact = rust.do(f"exact {game} {size}").answer

    def contestant(worker: Worker, name: str, option: str = "", games: int = usual_games) -> Callable[[], float]:
        def run() -> float:
            job = f"{name} {game} {games} {option}"
            reply = worker.do(job)
            require_agreement(job, reply.answer, exact, 5 * sd / math.sqrt(games))
            return reply.seconds / games * 1e9

        return run

    def two_runs_at_once() -> float:
        """What the machine's two cores can do when they share nothing."""
        with ThreadPoolExecutor() as pool:
            return max(pool.map(lambda worker: contestant(worker, "impish", "1")(), (rust, twin))) / 2

    contestants = {
        "impish": contestant(rust, "impish", "1"),
        "impish, two threads": contestant(rust, "impish", "2"),
        "impish, two separate runs": two_runs_at_once,
        "impish, memo off": contestant(rust, "no-memo", "1"),
        "Rust loop": contestant(rust, "loop"),
        "NumPy": contestant(python, "numpy"),
        "Numba": contestant(python, "numba", "randint"),
        "Numba, hand-written generator": contestant(python, "numba", "hand"),
    }
    if game == "chase":
        contestants["Plain Python"] = contestant(python, "python", games=50_000)
    return interleaved(contestants, ROUNDS)


def exact_answers(rust: Worker, python: Worker) -> None:
    rows = []
    for game in ("chase", "strife"):
        job = f"exact {game} {GAMES[game][0]}"
        exact = rust.do(job).answer

        def contestant(worker: Worker, job: str, exact: float = exact) -> Callable[[], float]:
            def run() -> float:
                reply = worker.do(job)
                require_agreement(job, reply.answer, exact, 1e-12 * exact)
                return reply.seconds * 1e3

            return run

        forms = {form: contestant(python, f"icepool {game} {form}") for form in ("repeat", "recursion")}
        # This form of Strife takes many seconds, and is nowhere near the fastest.
        slow = {"repeat": forms.pop("repeat")()} if game == "strife" else {}
        times = interleaved({"impish": contestant(rust, job), **forms}, 21) | slow
        peers = (f"{times[form]:,.1f} ms ({times[form] / times['impish']:,.0f}×)" for form in ("repeat", "recursion"))
        rows.append([game, f"{times['impish']:.2f} ms", *peers])
    print_table("Exact odds (impish's speed-up)", ["", "impish", "icepool, fixed `repeat`", "icepool, memoised"], rows)


def side_by_side(rust: Worker, ours: str, python: Worker, theirs: str, rounds: int, tolerance: float) -> list[str]:
    """Table cells for impish's time, and for a peer's with the ratio. The two answers must agree."""
    exact = rust.do(ours).answer

    def peer() -> float:
        reply = python.do(theirs)
        require_agreement(theirs, reply.answer, exact, tolerance * abs(exact))
        return reply.seconds * 1e3

    times = interleaved({"impish": lambda: rust.do(ours).seconds * 1e3, "peer": peer}, rounds)
    ratio = times["peer"] / times["impish"]
    speed_up = f"{ratio:,.1f}×" if ratio > 0.5 else f"1/{1 / ratio:,.1f}"
    return [f"{times['impish']:,.2f} ms", f"{times['peer']:,.1f} ms ({speed_up})"]


def against_storm(rust: Worker, python: Worker) -> None:
    """Storm runs with its default solvers, which stop at about six digits, so its error is shown and not required."""
    rows = []
    for name, job, right in STORM:
        ours, theirs = rust.do(f"exact {job}").answer, python.do(f"storm {job}").answer
        right = right or ours
        require_agreement(job, ours, right, 1e-12 * right)
        times = side_by_side(rust, f"exact {job}", python, f"storm {job}", 3, math.inf)
        rows.append([name, *times, f"{abs(theirs / right - 1):.0e}"])
    print_table("Against Storm (impish's speed-up)", ["", "impish", "Storm", "Storm's relative error"], rows)


def two_player_pig(rust: Worker, python: Worker) -> None:
    row = ["Two-player Pig to 100", *side_by_side(rust, "exact pig 100", python, "numba-pig 100", 7, 1e-11)]
    print_table("Best play, against a solver for one game (impish's speed-up)", ["", "impish", "Numba, by hand"], [row])


def scores(rust: Worker, python: Worker) -> None:
    rows = [
        [name, *side_by_side(rust, f"exact {job} 0", python, "icepool strife recursion", 9, 1e-12)]
        for name, job in (("The mean", "strife-mean-score"), ("The whole distribution", "strife-scores"))
    ]
    print_table("Strife with its money as a score (impish's speed-up)", ["", "impish", "icepool, memoised"], rows)


def dice_and_cards(rust: Worker, python: Worker) -> None:
    rows = [
        [name, *side_by_side(rust, f"exact {ours}", python, theirs, 5, 1e-12)]
        for name, ours, theirs in (
            ("The best 5 of 10 exploding d10s", "best-five 0", "icepool-dice best-five"),
            ("100d6", "hundred 0", "icepool-dice hundred"),
            ("The longest run in 20d10", "runs 20", "icepool-dice runs-20"),
            ("The longest run in 30d10", "runs 30", "icepool-dice runs-30"),
            ("All the matching sets in 30d10", "sets 30", "icepool-dice sets"),
            ("12d6 against 8d6, equal dice cancelling", "cancelling 0", "icepool-dice cancelling"),
            ("15d6 against 15d6, the same", "cancelling-evenly 15", "icepool-dice cancelling-evenly"),
            ("The best 2 of 10 mixed dice", "mixed 0", "icepool-dice mixed"),
            ("The best 6 of 7 throws of 4d6kh3", "abilities 0", "icepool-dice abilities"),
            ("A pair in 15 cards, from 50 pairs", "pair 0", "icepool-dice pair"),
            ("Five-card poker with suits, as a `Pool`", "poker-pool 5", "icepool-dice poker-5"),
            ("Seven-card poker with suits, as a `Pool`", "poker-pool 7", "icepool-dice poker-7"),
            ("The same five cards, against icepool by rank", "poker-pool 5", "icepool-dice poker"),
            ("Five cards by rank, as an `experiment`", "poker-by-rank 0", "icepool-dice poker"),
            ("Five cards with suits, as an `experiment`", "poker 0", "icepool-dice poker"),
            ("Risk, 10 against 10, a `Die` for each round", "risk-by-round 0", "icepool-dice risk"),
            ("Risk, 10 against 10, pools in every turn", "risk 0", "icepool-dice risk"),
            ("The chase", "chase-fractions 0", "icepool chase recursion"),
        )
    ]
    print_table("Dice and cards, in exact whole numbers (impish's speed-up)", ["", "impish", "icepool"], rows)


def growth() -> None:
    rows = []
    for name, job in (
        ("simulate, 10⁶ chases", "impish chase 1000000 2"),
        ("simulate, 10⁹ chases", "impish chase 1000000000 2"),
        ("exact, chase of 50 feet", "exact chase 50"),
        ("exact, chase of 500 feet", "exact chase 500"),
        ("exact, race to 100", "exact race 100"),
        ("exact, race to 1,000", "exact race 1000"),
    ):
        # A new process each time, since a peak can't be reset.
        with rust_worker() as rust:
            reply = rust.do(job)
        states = f"{reply.states:,.0f}" if reply.states else ""
        rows.append([name, states, f"{reply.seconds * 1e3:,.1f} ms", reply.peak_memory()])
    print_table("Growth (one run each)", ["", "States", "Time", "Peak memory"], rows)
