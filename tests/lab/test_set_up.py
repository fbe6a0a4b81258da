"""The parts of set-up that need no real build: settings, progress and cleaning."""

import ast
import fcntl
import io
import json
import os
import re
import shutil
import subprocess
import sys
import time
import tomllib

import pytest

from impish_lab import progress
from impish_lab.messages import LabError
from impish_lab.places import APP, CHECKOUT, EVCXR_VERSION, PREFIX, target_folder
from impish_lab.setup import clean, evcxr, preflight


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def test_the_kernels_manifest_names_the_pinned_version_and_only_crates_that_exist():
    manifest = tomllib.loads((evcxr.SOURCE / "Cargo.toml").read_text())
    locked = {package["name"] for package in tomllib.loads((evcxr.SOURCE / "Cargo.lock").read_text())["package"]}
    assert manifest["dependencies"]["evcxr_jupyter"] == f"={EVCXR_VERSION}"
    assert f"# if offered: evcxr={EVCXR_VERSION}\n" in (CHECKOUT / "environment.yml").read_text()
    hot = [name.partition("@")[0] for name in manifest["profile"]["quick"]["package"]]
    assert {*hot, *evcxr.WEIGHTS} <= locked


def test_too_little_disk_and_a_broken_tool_are_named(monkeypatch):
    with pytest.raises(LabError, match="GB free"):
        preflight.require_disk(1e9)
    monkeypatch.setattr(preflight, "c_tool", lambda name: f"no-{name}")
    with pytest.raises(LabError, match="needs no-cc"):
        preflight.require_build_tools()


def test_each_package_that_we_import_is_listed_with_a_version():
    nodes = [node for file in APP.rglob("*.py") for node in ast.walk(ast.parse(file.read_text()))]
    modules = [name.name for node in nodes if isinstance(node, ast.Import) for name in node.names]
    modules += [node.module for node in nodes if isinstance(node, ast.ImportFrom) and not node.level]
    imported = {module.partition(".")[0] for module in modules} - sys.stdlib_module_names - {"impish_lab"}
    listed, files = re.findall(r"(?m)^  - (\S+)=\d", (CHECKOUT / "environment.yml").read_text()), []
    for name in listed:
        files += json.loads(next(PREFIX.glob(f"conda-meta/{name}-[0-9]*.json")).read_text())["files"]
    assert "jupyter_server" in imported
    assert imported - set(re.findall(r"site-packages/(\w+)/__init__", "\n".join(files))) == set()


@pytest.mark.parametrize(
    ("is_terminal", "expected"),
    [
        (True, r"(\r +00:0\d so far.*)+\r +\[#{10}-{10}\] 50% after 00:0\d, 7 crates *\r +\r"),
        (False, r"lab:   00:0\d so far, starting\nlab:   50% after 00:0\d, 7 crates\n"),
    ],
)
def test_a_terminal_gets_a_bar_and_a_log_whole_lines(is_terminal, expected, monkeypatch):
    output = io.StringIO()
    output.isatty = lambda: is_terminal
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stderr", output)
    monkeypatch.setattr(progress, "SECONDS_BETWEEN_LINES", 0.1)
    with progress.progress("Step 3 of 4.", 240) as show:
        for share, words in ((0, "starting"), (0.5, "7 crates")):
            time.sleep(0.11)
            show(share, words)
    assert re.fullmatch(r"lab: Step 3 of 4. That takes about 4 minutes.\n" + expected, output.getvalue())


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
