"""The HTML in app/web/templates. Every value that goes into one is escaped, unless it is marked as `Markup`."""

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from .places import WEB

TEMPLATES = Environment(
    loader=FileSystemLoader(WEB / "templates"),
    autoescape=True,
    auto_reload=False,
    undefined=StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)
TEMPLATES.globals["file"] = lambda name: Markup((WEB / name).read_text())


def render(template: str, **values: object) -> str:
    return TEMPLATES.get_template(template).render(values)


def part(macro: str, *arguments: object) -> str:
    """One of the macros in parts.html."""
    return str(getattr(TEMPLATES.get_template("parts.html").module, macro)(*arguments))
