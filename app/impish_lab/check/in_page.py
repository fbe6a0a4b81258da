"""Marks one question in a homework's web page. Here the judge, this code and the guest all share one worker.

The page can only end that worker whole. It then starts again in a new one, with a note of what ended the last.
"""

import json
import os
import pickle
from pathlib import Path, PurePath
from typing import Any

from . import work
from .download import Download
from .guest import runner, system_in_page
from .guest.limits import SECONDS_FOR_A_CALL
from .hand_ins import HandIn
from .judge import Judge, Verdict
from .student import SECONDS_TO_START

LOADING = "loading"


class InWorker:
    def __init__(self, folder: Path, endings: dict[str, list[object]]) -> None:
        """`endings` has each statement or question that has ended a worker, with the reason."""
        os.chdir(folder)
        self.runner, self.endings = runner.Runner(), endings

    def send(self, request: dict[str, Any]) -> None:
        step = json.dumps(request["question"]) if "question" in request else LOADING
        if step in self.endings:
            system_in_page.replies.append({"trouble": self.endings[step]})
            return
        system_in_page.worker.watch(step, SECONDS_TO_START if step == LOADING else SECONDS_FOR_A_CALL)
        self.runner.serve(request | {"fatal": self.endings})
        system_in_page.worker.watch(None, 0)

    def receive(self, seconds: float) -> dict[str, Any]:
        return system_in_page.replies.pop(0)

    def kill(self) -> None:
        """Stop ends the whole worker."""

    def close(self) -> None:
        os.chdir("/")


def mark(worker: Any, folder: str, tasks_file: str, job_text: str) -> str:
    """The job and the result are `Job` and `Result`, in app/web/types.d.ts."""
    job, system_in_page.worker = json.loads(job_text), worker
    task = pickle.loads(Path(tasks_file).read_bytes())[job["question"]]
    files = Download(Path("/tmp"), set()).files_in(Path(folder))
    hand_in = HandIn("", (), {file: PurePath(*file.parts) for file in files})
    attempts = work.attempts_in(hand_in, task)
    file = attempts[job["attempt"]] if attempts else None
    runner.move_in()
    result = Judge(worker.consult, wants_charts=True).judge(
        task, hand_in, file, lambda it: InWorker(it, job["endings"])
    )
    report = {"verdict": result.verdict.name.lower(), "mistake": result.likely_mistake, "charts": result.charts}
    is_told = result.verdict == Verdict.PASS or result.finding in result.details
    lines = [f"{result.finding[:1].upper()}{result.finding[1:]}."] * (not is_told) + result.details + result.remarks
    name = "/".join(file.parts) if file else ""
    return json.dumps(report | {"lines": lines, "file": name, "attempts": len(attempts)})
