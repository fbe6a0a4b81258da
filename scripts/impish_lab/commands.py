"""What ./lab does once set-up is over."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from . import cargo, clean, kernel_spec
from .places import CACHE, CHECKOUT, PREFIX
from .prepare import prepare
from .progress import LabError, say
from .variables import enter_environment


def become(command: list[str]) -> int:
    # Python ignores this signal, and the command would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    try:
        os.execvp(command[0], command)
    except OSError as error:
        say(f"can't run '{command[0]}': {error.strerror}")
        return 127


def open_jupyterlab(options: list[str]) -> int:
    say("Opening JupyterLab. If no browser opens, use the address below. Press Ctrl-C twice to stop.")
    settings = [
        "--ServerApp.ip=127.0.0.1",
        f"--ServerApp.root_dir={CHECKOUT}",
        "--LabApp.default_url=/lab/tree/notebooks/ChaseSimulation.ipynb",
        "--LabApp.extension_manager=readonly",
        # Looking for language servers runs npm, which writes to the home folder.
        "--LanguageServerManager.autodetect=False",
        "--ServerApp.kernel_manager_class=impish_lab.stop_button.Kernels",
        "--ServerApp.kernel_websocket_connection_class=impish_lab.stop_button.Connection",
        *(["--allow-root"] if os.geteuid() == 0 else []),
    ]
    return become(["jupyter", "lab", *settings, *options])


def run_tests() -> int:
    # A test often waits for a kernel or a browser, so three workers keep two cores busy. tests/lab/conftest.py deals.
    workers = [f"--numprocesses={min((os.cpu_count() or 1) + 1, 3)}", "--dist=loadgroup", "--no-loadscope-reorder"]
    commands = (
        (cargo.command("test", "--locked"), cargo.NEUTRAL_FOLDER),
        (["pytest", "-c", "scripts/pyproject.toml", "--rootdir", ".", *workers, "tests/lab"], CHECKOUT),
    )
    results = [subprocess.run(command, cwd=folder, check=False).returncode for command, folder in commands]
    return 1 if any(results) else 0


def refresh() -> int:
    from . import notebooks

    for path in notebooks.all_notebooks():
        say(f"Running {path.name}")
        try:
            notebooks.refresh(path)
        except notebooks.NotebookError as error:
            say(f"{path.name} is unchanged, because {error}")
            return 1
    say("Drawing the README's pictures")
    # In a new clone, `save` has no record of the pictures, and would keep each one beside its successor.
    with tempfile.TemporaryDirectory() as folder:
        command = cargo.command("run", "--quiet", "--locked", "--example", "pictures", folder)
        if subprocess.run(command, cwd=cargo.NEUTRAL_FOLDER, stdout=subprocess.DEVNULL, check=False).returncode:
            return 1
        for picture in Path(folder).iterdir():
            shutil.copyfile(picture, CHECKOUT / "docs/pictures" / picture.name)
    return 0


def dispatch(arguments: list[str]) -> int:
    if arguments == ["clean"]:
        clean.note_use(CACHE, CHECKOUT, PREFIX)
        clean.clean(CACHE)
        return 0
    if arguments == ["packages"]:
        clean.note_use(CACHE, CHECKOUT, PREFIX)
        print(Path(os.environ["IMPISH_STUDENTS"], "bin/python"))
        return 0
    if arguments[:1] == ["check"]:
        from .check import command as check

        clean.note_use(CACHE, CHECKOUT, PREFIX)
        return check.main(arguments[1:])
    if arguments[:1] == ["roll"]:
        clean.note_use(CACHE, CHECKOUT, PREFIX)
        enter_environment()
        # This profile is optimised a little. With no optimising, work that is held to seconds would take minutes.
        program = cargo.built_example("roll", "the dice reader", profile="test", seconds=90)
        return become([str(program), *arguments[1:]])
    if arguments[:1] == ["export"]:
        from .export import command as export

        clean.note_use(CACHE, CHECKOUT, PREFIX)
        enter_environment()
        return export.main(arguments[1:])
    enter_environment()
    prepare(for_this_source=arguments[:1] != ["run"], tune=arguments == ["tune"])
    match arguments:
        case ["run", *command]:
            return become(command)
        case ["test"]:
            return run_tests()
        case ["refresh"]:
            return refresh()
        case ["bench", *options]:
            return become([sys.executable, str(CHECKOUT / "benches/run.py"), *options])
        case ["tune"]:
            say("The fully optimised kernel is ready. New kernels use it, unless IMPISH_EVCXR is set.")
            return 0
        case ["kernel", folder]:
            kernel_spec.register_with_user(Path(folder))
            return 0
        case _:
            return open_jupyterlab(arguments)


def main(arguments: list[str]) -> int:
    try:
        return dispatch(arguments)
    except LabError as error:
        say(str(error))
        return 1
    except KeyboardInterrupt:
        say("Interrupted. Set-up goes on from here next time.")
        return 130
