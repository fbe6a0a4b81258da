"""Finds in seconds what would otherwise fail after minutes of compiling."""

import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from .. import cargo
from ..messages import LabError
from ..places import CACHE, PREFIX
from ..variables import c_tool

GIGABYTE = 10**9


def require_disk(gigabytes: float) -> None:
    if (free := shutil.disk_usage(CACHE).free / GIGABYTE) < gigabytes:
        raise LabError(
            f"set-up needs {gigabytes:g} GB of disk in {CACHE}, which has {free:.1f} GB free. "
            "Make room, try ./lab clean, or choose another folder with IMPISH_CACHE."
        )


def require_build_tools() -> None:
    """Use each tool once, as the build will."""
    with tempfile.TemporaryDirectory(dir=CACHE) as folder:
        Path(folder, "part.c").write_text("#include <stdlib.h>\nint part(void) { return EXIT_SUCCESS; }\n")
        Path(folder, "main.rs").write_text("fn main() {}\n")
        for command in (
            [c_tool("cc"), "-c", "part.c"],
            [c_tool("ar"), "rc", "libpart.a", "part.o"],
            [str(PREFIX / "bin/rustc"), "main.rs", f"-Clinker={c_tool('cc')}"],
            [f"{folder}/main"],
        ):
            try:
                subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True)
            except (OSError, subprocess.CalledProcessError) as error:
                why = getattr(error, "stderr", None) or error
                raise LabError(f"set-up needs {Path(command[0]).name}, which doesn't work here: {why}") from None


def download_crates(show: Callable[[float, str], None], crate: Path, *options: str) -> None:
    failure = "the Rust libraries could not be downloaded."
    with cargo.Job(cargo.command("fetch", "--locked", *options, folder=crate), CACHE / "fetch.log", failure) as job:
        while job.is_running():
            done = sum("Downloaded" in line for line in job.lines())
            show(0, f"{done} crates")
            time.sleep(0.1)
