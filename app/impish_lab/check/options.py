"""The command line."""

import argparse
import difflib
import os
import shutil
from pathlib import Path

from .task import BUILT_IN_ODDS

UNCONFINED = "let the programs read, change or delete anything that you can; for a system that can't confine them"
FINE_PRINT = """\
exit status:
  0 if every row passes, 1 if any fails, 3 if none fails but some are undecided, and 2 if the check could not be run

a homework's exit status counts each student's best attempt at each question.

how course sites name a student's file:
  Canvas        limaana_LATE_123_456_chase-1.py
  Moodle        Ana Lima_123_assignsubmission_file/chase.py, or the same with no folder
  Blackboard    Lab 3_alima_attempt_2026-01-31-09-00-00_chase.py
  Brightspace   397063-2557369 - Ana Lima - Jan 31, 2026 900 AM/chase.py
  Gradescope    submission_123/chase.py, with the students' names in submission_metadata.yml

what is left out of a download:
  Clutter, such as __MACOSX and notebook checkpoints, is ignored.
  A file such as README.txt or grades.xlsx that is in no student's folder is skipped, and the check says so.
  A zip that would put a file outside its own folder is refused.

how a program is run:
  input() gets an empty line, and a question such as "Again? (y/n)" gets a no. time.sleep returns at once.
  Jupyter's own commands, such as !pip install, are left out.
  Code under if __name__ == "__main__": runs only with --exercise picture. Its imports and constants always run.
  Once the statements outside the functions have used 10 seconds in all, each later one gets half a second.
  chaseSimple is given a head start between 0 and the exit, and speeds of at least 1. A few of its chases last
  1,200 seconds of game time, to find a loop that gives up early. A recursive function may go that deep.
  Repeat --function to allow several names. The exercise's own name is still accepted.
  A call that returns nothing is read from what it prints, if that holds one number or one of the key's words, apart
  from the call's own arguments, and is worded the same way each time.
  A function that is held to "near" has its seeds swapped for new ones in each run, so one unlucky seed can't fail it.

docs/check.md says more."""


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
    parser = argparse.ArgumentParser(
        "./lab check", description=about, epilog=FINE_PRINT, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("files", metavar="FILE", nargs="+", type=existing, help="a script, a notebook, a folder or a zip")
    add("--homework", metavar="FILE", type=existing, help="a file of questions and points, such as hw3.toml")
    add("--gradebook", metavar="FILE", type=existing, help="an export from Canvas or Moodle; a filled copy is saved")
    add("--column", metavar="NAME", help="the gradebook's column, if the homework's title doesn't find it")
    add("--exercise", choices=["chase", "picture", "race", "strife"], help="the task; strife needs --call and --odds")
    repeated = {
        "--function": ("NAME", "the class's name for chaseSimple; for the race, as in moveMario=move_mario"),
        "--call": ("CALL", "a call to check, as in 'life(True)'; for one student, as in 'ana: play(1)'"),
        "--odds": ("ODDS", f"the odds of that call: a CSV file, or one of {', '.join(BUILT_IN_ODDS)}"),
        "--question": ("NAME", "with --homework, the question that one student's own call answers"),
        "--set": ("NAME=VALUE", "change a setting of the exercise's game, as in exit=80"),
    }
    for flag, (metavar, words) in repeated.items():
        add(flag, metavar=metavar, action="append", default=[], help=words)
    add("--csv", metavar="PATH", type=csv_path, help="save the table there too")
    add("--feedback", metavar="FOLDER", type=folder_path, help="save a web page for each student there")
    add("--python", type=interpreter, help="run the files with this Python")
    add("--by-folder", action="store_true", help="each folder or zip is one student's, however many programs it holds")
    add("--unconfined", action="store_true", help=UNCONFINED)
    chosen = parser.parse_intermixed_args(arguments)
    for option in ("exercise", "odds", "set"):
        if chosen.homework and getattr(chosen, option):
            parser.error(f"with --homework, --{option} belongs in the homework's file")
    for option, needed in ("gradebook", "homework"), ("question", "homework"), ("column", "gradebook"):
        if getattr(chosen, option) and not getattr(chosen, needed):
            parser.error(f"--{option} needs --{needed}")
    tomls = [it for it in chosen.files if it.suffix.lower() == ".toml" and it.is_file() and not chosen.homework]
    if stray := [it for it in tomls if b"[[question]]" in it.read_bytes()]:
        parser.error(f"to mark with '{stray[0]}', put --homework in front of it")
    return chosen
