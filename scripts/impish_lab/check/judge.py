"""Puts a student's function before the crate's own check, which examples/judge.rs runs."""

import os
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

from .. import cargo
from ..places import CACHE
from ..progress import LabError, Progress
from .student import NoAnswer, Student

PRINTS = "It prints inside chaseSimple, which the exercise forbids."


@dataclass(frozen=True)
class Result:
    file: str
    details: list[str]
    reading: str = ""
    likely_mistake: str = ""
    remark: str = ""

    @property
    def verdict(self) -> str:
        return "pass" if self.reading else "FAIL"


def printable(text: str) -> str:
    """On one line, with nothing that a terminal would obey."""
    return "".join(character if character.isprintable() else " " for character in text)


def build() -> Path:
    command = cargo.command("build", "--locked", "--example", "judge", "--message-format=json-render-diagnostics")
    with cargo.Job(command, CACHE / f"judge-{os.getpid()}.log", "the checker did not compile.") as job:
        started = time.monotonic()
        while job.is_running() and time.monotonic() < started + 2:
            time.sleep(0.05)
        if job.is_running():
            with Progress("Compiling the checker, which is needed once.", 25) as progress:
                while job.is_running():
                    progress.update(0)
                    time.sleep(0.2)
    program = job.program()
    job.log.unlink()
    return program


def judge(path: Path, program: Path, python: str) -> Result:
    with Student(path, python) as student:
        try:
            student.load()
        except NoAnswer as problem:
            why = printable(str(problem))
            return Result(printable(str(path)), [f"The file can't be used: {why}{'' if why[-1] in '.?' else '.'}"])
        report = question(student, program)
    reading, likely_mistake, _, *details = report
    details = [line for line in details if not line.startswith("Likely mistake")]
    return Result(printable(str(path)), details, reading, likely_mistake, PRINTS if student.has_printed else "")


def question(student: Student, program: Path) -> list[str]:
    with subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as process:
        assert process.stdin and process.stdout
        while (line := process.stdout.readline()).startswith("play "):
            try:
                answers = student.play(line.removeprefix("play "))
            except NoAnswer as problem:
                answers = "!" + printable(str(problem))
            print(answers, file=process.stdin, flush=True)
        if line != "report\n":
            raise LabError("the checker stopped without a report; its message is above.")
        return process.stdout.read().splitlines()
