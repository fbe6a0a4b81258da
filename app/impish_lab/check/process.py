"""One confined process, and a watch over what it can't be trusted to limit itself.

No limit here is on the clock's time, so a busy machine or Ctrl-Z fails nobody.
"""

import contextlib
import json
import os
import select
import signal
import time
from pathlib import Path
from typing import Any

import psutil

from .confinement import Python
from .guest.limits import MEGABYTES
from .student import Ended

MEGABYTES_OF_DISK = 200
MOST_FILES = 10_000
LONGEST_REPLY = 500 * 10**6
SECONDS_BETWEEN_LOOKS = 0.1
# The guest stops itself first, and can then say on which line. This is for code that never returns to Python.
GRACE_SECONDS = 5
MOST_IDLE_LOOKS = 50
START = (
    "import sys; sys.path[:] = sys.argv[1:]; from impish_lab.check.guest.runner import main; del sys.path[0]; main()"
)


def disk_use(folder: Path) -> tuple[int, int]:
    """Its bytes and its files, counted only as far as is needed to tell that there are too many."""
    size = files = 0
    for place, folders, names in os.walk(folder):
        for name in folders + names:
            with contextlib.suppress(OSError):
                size, files = size + Path(place, name).lstat().st_size, files + 1
        if files > 100 * MOST_FILES:
            break
    return size, files


class Process:
    def __init__(self, python: Python, folder: Path) -> None:
        self.folder, self.disk_at_first = folder, disk_use(folder)
        self.child = python.start(START, folder)
        self.unread, self.last_look = bytearray(), time.monotonic()

    def kill(self) -> None:
        if self.child.returncode is None:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self.child.pid, signal.SIGKILL)

    def close(self) -> None:
        self.kill()
        with contextlib.suppress(BrokenPipeError), self.child:
            pass

    def send(self, request: dict[str, object]) -> None:
        assert self.child.stdin
        with contextlib.suppress(BrokenPipeError):
            self.child.stdin.write(json.dumps(request).encode() + b"\n")
            self.child.stdin.flush()

    def receive(self, seconds: float) -> dict[str, Any]:
        """The next reply, which may take so much processor time."""
        assert self.child.stdout
        at_first, idle_looks, searched = None, 0, 0
        while (end := self.unread.find(b"\n", searched)) < 0:
            searched = len(self.unread)
            if has_news := bool(select.select([self.child.stdout], [], [], SECONDS_BETWEEN_LOOKS)[0]):
                if not (more := os.read(self.child.stdout.fileno(), 2**20)) or searched > LONGEST_REPLY:
                    raise Ended("it ended Python abruptly")
                self.unread += more
            if time.monotonic() < self.last_look + SECONDS_BETWEEN_LOOKS and has_news:
                continue
            used, is_idle = self.look()
            at_first = used if at_first is None else at_first
            idle_looks = idle_looks + 1 if is_idle and not has_news else 0
            if used > at_first + seconds + GRACE_SECONDS:
                raise Ended(f"it was still running after {seconds:g} s")
            if idle_looks > MOST_IDLE_LOOKS:
                raise Ended("it waits for something that never comes")
        line, self.unread = self.unread[:end], self.unread[end + 1 :]
        try:
            return dict(json.loads(line))
        except (ValueError, TypeError):
            raise Ended("it wrote into the check's own messages") from None

    def look(self) -> tuple[float, bool]:
        """The processor time so far, and whether it is asleep. A process that waits for a core is not."""
        self.last_look = time.monotonic()
        try:
            process = psutil.Process(self.child.pid)
            with process.oneshot():
                used, memory, status = sum(process.cpu_times()[:2]), process.memory_info().rss, process.status()
        except psutil.Error:
            raise Ended("it ended Python abruptly") from None
        # The kernel's own limit leaves out shared memory, and macOS has none.
        if memory > 1.2 * MEGABYTES * 10**6:
            raise Ended(f"it used more than {MEGABYTES:,} MB of memory")
        size, files = (now - before for now, before in zip(disk_use(self.folder), self.disk_at_first, strict=True))
        if size > MEGABYTES_OF_DISK * 10**6 or files > MOST_FILES:
            raise Ended(f"it wrote more than {MEGABYTES_OF_DISK} MB, or {MOST_FILES:,} files")
        return used, status in (psutil.STATUS_SLEEPING, psutil.STATUS_STOPPED)
