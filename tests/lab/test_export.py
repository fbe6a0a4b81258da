"""./lab export, for pages with nothing to run."""

import base64
import json
import re

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output
from playwright.sync_api import expect
from web_pages import NASTY, export, exported, lettering, open_offline, overflowing, write_notebook

from impish_lab.places import CHECKOUT, NOTEBOOKS

PNG = (CHECKOUT / "docs/pictures/board.png").read_bytes()
GIF = "R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7"


def soup(path):
    return BeautifulSoup(path.read_text(), "html.parser")


def with_output(data):
    return new_code_cell("shown", outputs=[new_output("display_data", data)])


def test_an_exported_notebook_works_offline(page, tmp_path):
    assert export(NOTEBOOKS / "StrifeSimulation.ipynb", tmp_path / "strife.html").returncode == 0
    open_offline(page, tmp_path / "strife.html")
    assert "starts $20,000 in debt, and draws a salary of $50,000" in page.inner_text("body")
    page.get_by_role("slider").press("End")
    expect(page.locator("[class^=impish-slider] strong")).to_have_text("$120,000", timeout=5_000)


@pytest.mark.parametrize("name", ["ChaseSimulation", "StrifeSimulation", "Yahtzee"])
def test_a_phone_shows_the_whole_of_each_transcript(page, tmp_path, name):
    assert export(NOTEBOOKS / f"{name}.ipynb", tmp_path / "page.html").returncode == 0
    page.set_viewport_size({"width": 340, "height": 700})
    open_offline(page, tmp_path / "page.html")
    assert page.locator(".output pre").count() > 0
    assert overflowing(page) == []
    page.set_viewport_size({"width": 390, "height": 700})
    assert (overflowing(page), min(lettering(page)) >= 11) == ([], True)


def test_a_page_has_only_what_its_reader_can_use(page, tmp_path):
    assert export(NOTEBOOKS / "StrifeSimulation.ipynb", tmp_path / "page.html").returncode == 0
    open_offline(page, tmp_path / "page.html")
    assert not re.search(r"Set-up|:dep|File > New|Saved \"|\.colour\(", page.inner_text("main"))
    assert "links that download the chart" in page.inner_text("main")


def test_a_link_to_the_manual_opens_it_in_the_page(page, tmp_path):
    assert export(NOTEBOOKS / "RaceSimulation.ipynb", tmp_path / "page.html").returncode == 0
    trouble = open_offline(page, tmp_path / "page.html")
    assert page.locator(".manual:visible").count() == 0
    page.get_by_role("link", name="the rules page").click()
    expect(page.locator(".manual").get_by_role("heading", name="The race", exact=True)).to_be_in_viewport(timeout=5_000)
    assert trouble == []


def test_outputs_that_are_older_than_their_code_are_left_out(tmp_path):
    text = (NOTEBOOKS / "DiceAndCards.ipynb").read_text()
    (tmp_path / "a.ipynb").write_text(text.replace('parse(\\"4d6kh3', 'parse(\\"8d6'))
    path, said = exported(tmp_path / "a.ipynb")
    assert "are left out: 2." in said
    assert [bool(soup(path).select_one(f"#cell-{number} .output").contents) for number in (2, 3)] == [False, True]


@pytest.mark.parametrize("target", ["site", "site/b.html"])
def test_exporting_one_notebook_again_keeps_the_rest_of_its_site(tmp_path, target):
    for name, other in ("ba", "ab", "ca"):
        write_notebook(tmp_path / f"{name}.ipynb", new_markdown_cell(f"# {name}\n\nSee [it]({other}.ipynb)."))
    assert export(*(tmp_path / f"{name}.ipynb" for name in "cab"), tmp_path / "site").returncode == 0
    (tmp_path / "site/syllabus.html").write_text("<title>Not from impish</title>")
    write_notebook(tmp_path / "b.ipynb", new_markdown_cell("# New\n\nSee [it](a.ipynb)."))
    assert export(tmp_path / "b.ipynb", tmp_path / target).returncode == 0
    assert [link.get_text() for link in soup(tmp_path / "site/index.html").select("a")] == ["c", "a", "New"]
    assert [link["href"] for link in soup(tmp_path / "site/b.html").select("a")] == ["index.html", "a.html"]


def test_pictures_come_along_however_they_are_named(page, tmp_path):
    (tmp_path / "lesson").mkdir()
    for name in ("above.png", "lesson/my board.png", "lesson/é & ö.png"):
        (tmp_path / name).write_bytes(PNG)
    ways = [
        "![a](../above.png)",
        "![a](my%20board.png) ![a](<my board.png>) ![a](my board.png) ![a](<é & ö.png>)",
        '<img src="my board.png" width="50"> <img src="attachment:pasted.png">',
        "![a](attachment:pasted.png) ![a](attachment:two%20words.png) ![a](attachment:two words.png)",
    ]
    picture = {"image/png": base64.b64encode(PNG).decode()}
    cell = new_markdown_cell("\n\n".join(ways), attachments={"pasted.png": picture, "two words.png": picture})
    path, said = exported(write_notebook(tmp_path / "lesson/a.ipynb", cell, with_output({"image/gif": GIF})))
    open_offline(page, path)
    assert (page.locator("img").count(), "left out" in said) == (11, False)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("attachment:gone.png", "no such attachment"),
        ("gone.png", "no such file"),
        ("https://example.invalid/a.png", "loads nothing from elsewhere"),
        ("a.ipynb", "doesn't end as a picture's does"),
    ],
)
def test_a_picture_that_cannot_come_is_named(tmp_path, source, cause):
    path, said = exported(write_notebook(tmp_path / "a.ipynb", new_markdown_cell(f"![The board]({source})")))
    assert (source in said, cause in said) == (True, True), said
    assert soup(path).main.get_text().strip() == "[Missing picture: The board]"


