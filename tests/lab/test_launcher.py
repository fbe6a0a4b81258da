"""./lab's first stage, with a stand-in for micromamba."""

import os
import pkgutil
import pty
import re
import shutil
import subprocess

import pytest
from bare_machine import bare_path

from impish_lab.commands import commands
from impish_lab.places import CHECKOUT

# It notes its runs, records the packages asked for, and makes an environment whose Python prints its arguments.
STAND_IN = """#!/bin/bash
echo "$*" >> "$RUNS"
cat "$HOME"/{.config/conda,.conda}/condarc "$HOME/ca.pem" "$MAMBA_ROOT_PREFIX/.mambarc" \\
  "$HOME"/.conda/condarc.d/* > "$RUNS.seen" 2>/dev/null
action=$1
while [ "$1" != --prefix ]; do shift; done
mkdir -p "$2/bin" "$2/conda-meta" "$HOME/.conda" "$CONDA_PKGS_DIRS"
echo "$2" >> "$HOME/.conda/environments.txt"
sleep "${SLOW:-0.3}"
[ -z "$BREAK" ] || { echo "Could not resolve host" >&2; exit 1; }
if [ "$action" = install ]; then
  [[ "$*" = *--download-only ]] && exit
  for name in "${@:6}"; do touch "$2/conda-meta/${name/=/-}.0-0.json"; [ -z "$BREAK_LATE" ] || exit 1; done
  exit
fi
printf '#!/bin/sh\\nshift 4; echo "$@"\\n' > "$2/bin/python"
chmod +x "$2/bin/python"
"""


class Machine:
    """A home folder, a checkout, and a PATH with only the basic tools."""

    def __init__(self, folder, locker):
        self.tools, self.home, self.checkout, self.runs = (folder / name for name in ("bin", "home", "a clone", "runs"))
        self.home.mkdir()
        bare_path(self.tools, locker)
        shutil.copytree(CHECKOUT / "app/impish_lab/setup", self.checkout / "app/impish_lab/setup")
        (self.checkout / "tests").mkdir()
        for name in ("lab", "environment.yml", "app/impish_lab/commands.txt", "tests/environment.yml"):
            shutil.copy(CHECKOUT / name, self.checkout / name)
        self.fake("micromamba", STAND_IN)
        self.variables = {"PATH": self.tools, "HOME": self.home, "RUNS": self.runs, "IMPISH_CACHE": folder / "cache"}

    def fake(self, name, script):
        (self.tools / name).unlink(missing_ok=True)
        (self.tools / name).write_text(script)
        (self.tools / name).chmod(0o755)

    def start(self, *arguments, stderr=subprocess.STDOUT, **variables):
        environment = {name: os.fspath(value) for name, value in (self.variables | variables).items()}
        pipes = {"stdout": subprocess.PIPE, "stderr": stderr, "text": True}
        return subprocess.Popen([self.checkout / "lab", *arguments], env=environment, **pipes)

    def lab(self, *arguments, **variables):
        process = self.start(*arguments, **variables)
        return process.communicate(timeout=60)[0], process.returncode

    def builds(self):
        return len(self.runs.read_text().splitlines())


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path, "flock" if shutil.which("flock") else "perl")


def test_each_command_has_a_function_a_line_of_help_and_a_row_in_the_manual(machine):
    said, status = machine.lab("--help")
    assert (status, machine.runs.exists()) == (0, False)
    assert re.findall(r"(?m)^  \./lab ([a-z]*)", said) == list(commands())
    assert set(re.findall(r"(?m)^\| `\./lab ?([a-z]*)", (CHECKOUT / "docs/setup.md").read_text())) == set(commands())
    assert all(callable(pkgutil.resolve_name(command.function)) for command in commands().values())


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
    assert "Step 1 of 4" in machine.lab()[0]
    assert machine.builds() == 2
    assert list(machine.home.iterdir()) == []


def test_a_broken_build_is_done_again(machine):
    said, status = machine.lab(BREAK="1")
    assert status == 1
    assert "Could not resolve host" in said
    assert "Run ./lab again" in said
    assert "Step 1 of 4" in machine.lab()[0]
    assert machine.lab() == ("\n", 0)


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
        (["run"], {}, "as in ./lab run cargo test"),
        (["kernel", "--rmove"], {}, "--remove or nothing"),
        (["clean", "all"], {}, "takes no arguments"),
        ([], {"IMPISH_CACHE": "/my cache"}, "has a space"),
        ([], {"IMPISH_CACHE": "/dev/null/cache"}, "can't be written"),
    ],
)
def test_a_mistake_is_named_before_any_set_up(machine, arguments, variables, message):
    said, status = machine.lab(*arguments, **variables)
    assert status == 1
    assert message in said
    assert not machine.runs.exists()


