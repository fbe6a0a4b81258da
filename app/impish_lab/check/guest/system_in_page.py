"""`system.py` for a web page, whose worker stands in for the operating system. See app/web/homework-worker.js."""

import json
import random
import sys
import time
from typing import Any, NoReturn

from .no_drawing import NoDrawing

MISSING_PACKAGE = "which this page doesn't have. If your teacher allows it, their check may have it"
worker: Any = None
# What has been sent, and not yet received.
replies: list[dict[str, Any]] = []


def send(reply: dict[str, Any]) -> None:
    if "at" in reply:
        worker.watch(reply["at"], reply["seconds"])
    replies.append(reply)


def end() -> NoReturn:
    """The page ends this worker, and starts again in another."""
    worker.end(json.dumps(replies[-1]["trouble"]))
    raise SystemExit


def set_timer(seconds: float, interval: float) -> tuple[float, float]:
    return worker.setTimer(seconds, interval), interval


def set_limits(megabytes: int, megabytes_in_a_file: int) -> None:
    worker.setLimits(megabytes, megabytes_in_a_file)
    vars(time).update(process_time=worker.clock)
    sys.meta_path.append(NoDrawing())
    # Each worker begins as a copy of the first.
    random.seed()


def peak_megabytes() -> float:
    return float(worker.megabytes())
