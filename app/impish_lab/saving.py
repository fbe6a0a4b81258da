"""Writes a file at a path of the user's, and never loses one that someone else wrote or changed.

The rules, and the records of what impish wrote, are those of src/view/export/replace.rs and records.rs.
"""

import itertools
import os
import shutil
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from .messages import LabError, say
from .places import CACHE

RECORDS = "saved"


def place_of_record(path: Path) -> Path:
    return CACHE / RECORDS / f"{zlib.crc32(bytes(path)):08x}"


def record(path: Path, contents: bytes) -> bytes:
    return b"%d %08x %s" % (len(contents), zlib.crc32(contents), bytes(path))


def remember(path: Path, contents: bytes) -> None:
    with suppress(OSError):
        place_of_record(path).parent.mkdir(exist_ok=True)
        place_of_record(path).write_bytes(record(path, contents))


def is_as_saved(path: Path, contents: bytes) -> bool:
    with suppress(OSError):
        return place_of_record(path).read_bytes() == record(path, contents)
    return False


def records_of_deleted_files(cache: Path) -> Iterator[Path]:
    for place in cache.glob(f"{RECORDS}/*"):
        if not os.path.lexists(place.read_bytes().split(b" ", 2)[-1]):
            yield place


def new_file(path_for: Callable[[str], Path]) -> Path:
    """Takes the first free name, by a numbering that goes "", "2", "3". No other process can take the same one."""
    numbers = itertools.chain([""], map(str, itertools.count(2)))
    while True:
        with suppress(FileExistsError):
            (path := path_for(next(numbers))).touch(exist_ok=False)
            return path


def keep_and_replace(path: Path, draft: Path) -> Path:
    kept = new_file(lambda number: path.with_stem(f"{path.stem}.old{number}"))
    try:
        path.replace(kept)
    except OSError:
        kept.unlink()
        raise
    try:
        draft.replace(path)
    except OSError:
        kept.replace(path)
        raise
    return kept


def save(contents: bytes, target: Path, may_go: Callable[[bytes], bool] = lambda old: False) -> None:
    """A file that is there is kept beside the new one, unless it is as impish saved it, or `may_go` says so of it."""
    path, old = Path(os.path.realpath(target)), b""
    try:
        if exists := os.path.lexists(path):
            if not path.stat().st_mode & 0o222:
                raise LabError(f"'{target}' is read-only, so it was left alone. Choose another name.")
            # A rename would take no notice of who may write to the file.
            with path.open("r+b") as file:
                old = file.read()
        must_keep = old not in (b"", contents) and not is_as_saved(path, old) and not may_go(old)
        if must_keep and path.suffix.lower() != target.suffix.lower():
            raise LabError(f"'{target}' leads to a file of another kind, so it was left alone. Choose another name.")
        draft = new_file(lambda number: path.with_name(f".impish-draft{number}"))
        try:
            if exists:
                # Some disks have no permissions to set.
                with suppress(OSError):
                    shutil.copymode(path, draft)
            draft.write_bytes(contents)
            if must_keep:
                kept = keep_and_replace(path, draft)
                say(f"{target} was not from impish, or had been edited, so it is kept as {kept.name}.")
            else:
                draft.replace(path)
        except BaseException:
            draft.unlink(missing_ok=True)
            raise
    except OSError as error:
        raise LabError(f"'{target}' can't be written: {error.strerror}") from None
    remember(path, contents)
