"""The parts of set-up that need no real build: settings, progress and cleaning."""

import fcntl
import io
import os
import shutil
import subprocess
import tomllib

import pytest

from impish_lab.setup import clean
from impish_lab.setup import evcxr
from impish_lab.setup import preflight
from impish_lab.places import EVCXR_VERSION
from impish_lab.places import target_folder
from impish_lab.messages import LabError
from impish_lab.progress import progress


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def test_the_kernels_manifest_names_the_pinned_version_and_only_crates_that_exist():
    manifest = tomllib.loads((evcxr.SOURCE / "Cargo.toml").read_text())
    locked = {package["name"] for package in tomllib.loads((evcxr.SOURCE / "Cargo.lock").read_text())["package"]}
    assert manifest["dependencies"]["evcxr_jupyter"] == f"={EVCXR_VERSION}"
    hot = [name.partition("@")[0] for name in manifest["profile"]["quick"]["package"]]
    assert {*hot, *evcxr.WEIGHTS} <= locked


def test_too_little_disk_and_a_broken_tool_are_named(monkeypatch):
    with pytest.raises(LabError, match="GB free"):
        preflight.require_disk(1e9)
    monkeypatch.setattr(preflight, "c_tool", lambda name: f"no-{name}")
    with pytest.raises(LabError, match="needs no-cc"):
        preflight.require_build_tools()


@pytest.mark.parametrize("is_terminal", [False, True])
def test_progress_follows_the_pace(is_terminal, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    output, times = io.StringIO(), iter([0, 5, 110, 130])
    output.isatty = lambda: is_terminal
    with Progress("Step 3 of 4", 100, output, lambda: next(times)) as progress:
        for share in (0, 0.5, 0.5):
            progress.update(share, "7 crates")
    # (110 + 10) s for (0.5 + 0.1) of the work leaves 100 s for the other half.
    if is_terminal:
        assert "\r\x1b[K     [############--------] 62%, about 80 s left (7 crates)\r\x1b[K" in output.getvalue()
    else:
        assert output.getvalue().splitlines() == [
            "lab: Step 3 of 4",
            "lab:   52%, about 2 min left (7 crates)",
            "lab:   62%, about 80 s left (7 crates)",
        ]


def test_an_estimate_that_has_run_out_is_not_repeated():
    output, times = io.StringIO(), iter([0, 20, 60, 180])
    with Progress("Compiling", 40, output, lambda: next(times)) as progress:
        for _ in range(3):
            progress.update(0)
    assert output.getvalue().splitlines() == [
        "lab: Compiling",
        "lab:   50%, about 20 s left",
        "lab:   still working after 60 s",
        "lab:   still working after 3 min",
    ]


def test_clean_removes_only_what_nothing_needs(tmp_path, capsys, monkeypatch):
    monkeypatch.delenv("IMPISH_PEERS", raising=False)
    cache, megabyte = tmp_path / "cache", "x" * 10**6
    write(tmp_path, {"here/lab": "", "here/src/lib.rs": "", "other/lab": ""})
    for checkout, environment in (("here", "env-1"), ("other", "env-2"), ("gone", "env-3")):
        clean.note_use(cache, tmp_path / checkout, cache / environment)

    def target(checkout, environment):
        return f"{target_folder(tmp_path / checkout, cache / environment).relative_to(cache)}/file"

    deps = "kernels-1/warm/target/host/debug/deps"
    kept = ["env-1/file", "env-2/file", "kernels-2/0/file", f"evcxr-{EVCXR_VERSION}/.ready", target("here", "env-1")]
    kept += ["env-4/file", "kernels-4/0/file", "env-5/file", "env-notes/file", f"{deps}/libimpish-aa.rlib"]
    gone = ["env-3/file", "kernels-3/0/file", "evcxr-0.21.1/file", f"evcxr-{EVCXR_VERSION}-quick/file"]
    gone += [target("gone", "env-1"), f"{deps}/libimpish-bb.rlib", "packages/only-here"]
    write(cache, dict.fromkeys(kept + gone, megabyte))
    for name, checkout in (("aa", "here"), ("bb", "gone")):
        write(cache, {f"{deps}/impish-{name}.d": f"{cache}/{deps}/impish-{name}.d: {tmp_path / checkout}/src/lib.rs x"})
    os.link(cache / "env-1/file", cache / "packages/shared")

    # A kernel is running in the fourth environment, and some other program in the fifth.
    (cache / "env-5/sleep").symlink_to(shutil.which("sleep"))
    with (cache / "kernels-4/0.lock").open("w") as lock, subprocess.Popen([cache / "env-5/sleep", "60"]) as program:
        fcntl.flock(lock, fcntl.LOCK_EX)
        clean.clean(cache)
        program.kill()
    assert [name for name in kept + gone if (cache / name).exists()] == kept
    assert f"Freed {len(gone)} MB" in capsys.readouterr().err

    with (cache / "evcxr.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        with pytest.raises(LabError, match="is setting up"):
            clean.clean(cache)
