"""Set-up and the notebooks, with no build tools on the PATH and settings that would wreck any build that read them.

The environment and the kernel's program are borrowed from the real cache. All else is set up afresh, with no network.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from test_notebooks import check_outputs

from impish_lab import notebooks
from impish_lab.bare import bare_path
from impish_lab.kernel_spec import EVCXR_LINK
from impish_lab.places import CACHE, CHECKOUT, PREFIX
from impish_lab.session import Session
from impish_lab.variables import host

SETTINGS = f"""
[build]
target = "wasm32-unknown-unknown"
rustflags = ["--no-such-flag"]
rustc-wrapper = "no-such-wrapper"
[target.{host()}]
linker = "no-such-linker"
[profile.dev]
panic = "abort"
[net]
offline = true
[source.crates-io]
replace-with = "school"
[source.school]
directory = "mirror"
"""
VARIABLES = {
    "RUSTFLAGS": "--no-such-flag",
    "CARGO_ENCODED_RUSTFLAGS": "--no-such-flag",
    "RUSTC_WRAPPER": "no-such-wrapper",
    "CARGO_BUILD_TARGET": "wasm32-unknown-unknown",
    "CARGO_PROFILE_DEV_PANIC": "abort",
    "CFLAGS": "--no-such-flag",
}


class Laptop:
    def __init__(self, home):
        self.home, self.checkout = home, home / "impish"
        shutil.copytree(CHECKOUT, self.checkout, ignore=shutil.ignore_patterns(".git", "target", ".*_cache"))
        shutil.copytree(PREFIX, home / "cache" / PREFIX.name, symlinks=True, copy_function=os.link)
        subprocess.run(
            ["cargo", "vendor", "--quiet", "--locked", "--respect-source-config", home / "mirror"],
            check=True,
            cwd=CHECKOUT,
        )
        (home / ".cargo").mkdir()
        (home / ".cargo/config.toml").write_text(SETTINGS)
        path = bare_path(home / "bin", "flock", "perl")
        for linker in ("mold", "lld"):
            (home / "bin" / linker).symlink_to(shutil.which("false"))
        self.variables = VARIABLES | {"HOME": str(home), "PATH": path, "IMPISH_CACHE": str(home / "cache")}
        self.variables |= {"IMPISH_EVCXR": str(EVCXR_LINK.resolve()), "JUPYTER_DATA_DIR": str(home / "jupyter")}

    def lab(self, *arguments, **variables):
        options = {"env": self.variables | variables, "cwd": self.checkout, "text": True, "timeout": 900}
        return subprocess.run(["./lab", *arguments], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, **options)


@pytest.fixture(scope="module")
def laptop():
    # On the cache's own disk, so that the environment can be copied as links.
    with tempfile.TemporaryDirectory(dir=CACHE, prefix="test-") as home:
        laptop = Laptop(Path(home))
        laptop.set_up = laptop.lab("kernel")
        assert laptop.set_up.returncode == 0, laptop.set_up.stdout
        yield laptop


def test_a_kernel_of_the_users_own_is_checked_once_and_none_is_built(laptop):
    assert "Checking the version" in laptop.set_up.stdout
    assert "Step 4 of 4" in laptop.set_up.stdout
    assert "Step 3" not in laptop.set_up.stdout
    assert laptop.lab("run", "sleep", "0").stdout == ""


def test_the_notebooks_run_from_the_users_own_jupyter(laptop, monkeypatch):
    for name in list(os.environ):
        monkeypatch.delenv(name)
    kernels = laptop.home / "jupyter/kernels"
    assert [path.name for path in kernels.iterdir()] == ["impish"]
    with Session(laptop.checkout / "notebooks", laptop.variables, kernels, name="impish") as session:
        for path in notebooks.all_notebooks():
            notebook = notebooks.read(path)
            notebooks.run_cells(notebooks.code_cells(notebook), session)
            check_outputs(path.stem, notebook)


def test_cargo_builds_and_runs_a_program_there(laptop):
    script = "cargo new --quiet --vcs none ../hello && cd ../hello && cargo run --quiet"
    assert laptop.lab("run", "bash", "-c", script).stdout == "Hello, world!\n"


def test_a_program_that_set_up_builds_is_found_there(laptop):
    result = laptop.lab("check", "notebooks")
    assert result.stdout.endswith(" of 1.\n"), result.stdout


def test_a_wrong_kernel_is_refused_and_the_right_one_stays(laptop):
    older = laptop.home / "older"
    older.write_bytes(EVCXR_LINK.read_bytes().replace(b"0.22.0", b"0.21.1"))
    older.chmod(0o755)
    for program, message in [
        (older, "it is evcxr_jupyter 0.21.1"),
        (sys.executable, "doesn't answer as evcxr_jupyter"),
        (laptop.home / "nothing", "not a program"),
    ]:
        result = laptop.lab("run", "sleep", "0", IMPISH_EVCXR=str(program))
        assert (result.returncode, message in result.stdout) == (1, True), result.stdout
    assert (laptop.home / "cache" / PREFIX.name / "bin/evcxr_jupyter").resolve() == EVCXR_LINK.resolve()


def test_a_failed_download_stops_set_up_before_the_kernel_is_compiled(laptop):
    # The mirror has none of the kernel's own libraries.
    result = laptop.lab("tune")
    assert result.returncode == 1
    assert "could not be downloaded" in result.stdout
    assert "Step 3" not in result.stdout
