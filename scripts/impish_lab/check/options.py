"""The command line."""

import argparse
import os
import shutil
from pathlib import Path

from .task import BUILT_IN_ODDS

NO_SANDBOX = (
    "There is no sandbox: a program that is checked can read, change or delete anything that you can. "
    "Check only files that you would run yourself."
)


def existing(argument: str) -> Path:
    if not Path(argument).exists():
        raise argparse.ArgumentTypeError(f"there is no file or folder '{argument}'")
    return Path(argument)


def csv_path(argument: str) -> Path:
    path = Path(argument)
    if path.resolve().suffix.lower() != ".csv":
        raise argparse.ArgumentTypeError(f"'{argument}' must end in .csv")
    if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        raise argparse.ArgumentTypeError(f"'{argument}' can't be written")
    return path


def folder_path(argument: str) -> Path:
    path = Path(argument).absolute()
    nearest = next(folder for folder in [path, *path.parents] if folder.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise argparse.ArgumentTypeError(f"'{argument}' is not a folder that can be written")
    return Path(argument)


def interpreter(argument: str) -> str:
    if not (found := shutil.which(argument)):
        raise argparse.ArgumentTypeError(f"there is no program '{argument}'")
    return str(Path(found).absolute())


def parse(arguments: list[str]) -> argparse.Namespace:
    about = "Compare students' Python programs with the exact odds. With no options, check each one's chaseSimple."
    parser = argparse.ArgumentParser("./lab check", description=about, epilog=NO_SANDBOX)
    add = parser.add_argument
    add("files", metavar="FILE", nargs="+", type=existing, help="a script, a notebook, a folder or a zip")
    add("--exercise", choices=["chase", "picture", "race", "strife"], help="the task; strife needs --call and --odds")
    repeated = {
        "--function": ("NAME", "the class's name for chaseSimple; for the race, as in moveMario=move_mario"),
        "--call": ("CALL", "a call to check, as in 'life(True)'; for one student, as in 'ana: play(1)'"),
        "--odds": ("ODDS", f"the odds of that call: a CSV file, or one of {', '.join(BUILT_IN_ODDS)}"),
        "--set": ("NAME=VALUE", "change a setting of the exercise's game, as in exit=80"),
    }
    for flag, (metavar, words) in repeated.items():
        add(flag, metavar=metavar, action="append", default=[], help=words)
    add("--csv", metavar="PATH", type=csv_path, help="save the table there too")
    add("--feedback", metavar="FOLDER", type=folder_path, help="save a web page for each student there")
    add("--python", type=interpreter, help="run the files with this Python")
    return parser.parse_intermixed_args(arguments)
