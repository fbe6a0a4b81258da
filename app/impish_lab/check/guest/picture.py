"""Finds the statements that print a chase, and runs them again for each new one."""

from __future__ import annotations

import builtins
import re
import time

from .limits import Unanswerable
from .no_drawing import NothingWasDrawn
from .program import Program, Skipped
from .seeds import begin_a_run, swap_seeds
from .surroundings import ENDING, NOT_YET, SCREEN

# A statement that is slower than this and draws no tunnel belongs to another task.
SECONDS_WORTH_REPEATING = 0.02
TUNNEL = re.compile(r"[GI]( ?[-_.=~·─—]){2}|([-_.=~·─—] ?){2}[GI]")


def has_ending(printed: str) -> bool:
    """Whether words that may end a chase follow the last line of tunnel."""
    for line in reversed(lines := printed.splitlines()):
        if TUNNEL.search(line):
            return False
        if ENDING.search(line) and not NOT_YET.search(line):
            return any(map(TUNNEL.search, lines))
    return False


def keep_the_chase(program: Program) -> None:
    """Runs as far as the first chase's ending, and keeps the statements that make it."""
    kept, printed, is_over = [], "", False
    for statement in program.statements:
        started = time.process_time()
        error, text = program.attempt(statement, program.names), SCREEN.take_plain()
        is_quick = time.process_time() < started + SECONDS_WORTH_REPEATING
        if is_over:
            # Those words may have been only a commentary, with the real ending still to come.
            if error or statement.is_import or not is_quick or TUNNEL.search(text):
                break
            kept += [statement] * bool(text or statement.binds)
            continue
        printed += text
        has_tunnel, is_over = bool(TUNNEL.search(printed)), has_ending(printed)
        if error and (not has_tunnel or isinstance(error, Skipped)):
            program.skip_statement(statement, error)
        elif error and not is_over:
            raise error
        elif has_tunnel or statement.is_import or is_quick:
            kept.append(statement)
    if program.skipped and not is_over:
        raise Unanswerable(program.skipped[0].why)
    program.statements = kept
    swap_seeds(program.names)


def print_a_chase(program: Program) -> None:
    begin_a_run()
    for name in vars(builtins).keys() & program.names.keys():
        if not name.startswith("__") and not callable(program.names[name]):
            del program.names[name]
    try:
        for statement in program.statements:
            exec(statement.code, program.names)
    except (Exception, Unanswerable, NothingWasDrawn):
        # What goes wrong after the ending, such as a window that won't open, is no part of the chase.
        if not has_ending("".join(SCREEN.pieces)):
            raise
