"""How long a notebook's cells take, on the real kernel."""

import itertools
import time
from collections.abc import Callable

from stock_kernel import stock_session
from workers import Worker, interleaved, print_table

from engine import GAMES
from impish_lab.kernel import notebooks
from impish_lab.kernel.session import Session, plain_text, problems
from impish_lab.places import NOTEBOOKS

ROUNDS = 15
GAMES_IN_CELLS = {"chase": "Chase::default()", "strife": "Strife::college()", "chutes": "ChutesAndLadders::default()"}
edits = itertools.count(1)


def all_tagged(notebook: str, tag: str) -> list[str]:
    cells = notebooks.code_cells(notebooks.read(NOTEBOOKS / f"{notebook}.ipynb"))
    return [str(cell.source) for cell in cells if notebooks.has_tag(cell, tag)]


def tagged(notebook: str, tag: str) -> str:
    return all_tagged(notebook, tag)[0]


def run(session: Session, source: str) -> tuple[float, str]:
    started = time.perf_counter()
    outputs = session.run(source)
    seconds = time.perf_counter() - started
    if found := problems(outputs):
        raise RuntimeError("\n".join(found))
    return seconds, plain_text(outputs)


def set_up_cell() -> None:
    source = tagged("ChaseSimulation", "setup")
    times = {}
    for name in ("First start after `./lab`", "After a restart"):
        with Session(NOTEBOOKS) as session:
            times[name] = run(session, source)[0]
    with stock_session(NOTEBOOKS) as session:
        cold = run(session, source)[0]
    rows = [[name, f"{seconds:.2f} s", f"1/{cold / seconds:.0f}"] for name, seconds in times.items()]
    print_table(
        "The set-up cell (one run each)", ["", "Time", "Share"], [*rows, ["Cold stock kernel", f"{cold:.1f} s", "1"]]
    )


def edited_cells() -> None:
    def editing(session: Session, source: str, number: str, first: int) -> Callable[[], float]:
        if number not in source:
            raise RuntimeError(f"the cell no longer has {number} to edit:\n{source}")
        return lambda: run(session, source.replace(number, str(first + next(edits))))[0]

    # A kernel each, as the three would have in use: a cell is compiled incrementally against the one before it.
    with Session(NOTEBOOKS) as bare, Session(NOTEBOOKS) as chase, Session(NOTEBOOKS) as strife:
        run(chase, tagged("ChaseSimulation", "setup"))
        for source in all_tagged("StrifeSimulation", "setup"):
            run(strife, source)
        contestants = {
            "A bare `println!`": editing(bare, 'println!("1");', "1", 0),
            "The chase cell": editing(chase, tagged("ChaseSimulation", "chase"), "50", 50),
            "2 × 10,000 Strife games and their histogram": editing(
                strife, tagged("StrifeSimulation", "strife-histogram"), "10_000", 10_000
            ),
        }
        times = interleaved(contestants, ROUNDS)
    floor = next(iter(times.values()))
    rows = [[name, f"{seconds * 1e3:.0f} ms", f"{seconds / floor:.2f}×"] for name, seconds in times.items()]
    print_table("Editing a number and running the cell again", ["", "Time", "Against the bare cell"], rows)


def speed_in_a_cell(rust: Worker) -> None:
    rows = []
    with Session(NOTEBOOKS) as session:
        run(session, tagged("ChaseSimulation", "setup"))
        run(session, (NOTEBOOKS.parent / "tests/common/chutes.rs").read_text())
        for game, value in GAMES_IN_CELLS.items():
            games = GAMES[game][1]
            simulate = f"{value}.simulate(Trials::new({games}).threads(1))?"
            source = f"({{ let t = std::time::Instant::now(); {simulate}; t.elapsed().as_secs_f64() }})"

            def in_cell(source: str = source) -> float:
                return float(run(session, source)[1])

            def in_release(job: str = f"impish {game} {games} 1") -> float:
                return rust.do(job).seconds

            times = interleaved({"cell": in_cell, "release": in_release}, 7)
            each = (f"{seconds / games * 1e9:.0f} ns" for seconds in times.values())
            rows.append([game, *each, f"{times['cell'] / times['release'] - 1:+.0%}"])
    print_table("Simulation inside a cell: time for one game", ["", "In a cell", "Release build", "Difference"], rows)
