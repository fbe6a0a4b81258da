"""The project's own notebooks, as live pages in a browser that has no network."""

import base64
import csv
import gzip
import json
import re
from pathlib import Path

import pytest
from marked_cells import CHECKS, HAS_LUCK, check_chase_text
from mock_server import Server
from playwright.sync_api import expect
from web_pages import NASTY, cell_with, export, field, finished, open_offline, overflowing, press, run

from impish_lab.kernel import notebooks
from impish_lab.kernel.session import plain_text
from impish_lab.places import CACHE, CHECKOUT, NOTEBOOKS

pytestmark = pytest.mark.xdist_group("live")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    result = export("--live", NOTEBOOKS, folder)
    assert (result.returncode, "can't run" in result.stderr) == (0, False), result.stderr
    assert "can change nothing" not in result.stderr
    return folder


@pytest.fixture
def chase(page, site):
    trouble = open_offline(page, site / "ChaseSimulation.html")
    yield cell_with(page, "= CHASE SIMULATION")
    assert trouble == []


def pictures(cell):
    return cell.locator(".output img").evaluate_all("all => all.map(it => it.src)")


@pytest.mark.parametrize("path", notebooks.all_notebooks(), ids=lambda path: path.stem)
def test_every_cell_gives_what_the_kernel_gave(page, site, path):
    """test_notebooks.py holds the saved outputs to today's kernel."""
    assert (site / f"{path.stem}.html").stat().st_size < 5_000_000
    trouble = open_offline(page, site / f"{path.stem}.html")
    for number, saved in enumerate(notebooks.code_cells(notebooks.read(path)), start=1):
        cell, tags = page.locator(f"#cell-{number}"), saved.metadata.get("tags", [])
        if "lab-only" in tags:
            assert cell.count() == 0
            continue
        old_pictures, seed = pictures(cell), re.search(r"\.play_seed\(\d+\)", cell.locator(".output").inner_text())
        is_repeatable = not HAS_LUCK.search(saved.source)
        if seed and ".play()" in saved.source:
            field(cell, "play()").fill(seed[0])
            is_repeatable = True
        shown = run(cell)
        assert (cell.get_attribute("data-state"), "Error" in shown) == ("done", False), shown
        if files := re.findall(r'^Saved "(.+?)"', plain_text(saved.outputs), re.MULTILINE):
            assert cell.locator(".output").get_by_role("link").all_inner_texts() == [f"Download {it}" for it in files]
        elif is_repeatable and "setup" not in tags:
            assert shown == plain_text(saved.outputs)
            assert pictures(cell) == old_pictures, f"cell {number}"
        elif "simulation" in tags:
            picture = "".join(pictures(cell)).partition(",")[2]
            data = {"text/plain": shown, "text/html": cell.locator(".output").inner_html(), "image/png": picture}
            CHECKS[tags[1]]([{"data": data}])
        assert len(pictures(cell)) == len(old_pictures)
        assert shown or "setup" in tags
    assert trouble == []


def test_a_page_names_no_folder_of_this_machine(site):
    packed = re.search(r'id="impish-program">(.*?)<', (site / "ChaseSimulation.html").read_text())[1]
    program = gzip.decompress(base64.b64decode(json.loads(packed)))
    assert b"impish/src/" in program
    assert [folder for folder in (CHECKOUT, CACHE, Path.home()) if f"{folder}/".encode() in program] == []


def test_with_scripts_off_the_saved_outputs_show(browser, site):
    page = browser.new_page(java_script_enabled=False)
    page.goto((site / "ChaseSimulation.html").as_uri())
    check_chase_text(cell_with(page, "= CHASE SIMULATION").locator(".output pre").inner_text())
    assert ".head_start(5)" in page.inner_text("main")
    assert page.get_by_role("button").count() == 0


