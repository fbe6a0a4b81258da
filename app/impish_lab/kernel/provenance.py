"""Which code a cell's saved outputs came from. A notebook doesn't record that, so a cell's metadata gets a stamp.

The stamp has digests of the cell's code as it ran, of each cell whose names it used, and of the outputs. The last
shows whether the stamp is still about these outputs, since other programs keep it when they run the cell.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterable
from enum import Enum, auto
from typing import Any

from ..places import digest

STAMP = "impish"
DEFINED = re.compile(r"(?m)^(?:pub )?(?:let(?: mut)?|fn|struct|enum|const|static|type|trait) +(\w+)")
MENTIONED = re.compile(r'//.*|"(?:\\.|[^"\\])*"|(?<!\.)\.\w+|(\w+)')


class Age(Enum):
    CURRENT = auto()
    OLDER_THAN_ITS_CODE = auto()
    UNKNOWN = auto()


def makers(sources: Iterable[str]) -> dict[str, str]:
    return {name: source for source in sources for name in DEFINED.findall(source)}


def origin(source: str, earlier: dict[str, str]) -> dict[str, Any]:
    """`earlier` has the code that made each name."""
    known, used, uses = earlier | makers([source]), [source], {}
    for text in used:
        for name in MENTIONED.findall(text):
            if known.get(name, source) not in used:
                used.append(known[name])
                uses[name] = digest(known[name])
    return {"code": digest(source), "uses": uses}


def digest_of(outputs: list[Any]) -> str:
    texts = (output.get("text") or output.get("data", {}).get("text/plain", "") for output in outputs)
    return digest(json.dumps("".join("".join(text) for text in texts)))


def stamp(cell: Any, made_by: dict[str, Any]) -> None:
    cell["metadata"].pop(STAMP, None)
    if cell["outputs"]:
        cell["metadata"][STAMP] = made_by | {"outputs": digest_of(cell["outputs"])}


def age(cell: Any, above: list[Any]) -> Age:
    stamped = cell.metadata.get(STAMP)
    if not cell.outputs:
        return Age.CURRENT
    if not isinstance(stamped, dict) or stamped.get("outputs") != digest_of(cell.outputs):
        return Age.UNKNOWN
    now = {name: digest(source) for name, source in makers(it.source for it in above).items()}
    is_same = all(now.get(name, then) == then for name, then in stamped["uses"].items())
    return Age.CURRENT if is_same and stamped["code"] == digest(cell.source) else Age.OLDER_THAN_ITS_CODE


# In JupyterLab's server: each kernel's names, and the origin of each run, by its cell's id and its number.
kernels: dict[str, dict[str, str]] = defaultdict(dict)
runs: dict[tuple[str | None, int | None], dict[str, Any]] = {}


def note_run(kernel: str, cell: str | None, number: int | None, source: str, has_compiled: bool) -> None:
    runs[cell, number] = origin(source, kernels[kernel])
    if has_compiled:
        kernels[kernel] |= makers([source])


def stamp_what_ran(notebook: dict[str, Any]) -> None:
    for cell in notebook.get("cells", []):
        if cell.get("execution_count") and (made_by := runs.get((cell.get("id"), cell["execution_count"]))):
            stamp(cell, made_by)
