"""A PATH as on a student's laptop: the standard commands, and no compiler, binutils or Python."""

import shutil
from pathlib import Path

STANDARD = ("bash", "cat", "chmod", "cksum", "cp", "df", "dirname", "du", "grep", "ln", "mkdir", "rm", "sleep", "touch")
# Rust can't do without these on macOS.
APPLES = ("xcode-select", "xcrun", "cc", "ar") if shutil.which("xcode-select") else ()


def bare_path(folder: Path, *more: str) -> str:
    folder.mkdir(parents=True)
    for tool in (*STANDARD, "uname", *APPLES, *more):
        if found := shutil.which(tool):
            (folder / tool).symlink_to(found)
    return str(folder)
