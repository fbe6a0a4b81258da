"""Loads one student's file and calls it on request. Usage: runner.py FILE

It uses the standard library alone, since --python may name any interpreter. The limits here stop accidents, not malice.
Each request is a line of numbers. Each reply is a line of JSON: answers or a problem, and whether the function printed.
"""

from __future__ import annotations

import builtins
import contextlib
import importlib.machinery
import importlib.util
import inspect
import io
import json
import os
import resource
import signal
import sys
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

SECONDS_TO_LOAD = 10
SECONDS_FOR_A_CALL = 3
MEGABYTES = 1_000
MEGABYTES_OF_OUTPUT = 20
# A batch is cut short after this long, so that silence always means one long call.
SECONDS_FOR_A_BATCH = 0.3
SIGNATURE = "chaseSimple(impSpd, golemSpd, headStart, exitPosition)"


class Stopped(BaseException):
    """Not an Exception, so that a student's `except Exception` lets it through."""


class Sink(io.RawIOBase):
    """Counts what is printed, and drops it."""

    size = 0

    def writable(self) -> bool:
        return True

    def write(self, data: bytes) -> int:  # type: ignore[override]
        self.size += len(data)
        if self.size > MEGABYTES_OF_OUTPUT * 10**6:
            raise Stopped(f"it printed more than {MEGABYTES_OF_OUTPUT} MB. Can its loop end?")
        return len(data)


def stop_with(reason: str) -> Callable[..., NoReturn]:
    def stop(*_: object) -> NoReturn:
        raise Stopped(reason)

    return stop


def allow(seconds: int) -> None:
    signal.signal(signal.SIGALRM, stop_with(f"it was still running after {seconds} s. Can its loop end?"))
    signal.setitimer(signal.ITIMER_REAL, seconds + SECONDS_FOR_A_BATCH)


def confine() -> None:
    # The limit on processor time ends this process even if ./lab has been killed.
    limits = {
        resource.RLIMIT_AS: MEGABYTES * 10**6,
        resource.RLIMIT_FSIZE: MEGABYTES_OF_OUTPUT * 10**6,
        resource.RLIMIT_CPU: 120,
        resource.RLIMIT_CORE: 0,
    }
    for kind, limit in limits.items():
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(kind, (limit, limit))
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    builtins.input = stop_with("it asks for input(), but must take all that it needs from its parameters")


def load(path: Path) -> Callable[..., object]:
    sys.argv = [str(path)]
    sys.path.insert(0, str(path.parent))
    loader = importlib.machinery.SourceFileLoader("ChaseSimple", str(path))
    module = sys.modules[loader.name] = importlib.util.module_from_spec(
        importlib.machinery.ModuleSpec(loader.name, loader, origin=str(path))
    )
    module.__file__ = str(path)
    # From the source itself: cached bytecode may be of an earlier version.
    exec(loader.source_to_code(path.read_bytes(), str(path)), vars(module))
    function: Callable[..., object] | None = getattr(module, "chaseSimple", None)
    if not callable(function):
        others = [name for name, value in vars(module).items() if inspect.isfunction(value) and "chase" in name.lower()]
        raise Stopped(f"it has no function {SIGNATURE}" + (f", only {', '.join(others)}" if others else ""))
    return function


def play(function: Callable[..., object], request: str, sink: Sink) -> tuple[str, bool]:
    """The answers as 1s and 0s, and whether anything was printed."""
    count, imp_min, imp_max, golem_min, golem_max, head_start, exit_position = map(int, request.split())
    answers, has_printed, deadline = "", False, time.monotonic() + SECONDS_FOR_A_BATCH
    while len(answers) < count and (not answers or time.monotonic() < deadline):
        sink.size = 0
        answer = function((imp_min, imp_max), (golem_min, golem_max), head_start, exit_position)
        if not isinstance(answer, bool):
            hint = ". Does it print its answer, or miss a return?" if answer is None else ""
            raise Stopped(f"it returned {answer!r:.60}, which is not True or False{hint}")
        answers += "01"[answer]
        has_printed = has_printed or sink.size > 0
    return answers, has_printed


def explain(error: BaseException, path: Path) -> str:
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
    if isinstance(error, SyntaxError) and not lines:
        advice = "" if error.text and "codec" not in error.msg else ". Is it saved as plain text, in UTF-8?"
        return (f"on line {error.lineno}, " if error.lineno else "") + f"it has a syntax error: {error.msg}{advice}"
    if isinstance(error, Stopped):
        what = str(error)
    elif isinstance(error, SystemExit):
        what = "it ends the program, with exit() or sys.exit()"
    elif isinstance(error, MemoryError):
        what = f"it used more than {MEGABYTES:,} MB of memory"
    elif isinstance(error, ModuleNotFoundError):
        what = f"it imports {error.name}, which this Python lacks. --python can name another"
    else:
        what = f"it crashed with {traceback.format_exception_only(type(error), error)[-1].strip():.200}"
    return (f"on line {lines[-1]}, " if lines else "") + what


def main(path: Path) -> None:
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w", buffering=1)
    confine()
    sink = Sink()
    screen = sys.stdout = io.TextIOWrapper(sink, "utf-8", "replace", write_through=True)
    function, request = None, "load"
    while request:
        try:
            allow(SECONDS_FOR_A_CALL if function else SECONDS_TO_LOAD)
            try:
                answers, has_printed = play(function, request, sink) if function else ("", False)
                function = function or load(path)
            finally:
                signal.setitimer(signal.ITIMER_REAL, 0)
            reply = {"answers": answers, "has_printed": has_printed}
        except BaseException as error:
            traceback.clear_frames(error.__traceback__)
            reply = {"problem": explain(error, path), "can_go_on": isinstance(error, Exception) and not screen.closed}
        print(json.dumps(reply), file=replies)
        request = requests.readline()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
