"""JupyterLab, started by ./lab and driven in headless Chromium."""

import json
import re
import shutil
import subprocess
import time
import urllib.error
import urllib.request
import warnings

import nbformat
import pytest
import student_lives
import student_programs
import student_races
from chromium import PATIENCE_MS, needs_chromium
from marked_cells import check_chase_text
from playwright.sync_api import expect
from web_pages import exported

from impish_lab.kernel import notebooks
from impish_lab.places import NOTEBOOKS

# A set-up cell takes seconds, since the laptop has compiled impish already.
FIRST_CELL_MS = 90_000
NOTEBOOK = ".jp-NotebookPanel:not(.lm-mod-hidden)"

pytestmark = needs_chromium


@pytest.fixture(scope="module")
def log(tmp_path_factory):
    return tmp_path_factory.mktemp("server") / "log"


@pytest.fixture(scope="module")
def address(laptop, log, tmp_path_factory):
    """The address that ./lab prints. The laptop has a fresh clone, and has compiled it already."""
    folder = tmp_path_factory.mktemp("jupyter")
    settings = folder / "@jupyterlab/notebook-extension/tracker.jupyterlab-settings"
    settings.parent.mkdir(parents=True)
    # Draw every cell, not only those on the screen.
    settings.write_text(json.dumps({"windowingMode": "none"}))
    variables = laptop.variables | {"JUPYTERLAB_SETTINGS_DIR": str(folder), "JUPYTERLAB_WORKSPACES_DIR": str(folder)}
    # JupyterLab's terminal runs this.
    variables["SHELL"] = shutil.which("bash")
    with log.open("w") as output:
        server = subprocess.Popen(
            ["./lab", "--no-browser"], cwd=laptop.checkout, env=variables, stdout=output, stderr=output
        )
    try:
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not (found := re.search(r"http://127\.0\.0\.1:\d+/\S*\?token=\w+", log.read_text())):
            assert server.poll() is None, log.read_text()
            assert time.monotonic() < deadline, log.read_text()
            time.sleep(0.2)
        yield found[0]
    finally:
        server.terminate()
        server.wait(60)


@pytest.fixture(autouse=True)
def servers_last_words(address, log):
    """pytest shows them if the test failed."""
    yield
    print(log.read_text()[-5000:])


def cell_with(page, text):
    return page.locator(f"{NOTEBOOK} .jp-CodeCell", has=page.locator(".jp-InputArea-editor", has_text=text)).first


def start_cell(page, cell):
    prompt = cell.locator(".jp-InputPrompt")
    prompt.click()
    # The saved number may be the same as the new one.
    prompt.evaluate("prompt => prompt.textContent = '-'")
    page.keyboard.press("Control+Enter")


def wait_for_cell(cell, timeout=PATIENCE_MS):
    expect(cell.locator(".jp-InputPrompt")).to_have_text(re.compile(r"\[\d+\]:"), timeout=timeout)


def run_cell(page, cell):
    """Run it as a user would, and wait for its new number."""
    start_cell(page, cell)
    wait_for_cell(cell)


def choose(page, path):
    for item in path.split(" > "):
        page.locator(".lm-MenuBar-itemLabel, .lm-Menu-itemLabel").get_by_text(item, exact=True).last.click()


def run_set_up_cell(page, address):
    """If a new kernel never answers its first cell, the manual's advice for that is followed, once."""
    cell = cell_with(page, ":dep impish")
    start_cell(page, cell)
    try:
        wait_for_cell(cell, FIRST_CELL_MS)
    except AssertionError:
        warnings.warn("the kernel did not answer its first cell, and was replaced", stacklevel=2)
        shut_down_kernels(page, address)
        open_notebook(page, address)
        run_cell(page, cell)


def assert_it_plays(page, cell):
    """The runners and the words must move, not only the progress bar at the picture's foot."""
    picture, frames = cell.locator("img[alt^='Animated replay']"), set()
    picture.scroll_into_view_if_needed()
    for _ in range(12):
        frames.add(page.screenshot(clip={**picture.bounding_box(), "height": 200}))
        page.wait_for_timeout(330)
    assert len(frames) >= 3


def shut_down_kernels(page, address):
    server, token = address.split("/lab")[0], re.search(r"token=(\w+)", address)[1]
    headers = {"Authorization": f"token {token}"}
    for session in page.request.get(f"{server}/api/sessions", headers=headers).json():
        page.request.delete(f"{server}/api/sessions/{session['id']}", headers=headers)


