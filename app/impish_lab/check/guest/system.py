"""What the guest needs of the operating system. A web page has `system_in_page.py` in its place."""

from __future__ import annotations

import contextlib
import json
import os
import resource
import signal
import sys
from typing import NoReturn

MISSING_PACKAGE = "which this Python lacks. --python can name another"
# The real output is moved here, out of reach of the student's print.
REPLIES = 100


def send(reply: dict[str, object]) -> None:
    with open(REPLIES, "w", closefd=False) as replies:
        print(json.dumps(reply), file=replies)


def end() -> NoReturn:
    os._exit(0)


def set_timer(seconds: float, interval: float) -> tuple[float, float]:
    """SIGPROF comes after so much processor time, and then at each interval. Gives the timer that it replaces."""
    return signal.setitimer(signal.ITIMER_PROF, seconds, interval)


def set_limits(megabytes: int, megabytes_in_a_file: int) -> None:
    # The limit on processor time ends this process even if ./lab has been killed.
    limits = {
        resource.RLIMIT_DATA: megabytes * 10**6,
        resource.RLIMIT_FSIZE: megabytes_in_a_file * 10**6,
        resource.RLIMIT_NOFILE: 128,
        resource.RLIMIT_CPU: 600,
        resource.RLIMIT_CORE: 0,
    }
    for kind, limit in limits.items():
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(kind, (limit, limit))
    os.dup2(1, REPLIES, inheritable=False)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (10**6 if sys.platform == "darwin" else 10**3)