def test_the_chase_can_be_changed_run_and_reset_by_keyboard(page, chase):
    chases = {run(chase) for _ in range(5)}
    assert len(chases) >= 3
    for text in chases:
        check_chase_text(text)
    page.get_by_role("textbox", name="Whole number on line 6: .head_start(5)").press("Control+a")
    page.keyboard.type("9")
    expect(chase).to_contain_text("Out of date")
    assert page.locator(".out-of-date").count() == page.locator(".cell").count()
    page.keyboard.press("Shift+Enter")
    assert finished(chase).startswith("G--------I-")
    assert re.search(r"Escaped +0\.9499", finished(cell_with(page, "chase().exact()")))
    assert page.locator(".out-of-date").count() == 0
    page.keyboard.press("Escape")
    page.keyboard.press("Enter")
    check_chase_text(finished(chase))


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("five", "holds “five”, but it needs a whole number"),
        ("", "is empty"),
        ("2.5", "needs a whole number"),
        ("1,5", "needs a whole number"),
        ("4,294,967,296", "doesn't fit"),
        (NASTY, "</script><img"),
    ],
)
def test_nonsense_is_named_and_the_next_run_works(chase, typed, message):
    field(chase, "5").fill(typed)
    assert message in run(chase)
    assert chase.locator("[aria-invalid=true]").count() == 1
    press(chase, "Reset")
    check_chase_text(run(chase))


def test_an_error_has_not_run(chase):
    field(chase, "5").fill("-1")
    assert re.match(r"Error: head_start .*-1", run(chase))
    expect(chase.locator(".state")).to_have_text("Failed")


def test_a_long_table_opens_with_a_click(page, site):
    open_offline(page, site / "DiceAndCards.html")
    field(cell := cell_with(page, "= ANY ROLL"), "4d6kh3").fill("8d6")
    run(cell)
    cell.locator(".output summary").click()
    # 1 / 6 ** 8.
    assert re.search(r"48\s+5\.95e-7\s+5\.95e-7", cell.locator("table").last.inner_text())


@pytest.mark.parametrize("can_run", [True, False])
def test_a_site_that_forbids_workers(page, site, can_run):
    with Server() as server:
        server.files = {"/page.html": (site / "ChaseSimulation.html").read_bytes()}
        policy = "script-src 'self' 'unsafe-inline'" + " 'unsafe-eval'" * can_run
        server.headers = {"Content-Type": "text/html", "Content-Security-Policy": policy}
        page.goto(f"http://{server.host}/page.html")
        shown = run(cell_with(page, "= CHASE SIMULATION"))
    expect(page.get_by_text("download this file and open your copy")).to_be_visible()
    if can_run:
        check_chase_text(shown)
    else:
        assert "Download this file" in shown


def test_a_long_run_shows_progress_and_can_be_stopped(page, chase):
    cell = cell_with(page, ".simulate(")
    field(cell, "100_000").fill("2_000_000_000")
    press(cell, "Run")
    expect(cell).to_contain_text(re.compile(r"Simulating: [\d,]+ of 2,000,000,000 games, about"))
    press(chase, "Run")
    expect(chase).to_contain_text("Waiting for cell 5 to finish")
    press(cell, "Stop")
    assert finished(cell) == "Stopped before it had finished."
    check_chase_text(run(chase))


def test_a_link_carries_edits_as_text(browser, page, site):
    open_offline(page, site / "DiceAndCards.html")
    field(cell_with(page, "= ANY ROLL"), "4d6kh3").fill("2d6+1")
    field(cell_with(page, "= ADVANTAGE"), "Advantage").fill(NASTY + "é")
    page.get_by_role("button", name="Copy link").click()
    other = browser.new_page()
    trouble = open_offline(other, site / "DiceAndCards.html", "#" + page.url.partition("#")[2])
    other.get_by_role("button", name="Update 2 cells").click()
    assert re.search(r"\n13 +0\.0278 +0\.0278\nMean: 8", finished(cell_with(other, "= ANY ROLL")))
    assert NASTY + "é" in finished(cell_with(other, "= ADVANTAGE"))
    assert (other.title(), trouble) == (page.title(), [])
    other.get_by_role("button", name="Reset edits").click()
    expect(other).to_have_url((site / "DiceAndCards.html").as_uri())


