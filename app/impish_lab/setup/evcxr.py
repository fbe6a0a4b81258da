"""Finds or builds the evcxr_jupyter program: the user's own, the package's, or one of two that we compile."""

import os
import shutil
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from .. import cargo
from ..messages import LabError, say
from ..places import CACHE, CRATES, EVCXR_VERSION, NOTEBOOKS, PREFIX, digest
from ..progress import progress

SOURCE = CRATES / "evcxr"
WORK_FOLDER = CACHE / "evcxr-build"
# About how long the slowest crates take to compile, where an ordinary one takes 1. They steer the progress bar.
WEIGHTS = {
    "ra_ap_hir_def": 90,
    "ra_ap_hir_ty": 40,
    "ra_ap_hir_expand": 30,
    "ra_ap_syntax": 15,
    "ra_ap_ide_assists": 15,
}
LIBRARIES = 270


@dataclass(frozen=True)
class Build:
    profile: str
    folder: Path
    # On 2 cores.
    usual_seconds: int

    @property
    def program(self) -> Path:
        return self.folder / "bin/evcxr_jupyter"

    def is_ready(self) -> bool:
        return (self.folder / ".ready").exists()

    def compile(self, title: str, keep_watch: Callable[[], object]) -> None:
        """`keep_watch` is called often, and may raise to stop the build."""
        options = ["--locked", "--profile", self.profile, "--message-format=json-render-diagnostics"]
        command = cargo.command("build", *options, "--target-dir", WORK_FOLDER, folder=SOURCE)
        with (
            progress(title, self.usual_seconds) as show,
            cargo.Job(command, CACHE / "evcxr.log", "the kernel did not compile.") as job,
        ):
            while job.is_running():
                keep_watch()
                crates = job.crates()
                show(share_of(crates), f"{len(crates)} crates")
                time.sleep(0.5)
        self.program.parent.mkdir(parents=True, exist_ok=True)
        job.program().replace(self.program)
        (self.folder / ".ready").touch()
        shutil.rmtree(WORK_FOLDER, ignore_errors=True)


QUICK = Build("quick", CACHE / f"evcxr-{EVCXR_VERSION}-quick", 240)
TUNED = Build("release", CACHE / f"evcxr-{EVCXR_VERSION}", 540)


def share_of(crates: set[str]) -> float:
    done = sum(WEIGHTS.get(crate.partition("@")[0], 1) for crate in crates)
    return done / (sum(WEIGHTS.values()) + LIBRARIES - len(WEIGHTS))


def require_usage(program: Path) -> None:
    usage = subprocess.run([program, "--help"], stdin=subprocess.DEVNULL, capture_output=True, timeout=20)
    if b"--uninstall" not in usage.stdout:
        said = usage.stderr.decode(errors="replace").strip()[:300]
        raise LabError(f"it doesn't answer as evcxr_jupyter does. {said}")


def ready_built() -> Path | None:
    """The environment has one if its channel offered our version. It is fully optimised."""
    if not any(PREFIX.glob(f"conda-meta/evcxr-{EVCXR_VERSION}-*.json")):
        return None
    try:
        require_usage(program := PREFIX / "bin/evcxr_jupyter")
    except (LabError, OSError, subprocess.TimeoutExpired) as error:
        if not QUICK.is_ready() and not TUNED.is_ready():
            say(f"The ready-built kernel doesn't run here, so set-up will compile one: {error}")
        return None
    return program


def named_by_user() -> Path | None:
    if not (name := os.environ.get("IMPISH_EVCXR")):
        return None
    if not (found := shutil.which(Path(name).expanduser())):
        raise LabError(f"IMPISH_EVCXR is '{name}', but that is not a program. If you downloaded it, try chmod +x.")
    return Path(found).resolve()


def require_version(program: Path) -> None:
    """evcxr_jupyter has no --version, so this starts it and asks. The answer is kept until the file changes."""
    mark = CACHE / "checked" / digest(f"{EVCXR_VERSION} {program} {program.stat().st_mtime_ns}")
    if mark.exists():
        return
    from ..kernel.session import Session

    say(f"Checking the version of {program}.")
    wanted = f"evcxr_jupyter {EVCXR_VERSION}"
    try:
        require_usage(program)
        with Session(NOTEBOOKS, variables={"IMPISH_TRIAL_EVCXR": str(program)}) as session:
            if (found := session.version()) != wanted:
                raise LabError(f"it is {found}.")
    except (LabError, OSError, subprocess.TimeoutExpired) as error:
        raise LabError(f"IMPISH_EVCXR must name {wanted}, but {program} won't do: {error}") from None
    mark.parent.mkdir(exist_ok=True)
    mark.touch()
