"""What is marked is always a homework. The command line's options make one, of a single question."""

import ast
import re
from dataclasses import dataclass, field, replace
from decimal import Decimal
from pathlib import Path

from ..messages import LabError
from ..places import NOTEBOOKS
from . import code, key
from .task import BUILT_IN_ODDS, FUNCTIONS, Call, Expected, Task


@dataclass(frozen=True)
class Homework:
    tasks: list[Task]
    # Empty if the command line's options made it. It then has verdicts, and no points.
    title: str = ""
    has_numpy: bool = False
    # What it was read from.
    files: list[Path] = field(default_factory=list)

    @property
    def points(self) -> Decimal:
        return sum((task.points for task in self.tasks), Decimal(0))


def linked(tasks: list[Task]) -> list[Task]:
    """Each with what it needs to know of the others."""
    ours = code.read(NOTEBOOKS / "ChaseSimple.py").chase_digest
    alone = [replace(task, others=(), model_answer=ours) for task in tasks]
    return [replace(task, others=tuple(it for it in alone if it is not task)) for task in alone]


def checked_call(text: str) -> str:
    """The message follows the call."""
    try:
        tree = ast.parse(text.strip(), mode="eval")
    except SyntaxError as error:
        raise ValueError(f"is not Python: {error.msg}") from None
    if not any(isinstance(node, ast.Call) for node in ast.walk(tree)):
        raise ValueError("calls nothing. Write it with its brackets, as in life(True)")
    return text.strip()


def student_and_call(option: str) -> tuple[str, str]:
    found = re.fullmatch(r"(?s)([^=\[{\"]+?):\s*(.+)", option)
    student, text = found.groups() if found and found[1].count("(") == found[1].count(")") else ("", option)
    try:
        return student.strip(), checked_call(text)
    except ValueError as error:
        raise LabError(f"--call '{text}' {error}.") from None


def odds_named(odds: str) -> Expected:
    if odds not in BUILT_IN_ODDS and not Path(odds).is_file():
        raise LabError(f"--odds '{odds}' must be a CSV file that exists, or one of {', '.join(BUILT_IN_ODDS)}.")
    return odds if odds in BUILT_IN_ODDS else key.read(Path(odds))


def renamed(tasks: list[Task], renamings: list[str]) -> list[Task]:
    """With the names that --function gives."""
    aliases = [{usual: [*names] for usual, names in task.aliases.items()} for task in tasks]
    known = list(dict.fromkeys(usual for names in aliases for usual in names))
    for renaming in renamings:
        usual, _, given = renaming.rpartition("=")
        if not known:
            raise LabError("--function is for the chase and the race. A picture needs none, and --call names its own.")
        if (usual := usual or "chaseSimple") not in known or not given.isidentifier():
            example = "chase_simple" if "chaseSimple" in known else "moveMario=move_mario"
            raise LabError(
                f"--function {renaming} should give a name to {' or '.join(known)}, as in --function {example}"
            )
        for names in aliases:
            names.get(usual, []).insert(-1, given)
    return [replace(task, aliases=names) for task, names in zip(tasks, aliases, strict=True)]


def usual_names(exercise: str) -> dict[str, list[str]]:
    return {name: [name] for name in FUNCTIONS[exercise]}


def from_options(
    exercise: str | None, renamings: list[str], texts: list[str], odds: list[str], settings: list[str]
) -> Homework:
    if len(texts) != len(odds) or (exercise == "strife" and not texts):
        raise LabError("give each call with its odds, as in: --call 'life(True)' --odds college")
    if texts and exercise not in (None, "strife"):
        raise LabError(f"--exercise {exercise} makes its own calls, so check it apart from --call.")
    pairs = zip(map(student_and_call, texts), odds, strict=True)
    calls = [Call(text, odds_named(name), student=student) for (student, text), name in pairs]
    exercise = "calls" if calls else exercise or "chase"
    tasks = renamed([Task(exercise, usual_names(exercise), calls, settings)], renamings)
    return Homework(linked(tasks), files=[Path(name) for name in odds if name not in BUILT_IN_ODDS])


def with_own_calls(homework: Homework, renamings: list[str], texts: list[str], questions: list[str]) -> Homework:
    """Makes room for students who gave their functions other names."""
    tasks, calls = renamed(homework.tasks, renamings), [*map(student_and_call, texts)]
    names = [task.name for task in tasks if task.calls]
    if len(calls) != len(questions) or not all(student for student, _ in calls):
        raise LabError(
            "with --homework, a call is one student's own, for one question, as in: "
            f"--call 'Ana: play(1)' --question '{next(iter(names), 'College')}'"
        )
    for (student, text), question in zip(calls, questions, strict=True):
        if question not in names:
            raise LabError(
                f"--question '{question}' must name a question that has a call: {', '.join(names) or 'none has'}."
            )
        place, task = next(it for it in enumerate(tasks) if it[1].name == question)
        tasks[place] = replace(task, calls=[*task.calls, replace(task.calls[0], text=text, student=student)])
    return replace(homework, tasks=linked(tasks))
