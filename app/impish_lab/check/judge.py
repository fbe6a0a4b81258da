"""Puts a student's work before the judge, in app/crates/judge. cli/src/check.rs there has the pipe's rules."""

import json
import subprocess
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

from ..messages import LabError
from ..tools import tool
from . import code, work
from .confinement import Python
from .download import File
from .guest.limits import Trouble
from .hand_ins import HandIn
from .student import NoAnswer, Student
from .task import Call, Task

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


class Judge:
    def __init__(self, task: Task, wants_charts: bool) -> None:
        self.task, self.wants_charts = task, wants_charts
        self.program = tool("cli")
        self.running: set[Student] = set()
        # Bad settings are found before any hand-in runs.
        self.question(None, task.calls)

    def stop(self) -> None:
        for student in list(self.running):
            student.stop()

    def judge(self, hand_in: HandIn, file: File, python: Python) -> Result:
        task, source = work.as_named_in([file], self.task), code.read(file.path)
        if unpaired := task.odds_without_a_call(hand_in.student):
            why = f"No call was given for {unpaired[0]}. {work.listing(hand_in)} {work.advice(hand_in, unpaired)}"
            return unmarked(hand_in, file.shown, why)
        if "chaseSimple" in task.functions_for(hand_in.student) and source.is_model_answer():
            return unmarked(hand_in, file.shown, OUR_OWN)
        path, files = work.copy_of(hand_in, file)
        order: dict[str, object] = {
            "path": str(path),
            "cells": source.cells,
            "script": source.script,
            "is_picture": task.exercise == "picture",
            "names": task.names,
            "wanted": task.functions_for(hand_in.student),
            "calls": [call.text for call in task.calls_for(hand_in.student)],
        }
        with Student(python, files, order) as student:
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
        if lacking := [name for name in task.functions_for(hand_in.student) if name not in callables]:
            causes = [*dict.fromkeys(lost[name] for name in lacking if name in lost and source.defines(name))]
            if causes:
                raise NoAnswer(Trouble("; ".join(it.why for it in causes), all(it.is_fault for it in causes)))
            # A function of any other name may be the right one, and so may one in a module that didn't load.
            is_fault = not skipped and not any(
                code.read(it.path).functions or code.read(it.path).classes() for it in work.scripts_in(hand_in)
            )
            return unmarked(hand_in, file.shown, work.missing(lacking, file, hand_in, task), is_fault)
        report = self.question(student, task.calls_for(hand_in.student))
        remarks = [sentence(f"A statement outside the functions was skipped: {why}") for why in skipped[:5]]
        remarks += [f"In all, {len(skipped)} statements were skipped."] * (len(skipped) > 5)
        remarks += [PRINTS] * (student.has_printed and task.exercise == "chase")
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

    def question(self, student: Student | None, calls: list[Call]) -> Any:
        """The judge's report. With no student, it only looks for faults in the task."""
        command, pipe = [str(self.program), "check", *["--rehearse"] * (not student)], subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe) as process:
            assert process.stdout

            def send(message: object) -> None:
                assert process.stdin
                # A program can print half of a character, which JSON for Rust can't hold.
                process.stdin.write(json.dumps(message, ensure_ascii=False).encode(errors="replace") + b"\n")
                process.stdin.flush()

            send(self.task.for_the_judge(calls) | {"wants_charts": self.wants_charts})
            for line in process.stdout:
                match json.loads(line):
                    case {"request": request} if student:
                        send(self.reply(student, calls, request))
                    case {"report": report}:
                        return report
                    case {"error": error}:
                        raise LabError(f"{printable(error)}.")
        raise LabError("the checker stopped without a report.")

    def reply(self, student: Student, calls: list[Call], request: dict[str, Any]) -> dict[str, object]:
        try:
            counts, seconds = student.ask(request)
        except NoAnswer as problem:
            return {"Err": {"fault" if problem.trouble.is_fault else "unclear": printable(problem.trouble.why)}}
        question = request["question"]
        if question["kind"] == "call" and (key := self.task.keys.get(calls[question["place"]].odds)):
            counts = [(key.as_listed(answer), count) for answer, count in counts]
        return {"Ok": {"counts": counts, "seconds": seconds}}
