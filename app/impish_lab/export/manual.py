"""The pages of impish's manual that a notebook links to. They go at the end of its page, each shown by its link."""

from collections.abc import Iterable
from pathlib import Path
from urllib.parse import unquote

import mistune
from bs4 import BeautifulSoup

from .prose import MANUAL, Surroundings, standing_alone


def linked_from(prose: Iterable[BeautifulSoup]) -> list[Path]:
    links = (unquote(str(link["href"])) for soup in prose for link in soup.select('a[href^="#manual."]'))
    return list(dict.fromkeys(MANUAL / f"{link.split('.')[1]}.md" for link in links))


def chapters(prose: Iterable[BeautifulSoup]) -> dict[str, str]:
    """Each one's HTML, by its id. Their own links lead only to each other."""
    pages, found = linked_from(prose), {}
    for page in pages:
        soup = standing_alone(str(mistune.html(page.read_text())), Surroundings(page), {})
        for heading in soup.select("h1, h2, h3, h4"):
            heading["id"] = f"manual.{page.stem}.{heading.get_text().replace(' ', '-')}"
        for link in soup.select('a[href^="#"]'):
            place = str(link["href"])[1:]
            if not place.startswith("manual."):
                link["href"] = f"#manual.{page.stem}.{place}"
            elif MANUAL / f"{place.split('.')[1]}.md" not in pages:
                link.unwrap()
        found[f"manual.{page.stem}"] = str(soup)
    return found
