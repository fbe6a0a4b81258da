"""Exact odds at the sizes that homework has."""

from workers import Worker, print_table, rust_worker

from engine import side_by_side

PEERED = [
    ("Crossing a cube of 40 × 40 × 40", "cube 40", "scipy-cube 40"),
    ("A board with money, `after(30)`", "rents 30", "numpy-rents 30"),
    ("The same, `after(60)`", "rents 60", "numpy-rents 60"),
    ("The same, `over_time(60)`", "rents-over-time 60", "numpy-rents 60"),
]
ALONE = [
    ("Crossing a cube of 100 × 100 × 100", "cube 100"),
    ("The same, with a drift", "drifting-cube 100"),
    ("The board, `after(60)`", "rents 60"),
    ("The board, `after(300)`", "rents 300"),
    ("The largest set in 88d365", "birthdays 88"),
]


def homework(rust: Worker, python: Worker) -> None:
    rows = [[name, *side_by_side(rust, f"exact {ours}", python, theirs, 5, 1e-9)] for name, ours, theirs in PEERED]
    print_table("Homework sizes (impish's speed-up)", ["", "impish", "SciPy or NumPy, by hand"], rows)
    rows = []
    for name, job in ALONE:
        # A new process each time, since a peak can't be reset.
        with rust_worker() as fresh:
            reply = fresh.do(f"exact {job}")
        rows.append(
            [name, f"{reply.states:,.0f}" if reply.states else "", f"{reply.seconds:,.2f} s", reply.peak_memory()]
        )
    print_table("Homework sizes (one run each)", ["", "States", "Time", "Peak memory"], rows)
