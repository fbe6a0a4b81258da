"""The manual's links lead where they say, and each Rust example works as a cell after the set-up cell."""

import re

import pytest
from web_pages import SET_UP

from impish_lab.kernel import notebooks
from impish_lab.kernel.session import Session, plain_text, problems
from impish_lab.places import CHECKOUT


def examples(page):
    return re.findall(r"```rust\n(.*?)```", page.read_text(), re.DOTALL)


def prose(path):
    if path.suffix == ".md":
        return re.sub(r"```.*?```", "", path.read_text(), flags=re.DOTALL)
    return "\n".join(cell.source for cell in notebooks.read(path).cells if cell.cell_type == "markdown")


def test_each_link_leads_to_its_file_and_heading():
    """JupyterLab needs a heading's own capitals. GitHub takes any, but drops the punctuation that JupyterLab keeps."""
    pages, broken = [CHECKOUT / "README.md", *CHECKOUT.glob("docs/*.md"), *notebooks.all_notebooks()], []
    links = [(page, *link) for page in pages for link in re.findall(r"\]\(([^):#\s]*)(?:#([^)]*))?\)", prose(page))]
    for page, file, heading in links:
        target = page.parent / file if file else page
        headings = re.findall(r"^#+ ([\w `-]+)$", prose(target), re.MULTILINE) if heading and target.exists() else []
        if not target.exists() or heading not in ["", *(it.replace("`", "").replace(" ", "-") for it in headings)]:
            broken.append(f"{page.name}: {file}#{heading}")
    assert len(links) > 100
    assert broken == []


@pytest.mark.parametrize("page", sorted(filter(examples, CHECKOUT.glob("docs/*.md"))), ids=lambda page: page.stem)
def test_a_pages_examples_run_as_cells(page, tmp_path):
    assert "set-up cell" in page.read_text()
    with Session(tmp_path) as session:
        session.run(SET_UP)
        for source in examples(page):
            outputs = session.run(source)
            outputs += [] if outputs else session.late_outputs()
            assert problems(outputs) == [], source
            assert plain_text(outputs) or "impl " in source, f"this shows nothing:\n{source}"
            assert not re.match(r"Ok\(", plain_text(outputs)), source
