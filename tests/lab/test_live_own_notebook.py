"""A user's own notebook, as a live page."""

import json
import re

import pytest
from nbformat.v4 import new_code_cell, new_output
from own_notebooks import CANNOT_RUN, LIKE_THE_KERNEL, MISHAPS, OWN_DISPLAY, PLAYING, VARIABLES
from playwright.sync_api import expect
from web_pages import (
    NASTY,
    SET_UP,
    cell_with,
    export,
    exported,
    field,
    finished,
    open_offline,
    press,
    run,
    write_notebook,
)

from impish_lab.kernel.session import Session, plain_text

pytestmark = pytest.mark.xdist_group("live")

SHARED = '// A link must keep working for this cell.\nformat!("{} {}", "Hi", 1 + 1)'
# Version 1, with the edits "é ♥" and "40".
LINK = "#edits=1.eyI5NWEzMDRmNy02MCI6IsOpIOKZpSIsIjk1YTMwNGY3LTY2IjoiNDAifQ.babe7422"


def write_crate(folder, code):
    (folder / "src").mkdir(parents=True)
    (folder / "Cargo.toml").write_text(f'[package]\nname = "{folder.name}"\nedition = "2024"\n')
    (folder / "src/lib.rs").write_text(code)


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    folder = tmp_path_factory.mktemp("my lesson")
    write_crate(folder / "native", "pub use std::os::unix::process::parent_id as answer;")
    write_crate(folder / "helper", 'pub fn greet() { println!("Hello from a crate") }')
    kept = [new_code_cell(it, outputs=[new_output("stream", text="As saved")]) for it in CANNOT_RUN]
    skipped = new_code_cell("let broken = ;", metadata={"tags": ["skip-execution"]})
    helper = ":dep ./helper\nhelper::greet();\nDuration::from_secs(3)"
    cells = [SET_UP, *MISHAPS, *VARIABLES, *PLAYING, OWN_DISPLAY, *kept, skipped, "", helper, SHARED]
    return exported(write_notebook(folder / "My lesson.ipynb", *cells), "--live")


@pytest.fixture
def opened(page, lesson):
    trouble = open_offline(page, lesson[0])
    yield lambda text: cell_with(page, text)
    assert trouble == []


def test_cells_give_what_they_give_in_the_kernel(page, tmp_path):
    path, said = exported(write_notebook(tmp_path / "a.ipynb", SET_UP, *LIKE_THE_KERNEL), "--live")
    assert "can't run" not in said
    open_offline(page, path)
    with Session(tmp_path) as session:
        session.run(SET_UP)
        for number, source in enumerate(LIKE_THE_KERNEL, start=2):
            outputs = session.run(source) + (session.late_outputs() if "println" in source else [])
            # Printed lines may reach a notebook before or after the last value.
            expected = plain_text(sorted(outputs, key=lambda output: "data" in output))
            assert run(page.locator(f"#cell-{number}")) == expected.removeprefix("Output format: {:#?}\n"), source
    # The compiler must see `&[25, 40]` for itself, but that costs no other line its fields.
    assert [it.input_value() for it in cell_with(page, "mod house").locator(".field").all()] == ["7"]


@pytest.mark.parametrize(
    ("source", "written", "typed", "message", "usual"),
    [
        ("fn depth", "10", "1_000_000_000", "ran out of stack", "10"),
        ("let hoard", "2", "9", "more memory than this page can have", "2"),
        ("run.outcomes()", "4", "0", "roll(1..=0) is an empty range", "100"),
        ("let parsed", "12", "twelve", "invalid digit found in string", "12"),
        ("let mut lines", "3", "1_000_000", "The rest is left out", "line 3\nline 2\nline 1\n"),
    ],
)
def test_a_mishap_is_explained_and_the_next_run_works(opened, source, written, typed, message, usual):
    cell = opened(source)
    field(cell, written).fill(typed)
    assert message in run(cell)
    press(cell, "Reset")
    assert run(cell) == usual


def test_a_panic_names_its_line(opened):
    cell = opened("scores[place]")
    cell.get_by_label("let place").fill("9")
    assert (
        run(cell)
        == "Error: the code panicked on line 3 of cell 2: index out of bounds: the len is 3 but the index is 9."
    )
    press(cell, "Reset")
    assert run(cell) == "2"


def test_a_cell_runs_those_whose_variables_it_needs(opened):
    first, second = opened("let game = Chase"), opened("// the same game")
    seed = run(second)
    assert finished(first) == seed == run(second)
    assert run(first) != seed
    expect(second).to_contain_text("Out of date")

    assert run(opened("// the deck")) == "[1, 2, 3]"
    field(opened("deck.push"), "3").fill("4")
    assert run(opened("// the deck")) == "[1, 2, 4]"
    assert [run(opened("// opened")) for _ in range(2)] == ["4", "4"]


def test_in_any_order_a_cell_gives_what_it_gives_from_the_top(opened):
    before, change, after = opened("// before"), opened("bank -="), opened("// after")
    order = [after, before, after, change, change, after, before, after]
    assert [run(cell) for cell in order] == [{before: "(100, 0)", change: "", after: "(90, 5)"}[cell] for cell in order]
    field(change, "5").fill("7")
    run(change)
    assert (finished(before), finished(after)) == ("(100, 0)", "(90, 7)")


def test_stop_leaves_the_luck_of_the_cells_above(opened):
    seed, endless = run(opened("// the same game")), opened("let mut lines")
    field(endless, "1").fill("0")
    press(endless, "Run")
    press(endless, "Stop")
    assert finished(endless).endswith("Stopped before it had finished.")
    assert run(opened("// the same game")) == seed