def test_the_cells_below_follow_strifes_settings(page, site):
    open_offline(page, site / "StrifeSimulation.html")
    settings = cell_with(page, "= SETTINGS")
    field(settings, "-20_000").fill("-50,000")
    assert page.locator(".out-of-date").count() == 10
    run(settings)
    assert page.locator(".out-of-date").count() == 0
    # $30,000 less than the $249,974 of the standard rules.
    assert re.search(r"Mean +\$219,974 +\$229,643", finished(cell_with(page, "compare((")))

    sliding = cell_with(page, "slider(")
    sliding.get_by_role("slider").press("End")
    expect(sliding.locator("strong")).to_have_text("$120,000", timeout=5_000)
    run(cell_with(page, "save_csv"))
    with page.expect_download() as download:
        page.get_by_role("link", name="Download college.csv").click()
    assert download.value.suggested_filename == "college.csv"
    assert sum(int(row[1]) for row in list(csv.reader(download.value.path().open()))[1:]) == 10_000
    with page.expect_download() as download:
        page.get_by_role("link", name="Download strife.png").click()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")


def test_pig_can_be_played_with_buttons(page, site):
    open_offline(page, site / "BestPlay.html")
    cell = cell_with(page, "PLAY PIG YOURSELF")
    field(cell, "false").select_option("true")
    field(cell, "play_yourself()").fill("3")
    field(cell_with(page, "= ONE GAME OF PIG"), "100").fill("40")
    cell.get_by_role("button", name="Run cell").dblclick()
    cell.get_by_role("button", name="Roll").dblclick(delay=60)
    press(cell, "undo")
    expect(cell).to_contain_text("Took back Roll")
    assert cell.locator(".output").inner_text().count("Your choice> Roll") == 1
    for label in ("hint", "Roll", "undo"):
        press(cell, label)
    cell.get_by_label("Or type").fill("rol")
    page.keyboard.press("Enter")
    while True:
        expect(cell.locator(".question").or_(cell.get_by_text("The whole game"))).to_be_visible()
        if re.search("turns: You (won|lost)", text := cell.locator(".output").inner_text()):
            break
        press(cell, "Roll" if int(re.findall(r"pot holds (\d+)", text)[-1]) < 20 else "Hold")
    assert re.search(r"(?s)What it costs.*Took back Roll.*rol is not a choice.*player 1 chose.*Review.*seed\(3\)", text)
    assert re.search("turns: You (won|lost)", finished(cell))
    press(cell, "Run")
    press(cell, "Roll")
    expect(cell).to_contain_text("Your turn")
    press(cell, "Stop")
    assert "The input ended after" in finished(cell)


def test_a_hand_of_poker_shows_one_card_until_it_is_over(page, site):
    open_offline(page, site / "Bluffing.html")
    cell = cell_with(page, "PLAY A HAND YOURSELF")
    field(cell, "false").select_option("true")
    press(cell, "Run")
    press(cell, "hint")
    expect(cell).to_contain_text("What it costs")
    expect(cell.locator(".question").get_by_role("button")).to_have_text(["Check", "Bet", "hint", "help", "quit"])
    assert len(re.findall("Jack|Queen|King", cell.locator(".output").inner_text())) == 1
    press(cell, "Bet")
    assert re.search(r"(?s)The game is over.*player 1 has the \w+.*You (won|lost) [12] chip.*Review", finished(cell))


def test_a_game_for_three_shows_one_hand_until_it_is_over(page, site):
    open_offline(page, site / "Bluffing.html")
    cell = cell_with(page, "PLAY DRAGON'S HOARD")
    field(cell, "false").select_option("true")
    press(cell, "Run")
    press(cell, "hint")
    expect(cell).to_contain_text("sees only what that player can")
    assert cell.locator(".output").inner_text().count("Hidden") == 8
    press(cell, "quit")
    assert "You left the game" in finished(cell)


def test_nothing_overflows_a_phone(browser, site):
    page = browser.new_page(viewport={"width": 340, "height": 700}, is_mobile=True, has_touch=True, color_scheme="dark")
    open_offline(page, site / "ChaseSimulation.html")
    run(cell_with(page, "= CHASE SIMULATION"))
    assert overflowing(page) == []
    assert page.evaluate("innerWidth") == 340
