"""One run of the check. Its exit status is 0 if every row passes, 1 if any fails, and 2 if it can't be made."""

import argparse
import os
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import nullcontext
from pathlib import Path

from ..places import CHECKOUT, NOTEBOOKS
from ..progress import LabError, Progress, say
from ..variables import enter_environment
from . import code, feedback, options, table, work
from .download import Download, File
from .hand_ins import HandIn, hand_ins_in
from .judge import Judge, Result, failure, printable
from .student import Python
from .task import Task, task_of


def not_hand_ins(chosen: argparse.Namespace, task: Task) -> set[Path]:
    """What the check itself reads and writes, and impish's own files in the notebooks' folder."""
    paths = [*map(Path, task.keys), *filter(None, [chosen.csv]), NOTEBOOKS / "lab"]
    paths += [path for path in NOTEBOOKS.glob("*.ipynb") if " rust," in code.read(path).problem]
    if chosen.feedback:
        paths += [chosen.feedback, *filter(feedback.is_ours, chosen.feedback.glob("*.html"))]
    if chosen.csv and any(chosen.csv.resolve() == Path(name).resolve() for name in task.keys):
        raise LabError(f"--csv would write over the key '{chosen.csv}'. Choose another name.")
    return {path.resolve() for path in paths}


def collect(arguments: list[Path], download: Download, task: Task) -> list[HandIn]:
    hand_ins: list[HandIn] = []
    seen: set[Path] = set()
    for argument in dict.fromkeys(arguments):
        if not (files := download.files_in(argument)):
            raise LabError(f"'{argument}' has no files in it to check.")
        hand_ins += hand_ins_in(argument, [file for file in files if file.path.absolute() not in seen])
        seen |= {file.path.absolute() for file in files}
    hand_ins = [hand_in for hand_in in hand_ins if not work.is_helper(hand_in, hand_ins, task)]
    paperwork = [hand_in for hand_in in hand_ins if work.is_paperwork(hand_in)]
    if 0 < len(paperwork) < len(hand_ins):
        names = ", ".join(hand_in.files[0].shown for hand_in in paperwork)
        say(printable(f"Skipped what doesn't look like a student's work: {names}."))
        hand_ins = [hand_in for hand_in in hand_ins if hand_in not in paperwork]
    students = dict.fromkeys(hand_in.student for hand_in in hand_ins)
    for call in task.calls:
        if call.student and call.student.casefold() not in map(str.casefold, students):
            raise LabError(f"--call names '{call.student}', but the students are: {', '.join(map(repr, students))}.")
    return hand_ins


def needs_packages(hand_in: HandIn) -> bool:
    return any(code.read(file.path).imports() & code.SCIENCE for file in work.scripts_in(hand_in))


def python_with_packages(users_variables: dict[str, str]) -> Python:
    done = subprocess.run([CHECKOUT / "lab", "packages"], env=users_variables, stdout=subprocess.PIPE, text=True)
    if done.returncode != 0:
        raise LabError(
            "a student's file imports NumPy, SciPy, pandas or matplotlib, and they could not be installed. "
            "If you have a Python that has them, name it with --python."
        )
    return Python(done.stdout.strip())


def mark(hand_ins: list[HandIn], judge: Judge, plain: Python, scientific: Python) -> list[Result]:
    attempts: list[tuple[HandIn, File | None]] = []
    for hand_in in hand_ins:
        attempts += [(hand_in, file) for file in work.attempts_in(hand_in, judge.task)] or [(hand_in, None)]
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    pool = ThreadPoolExecutor(cores)
    try:
        jobs = [
            pool.submit(judge.judge, hand_in, file, scientific if needs_packages(hand_in) else plain)
            if file
            else pool.submit(failure, hand_in, hand_in.files[0].shown if hand_in.files else "", work.no_code(hand_in))
            for hand_in, file in attempts
        ]
        title = f"Checking {len(jobs)} hand-ins."
        with Progress(title, 2 * len(jobs) / cores) if jobs[1:] else nullcontext() as progress:
            for done, job in enumerate(as_completed(jobs), 1):
                job.result()
                if progress:
                    progress.update(done / len(jobs), f"{done} of {len(jobs)}")
        return [job.result() for job in jobs]
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        judge.stop()


def check(chosen: argparse.Namespace, scratch: Path) -> list[Result]:
    task = task_of(chosen.exercise, chosen.function, chosen.call, chosen.odds, chosen.set)
    hand_ins = collect(chosen.files, Download(scratch, not_hand_ins(chosen, task)), task)
    users_variables = dict(os.environ)
    enter_environment()
    judge = Judge(task, wants_charts=bool(chosen.feedback))
    plain = scientific = Python(chosen.python, users_variables) if chosen.python else Python()
    if not chosen.python and any(map(needs_packages, hand_ins)):
        scientific = python_with_packages(users_variables)
    say(options.NO_SANDBOX)
    return mark(hand_ins, judge, plain, scientific)


def main(arguments: list[str]) -> int:
    chosen = options.parse(arguments)
    try:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            results = check(chosen, Path(scratch))
        table.show(results)
        if chosen.csv:
            table.save(results, chosen.csv)
            say(f"Saved the table in {chosen.csv}.")
        if chosen.feedback:
            feedback.save(results, chosen.feedback)
            say(f"Saved a page for each student in {chosen.feedback}.")
    except LabError as error:
        say(str(error))
        return 2
    except KeyboardInterrupt:
        say("Interrupted.")
        return 130
    return 0 if all(result.passes for result in results) else 1
