"""A cell's saved outputs, each in the richest form that it has."""

import json

from bs4 import Tag

from ..kernel.session import ANSI_COLOUR, Output
from ..messages import say
from ..templates import part
from .prose import Surroundings, data_address, from_markdown, standing_alone


def verbatim(text: str, style: str = "") -> str:
    return part("verbatim", ANSI_COLOUR.sub("", text), style)


def make_room(block: Tag) -> None:
    """Tells page.css how wide the longest word is, with the few letters that follow a tunnel."""
    if words := block.get_text().split():
        block["style"] = f"{block.get('style', '')};--letters:{max(map(len, words)) + 5}".lstrip(";")


def shown(output: Output, around: Surroundings) -> str:
    soup = standing_alone(richest_form(output, around), around, {})
    for block in soup.select("pre"):
        make_room(block)
    return str(soup)


def richest_form(output: Output, around: Surroundings) -> str:
    if output["output_type"] == "stream":
        return verbatim(output["text"], "stderr" if output.get("name") == "stderr" else "")
    if output["output_type"] == "error":
        return verbatim("\n".join(output["traceback"]) or output["evalue"], "stderr")
    data = output["data"]
    if markup := data.get("text/html") or data.get("image/svg+xml"):
        return part("block", markup)
    if source := data.get("text/markdown"):
        return part("block", from_markdown(source))
    if latex := data.get("text/latex"):
        has_formula = "$" in latex or "\\begin" in latex
        # Markdown needs each of these backslashes twice.
        bare = latex.strip().removeprefix("\\[").removeprefix("\\(").removesuffix("\\]").removesuffix("\\)")
        return part("block", from_markdown(latex if has_formula else f"$${bare}$$"))
    for kind in data:
        if kind.startswith("image/"):
            return part("picture", data_address(kind, data[kind]), data.get("text/plain") or "A picture")
    if "application/json" in data:
        return verbatim(json.dumps(data["application/json"], indent=2, ensure_ascii=False))
    if "text/plain" in data or not data:
        return verbatim(data.get("text/plain", ""))
    kinds = ", ".join(data)
    say(f"{around.notebook.name}: an output of the kind {kinds} is left out, because a page can't show it.")
    return part("left_out", kinds)
