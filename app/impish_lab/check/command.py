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
from pathlib import Path

from ..messages import LabError, say
from ..places import CHECKOUT, NOTEBOOKS
from ..progress import progress
from ..variables import enter_environment
from . import code, feedback, options, table, work
from .confinement import Python
from .download import Download, File
from .hand_ins import Folders, HandIn, with_distinct_names
from .judge import Judge, Result, Verdict, printable, unmarked
from .task import Task, task_of

EXIT_STATUS = {Verdict.PASS: 0, Verdict.FAIL: 1, Verdict.UNDECIDED: 3}


def not_hand_ins(chosen: argparse.Namespace, task: Task) -> set[Path]:
    """What the check itself reads and writes, and impish's own files in the notebooks' folder."""
    paths = [*map(Path, task.keys), *filter(None, [chosen.csv]), NOTEBOOKS / "lab"]
    paths += [
        path for path in NOTEBOOKS.glob("*.ipynb") if path.is_file() and b'"language": "rust"' in path.read_bytes()
    ]
    if chosen.csv:
        paths += [path for path in chosen.csv.parent.glob("*.old*") if path.name.startswith(f"{chosen.csv.stem}.old")]
    if chosen.feedback:
        paths += [chosen.feedback]
    if chosen.csv and any(chosen.csv.resolve() == Path(name).resolve() for name in task.keys):
        raise LabError(f"--csv would write over the key '{chosen.csv}'. Choose another name.")
    return {path.resolve() for path in paths}


def is_a_report(hand_in: HandIn) -> bool:
    """Whether it is only what an earlier check saved."""
    starts = [file.start() for file in hand_in.files]
    return bool(starts) and all(feedback.MADE_HERE in it or table.MADE_HERE in it for it in starts)


def collect(arguments: list[Path], download: Download, task: Task, by_folder: bool) -> list[HandIn]:
    folders = Folders(lambda files: work.count_programs(files, task), are_students=by_folder)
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
    hand_ins = work.with_later_uploads(work.without_helpers(hand_ins, task), task)
    paperwork = [hand_in for hand_in in hand_ins if work.is_paperwork(hand_in) or is_a_report(hand_in)]
    if 0 < len(paperwork) < len(hand_ins):
        names = ", ".join(file.shown for hand_in in paperwork for file in hand_in.files)
        say(printable(f"Skipped what doesn't look like a student's work: {names}."))
        hand_ins = [hand_in for hand_in in hand_ins if hand_in not in paperwork]
    hand_ins = with_distinct_names(hand_ins)
    students = dict.fromkeys(hand_in.student for hand_in in hand_ins)
    for call in task.calls:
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
            else pool.submit(unmarked, hand_in, next((it.shown for it in hand_in.files), ""), work.no_code(hand_in))
            for hand_in, file in attempts
        ]
        title = f"Checking {len(jobs)} hand-ins."
        with progress(title) if jobs[1:] else nullcontext() as show:
            for done, job in enumerate(as_completed(jobs), 1):
                job.result()
                if show:
                    show(done / len(jobs), f"{done} of {len(jobs)}")
        return [job.result() for job in jobs]
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        judge.stop()


def check(chosen: argparse.Namespace, scratch: Path) -> list[Result]:
    task = task_of(chosen.exercise, chosen.function, chosen.call, chosen.odds, chosen.set)
    hand_ins = collect(chosen.files, Download(scratch, not_hand_ins(chosen, task)), task, chosen.by_folder)
    users_variables = dict(os.environ)
    enter_environment()
    judge = Judge(task, wants_charts=bool(chosen.feedback))

    def python(program: str, variables: dict[str, str]) -> Python:
        """The user's own Python has the user's own packages. One of ours has none of them."""
        found = Python.at(program, variables, private=[Path.home(), Path.cwd(), *chosen.files])
        return found if chosen.unconfined else found.confined()

    ours = {"PYTHONNOUSERSITE": "1"}
    plain = scientific = python(chosen.python, users_variables) if chosen.python else python(sys.executable, ours)
    if not chosen.python and any(map(needs_packages, hand_ins)):
        scientific = python(python_with_packages(users_variables), ours)
    return mark(hand_ins, judge, plain, scientific)


def packages() -> None:
    """./lab has installed them by now."""
    print(Path(os.environ["IMPISH_STUDENTS"], "bin/python"))


def main(*arguments: str) -> int:
    chosen = options.parse(list(arguments))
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
    except Exception:
        # Python's own status for this is 1, which would say that a student had failed.
        traceback.print_exc()
        return 2
    return EXIT_STATUS[min(result.verdict for result in results)]
