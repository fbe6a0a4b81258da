"""A copy of a student's work, loaded in a process of its own. It starts afresh whenever that process is lost."""

import contextlib
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path, PurePath
from typing import Any, NamedTuple, Protocol, Self

from .guest.limits import SECONDS_FOR_A_CALL, Trouble

SECONDS_TO_START = 30
MOST_RESTARTS = 10
MEGABYTES_TO_COPY = 500


class Ended(Exception):
    """The guest can't go on. The message says why."""


class Guest(Protocol):
    """Where `guest/runner.py` runs: a process, or a page's worker."""

    def send(self, request: dict[str, Any]) -> None: ...
    def receive(self, seconds: float) -> dict[str, Any]: ...
    def kill(self) -> None: ...
    def close(self) -> None: ...


class NoAnswer(Exception):
    def __init__(self, trouble: Trouble) -> None:
        self.trouble = trouble


class Loaded(NamedTuple):
    callables: list[str]
    # Why each statement that was skipped was skipped, and the same by the names that it would have made.
    skipped: list[str]
    lost: dict[str, Trouble]


class Student:
    def __init__(
        self, guest_in: Callable[[Path], Guest], files: dict[PurePath, Path], order: dict[str, object]
    ) -> None:
        """`files` are copied to its folder, under the names that the student gave them."""
        self.guest_in, self.files, self.order = guest_in, files, order
        self.has_printed = self.is_read = self.is_stopped = False
        # The statements that cost it a process, each with the reason.
        self.fatal: dict[str, Trouble] = {}
        self.process: Guest | None = None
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

    def start(self) -> Guest:
        if self.is_stopped:
            raise NoAnswer(Trouble("the check was stopped", is_fault=False))
        folder = Path(self.cleanup.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        room = MEGABYTES_TO_COPY * 10**6
        for name, path in sorted(self.files.items(), key=lambda file: file[1].stat().st_size):
            if (room := room - path.stat().st_size) > 0:
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, folder / name)
        self.process = self.guest_in(folder)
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
        self.is_read |= reply["is_read"]
        return reply["counts"], reply["seconds"]

    def receive(self, process: Guest, seconds: float) -> dict[str, Any]:
        try:
            reply = process.receive(seconds)
        except Ended as why:
            reply = {"trouble": (str(why), False), "is_over": True}
        if reply.get("is_over"):
            self.discard()
        if "trouble" in reply:
            raise NoAnswer(Trouble(*reply["trouble"]))
        return reply
