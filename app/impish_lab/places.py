"""Where things live."""

import hashlib
import sys
from pathlib import Path

EVCXR_VERSION = "0.22.0"

CHECKOUT = Path(__file__).resolve().parents[2]
NOTEBOOKS = CHECKOUT / "notebooks"
APP = CHECKOUT / "app"
CRATES = APP / "crates"
WEB = APP / "web"
# ./lab runs this code with the environment's own Python, and keeps each environment directly in the cache folder.
PREFIX = Path(sys.prefix)
CACHE = PREFIX.parent
CARGO_HOME = CACHE / "cargo"
KERNEL_SPEC = PREFIX / "share/jupyter/kernels/rust"
# Starts the kernel that was set up last. Its path never changes, so a user's own Jupyter can hold on to it.
START_KERNEL = CACHE / "start-kernel"


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def kernel_folders(prefix: Path) -> Path:
    return prefix.with_name(prefix.name.replace("env-", "kernels-", 1))


def target_folder(checkout: Path, prefix: Path) -> Path:
    """One for each checkout: cargo goes by file times, and would take one clone's build for another's."""
    return prefix.parent / "targets" / digest(f"{checkout} {prefix}")


KERNEL_FOLDERS = kernel_folders(PREFIX)
LAUNCHER = KERNEL_FOLDERS / "launcher"
# The program that new kernels run.
EVCXR_LINK = KERNEL_FOLDERS / "bin/evcxr_jupyter"
