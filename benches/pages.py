"""How quick a live page is, in headless Chromium."""

import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import cells
import nbformat
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import Browser, Page, sync_playwright
from workers import Worker, interleaved, print_table

from engine import GAMES
from impish_lab.kernel import notebooks
from impish_lab.kernel.session import Session
from impish_lab.places import CHECKOUT, NOTEBOOKS

ROUNDS = 9
# From the click to the drawing of the output. It can also count from the start of loading.
RUN = """async ([selector, isFromLoading]) => {
  const cell = document.querySelector(selector);
  const started = isFromLoading ? 0 : performance.now();
  cell.querySelector(".run").click();
  await new Promise((resolve) => {
    new MutationObserver(() => cell.dataset.state === "running" || resolve()).observe(cell, { attributes: true });
  });
  if (cell.dataset.state !== "done") throw new Error(cell.textContent);
  await Promise.all(Array.from(cell.querySelectorAll("img:not([loading])"), (picture) => picture.decode()));
  await new Promise(requestAnimationFrame);
  return (performance.now() - started) / 1000;
}"""


def export(notebook: Path, page: Path) -> float:
    started = time.perf_counter()
    subprocess.run([CHECKOUT / "lab", "export", "--live", notebook, page], check=True, capture_output=True)
    return time.perf_counter() - started


def write(notebook: object, path: Path) -> Path:
    nbformat.write(notebook, path)
    return path


def run(page: Page, selector: str, *, from_loading: bool = False) -> float:
    return float(page.evaluate(RUN, [selector, from_loading]))


def opened(browser: Browser, path: Path) -> Page:
    page = browser.new_page()
    page.goto(path.as_uri())
    return page


def selector_for(notebook: str, tag: str) -> str:
    found = notebooks.code_cells(notebooks.read(NOTEBOOKS / f"{notebook}.ipynb"))
    return next(f"#cell-{number}" for number, it in enumerate(found, 1) if notebooks.has_tag(it, tag))


def exporting_again(folder: Path) -> None:
    rows = []
    for path in notebooks.all_notebooks():
        page = folder / f"{path.stem}.html"
        export(path, page)
        notebook = notebooks.read(path)
        first = notebooks.code_cells(notebook)[0]
        first.source += "\nfn added() -> u32 { 1 }\nlet _ = added();"
        seconds = export(write(notebook, folder / path.name), folder / "edited.html")
        rows.append([path.stem, f"{page.stat().st_size / 1e6:.1f} MB", f"{seconds:.1f} s"])
    print_table("Exporting again after an edit to the first cell (one run each)", ["", "Page", "Time"], rows)


def running_cells(browser: Browser, folder: Path) -> None:
    def first_chase() -> float:
        with opened(browser, folder / "ChaseSimulation.html") as page:
            return run(page, selector_for("ChaseSimulation", "chase"), from_loading=True)

    [first] = interleaved({"page": first_chase}, ROUNDS).values()
    rows = [["From opening the file to a first new chase", f"{first * 1e3:.0f} ms", ""]]
    for title, notebook, tag in (
        ("The chase cell, again", "ChaseSimulation", "chase"),
        ("Strife's histogram, again", "StrifeSimulation", "strife-histogram"),
    ):
        with Session(NOTEBOOKS) as session, opened(browser, folder / f"{notebook}.html") as page:
            for source in cells.all_tagged(notebook, "setup"):
                cells.run(session, source)

            def in_kernel(session: Session = session, source: str = cells.tagged(notebook, tag)) -> float:
                return cells.run(session, source)[0]

            times = interleaved({"page": partial(run, page, selector_for(notebook, tag)), "kernel": in_kernel}, ROUNDS)
        rows.append([title, *(f"{seconds * 1e3:.0f} ms" for seconds in times.values())])
    print_table("Running a cell", ["", "In a page", "In the kernel"], rows)


def simulating(browser: Browser, folder: Path, rust: Worker) -> None:
    set_up = "use impish::prelude::*;\n" + (CHECKOUT / "tests/common/chutes.rs").read_text()
    sources = [set_up, *(f"{value}.simulate({GAMES[game][1]})?;" for game, value in cells.GAMES_IN_CELLS.items())]
    notebook = new_notebook(cells=list(map(new_code_cell, sources)))
    export(write(notebook, folder / "games.ipynb"), folder / "games.html")
    rows = []
    with opened(browser, folder / "games.html") as page:
        for number, game in enumerate(cells.GAMES_IN_CELLS, start=2):
            games = GAMES[game][1]

            def natively(job: str = f"impish {game} {games} 1") -> float:
                return rust.do(job).seconds

            contestants: dict[str, Callable[[], float]] = {"page": partial(run, page, f"#cell-{number}")}
            times = interleaved(contestants | {"native": natively}, ROUNDS)
            each = (f"{seconds / games * 1e9:.0f} ns" for seconds in times.values())
            rows.append([game, *each, f"{times['page'] / times['native']:.1f}×"])
    print_table("Simulation in a page: time for one game", ["", "In a page", "One native thread", "Ratio"], rows)


def with_chromium(measure: Callable[[Browser, Path], None]) -> None:
    """It also gives an empty folder."""
    if not (chromium := shutil.which(os.environ.get("IMPISH_CHROMIUM", "chromium"))):
        print("\nPages are not measured: put chromium on the PATH, or name it in IMPISH_CHROMIUM.")
        return
    with (
        tempfile.TemporaryDirectory() as folder,
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium) as browser,
    ):
        print(f"\nChromium {browser.version}.")
        measure(browser, Path(folder))


def live_pages(rust: Worker) -> None:
    def measure(browser: Browser, folder: Path) -> None:
        exporting_again(folder)
        running_cells(browser, folder)
        simulating(browser, folder, rust)

    with_chromium(measure)
