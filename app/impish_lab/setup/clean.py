"""./lab clean: removes what no checkout needs any more, and nothing that is in use."""

import fcntl
import json
import os
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path

from .. import saving
from ..files import write_if_changed
from ..kernel import launcher
from ..messages import LabError, say
from ..places import CACHE, EVCXR_VERSION, digest, kernel_folders, target_folder

# The environments that only some commands need.
EXTRAS = ("peers", "students")


def note_use(cache: Path, checkout: Path, prefix: Path) -> None:
    """Record what a checkout needs, so that cleaning from another spares it."""
    extras = {kind: Path(folder).name for kind in EXTRAS if (folder := os.environ.get(f"IMPISH_{kind.upper()}"))}
    record = cache / "checkouts" / digest(str(checkout))
    known = json.loads(record.read_text()) if record.exists() else {}
    needs = {"checkout": str(checkout), "environment": prefix.name, "evcxr": EVCXR_VERSION}
    write_if_changed(record, json.dumps(known | needs | extras))


def needed(cache: Path) -> set[Path]:
    """What the checkouts that still exist have used last."""
    paths = set()
    for record in cache.glob("checkouts/[!.]*"):
        needs = json.loads(record.read_text())
        checkout, prefix = Path(needs["checkout"]), cache / needs["environment"]
        if (checkout / "lab").exists():
            tuned = cache / f"evcxr-{needs['evcxr']}"
            evcxr = tuned if (tuned / ".ready").exists() else cache / f"{tuned.name}-quick"
            paths |= {record, prefix, kernel_folders(prefix), target_folder(checkout, prefix), evcxr}
            paths |= {cache / needs[kind] for kind in EXTRAS if kind in needs}
    # The kernel that the user's own Jupyter starts.
    for prefix in cache.glob("env-*"):
        if (start := cache / "start-kernel").exists() and f"{prefix}/" in start.read_text():
            paths |= {prefix, kernel_folders(prefix)}
    # And the program that each of those kernels runs.
    return paths | {(path / "bin/evcxr_jupyter").resolve().parents[1] for path in paths if path.is_dir()}


def running_programs() -> list[str]:
    import psutil

    found = (process.info for process in psutil.process_iter(["exe", "cmdline"]))
    return [word for info in found for word in [info["exe"], *(info["cmdline"] or [])] if word]


def take_lock(path: Path, locks: ExitStack) -> bool:
    if (descriptor := launcher.try_lock(path, fcntl.LOCK_EX)) is not None:
        locks.callback(os.close, descriptor)
    return descriptor is not None


def of_deleted_checkouts(build: Path) -> Iterator[Path]:
    """The copies of impish in a kernel's folder whose source has gone."""
    for listing in build.glob("target/*/debug/deps/impish-*.d"):
        source = re.search(r": (/.*?/src/lib\.rs)", listing.read_text())
        if source and not Path(source[1].replace("\\ ", " ")).exists():
            yield from listing.parents[1].glob(f"*/*{listing.stem}*")


def stale(cache: Path, programs: list[str], locks: ExitStack) -> Iterator[Path]:
    keep = needed(cache)
    for folders in cache.glob("kernels-*"):
        builds = [path for path in folders.iterdir() if path.name.isdigit() or path.name == launcher.WARM]
        idle = [build for build in builds if take_lock(build.with_suffix(".lock"), locks)]
        if idle != builds:
            keep |= {folders, folders.with_name(folders.name.replace("kernels-", "env-"))}
        if folders in keep:
            yield from (path for build in idle for path in of_deleted_checkouts(build))
    candidates = [
        *(path for path in cache.iterdir() if re.fullmatch(r"(env|kernels)-\d+|evcxr-\d[\d.]*(-quick)?", path.name)),
        *(path for path in cache.glob("targets/*") if re.fullmatch(r"[0-9a-f]{16}", path.name)),
        *cache.glob("checkouts/*"),
    ]
    for path in candidates:
        twin = path.with_name(path.name.replace("kernels-", "env-"))
        is_running = any(f"{path}/" in word or f"{twin}/" in word for word in programs)
        if path not in keep and not is_running and all(take_lock(lock, locks) for lock in path.glob("*/.cargo-lock")):
            yield path
    # Environments link to the files that they need, so the downloads serve only to build another.
    yield from (path for path in (cache / "packages", cache / "downloads") if path.exists())
    yield from saving.records_of_deleted_files(cache)
    yield from (path for path in cache.glob("python/**/") if is_orphan(path, cache / "python"))


def is_orphan(compiled: Path, root: Path) -> bool:
    """Python keeps compiled files under a copy of their source's path."""
    source = "/" / compiled.relative_to(root)
    return source.parent.exists() and not source.exists()


def remove(paths: Iterable[Path]) -> int:
    """Gives the bytes freed. A file with several names counts when its last goes."""
    freed = 0
    for path in paths:
        # Half of an environment must not pass for a whole one.
        if path.is_dir() and not path.is_symlink():
            (path / ".ready").unlink(missing_ok=True)
            files = [folder / name for folder, _, names in path.walk() for name in names]
        else:
            files = [path] if os.path.lexists(path) else []
        for file in files:
            status = file.lstat()
            file.unlink()
            freed += status.st_size if status.st_nlink == 1 else 0
        shutil.rmtree(path, ignore_errors=True)
    return freed


def clean(cache: Path) -> None:
    with ExitStack() as locks:
        if not all(take_lock(cache / name, locks) for name in ("environment.lock", "evcxr.lock")):
            raise LabError("another ./lab is setting up. Run ./lab clean when it has finished.")
        try:
            freed = remove(stale(cache, running_programs(), locks))
        except OSError as error:
            raise LabError(f"{error.filename} can't be removed: {error.strerror}.") from None
    size = f"{freed / 1e9:.1f} GB" if freed >= 1e9 else f"{freed / 1e6:.0f} MB"
    say(f"Freed {size} in {cache}.")


def main() -> None:
    clean(CACHE)
