"""Tells Jupyter how to start the kernel: the environment's own Jupyter, and on request the user's."""

import json
import os
import shlex
import sys
from contextlib import suppress
from pathlib import Path

from ..files import write_if_changed
from ..messages import LabError, say
from ..places import CACHE, CHECKOUT, EVCXR_LINK, KERNEL_SPEC, LAUNCHER, PREFIX, START_KERNEL
from ..variables import BUILD_VARIABLES, rust_libraries, rust_variables

HERE = Path(__file__).parent
# ./lab replaces or removes a user's kernel only if it has this file.
OURS = ".made-by-impish"
LAB_SETTINGS = {
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/docmanager-extension:plugin": {"defaultViewers": {"markdown": "Markdown Preview"}},
    "@jupyterlab/notebook-extension:tracker": {
        # Each typed move makes two outputs, and past this many JupyterLab would hide the end of the game.
        "maxNumberOutputs": 2_000,
        # Asked to choose for a new notebook, it would suggest Python, whatever the server's default is.
        "autoStartDefaultKernel": True,
    },
}


def write_spec(folder: Path, display_name: str, command: list[str]) -> None:
    spec = {
        "argv": [*command, "{connection_file}"],
        "display_name": display_name,
        "language": "rust",
        "interrupt_mode": "message",
    }
    write_if_changed(folder / "kernel.json", json.dumps(spec, indent=1))


def trimmed_library() -> Path:
    """The source that the kernel reads to infer types. The rest is mostly processor intrinsics, and needs downloads."""
    folder = LAUNCHER / "library"
    folder.mkdir(exist_ok=True)
    for name in ("core", "alloc", "std"):
        with suppress(FileExistsError):
            (folder / name).symlink_to(PREFIX / "lib/rustlib/src/rust/library" / name)
    return folder


def install_launcher() -> None:
    for name in ("config.toml", "hide_dependencies.py"):
        write_if_changed(LAUNCHER / name, (HERE / "files" / name).read_text())
    for name in ("cargo", "rustup", "mold"):
        write_if_changed(LAUNCHER / "bin" / name, (HERE / "files" / name).read_text(), 0o755)
    write_if_changed(LAUNCHER / "launcher.py", (HERE / "launcher.py").read_text())
    variables = {"EVCXR_CONFIG_DIR": str(CACHE / "evcxr-config"), "RUST_SRC_PATH": str(trimmed_library())}
    # `save` keeps its records there, whichever Jupyter starts the kernel.
    variables["IMPISH_CACHE"] = str(CACHE)
    settings = {
        "drop": BUILD_VARIABLES,
        "set": rust_variables() | variables,
        "path": [str(LAUNCHER / "bin"), str(PREFIX / "bin")],
        "checkout": str(CHECKOUT),
        "evcxr": str(EVCXR_LINK),
        "rust_libraries": str(rust_libraries()),
    }
    write_if_changed(LAUNCHER / "settings.json", json.dumps(settings, indent=1))
    # This replaces the one that the package evcxr writes, which would start a kernel with nothing compiled.
    write_spec(KERNEL_SPEC, "Rust", launch_command())
    write_if_changed(PREFIX / "share/jupyter/lab/settings/overrides.json", json.dumps(LAB_SETTINGS))


def launch_command() -> list[str]:
    return [sys.executable, "-I", "-S", str(LAUNCHER / "launcher.py")]


def use_program(evcxr: Path) -> None:
    """Make it the one that new kernels run, in any Jupyter."""
    if EVCXR_LINK.resolve() != evcxr.resolve():
        EVCXR_LINK.parent.mkdir(exist_ok=True)
        draft = EVCXR_LINK.with_name(f".{EVCXR_LINK.name}.{os.getpid()}")
        draft.symlink_to(evcxr)
        draft.replace(EVCXR_LINK)
    write_if_changed(START_KERNEL, f'#!/bin/sh\nexec {shlex.join(launch_command())} "$@"\n', 0o755)


def register(place: str) -> None:
    """./lab has found the place in the user's own Jupyter, and seen that it holds nobody else's kernel."""
    folder = Path(place)
    try:
        write_if_changed(folder / OURS, "")
        write_spec(folder, "Rust (impish)", [str(START_KERNEL)])
    except OSError as error:
        raise LabError(f"the kernel can't be registered in {folder}: {error.strerror}") from None
    say(f'The kernel is registered in {folder}. In Jupyter or VS Code, choose the kernel "Rust (impish)".')
    say("To undo this, run ./lab kernel --remove.")
