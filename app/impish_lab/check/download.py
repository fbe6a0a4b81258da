"""Lists every file that was handed in, opening zips on the way."""

import lzma
import os
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from ..messages import LabError

MOST_MEGABYTES = 2_000
MOST_FILES = 50_000
DEEPEST_ZIP = 4
LITTER = {"__MACOSX", "__pycache__", ".ipynb_checkpoints", ".DS_Store", "Thumbs.db", "desktop.ini", ".git", ".idea"}
LITTER |= {".vscode", ".virtual_documents", ".mypy_cache", ".pytest_cache", ".ruff_cache", "site-packages"}
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError, ValueError)


@dataclass(frozen=True)
class File:
    # Its path under what the teacher named. A zip counts as a folder.
    parts: tuple[str, ...]
    shown: str
    path: Path
    # Why there is nothing to read: it is an empty folder, or a zip that won't open.
    problem: str = ""
    is_folder: bool = False

    def start(self) -> str:
        try:
            with self.path.open(encoding="utf-8", errors="replace") as file:
                return file.read(200)
        except OSError:
            return ""


class Refused(Exception):
    """The message completes "the zip …"."""


def is_litter(path: Path) -> bool:
    return path.name in LITTER or path.name.startswith(("._", "~$")) or os.path.exists(path / "pyvenv.cfg")  # noqa: PTH110


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


class Download:
    def __init__(self, scratch: Path, ours: set[Path]) -> None:
        """Zips are unpacked in `scratch`. `ours` are the files that the check itself reads or writes."""
        self.scratch, self.ours = scratch, ours
        self.bytes_left, self.files_left = MOST_MEGABYTES * 10**6, MOST_FILES

    def files_in(self, argument: Path) -> list[File]:
        try:
            folder = self.unpack(argument) if is_zip(argument) else argument
        except Refused as why:
            raise LabError(f"the zip '{argument}' {why}.") from None
        if folder.is_dir():
            return list(self.walk(folder, (), argument, zips=1, above={folder.resolve()}))
        return [File((argument.name,), str(argument), argument)]

    def walk(self, folder: Path, parts: tuple[str, ...], shown: Path, zips: int, above: set[Path]) -> Iterator[File]:
        try:
            entries = [path for path in sorted(folder.iterdir()) if not is_litter(path)]
        except OSError as error:
            raise LabError(f"the folder '{shown}' can't be read: {error.strerror}") from None
        if parts and not entries:
            yield File(parts, str(shown), folder, "is empty", is_folder=True)
        for path in entries:
            # A link back up the tree leads only to what is listed already.
            if path.resolve() in self.ours | above:
                continue
            inner = (*parts, path.name), shown / path.name
            if path.is_dir():
                yield from self.walk(path, *inner, zips, above | {path.resolve()})
            elif is_zip(path):
                try:
                    if zips >= DEEPEST_ZIP:
                        raise Refused(f"is inside more than {DEEPEST_ZIP - 1} others")
                    yield from self.walk(self.unpack(path), *inner, zips + 1, above)
                except Refused as why:
                    yield File(inner[0], str(inner[1]), path, f"is a zip that {why}")
            else:
                yield File(inner[0], str(inner[1]), path, "" if path.is_file() else "is not a file that can be read")

    def unpack(self, path: Path) -> Path:
        folder = Path(tempfile.mkdtemp(dir=self.scratch))
        try:
            with zipfile.ZipFile(path) as archive:
                members = archive.infolist()
                self.admit(members)
                for member in members:
                    # Windows PowerShell parts folders with backslashes.
                    member.filename = users_name(member).replace("\\", "/")
                    name = PurePosixPath(member.filename)
                    if name.is_absolute() or ".." in name.parts:
                        raise Refused(f"has a path that leaves its folder, {member.filename!r}")
                    if not member.is_dir() and (folder / name).exists():
                        member.filename = str(name.with_stem(f"{name.stem} ({member.header_offset})"))
                    archive.extract(member, folder)
        except ZIP_ERRORS as error:
            cause = "it has a password" if "encrypted" in str(error) else getattr(error, "strerror", None) or error
            raise Refused(f"can't be opened: {cause}") from None
        return folder

    def admit(self, members: list[zipfile.ZipInfo]) -> None:
        """zipfile reads no more of a member than its stated size."""
        size = sum(member.file_size for member in members)
        if size > self.bytes_left or len(members) > self.files_left:
            raise Refused(f"is too large: a check unpacks at most {MOST_MEGABYTES:,} MB and {MOST_FILES:,} files")
        self.bytes_left -= size
        self.files_left -= len(members)


def users_name(member: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without saying so, and zipfile then takes them for code page 437."""
    try:
        return member.filename if member.flag_bits & 0x800 else member.filename.encode("cp437").decode()
    except UnicodeError:
        return member.filename