def open_notebook(page, address):
    # Without "reset", the last test's notebook would open too, and its kernel could be the idle one.
    page.goto(f"{address}&reset")
    status = page.locator("#jp-main-statusbar")
    try:
        expect(status).to_contain_text("Rust | Idle", timeout=FIRST_CELL_MS)
    except AssertionError:
        warnings.warn(f"the notebook was opened again, since its status was: {status.inner_text()}", stacklevel=2)
        shut_down_kernels(page, address)
        page.goto(f"{address}&reset")
        expect(status).to_contain_text("Rust | Idle")


def test_the_server_refuses_a_visitor_with_no_token(address):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with pytest.raises(urllib.error.HTTPError, match="403"):
        direct.open(address.split("/lab")[0] + "/api/contents")


def test_running_the_chase_cell_again_plays_a_new_chase(address, page):
    open_notebook(page, address)
    expect(page.locator(f"{NOTEBOOK} h1")).to_contain_text("The imp and the golem")

    # The saved animation plays, although nothing in a fresh clone is trusted.
    assert_it_plays(page, cell_with(page, ".watch()"))

    run_set_up_cell(page, address)
    cell, chases = cell_with(page, "= CHASE SIMULATION"), set()
    for _ in range(4):
        run_cell(page, cell)
        chases.add(cell.locator(".jp-OutputArea-output pre").inner_text().strip())
    # Two very short chases can be alike by chance.
    assert len(chases) >= 3
    for chase in chases:
        check_chase_text(chase)

    # The chase on the screen is one click from its animation, and one edit from being played again.
    shown = cell.locator(".jp-OutputArea-output pre").inner_text()
    cell.get_by_text("Watch it, animated").click()
    assert shown.strip().splitlines()[-1] in cell.locator("img").get_attribute("alt")
    assert_it_plays(page, cell)
    cell.locator(".cm-content").fill("Chase::default()" + cell.locator(".jp-OutputArea code").first.inner_text())
    run_cell(page, cell := cell_with(page, ".play_seed("))
    assert cell.locator(".jp-OutputArea-output pre").inner_text() == shown

    # On a small laptop, a long tunnel neither wraps nor runs off the edge.
    page.set_viewport_size({"width": 1366, "height": 768})
    rows = "pre => [pre.clientHeight / parseFloat(getComputedStyle(pre).lineHeight), pre.innerText.split('\\n').length]"
    for feet in (150, 200):
        cell.locator(".cm-content").fill(f"Chase::default().exit({feet}).play_seed(1)")
        run_cell(page, cell)
        tunnel = cell.locator(".jp-OutputArea-output pre")
        drawn, lines = tunnel.evaluate(rows)
        assert abs(drawn - lines) < 2
        assert tunnel.evaluate("pre => pre.scrollWidth <= pre.clientWidth && pre.getBoundingClientRect().right < 1366")

    run_cell(page, cell_with(page, ".watch()"))
    assert_it_plays(page, cell_with(page, ".watch()"))


def test_the_strife_histogram_shows_at_its_proper_size(address, page):
    address = address.replace("ChaseSimulation", "StrifeSimulation")
    open_notebook(page, address)
    cell = cell_with(page, "COLLEGE AGAINST CAREER")
    picture = cell.locator("img")
    measure = "async image => { await image.decode(); return [image.naturalWidth, image.width, image.src]; }"
    saved = picture.evaluate(measure)
    run_set_up_cell(page, address)
    run_cell(page, cell_with(page, "= SETTINGS"))
    run_cell(page, cell)
    fresh = picture.evaluate(measure)
    assert saved[:2] == fresh[:2] == [1520, 760]
    assert saved[2] != fresh[2]

    # The saved slider works, since impish's own outputs are trusted.
    sliding = cell_with(page, "slider(")
    expect(sliding.get_by_role("slider")).to_be_enabled()
    run_cell(page, sliding)
    before = sliding.locator("img").get_attribute("src")
    for key in ("ArrowRight", "ArrowUp", "ArrowUp", "ArrowLeft"):
        sliding.get_by_role("slider").press(key, timeout=10_000)
    expect(sliding.locator(".jp-OutputArea strong")).to_have_text("$60,000", timeout=10_000)
    assert sliding.locator("img").get_attribute("src") != before
    expect(sliding.get_by_role("slider")).to_be_focused()
    with page.expect_response(
        lambda response: response.request.method == "PUT" and "/api/contents/" in response.url, timeout=30_000
    ) as saving:
        page.keyboard.press("Control+s")
    assert saving.value.ok
    page.keyboard.press("Tab")
    expect(sliding.get_by_role("slider")).not_to_be_focused(timeout=10_000)

    # Dollar amounts stay text, in the prose and in a trusted table.
    table = cell_with(page, "closest_to")
    run_cell(page, table)
    expect(table.locator(".jp-OutputArea-output").last).to_contain_text("Closest to $0: Loan = $40,000")
    expect(page.locator(NOTEBOOK)).to_contain_text("starts $20,000 in debt, and draws a salary of $50,000")
    assert page.locator("mjx-container").count() == 0

    # Only some cells were run before that save. The notebook is still trusted.
    open_notebook(page, address)
    expect(cell_with(page, "slider(").get_by_role("slider")).to_be_enabled()


