"""The limits that a student's process sets itself, and what to say when it meets one."""

from __future__ import annotations

import contextlib
import errno
import signal
import traceback
from collections.abc import Iterator
from typing import NamedTuple, NoReturn

from . import system
from .no_drawing import NothingWasDrawn

SECONDS_FOR_A_CALL = 3
SECONDS_FOR_A_FIGURE = 10
MEGABYTES = 1_000
MEGABYTES_OF_OUTPUT = 20
# What a student's code is called in a traceback. Words such as " of cell 3" may follow.
OWN_CODE = "<hand-in>"
THE_CALL = "<call>"


class Trouble(NamedTuple):
    why: str
    # Whether it shows that the program is wrong, and not just that the check can't run it.
    is_fault: bool


class Stopped(BaseException):
    """Not an Exception, so that a student's `except Exception` lets it through."""


class Endless(Stopped):
    """It ran out of time."""


class Unanswerable(Stopped):
    """It needs what the check can't give it."""


def give_up(trouble: Trouble) -> NoReturn:
    """For code that swallows every exception, or has used the memory up. The host can start again without it."""
    system.send({"trouble": trouble, "is_over": True})
    system.end()


@contextlib.contextmanager
def allowed(seconds: float) -> Iterator[None]:
    """It counts processor time, so that a busy machine fails nobody."""
    stops: list[Endless] = []

    def stop(*_: object) -> NoReturn:
        if stops:
            give_up(diagnose(stops[0]))
        stops.append(Endless(f"it was still running after {seconds:g} s. Can its loop end?"))
        raise stops[0]

    outer_handler, outer_timer = signal.signal(signal.SIGPROF, stop), system.set_timer(seconds, 1)
    try:
        yield
    finally:
        system.set_timer(*outer_timer)
        signal.signal(signal.SIGPROF, outer_handler if outer_timer[0] else signal.SIG_IGN)


def place(file_name: str, line: int | None) -> str:
    return f"on line {line}{file_name.removeprefix(OWN_CODE)}"


def cause(error: BaseException, watches_the_clock: bool = False) -> Trouble:
    last_line = f"{traceback.format_exception_only(type(error), error)[-1].strip():.200}"
    if isinstance(error, Stopped):
        is_unclear = isinstance(error, Unanswerable) or (isinstance(error, Endless) and watches_the_clock)
        return Trouble(str(error), not is_unclear)
    if isinstance(error, SyntaxError):
        if not error.text or "codec" in error.msg:
            return Trouble(f"it can't be read: {error.msg}. Is it saved as plain text, in UTF-8?", is_fault=False)
        # A word processor or a web form may have put in a space that can't be seen.
        return Trouble(f"it has a syntax error: {error.msg}", is_fault="non-printable" not in error.msg)
    if isinstance(error, SystemExit):
        return Trouble("it ends the program, with exit() or sys.exit()", is_fault=True)
    if isinstance(error, MemoryError):
        return Trouble(f"it used more than {MEGABYTES:,} MB of memory", is_fault=False)
    if isinstance(error, EOFError) or (isinstance(error, ValueError) and str(error).endswith(": ''")):
        return Trouble("it wants a number from input(), and nobody is there to type", is_fault=False)
    if isinstance(error, ModuleNotFoundError):
        return Trouble(f"it imports {error.name}, {system.MISSING_PACKAGE}", is_fault=False)
    if isinstance(error, NothingWasDrawn):
        return Trouble("it uses a result of matplotlib, which this page doesn't have", is_fault=False)
    if isinstance(error, RuntimeError) and "new thread" in str(error):
        return Trouble("it starts a thread, which the check can't give it", is_fault=False)
    if isinstance(error, OSError) and error.errno == errno.EFBIG:
        return Trouble(f"it wrote more than {MEGABYTES_OF_OUTPUT} MB to one file", is_fault=False)
    if isinstance(error, (OSError, ImportError)) or type(error).__name__ == "TclError":
        needs = "a file, a window, a process or the network"
        return Trouble(f"it needs {needs}, which the check doesn't give it: {last_line}", is_fault=False)
    return Trouble(f"it crashed with {last_line}", is_fault=True)


def diagnose(error: BaseException) -> Trouble:
    """Its cause, after the last line of the student's own that it passed through."""
    passed = ((frame.f_code, line) for frame, line in traceback.walk_tb(error.__traceback__))
    frames = [it for it in passed if it[0].co_filename.startswith(OWN_CODE)]
    # A loop that waits for the clock is slow, and not endless.
    clocks = {"time", "perf_counter", "monotonic", "now"}
    why, is_fault = cause(error, any(clocks & set(code.co_names) for code, _ in frames))
    if frames:
        why = f"{place(frames[-1][0].co_filename, frames[-1][1])}, {why}"
    elif isinstance(error, SyntaxError) and error.lineno:
        why = f"{place(error.filename or '', error.lineno)}, {why}"
    let_go_of(error)
    return Trouble(why, is_fault)


def let_go_of(error: BaseException) -> None:
    """Frees its frames one by one, from the innermost. Freed as a chain, thousands would overflow a browser's stack."""
    traceback.clear_frames(error.__traceback__)
    steps, step = [], error.__traceback__
    while step:
        steps.append(step)
        step, steps[-1].tb_next = step.tb_next, None
    while steps:
        steps.pop()
