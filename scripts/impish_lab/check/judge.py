"""Puts a student's work before the crate's own check, which examples/judge.rs runs."""

import subprocess
from collections import defaultdict
from dataclasses import dataclass, field
from enum import IntEnum

from .. import cargo
from ..progress import LabError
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
    # Each is a PNG in base64, a space, and the chart in words.
    charts: list[str] = field(default_factory=list)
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
        self.program = cargo.built_example("judge", "the checker", profile="dev", seconds=25)
        self.running: set[Student] = set()
        # Bad settings are found before any hand-in runs.
        self.question(None, task.calls, "rehearse")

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
        said = self.question(student, task.calls_for(hand_in.student), *(["charts"] if self.wants_charts else []))
        remarks = [sentence(f"A statement outside the functions was skipped: {why}") for why in skipped[:5]]
        remarks += [f"In all, {len(skipped)} statements were skipped."] * (len(skipped) > 5)
        remarks += [PRINTS] * (student.has_printed and task.exercise == "chase")
        verdict = next(verdict for verdict in Verdict if said[verdict.name.lower()])
        return Result(
            hand_in,
            printable(file.shown),
            verdict,
            finding=said[verdict.name.lower()][0],
            details=said["detail"],
            likely_mistake="; ".join(said["mistake"]),
            remarks=said["remark"] + remarks,
            charts=said["chart"],
            margin="".join(said["margin"]),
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
        if not any(said[verdict.name.lower()] for verdict in Verdict):
            raise LabError(f"{said['error'][0]}." if said["error"] else "the checker stopped without a report.")
        return said

    def reply(self, student: Student, calls: list[Call], request: str) -> str:
        count, _, question = request.partition(" ")
        kind, _, place = question.rpartition(" ")
        key = self.task.keys.get(calls[int(place)].odds) if kind in ("key", "tally call") else None
        try:
            answers, seconds = (key.fields(), 0.0) if key and kind == "key" else student.ask(question, int(count))
        except NoAnswer as problem:
            return ("!" if problem.trouble.is_fault else "?") + printable(problem.trouble.why)
        if key and kind != "key":
            answers[::2] = map(key.as_listed, answers[::2])
        return "=" + "\t".join(it.translate({9: " ", 10: "\x1f", 13: "\x1f"}) for it in [str(seconds), *answers])
