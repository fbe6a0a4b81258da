"""One question of a homework: an exercise, or calls and what they must give."""

import ast
import builtins
from dataclasses import asdict, dataclass, field
from decimal import Decimal

from .key import Key, SampleKey

BUILT_IN_ODDS = ("college", "career", "chase", "chase-seconds", "race", "race-turns")
FUNCTIONS = {
    "chase": {"chaseSimple": "impSpd, golemSpd, headStart, exitPosition"},
    "picture": {},
    "race": {"moveMario": "position", "moveBowser": "position", "printResult": "mario, bowser", "startRace": ""},
    "calls": {},
}


@dataclass(frozen=True)
class Figure:
    near: float
    within: float


# Text names some built-in odds.
type Expected = str | Key | SampleKey | Figure


def for_the_judge(expected: Expected) -> dict[str, object]:
    if isinstance(expected, Key):
        return {"key": expected.for_the_judge()}
    if isinstance(expected, SampleKey):
        return {"sample": asdict(expected)}
    return {"figure": asdict(expected)} if isinstance(expected, Figure) else {"built_in": expected}


@dataclass(frozen=True)
class Call:
    text: str
    expected: Expected
    # The teacher's own, each with what it would give.
    mistakes: dict[str, Expected] = field(default_factory=dict)
    # Empty if the call is for the whole class.
    student: str = ""

    @property
    def odds(self) -> str:
        return self.expected if isinstance(self.expected, str) else getattr(self.expected, "name", "")

    def functions(self) -> list[str]:
        called = (node.func for node in ast.walk(ast.parse(self.text)) if isinstance(node, ast.Call))
        return [node.id for node in called if isinstance(node, ast.Name) and not hasattr(builtins, node.id)]

    def as_listed(self, answer: str) -> str:
        """A key may have rounded its values."""
        keys = [it for it in (self.expected, *self.mistakes.values()) if isinstance(it, Key)]
        return next((listed for key in keys if (listed := key.as_listed(answer)) in key.chances), answer)

    def for_the_guest(self) -> dict[str, object]:
        """With what helps to read an answer that is printed."""
        values = {"chase": ["escaped", "captured"], "race": ["mario", "bowser", "tie"]}.get(self.odds, [])
        values = [*self.expected.chances] if isinstance(self.expected, Key) else values
        words = [value for value in values if value.strip("-+.e0123456789") or not value.strip("e")]
        near = self.expected.near if isinstance(self.expected, Figure) else None
        return {"text": self.text, "words": words, "is_a_chance": 0 <= (near or 0) <= 1, "is_figure": near is not None}

    def for_the_judge(self) -> dict[str, object]:
        mistakes = [(name, for_the_judge(expected)) for name, expected in self.mistakes.items()]
        return {"text": self.text, "expected": for_the_judge(self.expected), "mistakes": mistakes}


@dataclass(frozen=True)
class Task:
    exercise: str
    # The names that each of the exercise's functions may have, the teacher's first.
    aliases: dict[str, list[str]]
    calls: list[Call]
    settings: list[str]
    # Empty for the one question that the command line's options make.
    name: str = ""
    points: Decimal = Decimal(1)
    # The homework's other questions.
    others: tuple["Task", ...] = ()
    # The `chase_digest` of impish's own answer.
    model_answer: str = ""

    @property
    def names(self) -> dict[str, str]:
        return {usual: names[0] for usual, names in self.aliases.items()}

    def calls_for(self, student: str) -> list[Call]:
        """A student's own call takes the place of the class's, for the same odds."""
        own = [call for call in self.calls if call.student.casefold() == student.casefold()]
        return own + [call for call in self.calls if not call.student and all(it.odds != call.odds for it in own)]

    def odds_without_a_call(self, student: str) -> list[str]:
        return sorted({call.odds for call in self.calls} - {call.odds for call in self.calls_for(student)})

    def functions_for(self, student: str) -> list[str]:
        called = [name for call in self.calls_for(student) for name in call.functions()]
        return list(dict.fromkeys([*self.names.values(), *called]))

    def signature(self, function: str) -> str:
        usual = [FUNCTIONS[self.exercise][name] for name, given in self.names.items() if given == function]
        return f"{function}({usual[0]})" if usual else function

    def for_the_judge(self, calls: list[Call]) -> dict[str, object]:
        held, questions = [call.for_the_judge() for call in calls], 1 + len(self.others)
        return {"exercise": self.exercise, "settings": self.settings, "calls": held, "questions": questions}
