"""A student's file, running in a process of its own."""

import contextlib
import json
import os
import select
import signal
import subprocess
import tempfile
from pathlib import Path
from typing import Self

from . import runner

# The runner stops itself first, and can then say on which line.
GRACE_SECONDS = 3


class NoAnswer(Exception):
    """The message says why."""


class Student:
    def __init__(self, path: Path, python: str) -> None:
        self.has_printed = False
        self.last_words: str | None = None
        # Files that it writes by a relative name land here, and are thrown away.
        self.folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.process = subprocess.Popen(
            [python, "-I", "-B", runner.__file__, path.absolute()],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
            cwd=self.folder.name,
            env={**os.environ, "OPENBLAS_NUM_THREADS": "1", "MPLBACKEND": "agg"},
            start_new_session=True,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self.process, contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.folder.cleanup()

    def load(self) -> None:
        self.reply(runner.SECONDS_TO_LOAD)

    def play(self, request: str) -> str:
        assert self.process.stdin
        if self.last_words:
            raise NoAnswer(self.last_words)
        with contextlib.suppress(BrokenPipeError):
            self.process.stdin.write(request.encode())
        return self.reply(runner.SECONDS_FOR_A_CALL)

    def reply(self, seconds: int) -> str:
        assert self.process.stdout
        if not select.select([self.process.stdout], [], [], seconds + GRACE_SECONDS)[0]:
            reply = {"problem": f"it was still running after {seconds} s. Can its loop end?"}
        else:
            try:
                reply = json.loads(self.process.stdout.readline(100_000))
            except ValueError:
                reply = {"problem": "it ended Python abruptly"}
        if problem := reply.get("problem"):
            self.last_words = None if reply.get("can_go_on") else problem
            raise NoAnswer(problem)
        self.has_printed |= bool(reply["has_printed"])
        return reply["answers"]
