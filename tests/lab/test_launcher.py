"""./lab's first stage, with a stand-in for micromamba."""

import os
import shutil
import subprocess

import pytest

from impish_lab.places import CHECKOUT

# It counts its runs, and makes an environment whose Python prints its arguments.
STAND_IN = """#!/bin/sh
echo run >> "$RUNS"
while [ "$1" != --prefix ]; do shift; done
mkdir -p "$2/bin" "$HOME/.conda"
sleep 0.5
[ -z "$BREAK" ] || exit 1
printf '#!/bin/sh\\nshift 3; echo "$@"\\n' > "$2/bin/python"
chmod +x "$2/bin/python"
"""


class Machine:
    """A home folder, a checkout, and a PATH with only the basic tools."""

    def __init__(self, folder, locker):
        self.tools, self.home, self.checkout, self.runs = (folder / name for name in ("bin", "home", "a clone", "runs"))
        for made in (self.tools, self.home, self.checkout):
            made.mkdir()
        basics = ("bash", "cat", "dirname", "uname", "mkdir", "cksum", "cut", "rm", "touch", "ln", "sleep", "chmod")
        for tool in (*basics, "xcode-select", locker):
            if found := shutil.which(tool):
                (self.tools / tool).symlink_to(found)
        for name in ("lab", "environment.yml"):
            shutil.copy(CHECKOUT / name, self.checkout)
        (self.tools / "micromamba").write_text(STAND_IN)
        (self.tools / "micromamba").chmod(0o755)
        self.variables = {"PATH": self.tools, "HOME": self.home, "RUNS": self.runs, "IMPISH_CACHE": folder / "cache"}

    def start(self, *arguments, **variables):
        environment = {name: os.fspath(value) for name, value in (self.variables | variables).items()}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        return subprocess.Popen([self.checkout / "lab", *arguments], env=environment, **pipes)

    def lab(self, *arguments, **variables):
        process = self.start(*arguments, **variables)
        return process.communicate(timeout=60)[0], process.returncode

    def builds(self):
        return len(self.runs.read_text().split())


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path, "flock" if shutil.which("flock") else "perl")


def test_with_no_conda_it_says_what_to_install(machine):
    (machine.tools / "micromamba").unlink()
    said, status = machine.lab()
    assert status == 1
    assert "needs micromamba, mamba or conda" in said


def test_it_builds_once_and_again_only_when_the_file_changes(machine):
    assert machine.lab("run", "echo", "a b")[0].endswith("run echo a b\n")
    assert machine.lab("run", "true") == ("run true\n", 0)
    assert machine.builds() == 1
    with (machine.checkout / "environment.yml").open("a") as file:
        file.write("  - pandas\n")
    assert "Building the environment" in machine.lab()[0]
    assert machine.builds() == 2
    assert list(machine.home.iterdir()) == []


def test_a_broken_build_is_done_again(machine):
    said, status = machine.lab(BREAK="1")
    assert status == 1
    assert "Run ./lab again" in said
    assert machine.lab()[1] == 0
    assert machine.builds() == 2


@pytest.mark.parametrize("locker", ["flock", "perl"])
def test_two_at_once_share_one_build(tmp_path, locker):
    if not shutil.which(locker):
        pytest.skip(f"this system has no {locker}")
    machine = Machine(tmp_path, locker)
    both = [machine.start("run", "true") for _ in range(2)]
    assert all(process.communicate(timeout=60)[0].endswith("run true\n") for process in both)
    assert machine.builds() == 1


@pytest.mark.parametrize(
    ("arguments", "variables", "message"),
    [
        (["tset"], {}, "no command 'tset'"),
        (["run"], {}, "run needs a command"),
        ([], {"IMPISH_CACHE": "/my cache"}, "has a space"),
        ([], {"IMPISH_CACHE": "/dev/null/cache"}, "can't be written"),
    ],
)
def test_a_mistake_is_named_before_any_set_up(machine, arguments, variables, message):
    said, status = machine.lab(*arguments, **variables)
    assert status == 1
    assert message in said
    assert not machine.runs.exists()
