"""A handout, opened in a browser that has no network."""

from playwright.sync_api import expect
from web_pages import NASTY, SET_UP, open_offline

from impish_lab.kernel.session import Session, problems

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


def test_a_handout_works_offline_and_its_text_stays_text(page, tmp_path):
    with Session(tmp_path) as session:
        session.run(SET_UP)
        assert problems(session.run(HANDOUT) + session.late_outputs()) == []
    open_offline(page, tmp_path / "handout.html")
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
    first = page.locator("img").first.get_attribute("src")
    page.get_by_role("slider").press("ArrowRight")
    expect(page.locator("strong")).to_have_text(NASTY, timeout=5_000)
    assert page.locator("img").first.get_attribute("src") != first
    assert (page.title(), page.locator("h2").inner_text(), page.locator("img").count()) == (NASTY, NASTY, 2)
