"""Puts a student's work before the judge, in app/crates/judge, whose wire.rs has the rules of their talk.

A homework's web page runs this too, so it keeps to the standard library.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path
from typing import Any

from ..messages import LabError
from . import code, lacking, work
from .download import File
from .guest.limits import Trouble
from .hand_ins import HandIn
from .student import Guest, NoAnswer, Student
from .task import Call, Task

# It gives the judge a first line, and then the reply to each of the judge's own, until there is none.
type Consult = Callable[[str, Callable[[str], str | None]], None]

IS_READ = "It prints its answer, and returns nothing. The check read what it printed."
PRINTS = "It prints inside chaseSimple, which the exercise forbids."
OUR_OWN = "This is impish's own model answer, so it shows nothing of a student's work."


class Verdict(IntEnum):
    """From the worst. A failure is a claim about the student, so it needs evidence."""

    FAIL = 0
    UNDECIDED = 1
    PASS = 2


@dataclass
class Result:
    hand_in: HandIn
    file: str
    verdict: Verdict
    # For a pass, the reading of the rules that it follows. Otherwise the first fault, or why there is no verdict.
    finding: str = ""
    details: list[str] = field(default_factory=list)
    likely_mistake: str = ""
    remarks: list[str] = field(default_factory=list)
    # Each has a "png" in base64, and the chart in "words".
    charts: list[dict[str, str]] = field(default_factory=list)
    # For a pass, how many percentage points a chance could be wrong by, and not be caught.
    margin: str = ""


def printable(text: str) -> str:
    """On one line, with nothing that a terminal would obey."""
    return "".join(character if character.isprintable() else " " for character in text)


def sentence(text: str) -> str:
    """An option at the end gets no full stop, which would be copied with it."""
    return printable(text) + ("" if text.endswith((".", "?")) or " --" in text.rpartition(". ")[2] else ".")


def unmarked(hand_in: HandIn, file: str, why: str, is_fault: bool = False) -> Result:
    verdict = Verdict.FAIL if is_fault else Verdict.UNDECIDED
    return Result(hand_in, printable(file), verdict, finding=sentence(why), details=[sentence(why)])


def line_of(message: object) -> str:
    # A program can print half of a character, which JSON for Rust can't hold.
    return json.dumps(message, ensure_ascii=False).encode(errors="replace").decode()


class Judge:
    def __init__(self, consult: Consult, wants_charts: bool) -> None:
        self.consult, self.wants_charts = consult, wants_charts
        self.running: set[Student] = set()

    def rehearse(self, task: Task) -> None:
        """Finds bad settings before any hand-in runs."""
        self.question(None, task, task.calls)

    def stop(self) -> None:
        for student in list(self.running):
            student.stop()

    def judge(self, task: Task, hand_in: HandIn, file: File | None, guest_in: Callable[[Path], Guest]) -> Result:
        if not file:
            return unmarked(hand_in, next((it.shown for it in hand_in.files), ""), work.no_code(hand_in))
        task, source = work.as_named_in([file], task), code.read(file.path)
        if unpaired := task.odds_without_a_call(hand_in.student):
            return unmarked(hand_in, file.shown, lacking.no_call(unpaired, hand_in, task))
        if "chaseSimple" in task.functions_for(hand_in.student) and source.chase_digest == task.model_answer:
            return unmarked(hand_in, file.shown, OUR_OWN)
        if lacking.has_no_picture(hand_in, task):
            return unmarked(hand_in, file.shown, "It has no code that prints a chase", is_fault=True)
        path, files = work.copy_of(hand_in, file)
        order: dict[str, object] = {
            "path": str(path),
            "cells": source.cells,
            "script": source.script,
            "is_picture": task.exercise == "picture",
            "names": task.names,
            "wanted": task.functions_for(hand_in.student),
            "calls": [call.for_the_guest() for call in task.calls_for(hand_in.student)],
        }
        with Student(guest_in, files, order) as student:
            self.running.add(student)
            try:
                return self.examine(student, hand_in, file, task)
            except NoAnswer as problem:
                return unmarked(
                    hand_in, file.shown, f"The file can't be used: {problem.trouble.why}", problem.trouble.is_fault
                )
            except Exception as error:
                # One hand-in must not cost the rest of the class their marks.
                return unmarked(hand_in, file.shown, f"The check could not be run: {error}")
            finally:
                self.running.remove(student)

    def examine(self, student: Student, hand_in: HandIn, file: File, task: Task) -> Result:
        source, (callables, skipped, lost) = code.read(file.path), student.load()
        if absent := [name for name in task.functions_for(hand_in.student) if name not in callables]:
            causes = [*dict.fromkeys(lost[name] for name in absent if name in lost and source.defines(name))]
            if causes:
                raise NoAnswer(Trouble("; ".join(it.why for it in causes), all(it.is_fault for it in causes)))
            # A function of any other name may be the right one, and so may one in a module that didn't load.
            is_fault = not lost.keys() & {"*", *absent} and not lacking.has_spare_functions(hand_in, task)
            return unmarked(hand_in, file.shown, lacking.missing(absent, file, hand_in, task, is_fault), is_fault)
        report = self.question(student, task, task.calls_for(hand_in.student))
        remarks = [sentence(f"A statement outside the functions was skipped: {why}") for why in skipped[:5]]
        remarks += [f"In all, {len(skipped)} statements were skipped."] * (len(skipped) > 5)
        remarks += [PRINTS] * (student.has_printed and task.exercise == "chase") + [IS_READ] * student.is_read
        return Result(
            hand_in,
            printable(file.shown),
            Verdict[report["verdict"].upper()],
            finding=printable(report["finding"]),
            details=[*map(printable, report["details"])],
            likely_mistake=printable("; ".join(report["mistakes"])),
            remarks=[*map(printable, report["remarks"]), *remarks],
            charts=report["charts"],
            margin=report["margin"] or "",
        )

    def question(self, student: Student | None, task: Task, calls: list[Call]) -> Any:
        """The judge's report. With no student, it only looks for faults in the task."""
        last: dict[str, Any] = {"error": "the checker stopped without a report"}

        def reply(line: str) -> str | None:
            nonlocal last
            if "request" in (message := json.loads(line)) and student:
                return line_of(self.answers(student, calls, message["request"]))
            last = message
            return None

        order = task.for_the_judge(calls) | {"wants_charts": self.wants_charts}
        self.consult(line_of({"mark" if student else "rehearse": order}), reply)
        if "error" in last:
            raise LabError(f"{printable(last['error'])}.")
        return last["report"]

    def answers(self, student: Student, calls: list[Call], request: dict[str, Any]) -> dict[str, object]:
        try:
            counts, seconds = student.ask(request)
        except NoAnswer as problem:
            return {"Err": {"fault" if problem.trouble.is_fault else "unclear": printable(problem.trouble.why)}}
        if (question := request["question"])["kind"] == "call":
            counts = [(calls[question["place"]].as_listed(answer), count) for answer, count in counts]
        return {"Ok": {"counts": counts, "seconds": seconds}}