def test_a_notebook_from_elsewhere_is_not_trusted_whatever_it_is_called(address, page, laptop):
    notebook = notebooks.read(NOTEBOOKS / "RaceSimulation.ipynb")
    notebooks.code_cells(notebook)[1].outputs[0].data["text/html"] = "<b>Hi</b><script>window.hasRun = true</script>"
    (laptop.checkout / "downloads").mkdir()
    nbformat.write(notebook, laptop.checkout / "downloads/RaceSimulation.ipynb")
    open_notebook(page, address.replace("notebooks/Chase", "downloads/Race"))
    expect(cell_with(page, "= RACE SIMULATION").locator("b")).to_have_text("Hi")
    assert not page.evaluate("window.hasRun")


@pytest.mark.parametrize(
    ("old", "new", "words"), [("-20_000", "-60,000", "2 arguments"), ("die(6)", "die(0)", "die is 0")]
)
def test_run_all_stops_at_an_error(address, page, laptop, old, new, words):
    folder = laptop.checkout / f"slip-{len(new)}"
    folder.mkdir()
    notebook = notebooks.read(NOTEBOOKS / "StrifeSimulation.ipynb")
    nbformat.write(notebook, folder / "StrifeSimulation.ipynb")
    address = address.replace("notebooks/ChaseSimulation", f"{folder.name}/StrifeSimulation")
    open_notebook(page, address)
    run_set_up_cell(page, address)
    run_cell(page, settings := cell_with(page, "= SETTINGS"))
    run_cell(page, cell_with(page, "COLLEGE AGAINST CAREER"))
    settings.locator(".cm-content").fill(notebooks.code_cells(notebook)[1].source.replace(old, new))
    choose(page, "Run > Run All Cells")
    expect(page.locator(f"{NOTEBOOK} .jp-OutputArea", has_text=words)).to_be_visible()
    expect(page.locator(f"{NOTEBOOK} .jp-InputPrompt", has_text="*")).to_have_count(0)
    expect(cell_with(page, "save_csv").locator(".jp-InputPrompt")).to_have_text("[ ]:")
    assert list(folder.glob("*.csv")) == []
    run_cell(page, cell_with(page, ":dep impish"))


def test_an_export_leaves_out_what_was_saved_from_other_numbers(address, page, laptop):
    (folder := laptop.checkout / "edited").mkdir()
    shutil.copy(NOTEBOOKS / "ChaseSimulation.ipynb", folder)
    address = address.replace("notebooks/Chase", "edited/Chase")
    open_notebook(page, address)
    run_set_up_cell(page, address)
    source = notebooks.code_cells(notebooks.read(folder / "ChaseSimulation.ipynb"))[1].source
    cell_with(page, "= CHASE SIMULATION").locator(".cm-content").fill(source.replace("start(5)", "start(9)"))
    run_cell(page, cell_with(page, "= CHASE SIMULATION"))
    run_cell(page, cell_with(page, "chase().exact()"))
    with page.expect_response(lambda it: it.request.method == "PUT" and "/api/contents/" in it.url):
        page.keyboard.press("Control+s")
    path, said = exported(folder / "ChaseSimulation.ipynb")
    assert "older than the code, and are left out: 3, 4, 5, 7," in said
    assert ("0.9499</td>" in path.read_text(), "exact value is 0.7978" in path.read_text()) == (True, False)


def test_a_new_notebook_is_in_rust(address, page):
    open_notebook(page, address)
    choose(page, "File > New > Notebook")
    expect(page.locator(".lm-TabBar-tab.jp-mod-current")).to_contain_text("Untitled")
    expect(page.locator(f"{NOTEBOOK} .jp-Toolbar-kernelName")).to_have_text("Rust", timeout=FIRST_CELL_MS)


def test_a_link_to_the_manual_opens_rendered(address, page):
    open_notebook(page, address.replace("ChaseSimulation", "YourOwnGame"))
    page.locator(NOTEBOOK).get_by_role("link", name="Writing your own game").click()
    expect(page.locator(".jp-MarkdownViewer h1")).to_contain_text("Writing your own game", timeout=30_000)
    page.locator(".lm-TabBar-tab", has_text="YourOwnGame").click()
    page.locator(NOTEBOOK).get_by_role("link", name="Troubleshooting").click()
    expect(page.locator(".jp-MarkdownViewer:visible h2", has_text="Troubleshooting")).to_be_in_viewport(timeout=30_000)


