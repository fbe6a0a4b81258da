"""One run of the check.

Its exit status is 0 if every row passes, 1 if any fails, and 3 if none fails but some are undecided. It is 2 if the
check can't be made.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import traceback
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import nullcontext
from functools import partial
from pathlib import Path

from .. import saving
from ..messages import LabError, say
from ..places import CHECKOUT, NOTEBOOKS
from ..progress import progress
from ..variables import enter_environment
from . import code, feedback, gradebook, homework_file, marks, options, pipe, table, work
from .confinement import Python
from .download import Download, File
from .hand_ins import Folders, HandIn, with_distinct_names
from .homework import Homework, from_options, with_own_calls
from .judge import Judge, Result, Verdict, printable
from .process import Process
from .task import Task

EXIT_STATUS = {Verdict.PASS: 0, Verdict.FAIL: 1, Verdict.UNDECIDED: 3}


def filled_copy(path: Path) -> Path:
    return path.with_name(f"{path.stem}-filled.csv")


def not_hand_ins(chosen: argparse.Namespace, homework: Homework) -> set[Path]:
    """What the check itself reads and writes, and impish's own files in the notebooks' folder."""
    read = [*homework.files, *filter(None, [chosen.gradebook])]
    written = [*filter(None, [chosen.csv, chosen.gradebook and filled_copy(chosen.gradebook)])]
    paths = [*read, *written, *filter(None, [chosen.feedback]), NOTEBOOKS / "lab"]
    paths += [
        path for path in NOTEBOOKS.glob("*.ipynb") if path.is_file() and b'"language": "rust"' in path.read_bytes()
    ]
    paths += [it for path in written for it in path.parent.glob("*.old*") if it.name.startswith(f"{path.stem}.old")]
    if chosen.csv and chosen.csv.resolve() in (path.resolve() for path in [*read, *written[1:]]):
        what = "the key" if chosen.csv.resolve() in map(Path.resolve, homework.files) else "the gradebook"
        raise LabError(f"--csv would write over {what} '{chosen.csv}'. Choose another name.")
    return {path.resolve() for path in paths}


def is_a_report(hand_in: HandIn) -> bool:
    """Whether it is only what an earlier check saved."""
    starts = [file.start() for file in hand_in.files]
    return bool(starts) and all(any(sign in it for sign in (feedback.MADE_HERE, *table.MADE_HERE)) for it in starts)


def collect(arguments: list[Path], download: Download, tasks: list[Task], by_folder: bool) -> list[HandIn]:
    folders = Folders(lambda files: max(work.count_programs(files, task) for task in tasks), are_students=by_folder)
    hand_ins: list[HandIn] = []
    seen: set[Path] = set()
    for argument in dict.fromkeys(arguments):
        if not (files := download.files_in(argument)):
            raise LabError(f"'{argument}' has no files in it to check.")
        hand_ins += folders.hand_ins_in(argument, [file for file in files if file.path.absolute() not in seen])
        seen |= {file.path.absolute() for file in files}
    if folders.doubtful:
        names = printable(", ".join(folders.doubtful))
        say(f"Each program in these folders is counted as a different student's: {names}.")
        say("If each folder is one student's, and their best attempt should count, add --by-folder.")
    hand_ins = work.with_later_uploads(work.without_helpers(hand_ins, tasks), tasks)
    paperwork = [hand_in for hand_in in hand_ins if work.is_paperwork(hand_in) or is_a_report(hand_in)]
    if 0 < len(paperwork) < len(hand_ins):
        names = ", ".join(file.shown for hand_in in paperwork for file in hand_in.files)
        say(printable(f"Skipped what doesn't look like a student's work: {names}."))
        hand_ins = [hand_in for hand_in in hand_ins if hand_in not in paperwork]
    hand_ins = with_distinct_names(hand_ins)
    students = dict.fromkeys(hand_in.student for hand_in in hand_ins)
    for call in (call for task in tasks for call in task.calls):
        if call.student and call.student.casefold() not in map(str.casefold, students):
            raise LabError(f"--call names '{call.student}', but the students are: {', '.join(map(repr, students))}.")
    return hand_ins


def needs_packages(hand_in: HandIn) -> bool:
    paths = [*(file.path for file in work.scripts_in(hand_in)), *hand_in.helpers.values()]
    return any(code.read(path).imports & code.SCIENCE for path in paths)


def python_with_packages(users_variables: dict[str, str]) -> str:
    done = subprocess.run([CHECKOUT / "lab", "packages"], env=users_variables, stdout=subprocess.PIPE, text=True)
    if done.returncode != 0:
        raise LabError(
            "a student's file imports NumPy, SciPy, pandas or matplotlib, and they could not be installed. "
            "If you have a Python that has them, name it with --python."
        )
    return done.stdout.strip()


def attempts_at(task: Task, hand_ins: list[HandIn]) -> list[tuple[HandIn, File | None]]:
    attempts: list[tuple[HandIn, File | None]] = []
    for hand_in in hand_ins:
        attempts += [(hand_in, file) for file in work.attempts_in(hand_in, task)] or [(hand_in, None)]
    return attempts


def mark(
    tasks: list[Task], hand_ins: list[HandIn], judge: Judge, plain: Python, scientific: Python
) -> list[list[Result]]:
    """For each question, the result of each attempt."""

    def attempt(task: Task, hand_in: HandIn, file: File | None) -> Result:
        return judge.judge(task, hand_in, file, partial(Process, scientific if needs_packages(hand_in) else plain))

    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    pool = ThreadPoolExecutor(cores)
    try:
        questions = [[pool.submit(attempt, task, *it) for it in attempts_at(task, hand_ins)] for task in tasks]
        jobs = [job for question in questions for job in question]
        title = f"Checking {len(jobs)} {'answers' if tasks[1:] else 'hand-ins'}."
        with progress(title) if jobs[1:] else nullcontext() as show:
            for done, job in enumerate(as_completed(jobs), 1):
                job.result()
                if show:
                    show(done / len(jobs), f"{done} of {len(jobs)}")
        return [[job.result() for job in question] for question in questions]
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        judge.stop()


def check(chosen: argparse.Namespace, scratch: Path) -> Verdict:
    """Gives the worst that counts."""
    users_variables = dict(os.environ)
    enter_environment()
    if chosen.homework:
        homework = with_own_calls(homework_file.read(chosen.homework), chosen.function, chosen.call, chosen.question)
    else:
        homework = from_options(chosen.exercise, chosen.function, chosen.call, chosen.odds, chosen.set)
    book = gradebook.read(chosen.gradebook, homework.title, chosen.column) if chosen.gradebook else None
    hand_ins = collect(
        chosen.files, Download(scratch, not_hand_ins(chosen, homework)), homework.tasks, chosen.by_folder
    )
    judge = Judge(pipe.consult, wants_charts=bool(chosen.feedback))
    if not chosen.homework:
        judge.rehearse(homework.tasks[0])

    def python(program: str, variables: dict[str, str]) -> Python:
        """The user's own Python has the user's own packages. One of ours has none of them."""
        found = Python.at(program, variables, private=[Path.home(), Path.cwd(), *chosen.files])
        return found if chosen.unconfined else found.confined()

    ours = {"PYTHONNOUSERSITE": "1"}
    plain = scientific = python(chosen.python, users_variables) if chosen.python else python(sys.executable, ours)
    if not chosen.python and any(map(needs_packages, hand_ins)):
        scientific = python(python_with_packages(users_variables), ours)
    results = mark(homework.tasks, hand_ins, judge, plain, scientific)
    if chosen.homework:
        return report_points(chosen, homework, marks.of_class(homework, results), book)
    return report_verdicts(chosen, results[0])


def report_verdicts(chosen: argparse.Namespace, results: list[Result]) -> Verdict:
    table.show(results)
    if chosen.csv:
        table.save(results, chosen.csv)
    if chosen.feedback:
        feedback.save(feedback.of_attempts(results), chosen.feedback)
    return min(result.verdict for result in results)


def report_points(
    chosen: argparse.Namespace, homework: Homework, everyone: list[marks.Marks], book: gradebook.Gradebook | None
) -> Verdict:
    marks.show(homework, everyone)
    if chosen.csv:
        marks.save(homework, everyone, chosen.csv)
    if chosen.feedback:
        feedback.save([feedback.of_marks(homework, it) for it in everyone], chosen.feedback)
    if book:
        scores = [gradebook.Score(it.student, it.attempts[0].sender, it.total) for it in everyone]
        contents, sentences = book.filled(scores, homework.points)
        saving.save(contents, filled_copy(chosen.gradebook))
        print(
            "",
            f"The gradebook, with these marks in it, is saved as {filled_copy(chosen.gradebook)}.",
            *sentences,
            sep="\n",
        )
    return min(result.verdict for it in everyone for _, result in it.answers)


def packages() -> None:
    """./lab has installed them by now."""
    print(Path(os.environ["IMPISH_STUDENTS"], "bin/python"))


def main(*arguments: str) -> int:
    chosen = options.parse(list(arguments))
    try:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            return EXIT_STATUS[check(chosen, Path(scratch))]
    except LabError as error:
        say(str(error))
        return 2
    except KeyboardInterrupt:
        say("Interrupted.")
        return 130
    except Exception:
        # Python's own status for this is 1, which would say that a student had failed.
        traceback.print_exc()
        return 2
