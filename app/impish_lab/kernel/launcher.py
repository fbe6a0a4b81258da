"""Starts evcxr in a build folder of its own. Usage: launcher.py CONNECTION_FILE

Set-up copies this file into the cache, beside a settings.json, so it imports nothing from the checkout.

A kept build folder saves compiling every dependency again, but two kernels in one folder silently run each other's
cells. So each kernel takes the first numbered folder that it can lock, and fills it from the one that set-up warmed.
"""

import fcntl
import itertools
import json
import os
import re
import shutil
import sys
from contextlib import suppress
from pathlib import Path

WARM = "warm"
# Set-up writes a new one whenever it has compiled something in the warm folder.
EDITION = "edition"


def try_lock(path: Path, mode: int) -> int | None:
    descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
    try:
        fcntl.flock(descriptor, mode | fcntl.LOCK_NB)
    except BlockingIOError:
        os.close(descriptor)
        return None
    return descriptor


def claim_folder(folders: Path) -> Path:
    for number in itertools.count():
        if (lock := try_lock(folders / f"{number}.lock", fcntl.LOCK_EX)) is not None:
            # The lock lives on through exec, until the kernel and its children have all ended.
            os.set_inheritable(lock, True)
            break
    return folders / str(number)


def edition_of(folder: Path) -> str | None:
    return (folder / EDITION).read_text() if (folder / EDITION).exists() else None


def copy_if_newer(warm: Path, folder: Path) -> None:
    # While set-up is at work in the warm folder, make do with what is here.
    if (lock := try_lock(warm.with_suffix(".lock"), fcntl.LOCK_SH)) is None:
        return
    if (edition := edition_of(warm)) not in (None, edition_of(folder)):
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(warm, folder, symlinks=True, ignore=shutil.ignore_patterns(EDITION), dirs_exist_ok=True)
        (folder / EDITION).write_text(str(edition))
    os.close(lock)


def remove_old_cells(folder: Path) -> None:
    for library in folder.glob("target/*/debug/**/libcode_*"):
        library.unlink()


def checkout_for(folder: Path, set_up_last: Path) -> str:
    """The impish for a notebook whose `:dep` names none, as the inside of a TOML string. It may be empty."""
    for candidate in (folder, *folder.parents, set_up_last):
        with suppress(OSError):
            if re.search(rb'^name = "impish"', (candidate / "Cargo.toml").read_bytes(), re.MULTILINE):
                return json.dumps(str(candidate), ensure_ascii=False)[1:-1]
    return ""


def main(connection_file: str) -> None:
    launcher = Path(__file__).parent
    folders, settings = launcher.parent, json.loads((launcher / "settings.json").read_text())
    # The user's own Jupyter may have started this, with all of the user's variables.
    for name in [name for name in os.environ if re.fullmatch(settings["drop"], name)]:
        del os.environ[name]
    os.environ.update(settings["set"])
    os.environ["PATH"] = os.pathsep.join([*settings["path"], os.environ.get("PATH", os.defpath)])
    evcxr = os.environ.pop("IMPISH_TRIAL_EVCXR", settings["evcxr"])
    if os.environ.pop("IMPISH_WARMING", None):
        folder = folders / WARM
    else:
        folder = claim_folder(folders)
        copy_if_newer(folders / WARM, folder)
    folder.mkdir(exist_ok=True)
    remove_old_cells(folder)
    os.environ["IMPISH_CHECKOUT"] = checkout_for(Path.cwd(), Path(settings["checkout"]))
    os.environ["EVCXR_TMPDIR"] = str(folder)
    # On starting, evcxr overwrites any kernel named "rust" that it finds here, or else in the user's own Jupyter.
    os.environ["JUPYTER_PATH"] = str(folder)
    # evcxr moves each cell's library, which breaks its path to the standard library.
    search_path = "DYLD_FALLBACK_LIBRARY_PATH" if sys.platform == "darwin" else "LD_LIBRARY_PATH"
    known = [settings["rust_libraries"], os.environ.get(search_path)]
    os.environ[search_path] = os.pathsep.join(filter(None, known))
    os.execv(evcxr, [evcxr, "--control_file", connection_file])


if __name__ == "__main__":
    main(sys.argv[1])
