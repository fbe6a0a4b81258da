"""Where things live, and the variables that keep every tool inside the cache folder."""

import hashlib
import os
import sys
from pathlib import Path

EVCXR_VERSION = "0.22.0"

CHECKOUT = Path(__file__).resolve().parents[2]
NOTEBOOKS = CHECKOUT / "notebooks"
# ./lab runs this code with the environment's own Python, and keeps each environment directly in the cache folder.
PREFIX = Path(sys.prefix)
CACHE = PREFIX.parent
EVCXR = CACHE / f"evcxr-{EVCXR_VERSION}"
KERNEL_SPEC = PREFIX / "share/jupyter/kernels/rust"
KERNEL_FOLDERS = CACHE / f"kernels-{PREFIX.name.removeprefix('env-')}"


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def rust_variables() -> dict[str, str]:
    """What cargo needs to use the environment's Rust, whatever else is installed."""
    variables = {"CARGO_HOME": str(CACHE / "cargo"), "RUSTUP_TOOLCHAIN": str(PREFIX)}
    for linker in PREFIX.glob("bin/*-conda-linux-gnu-cc"):
        host = rust_libraries().parent.name.upper().replace("-", "_")
        variables |= {f"CARGO_TARGET_{host}_LINKER": str(linker), "CC": str(linker)}
    return variables


def rust_libraries() -> Path:
    """The folder of the standard library, which each compiled cell loads."""
    return next(PREFIX.glob("lib/rustlib/*-*/lib"))


def enter_environment() -> None:
    """Make this process, and all that it starts, use the environment and none of the user's own settings."""
    for name in ("PYTHONHOME", "RUSTC", "CARGO", "CARGO_BUILD_TARGET", "JUPYTER_CONFIG_PATH", "JUPYTERLAB_DIR"):
        os.environ.pop(name, None)
    jupyter = CACHE / "jupyter"
    jupyter.mkdir(exist_ok=True)
    os.environ.update(
        rust_variables(),
        PATH=os.pathsep.join([str(PREFIX / "bin"), str(EVCXR / "bin"), os.environ.get("PATH", os.defpath)]),
        CONDA_PREFIX=str(PREFIX),
        # One for each checkout: cargo goes by file times, and would take one clone's build for another's.
        CARGO_TARGET_DIR=str(CACHE / "targets" / digest(f"{CHECKOUT} {PREFIX}")),
        PYTHONPATH=str(CHECKOUT / "scripts"),
        PYTHONNOUSERSITE="1",
        PYTHONPYCACHEPREFIX=str(CACHE / "python"),
        IPYTHONDIR=str(jupyter / "ipython"),
        JUPYTER_PATH=str(PREFIX / "share/jupyter"),
        JUPYTER_CONFIG_DIR=str(jupyter / "config"),
        JUPYTER_DATA_DIR=str(jupyter / "data"),
        JUPYTER_RUNTIME_DIR=str(jupyter / "runtime"),
    )
