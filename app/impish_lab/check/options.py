"""The command line."""

import argparse
import difflib
import os
import shutil
from pathlib import Path

from .task import BUILT_IN_ODDS

UNCONFINED = "let the programs read, change or delete anything that you can; for a system that can't confine them"


def existing(argument: str) -> Path:
    path = Path(argument)
    if not path.exists():
        # An editor may have added an extension of its own.
        names = [it.name for it in path.parent.glob("*")]
        near = [path.with_name(it) for it in sorted(names) if it.casefold().startswith(f"{path.name}.".casefold())]
        near += [path.with_name(it) for it in difflib.get_close_matches(path.name, names, 1, 0.8)]
        raise argparse.ArgumentTypeError(
            f"there is no file or folder '{argument}'" + (f". Did you mean '{near[0]}'?" if near else "")
        )
    return path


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
    parser = argparse.ArgumentParser("./lab check", description=about)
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
    add("--by-folder", action="store_true", help="each folder or zip is one student's, however many programs it holds")
    add("--unconfined", action="store_true", help=UNCONFINED)
    return parser.parse_intermixed_args(arguments)
