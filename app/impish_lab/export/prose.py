"""Markdown as HTML that stands alone: its pictures are inside it, and its links lead somewhere."""

import base64
import html
import mimetypes
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from ..messages import say
from ..places import CHECKOUT
from ..templates import part
from .formulas import formula

HAS_SCHEME = re.compile(r"[a-zA-Z][\w+.-]*:|//")
# Strict Markdown wants %20 in place of each space.
MANUAL = CHECKOUT / "docs"
PICTURE_WITH_SPACES = r"!\[(?P<spaced_alt>[^\]\n]*)\]\((?P<spaced_source>[^\s()<>\"']+(?: +[^\s()<>\"']+)+)\)"


@dataclass(frozen=True)
class Surroundings:
    notebook: Path
    # The name of the page for each notebook in the same site, by its resolved path.
    pages: Mapping[Path, str] = field(default_factory=dict)


class Renderer(IPythonRenderer):
    def image(self, text: str, url: str, title: str | None = None) -> str:
        return part("picture", html.unescape(url), html.unescape(re.sub(r"<[^>]*>", "", text)), title)

    def inline_math(self, body: str) -> str:
        # Such as "from $5 to $10".
        is_money = body[0].isdigit() and not re.search(r"[\w})\]!%]$", body)
        return self.text(f"${body}$") if is_money else formula(body, is_block=False)

    def block_math(self, body: str) -> str:
        return formula(body, is_block=True)

    def latex_environment(self, name: str, body: str) -> str:
        return formula(f"\\begin{{{name}}}{body}\\end{{{name}}}", is_block=True)


def read_picture_with_spaces(_parser: Any, found: re.Match[str], state: Any) -> int:
    children = [{"type": "text", "raw": found["spaced_alt"]}]
    state.append_token({"type": "image", "children": children, "attrs": {"url": found["spaced_source"]}})
    return found.end()


def with_bars_spelt_out(row: re.Match[str]) -> str:
    """In a table, the bar of P(A|B) would end its column."""
    formulas = r"(?<![\\$])\$(?![\s|\d])[^$`]+(?<![\s\\|])\$(?!\d)"
    return re.sub(formulas, lambda found: re.sub(r"(?<!\\)\|", r"\\vert ", found[0]), row[0])


def from_markdown(source: str) -> str:
    source = re.sub(r"(?m)^\|.*", with_bars_spelt_out, source)
    markdown = MarkdownWithMath(renderer=Renderer(escape=False))
    markdown.inline.register("picture_with_spaces", PICTURE_WITH_SPACES, read_picture_with_spaces, before="link")
    soup = BeautifulSoup(markdown.render(source), "html.parser")
    # MathJax would drop the backslash that keeps a dollar sign from it. It leaves code alone.
    for text in soup.find_all(string=True):
        if type(text) is NavigableString and "\\$" in text and not text.find_parent(["code", "pre", "math"]):
            text.replace_with(text.replace("\\$", "$"))
    return str(soup)


def data_address(kind: str, contents: str | bytes) -> str:
    """A notebook stores a picture in base64, unless it is SVG."""
    if isinstance(contents, str) and not contents.lstrip().startswith("<"):
        return f"data:{kind};base64,{''.join(contents.split())}"
    return (
        f"data:{kind};base64,{base64.b64encode(contents.encode() if isinstance(contents, str) else contents).decode()}"
    )


class PictureError(Exception):
    """Says why a picture can't be put in the page."""


def embedded(source: str, folder: Path, attachments: Mapping[str, Any]) -> str:
    if source.startswith("attachment:"):
        names = {unquote(name): bundle for name, bundle in attachments.items()}
        for kind, contents in names.get(unquote(source.removeprefix("attachment:")), {}).items():
            return data_address(kind, contents)
        raise PictureError("its cell has no such attachment")
    if HAS_SCHEME.match(source):
        raise PictureError("a page loads nothing from elsewhere. Save it beside the notebook, and use that file")
    path = folder / unquote(re.split(r"[?#]", source)[0])
    kind = mimetypes.guess_type(path)[0] or {".webp": "image/webp"}.get(path.suffix.lower(), "")
    # Or else a notebook could carry off any file of its reader's.
    if not kind.startswith("image/"):
        raise PictureError("its name doesn't end as a picture's does")
    if not path.is_file():
        raise PictureError("there is no such file")
    try:
        return data_address(kind, path.read_bytes())
    except OSError as error:
        raise PictureError(f"it can't be read: {error.strerror}") from None


def embed(picture: Tag, around: Surroundings, attachments: Mapping[str, Any]) -> None:
    source = str(picture["src"]).strip()
    try:
        picture["src"] = source if source.startswith("data:") else embedded(source, around.notebook.parent, attachments)
    except PictureError as why:
        say(f"{around.notebook.name}: the picture {unquote(source)!r} is left out, because {why}.")
        words = f"[Missing picture: {picture.get('alt') or unquote(source)}]"
        picture.name, picture.attrs, picture.string = "em", {}, words
        picture.can_be_empty_element = False


def redirect(link: Tag, around: Surroundings) -> None:
    address, mark, place = str(link["href"]).partition("#")
    if not address or HAS_SCHEME.match(address):
        return
    target = (around.notebook.parent / unquote(address)).resolve()
    if page := around.pages.get(target):
        link["href"] = quote(page) + mark + place
    elif target.parent == MANUAL and target.suffix == ".md" and target.is_file():
        link["href"] = f"#manual.{target.stem}" + f".{place}" * bool(place)
    else:
        # The file won't be there.
        link.unwrap()


def standing_alone(markup: str, around: Surroundings, attachments: Mapping[str, Any]) -> BeautifulSoup:
    """It also closes any tag that was left open, which would swallow the cells below."""
    soup = BeautifulSoup(markup, "html.parser")
    for picture in soup.select("img[src]"):
        embed(picture, around, attachments)
    for link in soup.select("a.anchor-link"):
        link.decompose()
    for link in soup.select("a[href]"):
        redirect(link, around)
    return soup
