"""What ./lab says as it works: a bar on a terminal, and whole lines elsewhere."""

import math
import os
import re
import shutil
import sys
import time
from collections.abc import Callable
from typing import Self, TextIO

BAR_WIDTH = 20
SECONDS_BETWEEN_LINES = 20
SECONDS_OF_GRACE = 3
CLEAR_LINE = "\r\x1b[K"


class LabError(RuntimeError):
    """Something failed. The message says what to do."""


def say(message: str) -> None:
    print(f"lab: {message}", file=sys.stderr, flush=True)


def masked(text: str) -> str:
    """The text without the log-ins that its addresses hold."""
    return re.sub(r"://[^/\s\"]+@", "://*****@", text)


def duration(seconds: float) -> str:
    return f"{seconds / 60:.0f} min" if seconds >= 90 else f"{math.ceil(seconds)} s"


class Progress:
    """One piece of work. The time left comes from the pace so far, and at first from `usual_seconds`."""

    def __init__(
        self,
        title: str,
        usual_seconds: float,
        output: TextIO | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.title, self.usual_seconds, self.clock = title, usual_seconds, clock
        self.output = output or sys.stderr
        self.is_terminal = self.output.isatty() and os.environ.get("TERM") != "dumb"
        self.started = self.last_line = clock()
        self.expected_end = self.started + usual_seconds
        self.share = self.shown = 0.0

    def __enter__(self) -> Self:
        self.write(f"lab: {self.title}\n")
        return self

    def __exit__(self, *_: object) -> None:
        if self.is_terminal:
            self.write(CLEAR_LINE)

    def write(self, text: str) -> None:
        print(text, end="", file=self.output, flush=True)

    def update(self, share: float, detail: str = "", head_start: float = 0) -> None:
        """`share` of the work is done. `head_start` is the part of that which an earlier run did."""
        now = self.clock()
        if share > self.share:
            self.share = share
            # The usual pace counts as a tenth of the work, so that the first moments don't swing the estimate.
            pace = (now - self.started + self.usual_seconds / 10) / (share - head_start + 1 / 10)
            self.expected_end = now + pace * (1 - share)
        left = max(self.expected_end - now, 1)
        # Between two reports the bar moves with the clock, but never backward.
        spent = now - self.started
        self.shown = max(self.shown, min(0.99, head_start + (1 - head_start) * spent / (spent + left)))
        if now > self.expected_end + SECONDS_OF_GRACE:
            outlook = f"still working after {duration(spent)}"
        else:
            outlook = f"{self.shown:.0%}, about {duration(left)} left"
        text = outlook + (f" ({detail})" if detail else "")
        if self.is_terminal:
            bar = ("#" * int(self.shown * BAR_WIDTH)).ljust(BAR_WIDTH, "-")
            self.write(CLEAR_LINE + f"     [{bar}] {text}"[: shutil.get_terminal_size().columns - 1])
        elif now - self.last_line >= SECONDS_BETWEEN_LINES:
            self.last_line = now
            self.write(f"lab:   {text}\n")
