"""Turns each of the checker's questions into a call of the student's code, and its result into text."""

from __future__ import annotations

import contextlib
import inspect
import numbers
from collections import Counter
from collections.abc import Callable
from decimal import Decimal
from typing import Any

from .limits import THE_CALL, Stopped
from .picture import print_a_chase
from .printed import Reader
from .program import Program
from .seeds import begin_a_run, swap_seeds
from .surroundings import KEYBOARD, MOST_PROMPTS, SCREEN

NO_RETURN = ". Does it print its answer, or miss a return?"
LONGEST_PRINTOUT = 200_000
SPACING = str.maketrans("\t\r", " \n")


def plain(value: Any) -> Any:
    """NumPy's numbers, and its arrays of one number, as Python's own."""
    return value.item() if type(value).__module__ == "numpy" and value.size == 1 else value


def number_text(number: float | Decimal) -> str:
    """A key's values are written the same way. Twelve digits hide a float's rounding."""
    if isinstance(number, int):
        return str(number)
    rounded = float(f"{float(number):.12g}")
    return str(int(rounded)) if rounded.is_integer() else repr(rounded)


def value_text(value: Any) -> str:
    value = plain(value)
    if value is None:
        raise Stopped("it returned None. Does it miss a return?")
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, (numbers.Real, Decimal)):
        return number_text(value if isinstance(value, int) else float(value))
    if isinstance(value, (tuple, list)):
        value = tuple(map(plain, value))
    return f"{value!s:.100}"


def counted(values: list[object]) -> list[tuple[str, int]]:
    """Each different answer, and how often it came."""
    counts: Counter[str] = Counter()
    for value, count in Counter(values).items():
        counts[value_text(value)] += count
    return list(counts.items())


def parameters(function: Callable[..., object]) -> list[str]:
    return [name.lower() for name in inspect.signature(function).parameters]


def printed_by(action: Callable[[], object]) -> str:
    KEYBOARD.allow(MOST_PROMPTS)
    with contextlib.suppress(SystemExit):
        action()
    return SCREEN.take_plain()[:LONGEST_PRINTOUT].translate(SPACING)


def returned_by(action: Callable[[], object]) -> object:
    """What the student's code could still change is made text at once."""
    KEYBOARD.allow(MOST_PROMPTS)
    return value if type(value := action()) in (int, bool) else value_text(value)


def step_of(move: Callable[[], object]) -> object:
    if (step := move()) is None:
        raise Stopped("it takes no position and returns nothing. It should take a position, and return the new one")
    return step


def escape(function: Callable[..., object], arguments: tuple[object, ...]) -> str:
    answer = plain(function(*arguments))
    if not isinstance(answer, (int, float)) or answer not in (0, 1):
        raise Stopped(f"it returned {answer!r:.60}, which is not True or False{NO_RETURN if answer is None else ''}")
    return "true" if answer else "false"


class Call:
    """One of the teacher's own."""

    def __init__(self, text: str, words: list[str], is_a_chance: bool, is_figure: bool) -> None:
        self.code, self.reader = compile(text, THE_CALL, "eval"), Reader(text, words, is_a_chance)
        self.is_figure = self.has_seeds_to_swap = is_figure

    def answer(self, program: Program) -> object:
        begin_a_run()
        answer = eval(self.code, program.names)
        if self.has_seeds_to_swap:
            # An estimate may rightly be seeded, and must not fail for having one unlucky seed.
            self.has_seeds_to_swap = False
            swap_seeds(program.names)
        if self.is_figure and isinstance(answer, str) and (number := self.reader.number(answer.lower())) is not None:
            return number
        if answer is None and (printed := SCREEN.take_plain()).strip():
            return self.reader.answer_in(printed)
        return answer


def asker(question: dict[str, Any], program: Program, names: dict[str, str], calls: list[Call]) -> Callable[[], object]:
    """What gives one answer to a question. `names` has the teacher's name for each of the exercise's functions."""

    def function(name: str) -> Callable[..., object]:
        found: Callable[..., object] = program.names[names[name]]
        return found

    kind = question["kind"]
    if kind == "chase":
        chase = function("chaseSimple")
        arguments = (tuple(question["imp"]), tuple(question["golem"]), question["head_start"], question["exit"])
        return lambda: escape(chase, arguments)
    if kind == "move":
        move = function(f"move{question['runner']}")
        takes_position, position = bool(parameters(move)), question["position"]
        return lambda: returned_by(lambda: move(position) if takes_position else step_of(move))
    if kind == "result":
        show, positions = function("printResult"), question["positions"]
        if not parameters(show):
            raise Stopped("it takes no parameters. It should take Mario's position and Bowser's")
        is_bowser_first = any(name.startswith("b") for name in parameters(show)[:1])
        return lambda: printed_by(lambda: show(*(reversed(positions) if is_bowser_first else positions)))
    if kind == "race":
        return lambda: printed_by(function("startRace"))
    if kind == "picture":
        return lambda: printed_by(lambda: print_a_chase(program))
    call = calls[question["place"]]
    return lambda: returned_by(lambda: call.answer(program))
