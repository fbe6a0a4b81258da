"""How long a teacher waits for ./lab check, and a student for a homework's page."""

import subprocess
import tempfile
import time
from pathlib import Path

from pages import with_chromium
from playwright.sync_api import Browser, Page
from workers import interleaved, print_table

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


def seconds_to_check(page: Page, code: str, started: float) -> float:
    page.fill("#code", code)
    page.click("#check")
    page.wait_for_function("() => document.querySelector('#status').textContent.startsWith('You have')", timeout=0)
    seconds = time.perf_counter() - started
    if page.get_attribute(".question", "data-verdict") != "pass":
        raise RuntimeError(f"the chase did not pass:\n{page.inner_text('main')}")
    return seconds


def in_a_page(browser: Browser, folder: Path) -> None:
    rows, code = [], RIGHT.read_text()
    for name, first_line in ("plain", ""), ("numpy", "numpy = true"):
        (folder / f"{name}.toml").write_text(f'{first_line}\n[[question]]\nexercise = "chase"')
        subprocess.run([CHECKOUT / "lab", "export", folder / f"{name}.toml"], check=True, capture_output=True)

        def from_opening(address: str = (folder / f"{name}.html").as_uri()) -> float:
            with browser.new_page() as page:
                started = time.perf_counter()
                page.goto(address)
                return seconds_to_check(page, code, started)

        first = interleaved({"page": from_opening}, 3)["page"]
        with browser.new_page() as page:
            page.goto((folder / f"{name}.html").as_uri())

            def again(page: Page = page) -> float:
                return seconds_to_check(page, f"{code}# {time.time()}", time.perf_counter())

            times = interleaved({"page": again, "lab": lambda: seconds_to_mark(1)}, 7)
        size = f"{(folder / f'{name}.html').stat().st_size / 1e6:.1f} MB"
        figures = [f"{seconds:.1f} s" for seconds in (first, *times.values())]
        rows.append(["With NumPy" if first_line else "Python alone", size, *figures])
    head = ["Page", "Size", "From opening it to a verdict", "Checking again", "`./lab check`"]
    print_table("A chase in a homework's page", head, rows)


def a_students_page() -> None:
    with_chromium(in_a_page)
