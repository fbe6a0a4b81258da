"""A notebook's cells, split into the kernel's commands and pieces of Rust."""

import json
import re
import subprocess
from dataclasses import dataclass, field, replace
from typing import Any

from ...kernel.notebooks import has_tag
from ...messages import LabError
from ...tools import tool
from ..selection import LAB_ONLY

SKIP_TAG = "skip-execution"
# These change how the kernel compiles, and not what a cell gives.
HARMLESS = r":(opt|offline|toolchain|timing|time_passes|sccache|cache|linker|codegen_backend|allow_static_linking|efmt|preserve_vars_on_panic|build_env)"  # noqa: E501


@dataclass(frozen=True)
class Literal:
    """Places count characters in the cell."""

    cell: int
    kind: str
    whole: range
    # Without the quotes, or the suffix that gives a number its type.
    shown: range
    text: str


@dataclass(eq=False)
class Piece:
    """An item or a statement. app/crates/cell-parser says what each part means."""

    cell: int
    place: range
    words: set[str]
    paths: set[str]
    variables: set[str]
    literals: list[Literal]
    item: dict[str, Any] | None
    binds: dict[str, bool]
    has_value: bool
    # Why it can't run in a page, where its paths don't tell.
    obstacle: str | None = None


@dataclass(eq=False)
class Cell:
    number: int
    source: str
    # The same with its commands blanked, so that places agree.
    rust: str = ""
    dependencies: list[str] = field(default_factory=list)
    # For a last value that has no display of its own.
    format: str = "{:?}"
    pieces: list[Piece] = field(default_factory=list)
    obstacle: str | None = None
    syntax_error: str | None = None
    # For JupyterLab alone. The cells below can still use its imports, functions and types.
    is_left_out: bool = False

    @property
    def statements(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece.item is None]

    def line_at(self, place: int) -> int:
        return self.source.count("\n", 0, place) + 1

    def __str__(self) -> str:
        opening = self.source.strip().partition("\n")[0]
        return f"cell {self.number} ({opening[:50]}{'…' * (len(opening) > 50)})"


def take_commands(cell: Cell) -> None:
    """As in evcxr, commands count only above the first line of Rust."""
    lines = cell.source.split("\n")
    for place, line in enumerate(lines):
        command, _, rest = line.strip().partition(" ")
        if not command or command.startswith("//"):
            continue
        if not re.match(r"!| *:(?!:)", line):
            break
        lines[place] = " " * len(line)
        if command == ":dep":
            cell.dependencies.append(rest.strip())
        elif command == ":fmt":
            cell.format = rest.strip() or cell.format
        elif command.startswith("!"):
            cell.obstacle = "it runs a shell command"
        elif not re.fullmatch(HARMLESS, command):
            cell.obstacle = f"{command} is a command for the kernel"
    cell.rust = "\n".join(lines)


def pieces_of(cell: Cell, parsed: list[dict[str, Any]]) -> list[Piece]:
    encoded = cell.rust.encode()

    def place_of(part: dict[str, Any]) -> range:
        return range(len(encoded[: part["start"]].decode()), len(encoded[: part["end"]].decode()))

    def literal(part: dict[str, Any]) -> Literal:
        whole = place_of(part)
        written = cell.rust[whole.start : whole.stop]
        if part["text"] is None:
            text = written.removesuffix(part["suffix"]).rstrip("_")
            return Literal(cell.number, part["kind"], whole, range(whole.start, whole.start + len(text)), text)
        quote = '"' if part["kind"] == "text" else "'"
        shown = range(whole.start + written.index(quote) + 1, whole.start + written.rindex(quote))
        return Literal(cell.number, part["kind"], whole, shown, part["text"])

    return [
        Piece(
            cell.number,
            place_of(part),
            set(part["words"]),
            set(part["paths"]),
            set(part["variables"]),
            [literal(it) for it in part["literals"]],
            part.get("item"),
            part.get("binds", {}),
            part.get("has_value", False),
            "it uses a static that can change. Use a variable instead" if part["has_changing_static"] else None,
        )
        for part in parsed
    ]


def read_cells(code_cells: list[Any]) -> list[Cell]:
    cells: list[Cell] = []
    for number, saved in enumerate(code_cells, start=1):
        cell = Cell(number, saved.source, format=cells[-1].format if cells else Cell.format)
        cell.is_left_out = has_tag(saved, LAB_ONLY)
        if has_tag(saved, SKIP_TAG):
            cell.obstacle = f"it has the tag {SKIP_TAG}"
        else:
            take_commands(cell)
        cells.append(cell)
    sources = json.dumps([cell.rust for cell in cells])
    said = subprocess.run([tool("cell-parser")], input=sources.encode(), capture_output=True, check=False)
    if said.returncode != 0:
        raise LabError(f"the cells can't be read: {said.stderr.decode().strip()}")
    for cell, parsed in zip(cells, json.loads(said.stdout), strict=True):
        cell.syntax_error = parsed.get("error")
        cell.pieces = pieces_of(cell, parsed.get("pieces", []))
        if cell.is_left_out:
            cell.pieces = [replace(piece, literals=[]) for piece in cell.pieces if piece.item is not None]
            cell.obstacle = cell.syntax_error = None
    return cells
