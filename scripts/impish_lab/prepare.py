"""The steps of set-up. Each leaves a mark once it has finished, so an interrupted set-up goes on where it stopped."""

import fcntl
import json
import os
import shutil
import subprocess
import sys
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from . import kernel
from .places import (
    CACHE,
    CHECKOUT,
    EVCXR,
    EVCXR_VERSION,
    KERNEL_FOLDERS,
    KERNEL_SPEC,
    NOTEBOOKS,
    PREFIX,
    digest,
    rust_libraries,
    rust_variables,
)

HERE = Path(__file__).parent
WARMING_CELLS = (
    ':dep impish = { path = ".." }\nuse impish::prelude::*;',
    "let chase = Chase::default();\nchase.play()",
)


class SetupError(RuntimeError):
    """A step failed. The message says what to do."""


def say(message: str) -> None:
    print(f"lab: {message}", file=sys.stderr, flush=True)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    with path.open("a") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            say("Waiting for another ./lab to finish its set-up.")
            fcntl.flock(file, fcntl.LOCK_EX)
        yield


def run_logged(command: list[str], log: Path) -> None:
    """Run a long step with its output in a file, and a sign of life each minute."""
    started = time.monotonic()
    with (
        log.open("w") as output,
        subprocess.Popen(command, cwd=CACHE, stdin=subprocess.DEVNULL, stdout=output, stderr=output) as process,
    ):
        try:
            while process.poll() is None:
                try:
                    process.wait(60)
                except subprocess.TimeoutExpired:
                    crates = log.read_text(errors="replace").count("Compiling")
                    say(f"  {(time.monotonic() - started) / 60:.0f} min, {crates} crates compiled")
        finally:
            process.terminate()
    if process.returncode != 0:
        tail = "\n".join(log.read_text(errors="replace").splitlines()[-15:])
        raise SetupError(f"{' '.join(command[:2])} failed. The end of {log}:\n{tail}\nRun ./lab again to go on.")


def install_evcxr() -> None:
    ready = EVCXR / ".ready"
    if ready.exists():
        return
    with locked(CACHE / "evcxr.lock"):
        if ready.exists():
            return
        say(f"Compiling the Rust kernel, evcxr_jupyter {EVCXR_VERSION} (about 9 minutes on 2 cores, once).")
        build = CACHE / "evcxr-build"
        options = ["--locked", "--force", "--version", EVCXR_VERSION, "--root", str(EVCXR), "--target-dir", str(build)]
        run_logged(["cargo", "install", "evcxr_jupyter", *options], CACHE / "evcxr.log")
        ready.touch()
        shutil.rmtree(build, ignore_errors=True)


def write_if_changed(path: Path, text: str, mode: int = 0o644) -> None:
    if path.exists() and path.read_text() == text:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    # A kernel that starts meanwhile sees the old file or the new one, never half of one.
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    draft.write_text(text)
    draft.chmod(mode)
    draft.replace(path)


def register_kernel() -> None:
    for name in ("cargo", "rustup"):
        write_if_changed(KERNEL_SPEC / "bin" / name, (HERE / "kernel_files" / name).read_text(), 0o755)
    write_if_changed(KERNEL_FOLDERS / ".cargo/config.toml", (HERE / "kernel_files/config.toml").read_text())
    write_if_changed(KERNEL_SPEC / "kernel.py", (HERE / "kernel.py").read_text())
    launcher = [sys.executable, "-I", "-S", str(KERNEL_SPEC / "kernel.py")]
    spec = {
        "argv": [*launcher, str(EVCXR / "bin/evcxr_jupyter"), str(KERNEL_FOLDERS), "{connection_file}"],
        "display_name": "Rust",
        "language": "rust",
        "interrupt_mode": "message",
        "env": {
            **rust_variables(),
            "PATH": f"{KERNEL_SPEC / 'bin'}:{PREFIX / 'bin'}:${{PATH}}",
            "EVCXR_CONFIG_DIR": str(CACHE / "evcxr-config"),
            "IMPISH_RUST_LIBRARIES": str(rust_libraries()),
        },
    }
    write_if_changed(KERNEL_SPEC / "kernel.json", json.dumps(spec, indent=1))
    no_news = {"@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False}}
    write_if_changed(PREFIX / "share/jupyter/lab/settings/overrides.json", json.dumps(no_news))


def warm_kernel(*, for_this_source: bool) -> None:
    """Compile the dependencies and impish in the folder that new kernels copy."""
    warm = KERNEL_FOLDERS / kernel.WARM
    lock_file = (CHECKOUT / "Cargo.lock").read_text()
    sources = [CHECKOUT / "Cargo.toml", *sorted((CHECKOUT / "src").rglob("*.rs"))]
    dependencies_mark = warm / f"dependencies-{digest(lock_file)}"
    source_mark = warm / f"source-{digest(str([lock_file, [(path, path.stat().st_mtime_ns) for path in sources]]))}"
    wanted = source_mark if for_this_source else dependencies_mark
    if wanted.exists():
        return
    with locked(warm.with_suffix(".lock")):
        if wanted.exists():
            return
        if dependencies_mark.exists():
            say("Compiling this copy of impish for the kernel (about 15 seconds).")
        else:
            say("Warming the kernel: compiling impish and what it depends on (about a minute).")
            run_logged(
                ["cargo", "fetch", "--locked", "--manifest-path", str(CHECKOUT / "Cargo.toml")], CACHE / "fetch.log"
            )
        write_if_changed(KERNEL_FOLDERS / "Cargo.lock", lock_file)
        run_warming_cells()
        kernel.remove_old_cells(warm)
        (warm / kernel.EDITION).write_text(uuid.uuid4().hex)
        dependencies_mark.touch()
        source_mark.touch()


def run_warming_cells() -> None:
    # Jupyter's libraries take a second to import, and most runs don't get here.
    from .session import Session, problems

    with Session(NOTEBOOKS, variables={"IMPISH_WARMING": "1"}) as session:
        for source in WARMING_CELLS:
            if found := problems(session.run(source)):
                raise SetupError("the kernel could not load impish:\n" + "\n".join(found))


def prepare(*, for_this_source: bool) -> None:
    install_evcxr()
    register_kernel()
    warm_kernel(for_this_source=for_this_source)
