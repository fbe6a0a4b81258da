"""Saves a notebook, with the outputs that it has, as one web page that needs no network."""

import html
import re
from pathlib import Path
from typing import Any

from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import ValidationError
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name

from . import notebooks
from .progress import LabError, say
from .session import ANSI_COLOUR, Output

OPENING = "<!DOCTYPE html>"
POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'"
STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; max-width: 860px; margin: 2em auto; padding: 0 1em }
img { max-width: 100% }
pre { overflow: auto; font-size: 13px }
.highlight pre { background: #f5f5f5; padding: 0.6em; border: 1px solid #e0e0e0 }
.anchor-link { display: none }
table { border-collapse: collapse; margin: 1em 0 }
td, th { padding: 0.2em 0.8em; border-bottom: 1px solid #ddd }
"""


class Prose(IPythonRenderer):
    def link(self, text: str, url: str, title: str | None = None) -> str:
        """A link to a file beside the notebook would lead nowhere."""
        return super().link(text, url, title) if re.match(r"#|\w+:", url) else text


def prose(cell: Any, folder: Path) -> str:
    renderer = Prose(escape=False, embed_images=True, path=str(folder), attachments=cell.get("attachments", {}))
    # MathJax would drop the backslash that keeps a dollar sign from it.
    return MarkdownWithMath(renderer=renderer).render(cell.source).replace("\\$", "$")


def shown(output: Output) -> str:
    data = output.get("data", {})
    if "text/html" in data:
        return f"<div>{data['text/html']}</div>"
    if "image/svg+xml" in data:
        return f"<div>{data['image/svg+xml']}</div>"
    for kind in ("image/png", "image/jpeg"):
        if kind in data:
            return f'<img src="data:{kind};base64,{html.escape(data[kind])}" alt="A picture">'
    text = output.get("text") or data.get("text/plain") or "\n".join(output.get("traceback", []))
    return f"<pre>{html.escape(ANSI_COLOUR.sub('', text))}</pre>"


def page(notebook: Any, path: Path) -> str:
    parts = []
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            parts.append(prose(cell, path.parent))
        elif cell.cell_type == "code":
            parts += [highlight(cell.source, get_lexer_by_name("rust"), HtmlFormatter()), *map(shown, cell.outputs)]
    # The lexer takes evcxr's own commands for errors.
    style = STYLE + HtmlFormatter().get_style_defs(".highlight") + ".highlight .err { border: none }"
    return (
        f'{OPENING}\n<html><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}"><title>{html.escape(path.stem)}</title>'
        f"<style>{style}</style></head>\n<body>\n" + "\n".join(parts) + "\n</body></html>\n"
    )


def export(source: Path, target: Path | None) -> None:
    if not source.is_file():
        raise LabError(f"there is no notebook '{source}'.")
    target = target or source.with_suffix(".html")
    if target.resolve().suffix.lower() != ".html":
        raise LabError(f"'{target}' must end in .html.")
    try:
        notebook = notebooks.read(source)
        text = page(notebook, source)
    except (OSError, ValueError, AttributeError, TypeError, ValidationError) as error:
        raise LabError(f"'{source}' can't be read as a notebook: {error}") from None
    try:
        target.write_text(text, encoding="utf-8")
    except OSError as error:
        raise LabError(f"'{target}' can't be written: {error.strerror}") from None
    say(f"Saved {target}, with the outputs that the notebook was last saved with.")
