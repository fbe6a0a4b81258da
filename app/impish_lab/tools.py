"""The Rust programs in app/crates. Each is compiled when it is first needed."""

import os
import time
from functools import cache
from pathlib import Path

from . import cargo
from .places import CACHE, CRATES
from .processes import become
from .progress import progress

# What each is called in a message, and about how many seconds it takes to compile on 2 cores.
TOOLS = {
    "cell-parser": ("the reader of cells", 20),
    "cli": ("the checker and the dice reader", 60),
    "confine": ("the hand-ins' guard", 15),
    "formulas": ("the reader of formulas", 30),
}


@cache
def tool(name: str) -> Path:
    """It says so if compiling takes more than a moment."""
    description, seconds = TOOLS[name]
    options = ["--locked", "--package", f"impish-{name}", "--message-format=json-render-diagnostics"]
    log, started = CACHE / f"{name}-{os.getpid()}.log", time.monotonic()
    with cargo.Job(cargo.command("build", *options, folder=CRATES), log, f"{description} did not compile.") as job:
        while job.is_running() and time.monotonic() < started + 2:
            time.sleep(0.02)
        if job.is_running():
            with progress(f"Compiling {description}, which is needed once.", seconds) as show:
                while job.is_running():
                    show(0, f"{len(job.crates())} crates")
                    time.sleep(0.2)
    program = job.program()
    log.unlink()
    return program


def roll(*arguments: str) -> int:
    return become(tool("cli"), "roll", *arguments)
