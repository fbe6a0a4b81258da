"""A folder of exported pages, and its index."""

import re
from pathlib import Path
from urllib.parse import unquote

from bs4 import BeautifulSoup
from bs4.filter import SoupStrainer

from ..templates import render
from .seal import was_exported

INDEX = "index.html"


def is_a_site(folder: Path) -> bool:
    return (folder / INDEX).is_file() and was_exported((folder / INDEX).read_bytes())


def pages_in(folder: Path) -> list[Path]:
    """Not the copies that were kept of edited ones."""
    pages = (it for it in sorted(folder.glob("*.html")) if it.is_file() and not re.search(r"\.old\d*$", it.stem))
    return [page for page in pages if page.name != INDEX and was_exported(page.read_bytes())]


def index(folder: Path, first: list[str]) -> str:
    """It keeps the order of the index that is there. New pages follow, in the order of `first`."""
    listed = BeautifulSoup((folder / INDEX).read_bytes(), "html.parser").select("li a") if is_a_site(folder) else []
    order = [*(unquote(str(link.get("href"))) for link in listed), *first]
    entries = []
    for page in sorted(pages_in(folder), key=lambda it: order.index(it.name) if it.name in order else len(order)):
        soup = BeautifulSoup(page.read_bytes(), "html.parser", parse_only=SoupStrainer(["title", "main"]))
        title, opening = soup.title, soup.select_one("main > p")
        entries.append((page.name, title.get_text() if title else page.stem, opening.get_text() if opening else ""))
    return render("index.html", title="Notebooks", entries=entries)
