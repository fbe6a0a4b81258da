"""The small Rust programs in scripts/export."""

from functools import cache
from pathlib import Path

from .. import cargo
from ..setup import preflight
from ..places import CHECKOUT

SOURCE = CHECKOUT / "scripts/export"


@cache
def tool(name: str, description: str) -> Path:
    preflight.require_build_tools()
    return cargo.built(name, description, ["--package", f"impish-{name}"], seconds=30, folder=SOURCE)
