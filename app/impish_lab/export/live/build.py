"""Compiles a notebook, trying again with what each failure teaches, and describes the result for the page's script."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...files import locked
from ...kernel import notebooks
from ...kernel.provenance import Age
from ...messages import LabError, say
from ...places import digest
from .. import wasm
from . import compiler, errors
from .cells import Cell, Literal, read_cells
from .plan import Lessons, Step, plan
from .program import Program, on_its_own, write_program
from .settings import games_without_settings


@dataclass(frozen=True)
class Live:
    wasm: bytes
    fields: dict[Literal, int]
    obstacles: dict[int, str]
    # Its type is `Manifest`, in web/types.d.ts.
    manifest: dict[str, Any]

    def fields_of(self, cell: int) -> dict[int, range]:
        return {number: literal.shown for literal, number in self.fields.items() if literal.cell == cell}


def manifest(steps: list[Step], program: Program, lessons: Lessons, ages: dict[int, Age]) -> dict[str, Any]:
    # A link names a cell by its code, so that it still works when other cells are added or changed.
    keys, seen = {}, Counter[str]()
    for cell in program.cells.values():
        keys[cell.number] = digest(f"{seen[cell.source]} {cell.source}")[:8]
        seen[cell.source] += 1

    def of_field(literal: Literal) -> dict[str, Any]:
        cell = program.cells[literal.cell]
        line = cell.line_at(literal.whole.start)
        about = {"cell": cell.number, "line": line, "context": cell.source.split("\n")[line - 1].strip()[:60]}
        return about | {
            "kind": literal.kind,
            "written": literal.text,
            "key": f"{keys[cell.number]}-{literal.whole.start}",
        }

    def of_cell(step: Step) -> dict[str, Any]:
        number = step.cell.number
        return {
            "number": number,
            "reads": sorted(program.fields[literal] for literal in step.reads if literal in program.fields),
            "needs": sorted(step.needs),
            "touches": sorted({it.cell for it in step.takes if it in step.changes or (number, it) in lessons.used_up}),
            "isUnproven": ages[number] != Age.CURRENT,
            "asks": any(word.startswith(".play_yourself") for piece in step.cell.pieces for word in piece.words),
        }

    return {
        "fields": [of_field(literal) for literal in program.fields],
        "cells": [of_cell(it) for it in steps if it.cell.source.strip() and not (it.obstacle or it.cell.is_left_out)],
        "lines": [[line.cell, line.number] for line in program.lines],
    }


def missing_crates(crates: dict[str, Any]) -> set[str]:
    # If this fails, the fault is not the notebook's.
    compiler.compile_program("", {})
    missing = set()
    for name, source in crates.items():
        try:
            compiler.compile_program("", {name: source})
        except compiler.DependencyError:
            missing.add(name)
    return missing


def refuse_bad_syntax(cells: list[Cell], source: Path) -> None:
    for cell in cells:
        if cell.syntax_error:
            found = compiler.compile_program((program := on_its_own(cell)).text(), {})
            # On its own, it also lacks the names from the cells above.
            if isinstance(found, list) and (syntax := [it for it in found if it["spans"] and not it["code"]]):
                raise LabError(f"in {source.name}, {errors.report(syntax[:1], program)}")
            raise LabError(f"in {source.name}, {cell} can't be read: {cell.syntax_error}.")


def compile_notebook(notebook: Any, source: Path, ages: dict[int, Age]) -> Live:
    language = notebook.metadata.get("kernelspec", {}).get("language", "rust")
    if language.lower() != "rust":
        raise LabError(f"{source.name} is a {language} notebook, but --live needs Rust. Export it without --live.")
    cells, lessons = read_cells(notebooks.code_cells(notebook)), Lessons()
    pieces = [piece for cell in cells for piece in cell.pieces]
    # A notebook's own `play` may have nothing to do with `play_seed`.
    if any(piece.item is not None and piece.words & {"play", "play_yourself"} for piece in pieces):
        lessons.fixed |= {literal for piece in pieces for literal in piece.literals if literal.kind == "seed"}
    crates = compiler.dependencies(cells, source.parent)
    with locked(wasm.LOCK):
        say(f"Compiling {source.name} for the browser.")
        refuse_bad_syntax(cells, source)
        while True:
            steps = plan(cells, lessons)
            program = write_program(steps, lessons)
            try:
                result = compiler.compile_program(program.text(), crates)
            except compiler.DependencyError:
                if not (missing := missing_crates(crates)):
                    raise
                lessons.missing_crates |= missing
                crates = {name: crate for name, crate in crates.items() if name not in missing}
                continue
            if isinstance(result, bytes):
                break
            if not errors.learn(result, program, lessons):
                raise LabError(f"in {source.name}, {errors.report(result, program)}")
    obstacles = {step.cell.number: step.obstacle for step in steps if step.obstacle}
    for number, why in obstacles.items():
        say(f"In {source.name}, {program.cells[number]} keeps its saved output. It can't run in a page, because {why}.")
    for game in games_without_settings(steps):
        say(
            f"In {source.name}, a reader can change nothing in the game {game}, since the numbers inside an impl are "
            f"fixed. Keep them in its struct, as in {game} {{ goal: 100 }}."
        )
    return Live(result, program.fields, obstacles, manifest(steps, program, lessons, ages))
