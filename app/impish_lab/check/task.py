"""What the teacher asked for: an exercise, or calls and their odds."""

import ast
import builtins
import re
from dataclasses import dataclass
from pathlib import Path

from ..messages import LabError
from . import key

BUILT_IN_ODDS = ("college", "career", "chase", "chase-seconds", "race", "race-turns")
FUNCTIONS = {
    "chase": {"chaseSimple": "impSpd, golemSpd, headStart, exitPosition"},
    "picture": {},
    "race": {"moveMario": "position", "moveBowser": "position", "printResult": "mario, bowser", "startRace": ""},
    "calls": {},
}


@dataclass(frozen=True)
class Call:
    text: str
    odds: str
    # Empty if the call is for the whole class.
    student: str = ""

    def functions(self) -> list[str]:
        called = (node.func for node in ast.walk(ast.parse(self.text)) if isinstance(node, ast.Call))
        return [node.id for node in called if isinstance(node, ast.Name) and not hasattr(builtins, node.id)]


@dataclass(frozen=True)
class Task:
    exercise: str
    # The names that each of the exercise's functions may have, the teacher's first.
    aliases: dict[str, list[str]]
    calls: list[Call]
    keys: dict[str, key.Key]
    settings: list[str]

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
        keys = {name: it.for_the_judge() for name, it in self.keys.items()}
        held = [{"text": call.text, "odds": call.odds, "key": keys.get(call.odds)} for call in calls]
        return {"exercise": self.exercise, "settings": self.settings, "calls": held}


def call_of(text: str, odds: str) -> Call:
    found = re.fullmatch(r"(?s)([^=\[{\"]+?):\s*(.+)", text)
    student, text = found.groups() if found and found[1].count("(") == found[1].count(")") else ("", text)
    try:
        tree = ast.parse(text.strip(), mode="eval")
    except SyntaxError as error:
        raise LabError(f"--call '{text}' is not Python: {error.msg}.") from None
    if not any(isinstance(node, ast.Call) for node in ast.walk(tree)):
        raise LabError(f"--call '{text}' calls nothing. Write it with its brackets, as in --call 'life(True)'.")
    if odds not in BUILT_IN_ODDS and not Path(odds).is_file():
        raise LabError(f"--odds '{odds}' must be a CSV file that exists, or one of {', '.join(BUILT_IN_ODDS)}.")
    return Call(text.strip(), odds, student.strip())


def names_for(exercise: str, renamings: list[str]) -> dict[str, list[str]]:
    names = {name: [name] for name in FUNCTIONS[exercise]}
    for renaming in renamings:
        usual, _, given = renaming.rpartition("=")
        if not names:
            raise LabError("--function is for the chase and the race. A picture needs none, and --call names its own.")
        if (usual := usual or "chaseSimple") not in names or not given.isidentifier():
            example = "chase_simple" if exercise == "chase" else "moveMario=move_mario"
            raise LabError(
                f"--function {renaming} should give a name to {' or '.join(names)}, as in --function {example}"
            )
        names[usual].insert(-1, given)
    return names


def task_of(exercise: str | None, renamings: list[str], texts: list[str], odds: list[str], settings: list[str]) -> Task:
    if len(texts) != len(odds) or (exercise == "strife" and not texts):
        raise LabError("give each call with its odds, as in: --call 'life(True)' --odds college")
    if texts and exercise not in (None, "strife"):
        raise LabError(f"--exercise {exercise} makes its own calls, so check it apart from --call.")
    calls = [call_of(*pair) for pair in zip(texts, odds, strict=True)]
    exercise = "calls" if calls else exercise or "chase"
    keys = {name: key.read(Path(name)) for name in odds if name not in BUILT_IN_ODDS}
    return Task(exercise, names_for(exercise, renamings), calls, keys, settings)
