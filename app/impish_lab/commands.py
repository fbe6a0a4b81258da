"""Finds a command in commands.txt, prepares what it needs, and calls its function with its arguments."""

import pkgutil
from pathlib import Path
from typing import NamedTuple

from .messages import LabError, say
from .places import CACHE, CHECKOUT, PREFIX
from .setup.clean import note_use
from .setup.prepare import prepare
from .variables import enter_environment


class Command(NamedTuple):
    needs: set[str]
    function: str


def commands() -> dict[str, Command]:
    lines = Path(__file__).with_suffix(".txt").read_text().splitlines()
    rows = (map(str.strip, line.split("|")) for line in lines if not line.startswith("#"))
    return {name: Command(set(needs.split()), f"{__package__}.{function}") for name, _, needs, function, _ in rows}


def main(arguments: list[str]) -> int:
    name, *rest = arguments if arguments and not arguments[0].startswith("-") else ["", *arguments]
    needs, function = commands()[name]
    try:
        note_use(CACHE, CHECKOUT, PREFIX)
        if needs & {"rust", "kernel", "impish"}:
            enter_environment()
        if needs & {"kernel", "impish"}:
            prepare(for_this_source="impish" in needs)
        return int(pkgutil.resolve_name(function)(*rest) or 0)
    except LabError as error:
        say(str(error))
        return 1
    except KeyboardInterrupt:
        say("Interrupted. Set-up goes on from here next time.")
        return 130
