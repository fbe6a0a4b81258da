"""The computer where cards are hidden."""

import statistics

from workers import Worker, interleaved, print_table

POKER = [("Kuhn's poker for three", "kuhn"), ("Leduc poker", "leduc")]
# Each game's name, its job, and how many games are played in each seat.
CONTESTS = [
    ("Deduction for three, with 16 cards", "letters", 1_500),
    ("Trick-taking for four, with 24 cards", "whist", 400),
    ("Twenty-one for three", "twenty-one", 1_500),
]
SEEDS, SEARCHES = 8, 100


def mean_text(payoffs: list[float]) -> str:
    return f"{statistics.mean(payoffs):.2f} ± {2 * statistics.stdev(payoffs) / len(payoffs) ** 0.5:.2f}"


def poker_row(rust: Worker, python: Worker, game: str) -> list[str]:
    ours = [rust.figures(f"cards payoff {game} {seed}")[0] for seed in range(SEEDS)]
    theirs = [python.do(f"ismcts-payoff {game} {seed}").answer for seed in range(SEEDS)]
    rates = interleaved(
        {
            "ours": lambda: rust.figures(f"cards rate {game} {SEARCHES}")[0],
            "theirs": lambda: python.do(f"ismcts-rate {game} {SEARCHES}").answer,
        },
        5,
    )
    their_rate = f"{rates['theirs']:,.0f} ({rates['ours'] / rates['theirs']:.1f}×)"
    return [mean_text(ours), mean_text(theirs), f"{rates['ours']:,.0f}", their_rate]


def poker(rust: Worker, python: Worker) -> None:
    head = ["", "Chips a hand", "OpenSpiel's `ISMCTSBot`", "Playouts a second", "OpenSpiel's"]
    rows = [[name, *poker_row(rust, python, game)] for name, game in POKER]
    print_table("Hidden cards, against random play (± two standard errors)", head, rows)


def contests(rust: Worker) -> None:
    def lead(job: str) -> str:
        ours, theirs, error = rust.figures(f"cards {job}")
        return f"{(ours - theirs) / theirs:+.0%} ± {2 * error / theirs:.0%}"

    rows = [
        [name, *(lead(f"{rival} {game} {games}") for rival in ("flat", "thumb", "guided"))]
        for name, game, games in CONTESTS
    ]
    head = ["", "Playouts with no tree", "A rule of thumb", "The same, when given that rule"]
    print_table("Hidden cards: the computer's lead over each rival (± two standard errors)", head, rows)
    seconds, turns = rust.figures("cards playtest letters 1000")
    row = ["1,000 games of deduction", f"{turns:.1f}", f"{seconds:.1f} s"]
    print_table("A playtest, on every core", ["", "Mean turns", "Time"], [row])
