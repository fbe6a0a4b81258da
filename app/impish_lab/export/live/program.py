"""Writes the notebook as one Rust file, and remembers where each line came from.

Each cell's items go in a module inside the one before, so that later cells can reach private fields. Each cell's
statements become a closure, and all the closures are in one function, so that the compiler infers the types of the
variables that pass between them.
"""

import json
import re
from dataclasses import dataclass

from .cells import Cell, Literal, Piece
from .items import Item
from .plan import Lessons, Step, Variable

OPENING = "#![allow(warnings)]\n#[macro_use]\nextern crate impish_page;"
DISPLAY = ").evcxr_display();"


@dataclass(frozen=True)
class Line:
    text: str
    cell: int = 0
    # For the notebook's own code: its piece, and its line in the cell.
    piece: Piece | None = None
    number: int = 0
    # For a line that takes a variable, or passes one on.
    takes: Variable | None = None
    keeps: Variable | None = None
    literals: tuple[Literal, ...] = ()


class Program:
    def __init__(self, cells: list[Cell]) -> None:
        self.cells = {cell.number: cell for cell in cells}
        self.lines: list[Line] = []
        # The editable literals, and the number of each.
        self.fields: dict[Literal, int] = {}

    def text(self) -> str:
        return "".join(line.text + "\n" for line in self.lines)

    def write(self, text: str, cell: int = 0) -> None:
        self.lines += [Line(line, cell) for line in text.split("\n")]

    def write_piece(self, piece: Piece, fixed: set[Literal]) -> None:
        cell, place = self.cells[piece.cell], piece.place.start
        literals = sorted((it for it in piece.literals if it not in fixed), key=lambda it: it.whole.start)
        text = re.sub(r"[^\t]", " ", cell.rust[:place].rpartition("\n")[2])
        for literal in literals:
            field = self.fields.setdefault(literal, len(self.fields))
            written = cell.rust[literal.whole.start : literal.whole.stop]
            text += cell.rust[place : literal.whole.start]
            if literal.kind == "seed":
                text += written.replace("(", f"_seed(::impish_page::seed({field})", 1)
            else:
                text += f"::impish_page::edited({field}, {written})"
            place = literal.whole.stop
        text += cell.rust[place : piece.place.stop]
        for number, line in enumerate(text.split("\n"), start=cell.line_at(piece.place.start)):
            here = tuple(literal for literal in literals if cell.line_at(literal.whole.start) == number)
            self.lines.append(Line(line, cell.number, piece, number, literals=here))

    def write_item(self, item: Item, fixed: set[Literal]) -> None:
        if item.imported:
            path, _, name = item.imported.partition(" as ")
            text = f"use {path};" if path.rpartition("::")[2] == name else f"use {item.imported};"
            number = self.cells[item.piece.cell].line_at(item.piece.place.start)
            self.lines.append(Line(text, item.piece.cell, item.piece, number))
        else:
            self.write_piece(item.piece, fixed)


def slot(variable: Variable) -> str:
    return f"impish_{variable.cell}_{variable.name.removeprefix('r#')}"


def write_modules(program: Program, steps: list[Step], lessons: Lessons) -> dict[int, str]:
    """Leaves the modules open, and gives the path of each cell's."""
    paths: dict[int, str] = {}
    path = "crate"
    for step in steps:
        number = step.cell.number
        if any(piece.item is not None for piece in step.cell.pieces):
            path += f"::cell_{number}"
            program.write(f"pub mod cell_{number} {{", number)
            for item, home in step.scope.usable().items():
                if home == number or item.imported:
                    program.write_item(item, lessons.fixed)
                elif item.can_be_imported:
                    program.write(f"use {paths[home]}::{item.name};", number)
        paths[number] = path
    return paths


def write_cell(program: Program, step: Step, module: str, wanted: list[Variable], lessons: Lessons) -> None:
    number, statements = step.cell.number, step.cell.statements
    makes = [variable for variable in wanted if variable.cell == number]

    def keep(variables: list[Variable]) -> None:
        for it in variables:
            if (number, it) not in lessons.used_up:
                text = f"::impish_page::Settled(&{it.name}).settle(); {slot(it)}.put({it.name});"
                program.lines.append(Line(text, number, keeps=it))

    for variable in makes:
        program.write(f"let {slot(variable)} = ::impish_page::Kept::empty();", number)
    program.write(f"impish_cells.push(({number}, Box::new(move || {{\nuse {module}::*;", number)
    # A macro's scope goes by its place in the file, and a later cell may have replaced it.
    for item in step.scope.usable():
        if item.is_macro:
            program.write_item(item, lessons.fixed)
    # None is `mut` until the compiler asks for that, which tells the cells that change it from those that only look.
    for it in step.takes:
        mutable, name = "mut " * ((number, it) in lessons.changed), json.dumps(it.name, ensure_ascii=False)
        program.lines.append(Line(f"let {mutable}{it.name} = {slot(it)}.take({name});", number, takes=it))
    program.write("::impish_page::attempt(|| {", number)
    for piece in statements:
        if piece.has_value and piece is step.cell.pieces[-1]:
            is_plain, form = number in lessons.plain, json.dumps(step.cell.format, ensure_ascii=False)
            program.write(f"::impish_page::show_plainly(&::std::format!({form}, &(" if is_plain else "(", number)
            program.write_piece(piece, lessons.fixed)
            program.write(")));" if is_plain else DISPLAY, number)
        else:
            program.write_piece(piece, lessons.fixed)
    keep(makes)
    program.write("::std::result::Result::Ok(()) });", number)
    keep(step.takes)
    program.write("})));", number)


def write_program(steps: list[Step], lessons: Lessons) -> Program:
    program = Program([step.cell for step in steps])
    program.write(OPENING)
    modules = write_modules(program, steps, lessons)
    program.write("mod impish_run {\nuse ::impish_page::AnyOtherType as _;")
    program.write("fn impish_cells() -> Vec<::impish_page::Cell> {")
    program.write("let mut impish_cells: Vec<::impish_page::Cell> = Vec::new();")
    runnable = [step for step in steps if not step.obstacle]
    wanted = list(dict.fromkeys(variable for step in runnable for variable in step.takes))
    for step in runnable:
        write_cell(program, step, modules[step.cell.number], wanted, lessons)
    program.write("impish_cells\n}")
    program.write('#[unsafe(no_mangle)]\nextern "C-unwind" fn impish_run(cell: u32) {')
    program.write(f"::impish_page::run(cell, {len(program.fields)}, impish_cells)\n}}\n}}")
    program.write("}" * len(set(modules.values()) - {"crate"}))
    return program


def on_its_own(cell: Cell) -> Program:
    """For a cell that can't be split, so that the compiler can say what is wrong with it."""
    program = Program([cell])
    program.write("fn cell() {", cell.number)
    program.lines += [Line(text, cell.number, number=number) for number, text in enumerate(cell.rust.split("\n"), 1)]
    program.write("}", cell.number)
    return program
