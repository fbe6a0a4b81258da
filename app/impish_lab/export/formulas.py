"""LaTeX formulas, as MathML."""

import subprocess
from functools import cache
from pathlib import Path

from ..messages import LabError, say
from ..templates import part
from ..tools import tool


@cache
def converter() -> Path | None:
    try:
        return tool("formulas")
    except LabError as error:
        say(f"Formulas are shown as they were typed, because {error}")
        return None


def formula(latex: str, *, is_block: bool) -> str:
    if program := converter():
        command = [str(program), "block" if is_block else "inline"]
        result = subprocess.run(command, input=latex, capture_output=True, encoding="utf-8", check=False)
        if result.returncode == 0:
            return result.stdout
        say(f"This formula is shown as it was typed, because its LaTeX was not understood: {latex.strip()!r:.80}")
    return part("code", latex)
