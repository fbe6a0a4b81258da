"""The judge's own program, on a pipe."""

import subprocess
from collections.abc import Callable

from ..tools import tool


def consult(order: str, reply: Callable[[str], str | None]) -> None:
    with subprocess.Popen([tool("cli"), "check"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdin and process.stdout
        line: str | None = order
        while line:
            process.stdin.write(line.encode() + b"\n")
            process.stdin.flush()
            said = process.stdout.readline()
            line = reply(said.decode()) if said else None
