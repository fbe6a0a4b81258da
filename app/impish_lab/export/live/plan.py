"""What each cell needs from those above it: items, variables, and the values in their fields."""

import re
from dataclasses import dataclass, field

from .cells import Cell, Literal, Piece
from .items import Scope, first_scope


@dataclass(frozen=True)
class Variable:
    name: str
    cell: int
    is_mutable: bool
    # Such as a `RefCell`, which any cell that has it may change.
    changes_within: bool


@dataclass(eq=False)
class Step:
    cell: Cell
    scope: Scope
    takes: list[Variable] = field(default_factory=list)
    changes: list[Variable] = field(default_factory=list)
    # The cells that must have run first, with theirs.
    needs: set[int] = field(default_factory=set)
    # Every literal that may change its output.
    reads: set[Literal] = field(default_factory=set)
    obstacle: str | None = None


@dataclass
class Lessons:
    """What the compiler has taught. The first try hopes for the best in each."""

    missing_crates: set[str] = field(default_factory=set)
    # Literals that it must see for itself, as in a `&[1, 2]` that has to live for ever.
    fixed: set[Literal] = field(default_factory=set)
    # Cells whose last value has no display of its own.
    plain: set[int] = field(default_factory=set)
    # Each variable that a cell changes, and each that it moves, and so can't pass on.
    changed: set[tuple[int, Variable]] = field(default_factory=set)
    used_up: set[tuple[int, Variable]] = field(default_factory=set)


def plan(cells: list[Cell], lessons: Lessons) -> list[Step]:
    steps: dict[int, Step] = {}
    scope = first_scope(lessons.missing_crates)
    variables: dict[str, Variable] = {}
    # The cells that have made a variable, or may have changed it.
    writers: dict[Variable, set[int]] = {}
    for cell in cells:
        scope = scope.after(cell)
        step = steps[cell.number] = Step(cell, scope)
        for piece in cell.statements:
            for name in sorted(piece.variables & variables.keys()):
                if (variable := variables[name]).cell != cell.number and variable not in step.takes:
                    step.takes.append(variable)
                    step.needs.update(writers[variable], *(steps[writer].needs for writer in writers[variable]))
            for name, is_mutable in piece.binds.items():
                if name != "None":
                    variables[name] = Variable(name, cell.number, is_mutable, changes_within(piece, step))
                    writers[variables[name]] = {cell.number}
        step.changes = [it for it in step.takes if it.changes_within or (cell.number, it) in lessons.changed]
        for variable in step.changes:
            writers[variable].add(cell.number)

        # A variable's methods are reached through the code that made it.
        words = {
            word for number in (cell.number, *step.needs) for it in steps[number].cell.statements for word in it.words
        }
        pieces = [*cell.pieces, *(item.piece for item in scope.reached_from(words))]
        step.reads.update(*(piece.literals for piece in pieces), *(steps[number].reads for number in step.needs))
        step.obstacle = obstacle(step, words, [steps[number] for number in sorted(step.needs)])
    return list(steps.values())


def changes_within(binding: Piece, step: Step) -> bool:
    words = {word for piece in step.cell.statements if piece.place.start <= binding.place.start for word in piece.words}
    words.update(*(item.words for item in step.scope.reached_from(words)))
    is_shared = any(variable.changes_within for variable in step.takes)
    return is_shared or any(re.fullmatch(r"Cell|RefCell|Mutex|RwLock|Atomic\w+", word) for word in words)


def obstacle(step: Step, words: set[str], needed: list[Step]) -> str | None:
    cell, scope = step.cell, step.scope
    reasons = [
        cell.obstacle,
        *(f"it needs a variable from cell {it.cell.number}, which can't run either" for it in needed if it.obstacle),
        *(piece.obstacle or scope.obstacle_in(piece.paths) for piece in cell.statements),
        "it uses .await" if ".await" in words else None,
        scope.obstacle(words) if cell.statements else None,
    ]
    return next(filter(None, reasons), None)
