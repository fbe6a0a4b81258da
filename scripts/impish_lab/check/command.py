"""The command line. Its exit status is 0 if every file passes, 1 if any fails, and 2 if the check can't be made."""

import argparse
import os
import shutil
import sys
from contextlib import nullcontext
from pathlib import Path

from ..progress import LabError, Progress, say
from ..variables import enter_environment
from . import judge, table

FILE_NAME = "ChaseSimple.py"
NO_SANDBOX = "Each file runs with your own rights. This is no sandbox: check only files that you would run yourself."


def files_in(argument: str) -> list[Path]:
    path = Path(argument)
    if path.is_file():
        return [path]
    if not path.is_dir():
        raise argparse.ArgumentTypeError(f"there is no file or folder '{argument}'")
    if found := sorted(file for file in path.rglob(FILE_NAME, case_sensitive=False) if not file.is_dir()):
        return found
    raise argparse.ArgumentTypeError(f"the folder '{argument}' has no {FILE_NAME} in it or under it")


def csv_path(argument: str) -> Path:
    path = Path(argument)
    if path.resolve().suffix.lower() != ".csv":
        raise argparse.ArgumentTypeError(f"'{argument}' must end in .csv")
    if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        raise argparse.ArgumentTypeError(f"'{argument}' can't be written")
    return path


def interpreter(argument: str) -> str:
    if not (found := shutil.which(argument)):
        raise argparse.ArgumentTypeError(f"there is no program '{argument}'")
    return str(Path(found).absolute())


def main(arguments: list[str]) -> int:
    about = "Hold each file's chaseSimple(impSpd, golemSpd, headStart, exitPosition) to the exact odds."
    parser = argparse.ArgumentParser("./lab check", description=about, epilog=NO_SANDBOX)
    parser.add_argument("files", metavar="FILE", nargs="+", type=files_in, help=f"a file, or a folder of {FILE_NAME}s")
    parser.add_argument("--csv", metavar="PATH", type=csv_path, help="save the table there too")
    parser.add_argument("--python", type=interpreter, default=sys.executable, help="run the files with this Python")
    options = parser.parse_intermixed_args(arguments)
    files = list(dict.fromkeys(file for group in options.files for file in group))
    try:
        enter_environment()
        program, results = judge.build(), []
        say(NO_SANDBOX)
        with Progress(f"Checking {len(files)} files.", 2 * len(files)) if files[1:] else nullcontext() as progress:
            for done, file in enumerate(files):
                if progress:
                    progress.update(done / len(files), f"{done} of {len(files)} files")
                results.append(judge.judge(file, program, options.python))
        table.show(results)
        if options.csv:
            table.save(results, options.csv)
            say(f"Saved the table in {options.csv}.")
    except LabError as error:
        say(str(error))
        return 2
    except KeyboardInterrupt:
        say("Interrupted.")
        return 130
    return 0 if all(result.reading for result in results) else 1
