"""Pages for people with nothing installed, opened in a browser that has no network."""

import subprocess

import pytest
from playwright.sync_api import expect
from test_browser import page, pytestmark  # noqa: F401

from impish_lab.places import CHECKOUT, NOTEBOOKS
from impish_lab.session import Session, problems

NASTY = "</script><img src=x onerror=document.title='run'> \"$1\" & <!--"
HANDOUT = """
const NASTY: &str = r#"NASTY_TEXT"#;
Handout::new()
    .heading(NASTY)
    .text(NASTY)
    .add(&slider((NASTY, ["plain", NASTY]), |name| {
        Ok(BarChart::new().series(name, &[name, "other"].into_iter().collect::<Tally<_>>()))
    })?)
    .add(&Chase::default().play_seed(1)?.animate([NASTY], |state| [state.imp()])?)
    .save("handout.html")
""".replace("NASTY_TEXT", NASTY)


def open_offline(browser_page, path):
    requests = []
    browser_page.context.set_offline(True)
    browser_page.on("request", lambda request: requests.append(request.url))
    browser_page.goto(path.as_uri())
    assert [url for url in requests if not url.startswith("data:")] == [path.as_uri()]
    assert browser_page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")


def export(*arguments):
    return subprocess.run([CHECKOUT / "lab", "export", *arguments], capture_output=True, text=True)


def test_a_handout_works_offline_and_its_text_stays_text(page, tmp_path):  # noqa: F811
    with Session(tmp_path) as session:
        session.run(f':dep impish = {{ path = "{CHECKOUT}" }}\nuse impish::prelude::*;\nimpish::ready()?;')
        assert problems(session.run(HANDOUT) + session.late_outputs()) == []
    open_offline(page, tmp_path / "handout.html")
    first = page.locator("img").first.get_attribute("src")
    page.get_by_role("slider").press("ArrowRight")
    expect(page.locator("strong")).to_have_text(NASTY, timeout=5_000)
    assert page.locator("img").first.get_attribute("src") != first
    assert (page.title(), page.locator("h2").inner_text(), page.locator("img").count()) == (NASTY, NASTY, 2)


def test_an_exported_notebook_works_offline(page, tmp_path):  # noqa: F811
    assert export(NOTEBOOKS / "StrifeSimulation.ipynb", tmp_path / "strife.html").returncode == 0
    open_offline(page, tmp_path / "strife.html")
    assert "starts $20,000 in debt, and draws a salary of $50,000" in page.inner_text("body")
    page.get_by_role("slider").press("End")
    expect(page.locator("[class^=impish-slider] strong")).to_have_text("$120,000", timeout=5_000)


@pytest.mark.parametrize(
    ("text", "target", "message"),
    [("not JSON", "a.html", "can't be read"), ("[]", "a.html", "can't be read"), ("{}", "a.ipynb", "end in .html")],
)
def test_a_bad_export_is_named_and_writes_nothing(tmp_path, text, target, message):
    (tmp_path / "a.ipynb").write_text(text)
    result = export(tmp_path / "a.ipynb", tmp_path / target)
    assert (result.returncode, message in result.stderr) == (1, True), result.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == [text]
