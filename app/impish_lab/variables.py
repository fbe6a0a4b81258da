"""The variables that keep every tool inside the cache folder, and the user's own build settings out of it."""

import os
import re
import subprocess
from functools import cache
from pathlib import Path

from . import cargo_settings
from .messages import LabError
from .places import APP, CACHE, CARGO_HOME, CHECKOUT, PREFIX, target_folder

# What would change how Rust is built. Cargo's variables for the network are not among them.
BUILD_VARIABLES = (
    r"RUSTC(_\w+)?|RUSTDOC|RUSTFLAGS|RUST_SRC_PATH|EVCXR_\w+|CARGO|CARGO_(ENCODED_RUSTFLAGS|INCREMENTAL)"
    r"|CARGO_(BUILD_(?!JOBS)|TARGET_|PROFILE_|UNSTABLE_|TERM_)\w+"
    r"|(HOST_|TARGET_)?(CC|AR|CFLAGS|ARFLAGS)(_.+)?|GCC_EXEC_PREFIX|COMPILER_PATH"
)


@cache
def ask_rustc(question: str) -> str:
    answer = subprocess.run([PREFIX / "bin/rustc", "--print", question], capture_output=True, text=True, check=False)
    if answer.returncode != 0:
        raise LabError(f"the environment's rustc doesn't run on this system:\n{answer.stderr}")
    return answer.stdout.strip()


def host() -> str:
    return ask_rustc("host-tuple")


def rust_libraries() -> Path:
    """The folder of the standard library, which each compiled cell loads."""
    return Path(ask_rustc("target-libdir"))


def c_tool(name: str) -> str:
    """On Linux the environment has its own, under a longer name. On macOS they are Apple's."""
    own = PREFIX / f"bin/{host().partition('-')[0]}-conda-linux-gnu-{name}"
    return str(own) if own.exists() else name


def rust_variables() -> dict[str, str]:
    """What cargo needs to use the environment's Rust. A variable, even an empty one, beats any settings file."""
    return {
        "CARGO_HOME": str(CARGO_HOME),
        "RUSTUP_TOOLCHAIN": str(PREFIX),
        "RUSTC": str(PREFIX / "bin/rustc"),
        "RUSTC_WRAPPER": "",
        "RUSTC_WORKSPACE_WRAPPER": "",
        "RUSTFLAGS": "",
        f"CARGO_TARGET_{host().upper().replace('-', '_')}_LINKER": c_tool("cc"),
        "CC": c_tool("cc"),
        "AR": c_tool("ar"),
    }


def enter_environment() -> None:
    """Make this process, and all that it starts, use the environment. Of the user's settings, keep the network's."""
    # These are remembered for a ./lab that this one starts.
    os.environ["IMPISH_USERS_CARGO_HOME"] = str(cargo_settings.users_home())
    jupyter = CACHE / "jupyter"
    if (data := os.environ.get("JUPYTER_DATA_DIR", "")) != os.environ.get("IMPISH_OUR_JUPYTER_DATA"):
        os.environ["IMPISH_USERS_JUPYTER_DATA"] = data and str(Path(data).absolute())
    cargo_settings.adopt(settings := cargo_settings.users_settings())

    for name in list(os.environ):
        if re.fullmatch(f"{BUILD_VARIABLES}|PYTHONHOME|JUPYTER_CONFIG_PATH|JUPYTERLAB_DIR", name):
            del os.environ[name]
    # A cargo that the user runs by hand finds their own files, in the folders above.
    if re.search(r"(?m)^build\.target ", settings):
        os.environ["CARGO_BUILD_TARGET"] = host()
    if os.environ.get("CI"):
        # The tests are built once and run once, and these save more in the build than they cost in the run.
        os.environ.update(
            CARGO_PROFILE_TEST_INCREMENTAL="false", CARGO_PROFILE_TEST_LTO="off", CARGO_PROFILE_TEST_CODEGEN_UNITS="4"
        )
    jupyter.mkdir(exist_ok=True)
    os.environ.update(
        rust_variables(),
        PATH=os.pathsep.join([str(PREFIX / "bin"), os.environ.get("PATH", os.defpath)]),
        CONDA_PREFIX=str(PREFIX),
        CARGO_TARGET_DIR=str(target_folder(CHECKOUT, PREFIX)),
        PYTHONPATH=str(APP),
        PYTHONNOUSERSITE="1",
        PYTHONPYCACHEPREFIX=str(CACHE / "python"),
        IPYTHONDIR=str(jupyter / "ipython"),
        JUPYTER_PATH=str(PREFIX / "share/jupyter"),
        JUPYTER_CONFIG_DIR=str(jupyter / "config"),
        JUPYTER_DATA_DIR=str(jupyter / "data"),
        IMPISH_OUR_JUPYTER_DATA=str(jupyter / "data"),
        JUPYTER_RUNTIME_DIR=str(jupyter / "runtime"),
    )
