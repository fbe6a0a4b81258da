"""A copy of a student's work, loaded in a process of its own. It starts afresh whenever that process is lost."""

import contextlib
import shutil
import tempfile
from pathlib import Path, PurePath
from typing import Any, NamedTuple, Self

from .confinement import Python
from .guest.limits import SECONDS_FOR_A_CALL, Trouble
from .process import Ended, Process

SECONDS_TO_START = 30
MOST_RESTARTS = 10
MEGABYTES_TO_COPY = 500


class NoAnswer(Exception):
    def __init__(self, trouble: Trouble) -> None:
        self.trouble = trouble


class Loaded(NamedTuple):
    callables: list[str]
    # Why each statement that was skipped was skipped, and the same by the names that it would have made.
    skipped: list[str]
    lost: dict[str, Trouble]


class Student:
    def __init__(self, python: Python, files: dict[PurePath, Path], order: dict[str, object]) -> None:
        """`files` are copied to its folder, under the names that the student gave them."""
        self.python, self.files, self.order = python, files, order
        self.has_printed = self.is_stopped = False
        # The statements that cost it a process, each with the reason.
        self.fatal: dict[str, Trouble] = {}
        self.process: Process | None = None
        self.cleanup = contextlib.ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.discard()

    def discard(self) -> None:
        self.process = None
        self.cleanup.close()

    def stop(self) -> None:
        """From another thread."""
        self.is_stopped = True
        if process := self.process:
            process.kill()

    def start(self) -> Process:
        if self.is_stopped:
            raise NoAnswer(Trouble("the check was stopped", is_fault=False))
        folder = Path(self.cleanup.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        room = MEGABYTES_TO_COPY * 10**6
        for name, path in sorted(self.files.items(), key=lambda file: file[1].stat().st_size):
            if (room := room - path.stat().st_size) > 0:
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, folder / name)
        self.process = Process(self.python, folder)
        self.cleanup.callback(self.process.close)
        return self.process

    def load(self) -> Loaded:
        while True:
            process, statement, seconds = self.start(), None, SECONDS_TO_START
            process.send(self.order | {"fatal": self.fatal})
            try:
                while "at" in (reply := self.receive(process, seconds)):
                    statement, seconds = reply["at"], reply["seconds"]
                lost = {name: Trouble(*trouble) for name, trouble in reply["lost"].items()}
                return Loaded(reply["callables"], reply["skipped"], lost)
            except NoAnswer as problem:
                if self.process or statement in (None, *self.fatal) or len(self.fatal) == MOST_RESTARTS:
                    raise
                self.fatal[str(statement)] = problem.trouble

    def ask(self, request: dict[str, Any]) -> tuple[list[tuple[str, int]], float]:
        """Some answers, each with how often it came, and the processor time that they took."""
        if not self.process:
            self.load()
        assert self.process
        self.process.send(request)
        seconds = SECONDS_FOR_A_CALL
        while "at" in (reply := self.receive(self.process, seconds)):
            seconds = max(seconds, reply["seconds"])
        self.has_printed |= reply["has_printed"]
        return reply["counts"], reply["seconds"]

    def receive(self, process: Process, seconds: float) -> dict[str, Any]:
        try:
            reply = process.receive(seconds)
        except Ended as why:
            reply = {"trouble": (str(why), False), "is_over": True}
        if reply.get("is_over"):
            self.discard()
        if "trouble" in reply:
            raise NoAnswer(Trouble(*reply["trouble"]))
        return reply
