"""Learns from the compiler's errors, or reports them in the notebook's own terms."""

import re
from collections.abc import Iterator
from typing import Any

from .cells import SKIP_TAG
from .compiler import FILE, Diagnostic
from .plan import Lessons
from .program import DISPLAY, Line, Program

UNKNOWN_NAME = ("E0405", "E0412", "E0422", "E0425", "E0432", "E0433", "E0599")
NEEDS_MUT = ("E0384", "E0594", "E0596")
MOST_ERRORS = 3


def spans_in_program(span: dict[str, Any]) -> Iterator[dict[str, Any]]:
    if span["file_name"] == FILE:
        yield span
    if span["expansion"]:
        yield from spans_in_program(span["expansion"]["span"])


def lines_of(error: Diagnostic, program: Program) -> list[Line]:
    """The main one comes first."""
    spans = sorted(error["spans"], key=lambda span: not span["is_primary"])
    if code_of(error) in NEEDS_MUT:
        # Only its advice points at the variable.
        spans += [span for advice in error["children"] for span in advice["spans"]]
    places = [place for span in spans for place in spans_in_program(span)]
    return [line for place in places for line in program.lines[place["line_start"] - 1 : place["line_end"]]]


def code_of(error: Diagnostic) -> str:
    return str(error["code"]["code"]) if error["code"] else ""


def learn_one(error: Diagnostic, lines: list[Line], lessons: Lessons) -> bool:
    """For an error whose cause is certain."""
    code = code_of(error)
    if "evcxr_display" in error["message"] and any(line.text == DISPLAY for line in lines):
        lessons.plain.add(lines[0].cell)
        return True
    if code in NEEDS_MUT and (changed := {(it.cell, it.takes) for it in lines if it.takes and it.takes.is_mutable}):
        is_new = not changed <= lessons.changed
        lessons.changed |= changed
        return is_new
    if code == "E0382" and lines[0].keeps:
        lessons.used_up.add((lines[0].cell, lines[0].keeps))
        return True
    if code == "overflowing_literals" and "size`" in error["message"] and lines[0].piece:
        lines[0].piece.obstacle = "it has a number too large for a usize, which has 32 bits there"
        return True
    return False


def learn(errors: list[Diagnostic], program: Program, lessons: Lessons) -> bool:
    """Whether another try could do better. Fields are given up, the nearest first, before the notebook is blamed."""
    placed = [(error, lines) for error in errors if (lines := lines_of(error, program))]
    # A list, so that each error is seen to.
    if any([learn_one(error, lines, lessons) for error, lines in placed]):  # noqa: C419
        return True
    lines = [line for _, lines in placed for line in lines]
    cells = {line.cell for line in lines}
    nearest = {literal for line in lines for literal in line.literals}
    if suspects := nearest or {literal for literal in program.fields if literal.cell in cells} or set(program.fields):
        lessons.fixed |= suspects
        return bool(placed)
    # A glob from a missing crate leaves names unknown.
    unknown = [lines[0].piece for error, lines in placed if code_of(error) in UNKNOWN_NAME and lessons.missing_crates]
    pieces = [piece for piece in unknown if piece and not piece.obstacle]
    for piece in pieces:
        crates = " or ".join(sorted(lessons.missing_crates))
        piece.obstacle = f"it seems to use the crate {crates}, which doesn't compile for a browser"
    return bool(pieces)


def in_cells(rendered: str, program: Program) -> str:
    """The compiler's message, with each line's number in its cell."""

    def line_at(number: str) -> Line:
        return program.lines[min(int(number), len(program.lines)) - 1]

    def place(found: re.Match[str]) -> str:
        line = line_at(found[1])
        return f"cell {line.cell}, line {line.number}" if line.number else f"cell {line.cell}"

    if later := re.search(
        r"(?ms)^(?:help: consider importing|note: .*? exists but is).*?cell_(\d+)::(?!cell_)", rendered
    ):
        rendered = f"{rendered[: later.start()]}help: cell {later[1]} defines it, so move that cell above this one"
    lines, is_ours = [], True
    for text in rendered.rstrip().split("\n"):
        if re.match(r" *(-->|:::) ", text):
            is_ours = FILE in text
        if is_ours and (found := re.match(r" *(\d+)(?= [|+~-])", text)):
            text = str(line_at(found[1]).number or "").rjust(found.end()) + text[found.end() :]
        lines.append(re.sub(rf"{FILE}:(\d+):\d+(: \d+:\d+)?", place, text))
    return re.sub(r"(crate::)?(cell_\d+::)+", "", "\n".join(lines))


def report(errors: list[Diagnostic], program: Program) -> str:
    by_cell: dict[int, dict[str, None]] = {}
    for error in errors:
        if not error["message"].startswith("aborting due to"):
            cell = next((line.cell for line in lines_of(error, program) if line.cell), 0)
            by_cell.setdefault(cell, {})[in_cells(error["rendered"], program)] = None
    parts = []
    for number, messages in sorted(by_cell.items()):
        more = [f"And {len(messages) - MOST_ERRORS} more errors."] * (len(messages) > MOST_ERRORS)
        parts.append(f"{program.cells.get(number, 'the notebook')} doesn't compile:")
        parts += [*list(messages)[:MOST_ERRORS], *more]
    advice = f"No page was written. Mend the cell, or give it the tag {SKIP_TAG} to show it with its saved output."
    return "\n\n".join([*parts, advice])
