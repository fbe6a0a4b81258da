"""Equilibria of games with hidden things."""

from workers import Worker, interleaved, print_table, rust_worker

LEDUC_GAP = 0.001
LARGE_GAMES = [("Liar's Dice, with one d6 each", "liars-dice"), ("Leduc poker with 21 ranks and 3 raises", "big-leduc")]


def leduc(rust: Worker, python: Worker) -> None:
    def ours() -> float:
        seconds, value, gap, *_ = rust.figures(f"equilibrium leduc {LEDUC_GAP}")
        if gap >= LEDUC_GAP or abs(value + 0.0856) > LEDUC_GAP:
            raise RuntimeError(f"Leduc poker came to {value}, with a gap of {gap}")
        return seconds

    times = interleaved({"ours": ours, "theirs": lambda: python.do(f"open-spiel-leduc {LEDUC_GAP}").answer}, 3)
    theirs = f"{times['theirs']:.1f} s ({times['theirs'] / times['ours']:.0f}×)"
    row = [f"Leduc poker, to a gap of {LEDUC_GAP}", f"{1000 * times['ours']:.0f} ms", theirs]
    print_table("Hidden hands (impish's speed-up)", ["", "impish", "OpenSpiel's `CFRPlusSolver`"], [row])


def large_games() -> None:
    rows = []
    for name, job in LARGE_GAMES:
        with rust_worker() as rust:
            seconds, value, gap, views, kilobytes = rust.figures(f"equilibrium {job} default")
        figures = [f"{views:,.0f}", f"{value:.5f}", f"{gap:.1e}", f"{seconds:.1f} s", f"{kilobytes / 1024:.0f} MiB"]
        rows.append([name, *figures])
    head = ["", "Views", "Value", "Gap", "Time", "Peak memory"]
    print_table("To the default gap, under the default limits (one run each)", head, rows)
