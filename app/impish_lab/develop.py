"""The commands for people who work on impish itself."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from . import cargo
from .kernel import notebooks, trust
from .messages import say
from .places import CHECKOUT, CRATES
from .processes import become


def test() -> int:
    # A test often waits for a kernel or a browser, so three workers keep two cores busy. tests/lab/conftest.py deals.
    workers = [f"--numprocesses={min((os.cpu_count() or 1) + 1, 3)}", "--dist=loadgroup", "--no-loadscope-reorder"]
    # With this profile and these packages, it shares the impish that ./lab check is built on.
    judge = ["--locked", "--profile=dev", "--package=impish-judge", "--package=impish-cli"]
    commands = (
        (cargo.command("test", "--locked", "--all-features"), cargo.NEUTRAL_FOLDER),
        (cargo.command("test", *judge, folder=CRATES), cargo.NEUTRAL_FOLDER),
        (["pytest", *workers, "tests/lab"], CHECKOUT),
    )
    results = [subprocess.run(command, cwd=folder, check=False).returncode for command, folder in commands]
    return 1 if any(results) else 0


def bench(*parts: str) -> int:
    os.environ["PYTHONPATH"] += f"{os.pathsep}{CHECKOUT / 'tests/support'}"
    return become(sys.executable, CHECKOUT / "benches/run.py", *parts)


def refresh() -> int:
    for path in notebooks.all_notebooks():
        say(f"Running {path.name}")
        try:
            notebooks.refresh(path)
        except notebooks.NotebookError as error:
            say(f"{path.name} is unchanged, because {error}")
            return 1
    trust.SHIPPED.write_text(trust.listing())
    say("Drawing the README's pictures")
    # In a new clone, `save` has no record of the pictures, and would keep each one beside its successor.
    with tempfile.TemporaryDirectory() as folder:
        command = cargo.command("run", "--quiet", "--locked", "--example", "pictures", folder)
        if subprocess.run(command, cwd=cargo.NEUTRAL_FOLDER, stdout=subprocess.DEVNULL, check=False).returncode:
            return 1
        for picture in Path(folder).iterdir():
            shutil.copyfile(picture, CHECKOUT / "docs/pictures" / picture.name)
    return 0