def test_markdown_and_formulas_are_drawn(tmp_path):
    cells = [
        with_output({"text/markdown": "It is **fair**."}),
        with_output({"text/latex": r"$$\frac{1}{6}$$"}),
        with_output({"text/latex": r"\[\frac{2}{7}\]"}),
        new_markdown_cell(r"The chance is $\frac{3}{8}$, and not $\nonsense$."),
    ]
    path, said = exported(write_notebook(tmp_path / "a.ipynb", *cells))
    assert soup(path).strong.get_text() == "fair"
    assert [[part.get_text() for part in it] for it in soup(path).select("mfrac")] == [
        ["1", "6"],
        ["2", "7"],
        ["3", "8"],
    ]
    assert (soup(path).code.get_text(), "nonsense" in said) == (r"\nonsense", True)


def test_a_bar_in_a_formula_does_not_end_its_column(tmp_path):
    path, _ = exported(write_notebook(tmp_path / "a.ipynb", new_markdown_cell("|a|b|\n|-|-|\n|$P(A|B)$|1|")))
    assert [cell.select_one("math") is not None for cell in soup(path).select("td")] == [True, False]


def test_a_dollar_keeps_its_backslash_only_in_code(tmp_path):
    prose = "Pay \\$1 or \\\\$2, from $3 to $4, and type `\\$5`.\n\n```\necho \\$6\n```"
    path, _ = exported(write_notebook(tmp_path / "a.ipynb", new_markdown_cell(prose)))
    assert soup(path).main.get_text().strip() == "Pay $1 or $2, from $3 to $4, and type \\$5.\necho \\$6"


def test_a_page_that_is_not_as_exported_is_kept(tmp_path):
    notebook, page = write_notebook(tmp_path / "a.ipynb", "1"), tmp_path / "a.html"
    page.write_text("<!DOCTYPE html>My own")
    assert "kept as a.old.html" in exported(notebook)[1]
    assert "kept" not in exported(notebook)[1]
    page.write_text(edited := page.read_text().replace("<main>", "<main>Due on Friday"))
    assert "kept as a.old2.html" in exported(notebook)[1]
    assert [(tmp_path / name).read_text() for name in ("a.old.html", "a.old2.html")] == [
        "<!DOCTYPE html>My own",
        edited,
    ]
    assert len(list(tmp_path.iterdir())) == 4


def test_several_notebooks_link_to_each_other(page, tmp_path):
    links = "# First\n\nSee [the next](week%202%20%231.ipynb#End) and [the manual](../docs/rules.md)."
    first = write_notebook(tmp_path / "a.ipynb", new_markdown_cell(links))
    second = write_notebook(tmp_path / "week 2 #1.ipynb", new_markdown_cell(f"# `{NASTY}`\n\n## End"))
    assert export(first, second, tmp_path / "site").returncode == 0
    page.goto((tmp_path / "site/index.html").as_uri())
    assert page.get_by_role("link").all_inner_texts() == ["First", NASTY]
    page.get_by_role("link", name="First").click()
    assert page.get_by_role("link").all_inner_texts() == ["All notebooks", "the next"]
    page.get_by_role("link", name="the next").click()
    expect(page.locator(":target")).to_have_text("End", timeout=5_000)
    assert page.title() == NASTY


def test_a_notebook_that_an_editor_has_saved_loosely_still_exports(tmp_path):
    cell = {"cell_type": "code", "source": "1 +\r\n1", "metadata": {}, "outputs": [], "colour": "red"}
    text = json.dumps({"nbformat": 4, "nbformat_minor": 5, "metadata": {}, "cells": [cell]})
    (tmp_path / "a.ipynb").write_text(text, encoding="utf-8-sig")
    assert soup(exported(tmp_path / "a.ipynb")[0]).pre.get_text().strip() == "1 +\n1"


def test_help_is_not_a_notebook():
    result = export("--help")
    assert (result.returncode, "--live" in result.stdout) == (0, True)


@pytest.mark.parametrize(
    ("text", "targets", "message"),
    [
        ("not JSON", ["a.html"], "can't be read"),
        ("[]", ["a.html"], "can't be read"),
        (json.dumps({"nbformat": 4.0, "nbformat_minor": 4.0, "metadata": {}, "cells": []}), [], "can't be read"),
        (json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": [{}]}), [], "can't be read"),
        ("{}", ["a.ipynb"], "end in .html"),
        ("{}", ["nowhere/a.html"], "there is no folder"),
        ("{}", ["a.ipynb", "a.html"], "need a folder"),
    ],
)
def test_a_bad_export_is_named_and_writes_nothing(tmp_path, text, targets, message):
    (tmp_path / "a.ipynb").write_text(text)
    result = export(tmp_path / "a.ipynb", *(tmp_path / target for target in targets))
    assert (result.returncode, message in result.stderr) == (1, True), result.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == [text]


def test_a_notebook_cannot_take_the_place_of_the_index(tmp_path):
    write_notebook(tmp_path / "Index.ipynb", "1")
    assert "two pages would be called index.html" in export(tmp_path, tmp_path / "site").stderr
