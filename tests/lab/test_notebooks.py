import re

import nbformat
import pytest
from marked_cells import CHECKS, HAS_LUCK
from stock_kernel import stock_session

from impish_lab.kernel import notebooks, provenance, trust
from impish_lab.kernel.session import Session, plain_text
from impish_lab.places import CHECKOUT, NOTEBOOKS

MARKED = {
    "BestPlay": ["pig-game", "pig-best", "pig-yourself", "pig-for-four", "reroll", "monty-hall"],
    "Bluffing": [
        "rock-paper-scissors",
        "penalty",
        "kuhn",
        "never-bluffing",
        "kuhn-yourself",
        "hoard",
        "hoard-changed",
        "hoard-yourself",
    ],
    "ChaseSimulation": ["chase", "chase-simple"],
    "Classics": ["birthday", "coupons", "medical-test", "darts", "central-limit", "queue", "bootstrap"],
    "DiceAndCards": ["ability", "advantage", "weapons", "loot", "risk", "poker", "opening-hand", "birthdays"],
    "RaceSimulation": ["race", "race-functions"],
    "StrifeSimulation": ["strife", "strife-histogram"],
    "Yahtzee": ["yahtzee-keep", "yahtzee-game"],
    "YourOwnGame": ["own-game", "own-games"],
}
DEFINITION = re.compile(r"^(let|fn|struct|enum|impl|trait|type|const|static|use|mod|pub|macro_rules)\b", re.MULTILINE)
each_notebook = pytest.mark.parametrize("path", notebooks.all_notebooks(), ids=lambda path: path.stem)


def tags(cell):
    return cell.metadata.get("tags", [])


def for_one_session():
    """A new dependency makes the kernel forget its variables, so the notebook that has one comes first."""
    return sorted(notebooks.all_notebooks(), key=lambda path: path.stem != "Classics")


def check_outputs(name, notebook):
    marked = [cell for cell in notebook.cells if "simulation" in tags(cell)]
    assert [tags(cell)[1] for cell in marked] == MARKED[name]
    for cell in marked:
        assert cell.source.startswith("// =====")
        CHECKS[tags(cell)[1]](cell.outputs)
        if name == "Classics":
            assert re.search("image/|<img", str(cell.outputs)), f"{tags(cell)[1]} has no picture"

    # A figure that the prose puts in bold must be in the output just above it.
    shown, figures = "", 0
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            for figure in re.findall(r"\*\*([$\d][\d,./%]*)\*\*", cell.source.replace("<span>&#36;</span>", "$")):
                assert re.search(rf"(?<![\d.,]){re.escape(figure)}(?![.,]?\d)", shown), f"{figure} is not in:\n{shown}"
                figures += 1
        elif "setup" not in tags(cell):
            shown = plain_text(cell.outputs)
            assert shown
            assert not re.match(r"Ok\(|[A-Z]\w+\(", shown), f"a Debug form: {shown}"
    assert figures >= 2


@each_notebook
def test_the_saved_notebook_reads_well(path):
    text, notebook = path.read_text(), notebooks.read(path)
    assert len(text.encode()) < 1_000_000
    without_pictures = re.sub(r"[A-Za-z0-9+/=]{200,}", "", text)
    assert not re.search(r"Compiling|stderr| s left|/(home|root|tmp|work|Users)/", without_pictures)
    check_outputs(path.stem, notebook)
    assert not any(cell.execution_count for cell in notebooks.code_cells(notebook))
    assert "setup.md#Troubleshooting" in notebook.cells[-1].source
    cells = notebooks.code_cells(notebook)
    ages = {provenance.age(cell, cells[:place]) for place, cell in enumerate(cells)}
    assert (ages, trust.is_as_shipped(notebook)) == ({provenance.Age.CURRENT}, True), "run ./lab refresh"


@each_notebook
def test_the_notebook_runs_in_reverse_and_its_definitions_run_again(path):
    """The bare machine and the stock kernel run it in order."""
    notebook = notebooks.read(path)
    set_up = [cell for cell in notebooks.code_cells(notebook) if "setup" in tags(cell)]
    rest = [cell for cell in notebooks.code_cells(notebook) if "setup" not in tags(cell)]
    # Only a cell that leaves something in the kernel can clash with its own earlier run.
    again = [cell for cell in rest if DEFINITION.search(cell.source) or tags(cell)[1:] == MARKED[path.stem][:1]]
    with Session(NOTEBOOKS) as session:
        # Reverse comes first, so that no cell can lean on one above it, unless its tag says that it does.
        reverse = rest[::-1]
        reverse.sort(key=lambda cell: ("after-simulation" in tags(cell)) - ("numbers" in tags(cell)))
        for cells in (set_up + reverse, set_up + again):
            notebooks.run_cells(cells, session)
            check_outputs(path.stem, notebook)
    # The live pages are held to the saved outputs, so those must be what the kernel gives today.
    for fresh, saved in zip(notebook.cells, notebooks.read(path).cells, strict=True):
        if fresh in rest and not HAS_LUCK.search(fresh.source):
            assert plain_text(fresh.outputs) == plain_text(saved.outputs), "run ./lab refresh"


def test_the_yahtzee_notebook_has_the_rules_that_are_tested_and_measured():
    cell = notebooks.code_cells(notebooks.read(NOTEBOOKS / "Yahtzee.ipynb"))[1]
    for name in ("rules.rs", "words.rs"):
        source = (CHECKOUT / "examples/yahtzee" / name).read_text()
        assert re.sub(r"use (impish|super)::.*\n", "", source).strip() in cell.source


def test_a_cell_that_asks_for_input_ends_when_nobody_is_there():
    cells = notebooks.code_cells(notebooks.read(NOTEBOOKS / "BestPlay.ipynb"))
    [playing] = [cell for cell in cells if "pig-yourself" in tags(cell)]
    playing.source = playing.source.replace("= false", "= true")
    with Session(NOTEBOOKS) as session:
        notebooks.run_cells([*cells[:3], playing], session)
    assert "The input ended after 0 turns" in plain_text(playing.outputs)


def test_a_saved_cell_keeps_its_prints_but_not_its_progress():
    nap = "std::thread::sleep(std::time::Duration::from_millis(100))"
    sweep = f'sweep(("N", 0..30), "One", |_| {{ {nap}; Ok(1.0) }})?;'
    cell = nbformat.v4.new_code_cell(f'println!("Playing: 3 of a kind"); {sweep}')
    set_up = notebooks.code_cells(notebooks.read(NOTEBOOKS / "ChaseSimulation.ipynb"))[0]
    with Session(NOTEBOOKS) as session:
        notebooks.run_cells([set_up, cell], session)
    assert plain_text(cell.outputs) == "Playing: 3 of a kind\n"


@pytest.mark.xdist_group("stock")
def test_the_notebooks_run_on_a_stock_kernel():
    # Optimising the dependencies would take longer than all the cells. The cells are built as evcxr builds them.
    unoptimised = 'profile.dev.package."*" = { opt-level = 0, incremental = false }'
    with stock_session(NOTEBOOKS, unoptimised) as session:
        for path in for_one_session():
            notebook = notebooks.read(path)
            assert notebook.metadata.kernelspec.name == "rust"
            notebooks.run_cells(notebooks.code_cells(notebook), session)
            check_outputs(path.stem, notebook)
