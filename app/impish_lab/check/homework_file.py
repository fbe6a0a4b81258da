"""Reads a homework file. It is a stored format: a file that has once been accepted must always be."""

import os
from dataclasses import replace
from pathlib import Path

from ..messages import LabError
from . import key, pipe
from .homework import Homework, checked_call, linked, renamed, usual_names
from .judge import Judge
from .task import BUILT_IN_ODDS, Call, Expected, Figure, Task
from .toml_tables import Table

MOST_QUESTIONS = 100
EXERCISES = ("chase", "picture", "race")
# Each kind of question, by the name that marks it, and the other names that it may have.
KINDS = {"exercise": ["set", "function"], "odds": ["call", "mistakes", "set"], "near": ["call", "within", "mistakes"]}
NAMES = ["name", "points", "exercise", "call", "odds", "near", "within", "mistakes", "set", "function"]
# The other columns of the marks.
TAKEN = ("student", "id", "total")


def odds_in(table: Table, name: str, files: list[Path]) -> Expected:
    if (odds := table.words(name, "", "key.csv")) in BUILT_IN_ODDS:
        return odds
    # Windows parts folders with backslashes.
    path = table.path.parent / odds.replace("\\", "/")
    if not os.path.isfile(path):  # noqa: PTH113
        advice = f"There is no file {path.absolute()}" if odds.isprintable() else "Write / for each \\ in a path"
        raise table.fault(
            name, f"{odds!r} must be a CSV file that exists, or one of {', '.join(BUILT_IN_ODDS)}. {advice}"
        )
    files.append(path)
    try:
        return key.read(path, path.name)
    except LabError as error:
        raise table.fault(name, str(error)) from None


def call_in(question: Table, files: list[Path]) -> Call:
    if "call" not in question.values:
        raise question.fault(None, 'this question needs a call, as in call = "heads(2)"')
    try:
        text = checked_call(question.words("call", "", "heads(2)"))
    except ValueError as error:
        raise question.fault("call", f"the call {error}") from None
    mistakes = question.within(question.get("mistakes", dict, {}, "a table, under [question.mistakes]"), "mistakes")
    for name in mistakes.values.keys() & NAMES:
        raise mistakes.fault(name, f"{name} stands among the mistakes. Move it above [question.mistakes]")
    if "odds" in question.values:
        odds, others = odds_in(question, "odds", files), {it: odds_in(mistakes, it, files) for it in mistakes.values}
        for name in (
            name for name, it in others.items() if isinstance(it, key.SampleKey) != isinstance(odds, key.SampleKey)
        ):
            raise mistakes.fault(
                name, "a mistake must be a sample if the odds are one, and otherwise a list of chances"
            )
        return Call(text, odds, others)
    if (within := float(question.number("within"))) <= 0:
        raise question.fault("within", "near needs a distance above 0, as in within = 0.05")
    right = Figure(float(question.number("near")), within)
    wrong = {name: Figure(float(mistakes.number(name)), within) for name in mistakes.values}
    for name in (name for name, it in wrong.items() if abs(it.near - right.near) <= within):
        raise mistakes.fault(name, f"this mistake is within {within} of the right answer, so it would pass")
    return Call(text, right, {**wrong})


def task_in(question: Table, number: int, files: list[Path]) -> Task:
    for name in question.values.keys() & {"title", "numpy"}:
        raise question.fault(name, f"{name} belongs at the top of the file, above the first [[question]]")
    question.allow_only(NAMES, "a question")
    if not (kind := next((name for name in question.values if name in KINDS), None)):
        raise question.fault(
            None, "this question needs an exercise, or a call with odds, or a call with near and within"
        )
    for name in (it for it in question.values if it not in ("name", "points", kind, *KINDS[kind])):
        raise question.fault(name, f"{name} has no meaning in a question with {kind}. Is a [[question]] line missing?")
    exercise = question.words("exercise", "calls", "chase")
    if kind == "exercise" and exercise not in EXERCISES:
        strife = 'For Strife, write call = "life(True)" and odds = "college"'
        raise question.fault("exercise", f"the exercise must be one of {', '.join(EXERCISES)}. {strife}")
    if not 0 <= (points := question.number("points", 1)) <= 10**6:
        raise question.fault("points", "points must be from 0 to 1,000,000")
    calls = [] if kind == "exercise" else [call_in(question, files)]
    name = " ".join(question.words("name", f"Question {number}", "Coins").split())
    task = Task(exercise, usual_names(exercise), calls, question.list_of_words("set", "exit=80"), name, points)
    renamings = question.list_of_words("function", "chase_simple")
    try:
        return renamed([task], renamings)[0]
    except LabError as error:
        raise question.fault("function", str(error).replace("--", "")) from None


def rehearse(question: Table, task: Task) -> None:
    try:
        Judge(pipe.consult, wants_charts=False).rehearse(task)
    except LabError as error:
        why = str(error).replace("--set ", "").replace("this check", "this question")
        raise question.fault("mistakes" if why.startswith("the mistake") else "set", why) from None


def read(path: Path) -> Homework:
    top, files = Table.read(path), [path]
    for name in top.values.keys() & NAMES:
        raise top.fault(name, f"{name} belongs to a question. Put a line [[question]] above it")
    top.allow_only(["title", "numpy", "question"], "a homework")
    listed = top.get("question", list, [], "[[question]], with two brackets on each side")
    if not 0 < len(listed) <= MOST_QUESTIONS or not all(isinstance(it, dict) for it in listed):
        raise LabError(f"{path} must have from 1 to {MOST_QUESTIONS} questions, each under a line [[question]].")
    questions = [top.within(values, "question", place) for place, values in enumerate(listed)]
    tasks: list[Task] = []
    for number, question in enumerate(questions, 1):
        task = task_in(question, number, files)
        if task.name.casefold() in (*TAKEN, *(it.name.casefold() for it in tasks)):
            raise question.fault("name", f"the marks already have a column called {task.name}. Choose another name")
        tasks.append(task)
    homework = Homework(linked(tasks), top.words("title", path.stem, "Homework 3"), files=files)
    homework = replace(homework, has_numpy=top.get("numpy", bool, False, "numpy = true"))
    # This comes last, since the judge may have to be compiled first.
    for question, task in zip(questions, tasks, strict=True):
        rehearse(question, task)
    return homework
