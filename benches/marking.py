"""How long a teacher waits for ./lab check."""

import subprocess
import tempfile
import time
from pathlib import Path

from workers import print_table

from impish_lab.places import CHECKOUT

RIGHT = CHECKOUT / "examples/class/ana.py"


def seconds_to_mark(students: int, *flags: str) -> float:
    """Every program is right, since a wrong one is found out sooner."""
    with tempfile.TemporaryDirectory() as folder:
        for number in range(students):
            Path(folder, f"student{number}.py").write_text(RIGHT.read_text())
        started = time.perf_counter()
        done = subprocess.run([CHECKOUT / "lab", "check", ".", *flags], cwd=folder, capture_output=True, text=True)
        seconds = time.perf_counter() - started
    if f"Passed: {students} of" not in done.stdout:
        raise RuntimeError(f"the class did not pass:\n{done.stdout}{done.stderr}")
    return seconds


def a_class_of_chases() -> None:
    # The first check compiles the checker.
    seconds_to_mark(1)
    rows = []
    for students, flags in (1, []), (30, []), (30, ["--feedback", "pages"]), (300, []):
        seconds = seconds_to_mark(students, *flags)
        rows.append([f"{students}{', with feedback' * bool(flags)}", f"{seconds:.1f} s", f"{seconds / students:.2f} s"])
    print_table("Marking a class (one run each)", ["Chases", "Time", "Time for each"], rows)
