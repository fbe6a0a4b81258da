"""Stand-ins for the screen, the keyboard and Jupyter."""

from __future__ import annotations

import builtins
import io
import os
import re
import sys
import time
from collections.abc import Callable
from pathlib import Path

from .limits import MEGABYTES_OF_OUTPUT, Stopped, Trouble, Unanswerable, give_up

MOST_PROMPTS = 1_000
NOBODY_TYPES = "it asks for input(), and nobody is there to type"
ENDING = re.compile(
    r"escap|free|tower|caught|captur|catch|grab|nab|seiz|snatch|got away|reached|win|won|\btie\b", re.IGNORECASE
)
NOT_YET = re.compile(r"\b(yet|still|almost|nearly)\b", re.IGNORECASE)
AGAIN = re.compile(r"again|another|replay|rematch|one more", re.IGNORECASE)
YES_OR_NO = re.compile(r"\b(y|yes)\W+(?:or\W+)?(n|no)\b", re.IGNORECASE)


class Screen(io.TextIOBase):
    """Keeps what is printed until it is taken."""

    encoding = "utf-8"

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.size = 0

    def write(self, text: str) -> int:
        self.size += len(text)
        if self.size > MEGABYTES_OF_OUTPUT * 10**6:
            raise Stopped(f"it printed more than {MEGABYTES_OF_OUTPUT} MB. Can its loop end?")
        self.pieces.append(text)
        return len(text)

    def reconfigure(self, **_: object) -> None:
        """Scripts for Windows call this to print in UTF-8."""

    def last_lines(self, count: int) -> str:
        return "\n".join("".join(self.pieces[-20 * count :]).strip().splitlines()[-count:])

    def take(self) -> str:
        text, self.pieces, self.size = "".join(self.pieces), [], 0
        return text

    def take_plain(self) -> str:
        """Without the codes that colour or clear a terminal."""
        return re.sub(r"\x1b\[[0-9;?]*[A-Za-z]", "", self.take())


class Keyboard:
    """Presses Enter at a prompt such as "Ready?", says yes to a first game, and leaves when it is offered another."""

    def __init__(self) -> None:
        self.allow(0)

    def allow(self, presses: int) -> None:
        self.presses_left, self.has_declined = presses, False

    def __call__(self, prompt: object = "") -> str:
        self.presses_left -= 1
        if self.presses_left < -MOST_PROMPTS:
            give_up(Trouble(NOBODY_TYPES, is_fault=False))
        if self.presses_left < 0:
            raise Unanswerable(NOBODY_TYPES)
        question, last_words = str(prompt).strip(" >:") or SCREEN.last_lines(1), SCREEN.last_lines(2)
        options = YES_OR_NO.search(question)
        has_ended = ENDING.search(last_words) and not NOT_YET.search(last_words) and SCREEN.size > 200
        if not AGAIN.search(question) and not (options and has_ended):
            return options[1] if options else ""
        if self.has_declined:
            raise SystemExit
        self.has_declined = True
        return options[2] if options else "n"


class Shell:
    """What get_ipython() gives. A notebook's own commands become calls of this, and most can be left out."""

    def run_line_magic(self, name: str, line: str) -> object:
        if name != "time":
            return None
        names = sys._getframe(1).f_globals
        try:
            code = compile(line, "<timed>", "eval")
        except SyntaxError:
            code = compile(line, "<timed>", "exec")
        return eval(code, names)

    def run_cell_magic(self, name: str, line: str, body: str) -> None:
        if name == "writefile":
            Path(line.split()[-1]).write_text(body)

    def __getattr__(self, _: str) -> Callable[..., list[str]]:
        return lambda *_, **__: []


SCREEN, KEYBOARD = Screen(), Keyboard()


def stand_in() -> None:
    sys.stdout = SCREEN
    vars(builtins).update(input=KEYBOARD, display=print, get_ipython=Shell)
    # Programs pause and clear the screen to animate their output.
    vars(time).update(sleep=lambda *_: None)
    vars(os).update(system=lambda *_: 0)