def test_pig_can_be_played_to_the_end_and_left_with_stop(address, page):
    address = address.replace("ChaseSimulation", "BestPlay")
    open_notebook(page, address)
    run_set_up_cell(page, address)
    run_cell(page, cell_with(page, "struct Pig {"))
    cell_with(page, "= ONE GAME OF PIG").locator(".cm-content").fill("fn pig() -> Pig { Pig { goal: 50 } }")
    run_cell(page, cell_with(page, "fn pig()"))
    cell = cell_with(page, "PLAY PIG YOURSELF")
    editor, output = cell.locator(".cm-content"), cell.locator(".jp-OutputArea")
    box = output.locator(".jp-OutputArea-stdin-item:not(.jp-OutputArea-stdin-hiding) input")
    source = "\n".join(editor.locator(".cm-line").all_inner_texts())
    editor.fill("let kept = 41;\n" + source.replace("= false", "= true").replace("yourself()", "yourself_seed(3)"))

    def answer(text):
        box.fill(text)
        box.press("Enter")
        expect(box.or_(output.get_by_text("To meet the same dice again")).first).to_be_visible()

    start_cell(page, cell)
    expect(box).to_be_focused()
    # JupyterLab's own limit would hide the end of a game that takes over 25 answers.
    for text in ("rol", "hint", *["ROLL", "undo"] * 10):
        answer(text)
    while not re.search("turns: You (won|lost)", text := output.inner_text()):
        answer("1" if int(re.findall(r"pot holds (\d+)", text)[-1]) < 20 else "hold")
    wait_for_cell(cell)
    expect(output).to_contain_text("The whole game")
    in_order = (
        r"1\) Roll +2\) Hold\s+Your choice>\s+rol\s+rol is not a choice.*What it costs.*Took back Roll.*player 1 chose"
    )
    assert re.search(rf"(?s){in_order}.*Review, against the best.*Luck.*Result.*The whole game", output.inner_text())

    # Stop ends the game, and leaves the kernel as it was.
    for key in ("Enter", "Shift+Enter", "Enter"):
        # An answered box lingers for a moment, and holds the keyboard.
        expect(output.locator("input")).to_have_count(0)
        start_cell(page, cell)
        answer("roll")
        choose(page, "Kernel > Interrupt Kernel")
        wait_for_cell(cell)
        expect(output).to_contain_text("The input ended after")
        assert "Error" not in output.inner_text()
        assert "Turn 1: player 0 chose Roll" in output.inner_text()
        # JupyterLab leaves the box behind. What is typed there must not reach the next game.
        box.fill("hold")
        box.press(key)
    expect(output.locator("input")).to_have_count(0)
    editor.fill("kept + 1 // PLAY PIG YOURSELF")
    run_cell(page, cell)
    expect(output).to_have_text(re.compile("42"))


@pytest.mark.parametrize(
    ("name", "program"),
    [("Chase", student_programs.RIGHT), ("Race", student_races.RIGHT), ("Strife", student_lives.RIGHT)],
    ids=["chase", "race", "strife"],
)
def test_a_student_can_follow_the_notebooks_steps_to_a_pass(address, page, name, program):
    printed = []

    def listen(socket):
        if "/terminals/" in socket.url:
            socket.on("framereceived", lambda frame: printed.append(frame))

    def wait_for(pattern, seconds):
        deadline = time.monotonic() + seconds
        while not re.search(pattern, "".join(printed)):
            assert time.monotonic() < deadline, printed
            page.wait_for_timeout(200)

    page.on("websocket", listen)
    page.goto(address.replace("Chase", name))
    steps = page.locator(f"{NOTEBOOK} .jp-RenderedMarkdown", has_text="./lab check")
    expect(steps).to_be_visible()
    new_file, save, launcher, terminal = steps.locator("li strong").all_inner_texts()
    file_name, command = steps.locator("li code").inner_text(), steps.locator("pre").inner_text().strip()

    choose(page, new_file)
    page.locator(".jp-FileEditor .cm-content:visible").fill(program)
    choose(page, save)
    field = page.locator(".jp-Dialog").get_by_role("textbox")
    expect(field).to_be_focused()
    page.keyboard.type(file_name)
    field.press("Enter")
    expect(page.locator(".lm-TabBar-tab.jp-mod-current")).to_have_text(file_name, timeout=30_000)
    # Only a terminal from the launcher starts in the folder that the file was saved in.
    choose(page, launcher)
    page.locator(".jp-LauncherCard:visible", has_text=terminal).click()
    wait_for("stdout", 60)
    page.locator(".jp-Terminal:visible").click()
    page.keyboard.type(f"{command}; echo status $?\n")
    wait_for(r"status \d", PATIENCE_MS / 1000)
    assert "Passed: 1 of 1 student" in "".join(printed)
    assert "status 0" in "".join(printed)