def test_a_game_that_was_left_does_not_start_again(opened):
    game, afterwards = opened("let last = "), opened("// afterwards")
    press(game, "Run")
    press(afterwards, "Run")
    press(game, "quit")
    assert re.fullmatch(r"Error: it needs a variable from cell \d+, which did not finish.", finished(afterwards))


@pytest.mark.parametrize("can_pause", [True, False])
def test_a_game_is_played_whether_or_not_the_browser_can_pause(page, lesson, tmp_path, can_pause):
    path, opening = tmp_path / "page.html", 'id="impish-worker">"'
    older = "delete WebAssembly.Suspending; delete WebAssembly.promising;"
    path.write_text(lesson[0].read_text().replace(opening, opening + older * (not can_pause)))
    open_offline(page, path)
    cell = cell_with(page, "let last = ")
    press(cell, "Run")
    for label in ("large", "<b>small</b>", "undo", "<b>small</b>", "large"):
        press(cell, label)
    shown = finished(cell)
    sums = re.findall(r"Position: (\d+)", shown)
    assert (len(sums), sums[1], sums[2]) == (5, sums[3], sums[4])
    assert re.search(r"Game 1 gave 2\d{4}\n$", shown)
    assert shown.count("Type a choice's number") == 1


def test_a_display_of_the_notebooks_own_runs_no_script(page, lesson):
    open_offline(page, lesson[0])
    cell = cell_with(page, "struct Card")
    run(cell)
    expect(cell.frame_locator("iframe").locator("b")).to_have_text("Ace")
    field(cell, "Ace").fill(NASTY.replace("document", "top.document"))
    run(cell)
    expect(cell.frame_locator("iframe").locator("img")).to_have_js_property("complete", True)
    assert page.title() == "My lesson"


def test_a_cell_that_cannot_run_says_why_and_keeps_its_output(opened, lesson):
    for source, why in (CANNOT_RUN | {"let broken": "skip-execution"}).items():
        cell = opened(source.splitlines()[-1])
        number = cell.get_attribute("id").removeprefix("cell-")
        assert re.search(rf"cell {number} \(.*{why}", lesson[1]), lesson[1]
        assert why in cell.locator(".obstacle").inner_text()
        assert cell.locator("button, .field").count() == 0
        assert source not in CANNOT_RUN or cell.locator(".output").inner_text() == "As saved"
    assert run(opened("helper::greet")) == "Hello from a crate\n3s"


def test_a_link_of_version_1_keeps_working(page, lesson):
    open_offline(page, lesson[0], LINK)
    assert run(cell_with(page, "A link must keep")) == '"é ♥ 41"'


@pytest.mark.parametrize(
    ("link", "message"),
    [
        (LINK[:-12], "damaged"),
        (LINK.replace("1.e", "1.f"), "damaged"),
        ("#edits=", "damaged"),
        ("#edits=<img src=x>", "damaged"),
        (LINK.replace("=1.", "=2."), "of version 2, but this page reads version 1"),
    ],
)
def test_a_damaged_link_is_reported_and_changes_nothing(page, lesson, link, message):
    open_offline(page, lesson[0], link)
    assert message in page.inner_text("#impish-notice")
    assert page.locator(".edited").count() == 0


def test_a_link_to_a_cell_that_has_changed_says_so(page, tmp_path):
    path, _ = exported(write_notebook(tmp_path / "a.ipynb", SHARED + ".len()"), "--live")
    open_offline(page, path, LINK)
    assert "the page left out 2 edits" in page.inner_text("#impish-notice")


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("let exit = 50;\nChase::default().exit(exit).hed_start(5)", ["no method named `hed_start`", "cell 3, line 2"]),
        ('let turns: u32 = "5";', ["mismatched types", '1 | let turns: u32 = "5";']),
        ("fn half(n: u32) -> u32 {\n    n / 2", ["unclosed delimiter"]),
        ("let a = 1\nlet b = 2;", ["expected `;`"]),
    ],
)
def test_a_cell_that_does_not_compile_is_reported_by_its_number(tmp_path, source, words):
    result = export("--live", write_notebook(tmp_path / "a.ipynb", SET_UP, "1 + 1", source))
    assert result.returncode == 1
    assert [word for word in ["cell 3 (", *words] if word not in result.stderr] == [], result.stderr
    assert not re.search(r"impish_page|notebook\.rs|cell_\d", result.stderr), result.stderr
    assert not (tmp_path / "a.html").exists()


def test_another_language_is_refused(tmp_path):
    notebook = json.loads(write_notebook(tmp_path / "a.ipynb", "print(1)").read_text())
    notebook["metadata"]["kernelspec"] = {"name": "python3", "display_name": "Python", "language": "python"}
    (tmp_path / "a.ipynb").write_text(json.dumps(notebook))
    assert "--live needs Rust" in export("--live", tmp_path / "a.ipynb").stderr


def test_an_output_that_may_be_old_is_made_again_and_a_fixed_game_is_named(page, tmp_path):
    rules = """struct Twenty;
impl Game for Twenty {
    type State = u32;
    type Outcome = u32;
    fn start(&self, _: &mut Dice) -> u32 { 0 }
    fn turn(&self, total: &mut u32, dice: &mut Dice) { *total += dice.roll(1..=6) }
    fn outcome(&self, total: &u32) -> Option<u32> { (*total >= 20).then_some(*total) }
}
Twenty.simulate(1_000)"""
    old = new_code_cell("6 * 7", outputs=[new_output("stream", text="41")])
    path, said = exported(write_notebook(tmp_path / "a.ipynb", SET_UP, rules, old), "--live")
    assert "can change nothing in the game Twenty" in said
    open_offline(page, path)
    assert finished(page.locator("#cell-3")) == "42"
