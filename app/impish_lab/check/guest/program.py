"""Runs a script or a notebook one top-level statement at a time, so that a demo can't spoil the functions."""

from __future__ import annotations

import builtins
import re
import sys
import time
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

from .limits import MEGABYTES, OWN_CODE, Trouble, allowed, cause, diagnose, give_up, let_go_of
from .statements import Statement, statements_of
from .surroundings import KEYBOARD, MOST_PROMPTS, SCREEN
from .system import peak_megabytes, send

SECONDS_FOR_AN_IMPORT = 30
SECONDS_FOR_A_STATEMENT = 3
# After this long in all, each further statement gets only a moment.
SECONDS_AT_THE_TOP_LEVEL = 10
SECONDS_FOR_A_LATE_STATEMENT = 0.5


class Skipped(BaseException):
    """Stands for what a statement did to an earlier process."""


class Program:
    def __init__(self, path: Path, name: str, fatal: dict[str, Trouble]) -> None:
        """`fatal` has the statements that have ended an earlier process, each with the reason."""
        module = sys.modules[name] = ModuleType(name)
        module.__file__ = str(path)
        self.names, self.fatal = vars(module), fatal
        self.statements: list[Statement] = []
        self.seconds_spent = 0.0
        # Why each part that didn't run was left out.
        self.skipped: list[Trouble] = []
        # For each name that such a part would have made, the same reason.
        self.lost: dict[str, Trouble] = {}

    def skip(self, trouble: Trouble, names: list[str]) -> None:
        self.skipped.append(trouble)
        self.lost = dict.fromkeys(names, trouble) | self.lost

    def add_script(self, source: str | bytes) -> None:
        self.statements += statements_of(source, OWN_CODE)

    def add_cell(self, number: int, source: str) -> None:
        try:
            self.statements += statements_of(source, f"{OWN_CODE} of cell {number}")
        except SyntaxError as error:
            self.skip(diagnose(error), re.findall(r"\w+", source))

    def attempt(self, statement: Statement, names: dict[str, Any]) -> BaseException | None:
        """Gives what went wrong, if anything. To exit is no error."""
        if statement.key in self.fatal:
            return Skipped()
        is_late = self.seconds_spent > SECONDS_AT_THE_TOP_LEVEL
        seconds = SECONDS_FOR_A_LATE_STATEMENT if is_late else SECONDS_FOR_A_STATEMENT
        seconds = SECONDS_FOR_AN_IMPORT if statement.is_import else seconds
        send({"at": statement.key, "seconds": seconds})
        KEYBOARD.allow(MOST_PROMPTS)
        started, peak = time.process_time(), peak_megabytes()
        try:
            with allowed(seconds):
                exec(statement.code, names)
        except SystemExit:
            pass
        except BaseException as error:
            # What it took is still in its variables.
            if peak_megabytes() > peak + MEGABYTES / 10 and not statement.is_import:
                give_up(cause(error))
            return error
        finally:
            sys.stdout = SCREEN
            self.seconds_spent += 0 if statement.is_import else time.process_time() - started
        return None

    def skip_statement(self, statement: Statement, error: BaseException) -> None:
        why, is_fault = self.fatal.get(statement.key) or cause(error)
        let_go_of(error)
        why = re.sub(r"^on line [^,]*, ", "", why)
        # That it was too slow for the check, or crashed in a demo, is no proof against what needed it.
        self.skip(Trouble(f"{statement.place}, {why}", is_fault and isinstance(error, SyntaxError)), statement.binds)

    def define(self, statements: list[Statement], names: dict[str, Any], wanted: list[str]) -> None:
        """A demo may use a name for something else, as `chase = chase()`, `max = 3` or `from random import random` do.

        Whatever it does so after the wanted functions have been defined is undone.
        """
        tools: dict[str, object] = {}
        for statement in statements:
            if error := self.attempt(statement, names):
                self.skip_statement(statement, error)
            SCREEN.take()
            if statement.is_main_block:
                why = f'the check leaves out the `if __name__ == "__main__":` {statement.place}'
                self.lost = dict.fromkeys(statement.binds, Trouble(why, is_fault=False)) | self.lost
            if any(callable(names.get(name)) for name in statement.binds if name in wanted):
                tools = {name: it for name, it in (vars(builtins) | names).items() if kind_of(it)}
            else:
                tools = {name: names[name] for name in statement.binds if kind_of(names.get(name))} | tools
        if wanted:
            names.update({name: it for name, it in tools.items() if kind_of(names.get(name, it)) != kind_of(it)})


def kind_of(value: object) -> str:
    return "module" if isinstance(value, ModuleType) else "function" if callable(value) else ""


class OwnModules:
    """Has the student's other files imported a statement at a time too."""

    def __init__(self, program: Program, folder: Path) -> None:
        self.program, self.folder = program, folder

    def find_spec(self, name: str, path: Sequence[str] | None, _: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path)
        if (
            not spec
            or not isinstance(spec.loader, SourceFileLoader)
            or self.folder not in Path(spec.origin or "").parents
        ):
            return None
        vars(spec.loader).update(exec_module=self.run)
        return spec

    def run(self, module: ModuleType) -> None:
        path = Path(module.__file__ or "")
        self.program.define(statements_of(path.read_bytes(), f"{OWN_CODE} of {path.name}"), vars(module), [])
