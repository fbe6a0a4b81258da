"""Compiles impish and its dependencies in the folder that new kernels copy."""

import json
import time
import uuid
from pathlib import Path

from .. import cargo
from ..files import write_if_changed
from ..kernel import launcher
from ..messages import LabError
from ..places import CACHE, CHECKOUT, KERNEL_FOLDERS, LAUNCHER, NOTEBOOKS, digest
from ..progress import progress
from ..variables import host

FOLDER = KERNEL_FOLDERS / launcher.WARM
LOCK = FOLDER.with_suffix(".lock")
CELLS = (':dep impish = { path = ".." }\nuse impish::prelude::*;', "Chase::default().play()")
# What evcxr writes for the first of those cells. With it, cargo can begin before there is a kernel. If it ever
# differs from evcxr's, the kernel merely compiles everything again.
MANIFEST = """
package = {{ name = "ctx", version = "1.0.0", edition = "2024" }}
lib = {{ crate-type = ["cdylib"] }}
dependencies = {{ impish = {{ path = {path} }} }}
profile.dev = {{ opt-level = 2, debug = false, strip = "debuginfo", rpath = true, codegen-units = 16 }}
"""


def lock_file() -> str:
    return (CHECKOUT / "Cargo.lock").read_text()


def dependencies_mark() -> Path:
    return FOLDER / f"dependencies-{digest(lock_file())}"


def source_mark() -> Path:
    sources = [CHECKOUT / "Cargo.toml", *sorted((CHECKOUT / "src").rglob("*.rs"))]
    return FOLDER / f"source-{digest(str([lock_file(), [(path, path.stat().st_mtime_ns) for path in sources]]))}"


def begin(*, gives_way: bool) -> cargo.Job:
    write_if_changed(KERNEL_FOLDERS / "Cargo.lock", lock_file())
    write_if_changed(FOLDER / "Cargo.lock", lock_file())
    write_if_changed(FOLDER / "Cargo.toml", MANIFEST.format(path=json.dumps(str(CHECKOUT), ensure_ascii=False)))
    write_if_changed(FOLDER / "src/lib.rs", "")
    command = [str(LAUNCHER / "bin/cargo"), "build", "--target", host(), "--message-format=json-render-diagnostics"]
    variables = {"EVCXR_TMPDIR": str(FOLDER), "RUSTFLAGS": "-Cprefer-dynamic"}
    job = cargo.Job(command, CACHE / "impish.log", "impish did not compile.", variables, FOLDER)
    if gives_way:
        job.give_way()
    # Until it has begun, a download would hold it up.
    while job.is_running() and not job.lines():
        time.sleep(0.05)
    return job


def finish(title: str, job: cargo.Job, marks: list[Path]) -> None:
    # Jupyter's libraries take a second to import, and most runs don't get here.
    from concurrent.futures import ThreadPoolExecutor

    from ..kernel.session import Session, problems

    def try_kernel() -> None:
        with Session(NOTEBOOKS, variables={"IMPISH_WARMING": "1"}) as session:
            for source in CELLS:
                if found := problems(session.run(source)):
                    raise LabError("the kernel could not load impish:\n" + "\n".join(found))

    with progress(title, 90 if job.is_running() else 0) as show, ThreadPoolExecutor() as pool:
        while job.is_running():
            show(0, "compiling impish")
            time.sleep(0.2)
        trial = pool.submit(try_kernel)
        while not trial.done():
            show(0, "playing a first chase")
            time.sleep(0.2)
        trial.result()
    launcher.remove_old_cells(FOLDER)
    (FOLDER / launcher.EDITION).write_text(uuid.uuid4().hex)
    for mark in marks:
        mark.touch()
