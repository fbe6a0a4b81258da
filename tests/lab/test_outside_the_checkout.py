"""The crate as others get it: packaged, or by a git URL."""

import os
import shutil
import subprocess
import tarfile
from pathlib import Path

import pytest
from laptop import copy_checkout
from marked_cells import chase

from impish_lab.kernel.session import Session, problems
from impish_lab.places import CHECKOUT

# They build in one folder, and two of them under one name.
pytestmark = pytest.mark.xdist_group("outside")
# As in impish's own manifest, so that the dependencies that it has built will do.
QUICK_PROFILE = "[profile.dev]\ndebug = false\nincremental = false\n"


def run(folder, *command):
    subprocess.run(command, cwd=folder, check=True)


def packaged(source, folder):
    run(source, "cargo", "package", "--quiet", "--offline", "--no-verify", "--target-dir", folder)
    (archive,) = folder.glob("package/impish-*.crate")
    assert archive.stat().st_size < 1_000_000
    with tarfile.open(archive) as package:
        names = {Path(name).name for name in package.getnames()}
        package.extractall(folder, filter="data")
    assert names >= {"DejaVuSans.ttf", "LICENSE-DejaVu", "LICENSE-MIT", "LICENSE-APACHE", "README.md"}
    return f'impish = {{ path = "{folder / archive.stem}" }}'


def by_git_url(source, folder):
    repository = shutil.copytree(source, folder / "repository")
    run(repository, "git", "init", "--quiet")
    run(repository, "git", "add", ".")
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    run(repository, "git", *identity, "commit", "--quiet", "--message", "Everything")
    return f'impish = {{ git = "{repository.as_uri()}" }}'


@pytest.mark.parametrize("obtain", [packaged, by_git_url])
def test_it_runs_an_example_and_works_in_a_notebook_elsewhere(obtain, tmp_path):
    dependency = obtain(copy_checkout(tmp_path), tmp_path)
    project = tmp_path / "elsewhere"
    (project / "src").mkdir(parents=True)
    manifest = f'[package]\nname = "user"\nedition = "2021"\n[dependencies]\n{dependency}\n'
    (project / "Cargo.toml").write_text(manifest + QUICK_PROFILE)
    shutil.copy(CHECKOUT / "examples/strife.rs", project / "src/main.rs")
    # Start from the versions that set-up fetched, so that this needs no network.
    shutil.copy(CHECKOUT / "Cargo.lock", project)
    subprocess.run(["cargo", "run", "--quiet"], cwd=project, check=True, env={**os.environ, "TMPDIR": str(tmp_path)})
    assert (tmp_path / "strife.png").read_bytes().startswith(b"\x89PNG")

    (tmp_path / "notes").mkdir()
    with Session(tmp_path / "notes") as session:
        # Optimising one more copy of the crate would take most of this test's time.
        assert problems(session.run(":opt 0")) == []
        assert problems(session.run(f":dep {dependency}\nuse impish::prelude::*;\nChase::default().check()?;")) == []
        chase(session.run("Chase::default().play()"))
        (picture,) = session.run('Histogram::new().series("Turns", Chase::default().simulate(100)?.turns())')
        assert "image/png" in picture["data"]


ABORTING = """use impish::prelude::*;
struct Pot;
impl Game for Pot {
    type State = (u64, bool);
    type Outcome = ();
    fn start(&self, _: &mut Dice) -> (u64, bool) { (1, false) }
    fn turn(&self, pot: &mut (u64, bool), dice: &mut Dice) {
        *pot = (pot.0.checked_mul(2).unwrap(), dice.roll(0..1_000) < 500);
    }
    fn outcome(&self, pot: &(u64, bool)) -> Option<()> { pot.1.then_some(()) }
    fn memo(&self) -> Memo<Self> { Memo::on() }
}
fn main() { assert!(Pot.simulate(Trials::new(1_000_000).seed(1)).is_ok()); }
"""


def test_memo_never_aborts_a_program_that_cannot_unwind(tmp_path):
    (tmp_path / "src").mkdir()
    (tmp_path / "src/main.rs").write_text(ABORTING)
    manifest = 'package = { name = "aborting", edition = "2024" }\n'
    manifest += f'dependencies.impish.path = "{CHECKOUT}"\n{QUICK_PROFILE}panic = "abort"\n'
    (tmp_path / "Cargo.toml").write_text(manifest)
    shutil.copy(CHECKOUT / "Cargo.lock", tmp_path)
    run(tmp_path, "cargo", "run", "--quiet")
