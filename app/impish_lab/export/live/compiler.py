"""Compiles a notebook's program, as a package in the cache."""

import json
import os
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any

from ...files import write_if_changed
from ...messages import LabError, say
from ...places import CHECKOUT, CRATES, digest
from ...setup.warm import lock_file
from ..wasm import FOLDER, OUTPUT, build
from .cells import Cell

FILE = "notebook.rs"
MANIFEST = f"""
package = {{ name = "notebook", version = "0.0.0", edition = "2024" }}
lib = {{ path = "{FILE}", crate-type = ["cdylib"] }}
workspace = {{}}

[profile.release]
strip = true
# As in the kernel, the notebook's own arithmetic is checked.
package.notebook = {{ overflow-checks = true, debug-assertions = true, incremental = true, codegen-units = 32 }}

[dependencies]
impish = {{ path = {json.dumps(str(CHECKOUT), ensure_ascii=False)} }}
impish-page = {{ path = {json.dumps(str(CRATES / "page"), ensure_ascii=False)} }}
"""

Diagnostic = dict[str, Any]


class DependencyError(LabError):
    """A crate that the notebook depends on didn't compile."""


def as_toml(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{json.dumps(key)} = {as_toml(part)}" for key, part in value.items()) + " }"
    return json.dumps(value, ensure_ascii=False)


def dependencies(cells: list[Cell], folder: Path) -> dict[str, Any]:
    """Those of the `:dep` lines, apart from impish. A path counts from the notebook's folder."""
    found: dict[str, Any] = {}
    for cell in cells:
        for line in cell.dependencies:
            try:
                if line.startswith((".", "/")):
                    name = tomllib.loads((folder / line / "Cargo.toml").read_text())["package"]["name"]
                    found[name] = {"path": line}
                else:
                    found |= tomllib.loads(line if "=" in line else f'{line} = "*"')
            except (OSError, KeyError, tomllib.TOMLDecodeError) as error:
                raise LabError(f"{cell} has a :dep that can't be read: {error}") from None
    for source in found.values():
        if isinstance(source, dict) and "path" in source:
            source["path"] = str((folder / str(source["path"])).resolve())
    named = found.pop("impish", ours := {"path": str(CHECKOUT)})
    # The kernel too takes the checkout for a path that holds no crate, as when the set-up cell has been pasted.
    is_stray = isinstance(named, dict) and "path" in named and not Path(named["path"], "Cargo.toml").exists()
    if named != ours and not is_stray:
        say(f"The page uses the impish in {CHECKOUT}, and not the one that the notebook's :dep names.")
    return found


def compile_program(text: str, crates: dict[str, Any]) -> bytes | list[Diagnostic]:
    """The module, or the errors in the program. The caller holds the folder's lock."""
    lines = [f"{json.dumps(name)} = {as_toml(source)}\n" for name, source in crates.items()]
    write_if_changed(FOLDER / "Cargo.toml", MANIFEST + "".join(lines))
    write_if_changed(FOLDER / FILE, text)
    # Cargo keeps these tested versions, and adds what else is needed.
    tested = lock_file()
    if not (mark := FOLDER / f"locked-{digest(tested)}").exists():
        write_if_changed(FOLDER / "Cargo.lock", tested)
        mark.touch()
    job = build(FOLDER, needs="impish_page")
    if job.process.returncode == os.EX_OK:
        return (OUTPUT / "notebook.wasm").read_bytes()
    ours: list[Diagnostic] = []
    others: list[Diagnostic] = []
    for line in job.lines():
        with suppress(ValueError):
            said = json.loads(line)
            if said["reason"] == "compiler-message" and said["message"]["level"] == "error":
                (ours if said["target"]["name"] == "notebook" else others).append(said["message"])
    if ours:
        return ours
    words = [line for line in job.lines() if not line.startswith("{")]
    tail = "\n".join([*(error["rendered"] for error in others[:1]), *words[-12:]])
    if others or "custom build command" in "".join(words):
        raise DependencyError(f"a crate did not compile for the browser:\n{tail}")
    raise LabError(f"cargo failed:\n{tail}\nThe first live export needs the network, and so does each new :dep.")
