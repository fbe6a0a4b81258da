"""A homework's page in Chromium, opened from a file. It is held to the verdicts that ./lab check is held to."""

import base64
import gzip
import io
import re
import subprocess
import zipfile
from functools import cache

import pytest
import student_lives
import student_pictures
import student_programs
import student_races
import student_waits
from marking import all_of, verdicts, write
from mock_server import Server
from playwright.sync_api import expect
from student_homeworks import ANSWERS, FILES, PI, SAVED_IN_WINDOWS_1252, TWO, two
from student_programs import RIGHT, inside, program

from impish_lab.export import pyodide
from impish_lab.messages import LabError
from impish_lab.places import CHECKOUT, NOTEBOOKS

pytestmark = pytest.mark.xdist_group("homework page")

HOMEWORKS = {
    "chase": '[[question]]\nexercise = "chase"',
    "picture": '[[question]]\nexercise = "picture"',
    "race": (CHECKOUT / "examples/homework/race.toml").read_text(),
    "strife": (CHECKOUT / "examples/homework/strife.toml").read_text(),
    "waits": f'[[question]]\ncall = "wait(4)"\nodds = "{student_waits.KEY}"',
    "hw3": "# The answer is: return 4 * hits / darts\n" + FILES["hw3.toml"],
}
PROGRAMS = {"chase": student_programs, "picture": student_pictures, "race": student_races, "strife": student_lives}
PROGRAMS["waits"] = student_waits
RANKS = ["fail", "undecided", "pass"]


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("pages"), FILES)

    @cache
    def export(name):
        write(folder, {f"{name}.toml": HOMEWORKS[name]})
        done = subprocess.run([CHECKOUT / "lab", "export", f"{name}.toml"], cwd=folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return folder / f"{name}.html"

    return export


def choose(page, files):
    chosen = [{"name": name, "mimeType": "text/plain", "buffer": text.encode()} for name, text in files.items()]
    page.set_input_files("#files", chosen)
    expect(page.locator("#names")).to_have_text(", ".join(files))
    # The name may be the last file's.
    page.wait_for_function("() => document.querySelector('#files').value === ''")


def results(page):
    expect(page.locator("#status")).to_contain_text(re.compile("You have|can't start"))
    questions = page.locator(".question").all()
    return [it.get_attribute("data-verdict") for it in questions], page.inner_text("main")


def checked(page, text):
    choose(page, {"work.ipynb" if text[:1] == "{" else "work.py": text})
    page.click("#check")
    return results(page)


@pytest.mark.parametrize("task", PROGRAMS)
def test_each_program_gets_the_command_lines_verdict(page, exported, task):
    page.goto(exported(task).as_uri())
    wanted, found = {name: it.lower() for name, it in verdicts(PROGRAMS[task]).items()}, {}
    for name, (text, words) in all_of(PROGRAMS[task]).items():
        each, said = checked(page, text)
        found[name] = min(each, key=RANKS.index)
        # Advice about options is for teachers, and each question here has one call.
        words = " ".join(re.sub(r"^in life\(\w+\), ", "", words).split())
        if wanted[name] != "pass" and "--" not in words and words not in said:
            found[name] += f", but not for that reason: {said.partition('You have')[2]}"
    assert {name: it for name, it in found.items() if it != wanted[name]} == {}


def test_each_question_gets_the_command_lines_points(page, exported):
    page.goto(exported("hw3").as_uri())
    for name, (text, points, words) in ANSWERS.items():
        each, said = checked(page, text)
        assert each == ["undecided" if it is None else "pass" if it else "fail" for it in points], (name, said)
        assert words in said and f"You have {sum(filter(None, points))} of 6 points." in said, (name, said)


def test_a_script_in_another_encoding_is_undecided(page, exported):
    for saved in SAVED_IN_WINDOWS_1252:
        page.goto(exported("hw3").as_uri())
        page.set_input_files("#files", {"name": "work.py", "mimeType": "text/plain", "buffer": saved})
        expect(page.locator("#names")).to_have_text("work.py")
        page.click("#check")
        each, said = results(page)
        assert (each[:2], "in UTF-8?" in said) == (["undecided"] * 2, True), said


def test_it_works_by_keyboard_at_a_phones_width_and_asks_for_nothing(browser, exported):
    context = browser.new_context(viewport={"width": 360, "height": 700}, offline=True, color_scheme="dark")
    page, requests = context.new_page(), []
    context.on("request", lambda request: requests.append(request.url.partition(":")[0]))
    page.goto(exported("hw3").as_uri())
    for _ in range(2):
        page.keyboard.press("Tab")
    page.keyboard.insert_text(two(("range(coins)", "range(coins + 1)")))
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert results(page)[0] == ["fail", "pass", "fail"]
    expect(page.locator(".question").first).to_contain_text("Likely mistake: It tosses three coins")
    assert page.locator("img").evaluate_all("all => all.map(it => it.naturalWidth > 0 && it.alt > '')") == [True, True]
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert (requests.count("file"), set(requests) - {"file", "data", "blob"}) == (1, set())
    page.fill("#code", TWO)
    expect(page.locator("#status")).to_contain_text("Your code has changed")
    page.keyboard.press("Control+Enter")
    assert results(page)[0] == ["pass", "pass", "fail"]


def test_stop_ends_any_loop_and_the_next_check_runs(page, exported):
    page.goto(exported("chase").as_uri())
    stuck = inside("import itertools; sum(itertools.repeat(0))")
    page.fill("#code", stuck)
    page.wait_for_selector("[data-python=ready]")
    page.click("#check")
    page.wait_for_timeout(1000)
    page.click("#stop")
    expect(page.locator("#status")).to_have_text("Stopped.")
    assert checked(page, RIGHT)[0] == ["pass"]
    each, said = checked(page, stuck)
    assert (each, "still running after 3 s" in said) == (["undecided"], True)


def test_a_missing_package_a_thread_and_a_deep_stack_are_undecided_and_say_why(page, exported):
    page.goto(exported("chase").as_uri())
    programs = {
        "it imports numpy, which this page doesn't have": program(("import random", "from numpy import random")),
        "on line 6, it starts a thread": inside("import threading; threading.Thread(target=int).start()"),
        "on line 6, its calls go deeper": inside("import functools; (f := functools.cache(lambda n: f(n + 1)))(0)"),
        "a result of matplotlib": inside("import matplotlib.pyplot as plt; imp = int(plt.hist([imp])[1][0])"),
        "it wrote more than 20 MB to one file": inside("open('log', 'wb').write(bytes(21 * 10**6))"),
        "impish's own model answer": (NOTEBOOKS / "ChaseSimple.py").read_text(),
    }
    for words, text in programs.items():
        each, said = checked(page, text)
        assert (each, words in said) == (["undecided"], True), said


def test_several_files_are_one_hand_in_and_a_dropped_one_is_taken(page, exported):
    page.goto(exported("hw3").as_uri())
    wrong = two(("4 * hits", "hits"))
    choose(page, {"a.py": wrong, "b.py": "from dice import random\n" + PI, "dice.py": "import random"})
    page.click("#check")
    each, said = results(page)
    assert (each[:2], "It passes. (b.py)" in said) == (["pass", "pass"], True)
    transfer = page.evaluate_handle(
        "() => { const it = new DataTransfer(); it.items.add(new File(['%PDF'], 'report.pdf')); return it }"
    )
    page.dispatch_event("h1", "drop", {"dataTransfer": transfer})
    expect(page.locator("#names")).to_have_text("report.pdf")
    page.click("#check")
    assert "report.pdf is a PDF" in results(page)[1]


def test_a_program_reaches_neither_the_page_nor_a_server(page, exported):
    page.goto(exported("chase").as_uri())
    with Server() as server:
        server.files["/page"] = b"hello"
        tries = [
            "import js; js.document.title = 'mine'",
            "from pyodide.code import run_js; run_js('1')",
            f"import urllib.request; urllib.request.urlopen('http://{server.host}/page', timeout=1)",
            f"from pyodide.http import open_url; open_url('http://{server.host}/page')",
        ]
        each, said = checked(page, RIGHT + "\n".join(tries))
        assert (each, said.count("was skipped")) == (["pass"], len(tries))
        # Even the worker's own script has no network.
        page.wait_for_timeout(2000)
        ask = """address => { const request = new XMLHttpRequest(); request.open("GET", address, false);
            try { request.send() } catch {} return origin }"""
        assert page.workers[-1].evaluate(ask, f"http://{server.host}/page") == "null"
        assert server.asked == []
    each, said = checked(page, inside("raise ValueError('<img src=x onerror=alert(1)>')"))
    assert ("<img src=x" in said, page.locator("img").count(), page.title()) == (True, 0, "chase")


def test_a_page_is_small_and_holds_no_answer_and_no_path(exported):
    assert exported("hw3").stat().st_size < 11e6
    assert exported("strife").stat().st_size < 19e6
    text = exported("hw3").read_text()
    parts = {name: gzip.decompress(base64.b64decode(it)) for name, it in re.findall(r'data-part="(.+?)">(.*?)<', text)}
    assert "check/in_page.py" in str(zipfile.ZipFile(io.BytesIO(parts["check.zip"])).namelist())
    everything = b"".join([text.encode(), *parts.values()])
    for secret in ("4 * hits / darts", "def chaseSimple", str(CHECKOUT), str(exported("hw3").parent)):
        assert secret.encode() not in everything


def test_npm_uses_the_users_mirror_and_a_changed_package_is_refused(tmp_path, monkeypatch):
    real = pyodide.fetched(pyodide.PYODIDE).read_bytes()
    monkeypatch.setattr(pyodide, "FOLDER", tmp_path)
    with Server() as server:
        monkeypatch.setenv("npm_config_registry", f"http://{server.host}/")
        with pytest.raises(LabError, match=r"(?s)npm could not fetch Pyodide.*404"):
            pyodide.parts()
        about = f'''{{"name": "pyodide", "versions": {{"{pyodide.VERSION}": {{"name": "pyodide",
            "version": "{pyodide.VERSION}", "dist": {{"tarball": "http://{server.host}/pyodide.tgz"}}}}}}}}'''
        server.files |= {"/pyodide": about.encode(), "/pyodide.tgz": gzip.compress(gzip.decompress(real), 1)}
        with pytest.raises(LabError, match=r"not Pyodide .* as its makers published it"):
            pyodide.parts()
        server.files["/pyodide.tgz"] = real
        assert pyodide.parts()["pyodide.asm.wasm"].startswith(b"\0asm")
