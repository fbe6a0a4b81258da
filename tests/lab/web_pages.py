"""Exports notebooks, and uses their pages as a reader would."""

import re
import subprocess

import nbformat
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from impish_lab.places import CHECKOUT

NASTY = "</script><img src=x onerror=document.title='run'> \"$1\" & <!--"
SET_UP = f':dep impish = {{ path = "{CHECKOUT}" }}\nuse impish::prelude::*;\nimpish::ready()?;'


def export(*arguments):
    return subprocess.run([CHECKOUT / "lab", "export", *arguments], capture_output=True, text=True)


def write_notebook(path, *cells):
    nbformat.write(new_notebook(cells=[new_code_cell(it) if isinstance(it, str) else it for it in cells]), path)
    return path


def exported(notebook, *options):
    result = export(*options, notebook)
    assert result.returncode == 0, result.stderr
    return notebook.with_suffix(".html"), result.stderr


def open_offline(page, path, edits=""):
    """Gives a list that fills with each later request, script error or breach of the page's policy."""
    trouble = []
    page.context.set_offline(True)
    page.on("request", lambda it: it.url.startswith(("data:", "blob:", path.as_uri())) or trouble.append(it.url))
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("console", lambda message: message.type == "error" and trouble.append(message.text))
    page.goto(path.as_uri() + edits)
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0 || image.loading == 'lazy')")
    assert trouble == []
    return trouble


def lettering(page):
    """The size in pixels of the smallest type in each output. A chart's is 11 in 760 of its width."""
    sizes = """all => all.filter(it => it.checkVisibility()).map(it =>
        it.tagName == "IMG" ? it.width * 11 / 760 : parseFloat(getComputedStyle(it).fontSize))"""
    return page.eval_on_selector_all(".output :is(img, pre, td)", sizes)


def overflowing(page):
    return page.eval_on_selector_all("html, .output, pre", "all => all.filter(it => it.scrollWidth > it.clientWidth)")


def cell_with(page, text):
    return page.locator(".cell", has=page.locator(".code", has_text=text)).first


def field(cell, value):
    """The first that holds this value."""
    return next(it for it in cell.locator(".field").all() if it.input_value() == value)


def press(cell, name):
    cell.get_by_role("button", name=re.compile(f"^{name.replace('/', '.')}( cell|$)")).click()


def finished(cell):
    expect(cell.page.locator("#impish-stop")).to_be_hidden()
    return cell.locator(".output").evaluate(
        "box => [...box.children].map(it => it.dataset.plain ?? it.textContent).join('')"
    )


def run(cell):
    """Gives the output as plain text."""
    press(cell, "Run")
    return finished(cell)