@pytest.mark.parametrize(
    ("tool", "script", "message"),
    [
        ("df", "echo Heading; echo /dev/sda 9000000 7000000 2000000 78% /", "which has 2000 MB free"),
        ("uname", "echo MINGW64_NT-10.0", "wsl --install"),
        ("cksum", None, "'cksum', which is not on the PATH"),
    ],
)
def test_a_machine_that_will_not_do_is_told_before_any_set_up(machine, tool, script, message):
    if script:
        machine.fake(tool, f"#!/bin/sh\n{script}\n")
    else:
        (machine.tools / tool).unlink()
    said, status = machine.lab()
    assert (status, message in said, machine.runs.exists()) == (1, True, False), said


def test_an_older_environment_is_kept_if_it_has_all_that_is_needed(machine):
    older = machine.variables["IMPISH_CACHE"] / "env-479910568"
    for made in ("bin", "conda-meta"):
        (older / made).mkdir(parents=True)
    for name, version in re.findall(r"(?m)^  - (\S+)=(\S+)", (CHECKOUT / "environment.yml").read_text()):
        (older / f"conda-meta/{name}-{version}.0-h0_0.json").touch()
    (older / "bin/python").symlink_to(shutil.which("true"))
    (older / ".ready").touch()
    assert machine.lab() == ("", 0)
    (older / "conda-meta/rust-1.96.0-h0_0.json").rename(older / "conda-meta/rust-1.960.0-h0_0.json")
    assert "Step 1 of 4" in machine.lab()[0]


@pytest.mark.parametrize("first", [["test"], ["run", "ruff", "check"]])
def test_the_test_tools_come_when_first_needed(machine, first):
    machine.lab()
    assert "ruff" not in machine.runs.read_text() + machine.runs.with_suffix(".seen").read_text()
    assert "Adding the test and lint tools" in machine.lab(*first)[0]
    assert re.search(
        r"^install .* rust=.* pytest=.* shellcheck=.* typescript=\S+$", machine.runs.read_text(), re.MULTILINE
    )
    assert machine.lab("run", "mypy") == ("run mypy\n", 0)


@pytest.mark.parametrize(("fault", "is_rebuilt"), [("BREAK", False), ("BREAK_LATE", True)])
def test_failing_to_add_them_costs_the_environment_only_if_it_was_changed(machine, fault, is_rebuilt):
    machine.lab()
    assert machine.lab("test", **{fault: "1"})[1] == 1
    assert ("Step 1 of 4" in machine.lab()[0]) == is_rebuilt


def test_conda_finds_the_users_settings_and_leaves_their_home_alone(machine):
    files = {name: f"from {name}\n" for name in (".config/conda/condarc", ".conda/condarc", "ca.pem")}
    files |= {"micromamba/.mambarc": "from the root\n", ".conda/environments.txt": ""}
    files |= {".condarc": "channels:\n  - https://other.example/conda-forge\n"}
    for name, text in files.items():
        (machine.home / name).parent.mkdir(parents=True, exist_ok=True)
        (machine.home / name).write_text(text)
    assert machine.lab(IMPISH_CONDA_MIRROR="https://mirror.example/conda-forge")[1] == 0
    seen = machine.runs.with_suffix(".seen").read_text()
    assert all(text in seen for name, text in files.items() if name != ".condarc"), seen
    assert 'impish-mirror:\n    - "https://mirror.example/conda-forge"' in seen
    assert "--override-channels --channel impish-mirror " in machine.runs.read_text()
    left = {str(path.relative_to(machine.home)): path.read_text() for path in machine.home.rglob("*") if path.is_file()}
    assert left == files


def test_a_terminal_gets_a_bar_and_a_pipe_whole_lines(machine):
    ours, theirs = pty.openpty()
    machine.start(stderr=theirs, SLOW="2.5", TERM="xterm").communicate(timeout=60)
    assert re.search(r"\r\x1b\[K +\[-{20}\] 0%, about \d+ (s|min) left", os.read(ours, 9999).decode())
    os.close(ours)
    os.close(theirs)
    assert not re.search("[\r\x1b]", machine.lab("test", SLOW="1.5")[0])


def test_only_our_own_kernel_is_replaced_or_removed(machine):
    spec = machine.home / "jupyter/kernels/impish"
    spec.mkdir(parents=True)
    (spec / "kernel.json").write_text("theirs")
    for arguments in (["kernel"], ["kernel", "--remove"]):
        said, status = machine.lab(*arguments, JUPYTER_DATA_DIR=spec.parents[1])
        assert (status, "left alone" in said, (spec / "kernel.json").read_text()) == (1, True, "theirs")
    (spec / ".made-by-impish").touch()
    assert machine.lab("kernel", "--remove", JUPYTER_DATA_DIR=spec.parents[1])[1] == 0
    assert not spec.exists()
    assert not machine.runs.exists()
