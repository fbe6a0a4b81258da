"""Set-up and the notebooks, on the machine that laptop.py describes."""

import os
import re
import shutil
import subprocess
import sys

from laptop import copy_checkout
from mock_channel import publish_evcxr
from test_notebooks import check_outputs, for_one_session

from impish_lab.kernel import notebooks
from impish_lab.kernel.session import Session, plain_text, problems
from impish_lab.places import CACHE, EVCXR_LINK, EVCXR_VERSION, PREFIX
from impish_lab.setup import warm

# All that set-up's first chase needs. The real crate would take a minute to compile.
TINY_CRATE = """pub mod prelude {
    #[derive(Default)]
    pub struct Chase;
    impl Chase { pub fn play(&self) -> u8 { 7 } }
}"""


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
        for path in for_one_session():
            notebook = notebooks.read(path)
            notebooks.run_cells(notebooks.code_cells(notebook), session)
            check_outputs(path.stem, notebook)


def test_a_new_clone_repeats_only_the_last_step_and_gets_its_own_crate(laptop):
    clone = copy_checkout(laptop.home / "again")
    (clone / "src/lib.rs").write_text(TINY_CRATE)
    result = laptop.lab("kernel", checkout=clone)
    assert (result.returncode, re.findall(r"Step \d", result.stdout)) == (0, ["Step 4"]), result.stdout
    with Session(clone / "notebooks", laptop.variables, laptop.home / "jupyter/kernels", name="impish") as session:
        session.run(warm.CELLS[0])
        assert plain_text(session.run(warm.CELLS[1])) == "7"
    # The clone was set up last. A notebook gets the impish that it names, or else its checkout's, or else that one.
    for folder, path, is_clone in [
        (laptop.home, "..", True),
        (laptop.checkout, "..", False),
        (laptop.checkout, clone, True),
    ]:
        with Session(folder, laptop.variables, laptop.home / "jupyter/kernels", name="impish") as session:
            assert problems(session.run(warm.CELLS[0].replace("..", str(path)))) == []
            assert (plain_text(session.run(warm.CELLS[1])) == "7") == is_clone


def test_a_cells_own_dependency_comes_from_the_users_mirror(laptop):
    crate = laptop.home / "mirror/only-at-school"
    (crate / "src").mkdir(parents=True)
    (crate / "Cargo.toml").write_text('package = { name = "only-at-school", version = "1.0.0" }')
    (crate / "src/lib.rs").write_text("pub const ROOM: u8 = 12;")
    (crate / ".cargo-checksum.json").write_text('{"files": {}}')
    with Session(laptop.checkout, laptop.variables, laptop.home / "jupyter/kernels", name="impish") as session:
        assert plain_text(session.run(':dep only-at-school = "1"\nonly_at_school::ROOM')).endswith("12")
        assert "overflow" in "".join(problems(session.run("std::hint::black_box(255_u8) + 1") + session.late_outputs()))


def test_the_kernel_is_registered_with_the_users_jupyter_from_jupyterlabs_terminal(laptop):
    for variables, folder in [
        ({"JUPYTER_DATA_DIR": str(laptop.home / "chosen")}, "chosen"),
        ({"JUPYTER_DATA_DIR": ""}, "Library/Jupyter" if sys.platform == "darwin" else ".local/share/jupyter"),
    ]:
        # A terminal has the variables of ./lab run.
        spec = laptop.home / folder / "kernels/impish/kernel.json"
        said = laptop.lab("run", "./lab", "run", "./lab", "kernel", **variables).stdout
        assert spec.exists(), said
        laptop.lab("run", "./lab", "kernel", "--remove", **variables)
        assert not spec.exists()


def test_cargo_builds_and_runs_a_program_there(laptop):
    script = 'cargo new -q --vcs none ../hello && cd / && cargo run -q --manifest-path "$HOME/hello/Cargo.toml"'
    assert laptop.lab("run", "bash", "-c", script).stdout == "Hello, world!\n"


def test_a_program_that_set_up_builds_is_found_there(laptop):
    result = laptop.lab("check", "notebooks")
    assert "This is impish's own model answer" in result.stdout, result.stdout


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
    assert (laptop.home / "cache" / EVCXR_LINK.relative_to(CACHE)).resolve() == EVCXR_LINK.resolve()


def test_a_failed_download_stops_set_up_before_the_kernel_is_compiled(laptop):
    # The mirror has none of the kernel's own libraries.
    result = laptop.lab("tune")
    assert result.returncode == 1
    assert "could not be downloaded" in result.stdout
    assert "Step 3" not in result.stdout


def test_a_ready_built_kernel_is_used_through_our_launcher_and_a_broken_one_is_not(laptop, condas, tmp_path):
    environment = laptop.home / "cache" / PREFIX.name
    # The real program would take a quarter of a minute to pack.
    package = publish_evcxr(tmp_path, EVCXR_VERSION, f'#!/bin/sh\nexec "{EVCXR_LINK.resolve()}" "$@"\n'.encode())
    # Its files are links to the real environment's, and the installer would write through them.
    shutil.rmtree(environment / "share/jupyter/kernels/rust")
    (environment / "conda-meta/history").unlink()
    (environment / "conda-meta/history").touch()
    install = [condas / "micromamba", "install", "--yes", "--offline", "--prefix", environment, package.as_uri()]
    subprocess.run(install, env={"HOME": tmp_path, "PATH": os.defpath}, check=True)
    spec = environment / "share/jupyter/kernels/rust/kernel.json"
    assert "--control_file" in spec.read_text()

    # The mirror has none of the kernel's own libraries, so none could be compiled.
    assert laptop.lab("tune", IMPISH_EVCXR="").returncode == 0
    link = laptop.home / "cache" / EVCXR_LINK.relative_to(CACHE)
    assert (link.resolve(), "launcher.py" in spec.read_text()) == (environment / "bin/evcxr_jupyter", True)
    with Session(laptop.checkout / "notebooks", laptop.variables, spec.parents[1]) as session:
        session.run(warm.CELLS[0])
        assert "0s" in plain_text(session.run(warm.CELLS[1]))

    link.resolve().write_text("#!/bin/sh\necho no such library >&2\n")
    said = laptop.lab("run", "sleep", "0", IMPISH_EVCXR="").stdout
    assert "doesn't run here, so set-up will compile one" in said
    assert "could not be downloaded" in said
    next(environment.glob("conda-meta/evcxr-*")).unlink()
    assert laptop.lab("run", "sleep", "0").returncode == 0
