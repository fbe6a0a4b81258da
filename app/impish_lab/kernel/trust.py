"""Has JupyterLab trust the outputs that impish came with, so that their styles and sliders work.

A notebook is trusted as a whole, so one saved output that is not would spoil all that its reader has run. Only outputs
whose digests ./lab refresh has listed are trusted. A notebook from elsewhere stays untrusted, whatever it is called.
"""

import hashlib
import json
from pathlib import Path
from typing import Any

import nbformat

from ..places import NOTEBOOKS

SHIPPED = Path(__file__).with_name("shipped_outputs.txt")


def digest_of(notebook: Any) -> str:
    outputs = [cell.get("outputs") for cell in notebook.cells if cell.get("outputs")]
    return hashlib.sha256(json.dumps(outputs, sort_keys=True).encode()).hexdigest()


def listing() -> str:
    return "".join(f"{digest_of(nbformat.read(it, 4))}  {it.name}\n" for it in sorted(NOTEBOOKS.glob("*.ipynb")))


def is_as_shipped(notebook: Any) -> bool:
    return f"{digest_of(notebook)}  " in SHIPPED.read_text()
