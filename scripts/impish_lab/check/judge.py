"""Puts a student's work before the crate's own check, which examples/judge.rs runs."""

import re
import subprocess
from collections import defaultdict
from dataclasses import dataclass, field

from .. import cargo
from ..places import NOTEBOOKS
from ..progress import LabError
from . import code, work
from .download import File
from .hand_ins import HandIn
from .student import NoAnswer, Python, Student
from .task import Call, Task

PRINTS = "It prints inside chaseSimple, which the exercise forbids."
OUR_OWN = (
    "This file is impish's own model answer, not a student's. Save your own under another name, such as my_chase.py."
)


@dataclass
class Result:
    hand_in: HandIn
    file: str
    passes: bool = False
    # For a pass, the reading of the rules that it follows. For a failure, the first fault.
    finding: str = ""
    details: list[str] = field(default_factory=list)
    likely_mistake: str = ""
    remarks: list[str] = field(default_factory=list)
    # Each is a PNG in base64, a space, and the chart in words.
    charts: list[str] = field(default_factory=list)

    @property
    def verdict(self) -> str:
        return "pass" if self.passes else "FAIL"


def printable(text: str) -> str:
    """On one line, with nothing that a terminal would obey."""
    return "".join(character if character.isprintable() else " " for character in text)


def sentence(text: str) -> str:
    """An option at the end gets no full stop, which would be copied with it."""
    return printable(text) + ("" if text.endswith((".", "?")) or " --" in text.rpartition(". ")[2] else ".")


def failure(hand_in: HandIn, file: str, why: str) -> Result:
    return Result(hand_in, printable(file), finding=sentence(why), details=[sentence(why)])


class Judge:
    def __init__(self, task: Task, wants_charts: bool) -> None:
        self.task, self.wants_charts = task, wants_charts
        self.program = cargo.built_example("judge", "the checker", profile="dev", seconds=25)
        self.running: set[Student] = set()
        # Bad settings are found before any hand-in runs.
        self.question(None, task.calls, "rehearse")

    def stop(self) -> None:
        for student in list(self.running):
            student.stop()

    def judge(self, hand_in: HandIn, file: File, python: Python) -> Result:
        if unpaired := self.task.odds_without_a_call(hand_in.student):
            why = f"No call was given for {unpaired[0]}. {work.listing(hand_in)} {work.advice(hand_in, unpaired)}"
            return failure(hand_in, file.shown, why)
        with Student(python, hand_in.companions(file)) as student:
            self.running.add(student)
            try:
                return self.examine(student, hand_in, file)
            except NoAnswer as problem:
                return failure(hand_in, file.shown, f"The file can't be used: {problem}")
            finally:
                self.running.remove(student)

    def examine(self, student: Student, hand_in: HandIn, file: File) -> Result:
        task, source = work.as_named_in([file], self.task), code.read(file.path)
        calls, wanted = task.calls_for(hand_in.student), task.functions_for(hand_in.student)
        order: dict[str, object] = {
            "path": str(file.path.absolute()),
            "cells": source.cells,
            "is_picture": task.exercise == "picture",
        }
        order |= {"names": task.names, "wanted": wanted, "calls": [call.text for call in calls]}
        callables, skipped, lost = student.load(order)
        if lacking := [name for name in wanted if name not in callables]:
            causes = dict.fromkeys(lost[name] for name in lacking if name in lost and source.defines(name))
            raise NoAnswer("; ".join(causes) or work.missing(lacking, file, hand_in, task))
        said = self.question(student, calls, *(["charts"] if self.wants_charts else []))
        remarks = [sentence(f"A statement outside the functions was skipped: {why}") for why in skipped[:5]]
        remarks += [f"In all, {len(skipped)} statements were skipped."] * (len(skipped) > 5)
        remarks += [PRINTS] * (student.has_printed and task.exercise == "chase")
        remarks += [OUR_OWN] * (source.text == code.read(NOTEBOOKS / "ChaseSimple.py").text)
        unknown = re.search(r"NameError: name '(\w+)'", " ".join(said["fail"]))
        if unknown and unknown[1] in lost and not said["mistake"]:
            said["mistake"] = [printable(f"{unknown[1]} is missing because {lost[unknown[1]]}")]
        return Result(
            hand_in,
            printable(file.shown),
            passes=bool(said["pass"]),
            finding=(said["pass"] + said["fail"])[0],
            details=said["detail"],
            likely_mistake="; ".join(said["mistake"]),
            remarks=said["remark"] + remarks,
            charts=said["chart"],
        )

    def question(self, student: Student | None, calls: list[Call], *flags: str) -> dict[str, list[str]]:
        """The lines of the checker's report, by their first word."""
        said: dict[str, list[str]] = defaultdict(list)
        command = [str(self.program), *self.task.arguments(calls), *flags]
        pipe = subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8", errors="replace") as process:
            assert process.stdin and process.stdout
            for line in process.stdout:
                kind, _, text = line.rstrip("\n").partition(" ")
                if kind == "ask" and student:
                    print(self.reply(student, calls, text), file=process.stdin, flush=True)
                else:
                    said[kind].append(printable(text))
        if not said["pass"] and not said["fail"]:
            raise LabError(f"{said['error'][0]}." if said["error"] else "the checker stopped without a report.")
        return said

    def reply(self, student: Student, calls: list[Call], request: str) -> str:
        count, _, question = request.partition(" ")
        try:
            if question.startswith("key "):
                answers = self.task.keys[calls[int(question.removeprefix("key "))].odds].fields()
            else:
                answers = student.ask(question, int(count))
        except NoAnswer as problem:
            return "!" + printable(str(problem))
        return "=" + "\t".join(answer.translate({9: " ", 10: "\x1f", 13: "\x1f"}) for answer in answers)
