"""Runs ./lab check as a teacher does. Each program seeds its own generator, so the results never vary."""

import csv
import subprocess
import zipfile

from impish_lab.places import CHECKOUT


def check(folder, *arguments, **options):
    command = [CHECKOUT / "lab", "check", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, **options)


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return path


def hand_in(folder, programs, stem):
    """A folder for each student."""
    texts = {name: text for name, (text, _) in programs.items()}
    return write(
        folder, {f"{name}/{stem}.{'ipynb' if text[:1] == '{' else 'py'}": text for name, text in texts.items()}
    )


def row(printed, name):
    lines = printed.partition("\n\n")[0].splitlines()
    (line,) = (line for line in lines if line.split(maxsplit=1)[1].startswith(f"{name}/"))
    return line


def verdicts(programs):
    """What each row must start with, for a module that has the three kinds of program."""
    kinds = {"pass": programs.PASSING, "FAIL": programs.FAILING, "undecided": programs.UNDECIDED}
    return {name: verdict for verdict, kind in kinds.items() for name in kind}


def all_of(programs):
    return programs.PASSING | programs.FAILING | programs.UNDECIDED


def saved_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
