"""./lab replaces only what impish wrote."""

import errno
import os
from contextlib import nullcontext
from pathlib import Path

import nbformat
import pytest

from impish_lab import saving
from impish_lab.kernel import notebooks
from impish_lab.messages import LabError
from impish_lab.setup import clean


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(saving, "CACHE", tmp_path / "cache")
    for name in ("cache", "mine"):
        (tmp_path / name).mkdir()
    return tmp_path / "mine"


def files(folder):
    return {path.name: path.read_text() for path in folder.iterdir() if path.is_file()}


def test_a_file_that_is_someones_own_or_edited_is_kept_once(folder, capsys):
    (path := folder / "grades.csv").write_text("mine")
    saving.save(b"1", path)
    assert "kept as grades.old.csv" in capsys.readouterr().err
    saving.save(b"2", path)
    path.write_text("3")
    saving.save(b"4", path)
    assert files(folder) == {"grades.csv": "4", "grades.old.csv": "mine", "grades.old2.csv": "3"}


def test_a_link_stays_a_link_and_a_private_file_stays_private(folder):
    (folder / "link.csv").symlink_to("real.csv")
    saving.save(b"1", folder / "link.csv")
    (folder / "real.csv").chmod(0o600)
    saving.save(b"2", folder / "link.csv")
    assert files(folder) == {"link.csv": "2", "real.csv": "2"}
    assert (folder / "real.csv").stat().st_mode & 0o777 == 0o600


def test_a_read_only_file_a_folder_and_a_file_of_another_kind_are_left_alone(folder):
    for name in ("locked.csv", "notes"):
        (folder / name).write_text("mine")
    (folder / "locked.csv").chmod(0o444)
    (folder / "link.csv").symlink_to("notes")
    (folder / "folder.csv").mkdir()
    for name, cause in (("locked.csv", "read-only"), ("link.csv", "another kind"), ("folder.csv", "can't be written")):
        with pytest.raises(LabError, match=cause):
            saving.save(b"1", folder / name)
    assert files(folder) == dict.fromkeys(["locked.csv", "notes", "link.csv"], "mine")


@pytest.mark.parametrize(("step", "name"), [("write_bytes", ".impish"), ("replace", "a.csv"), ("replace", ".impish")])
def test_a_failure_at_any_step_loses_nothing(folder, monkeypatch, step, name):
    usual = getattr(Path, step)

    def failing(path, argument):
        if path.name.startswith(name):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return usual(path, argument)

    (folder / "a.csv").write_text("mine")
    monkeypatch.setattr(Path, step, failing)
    with pytest.raises(LabError, match="No space"):
        saving.save(b"1", folder / "a.csv")
    assert files(folder) == {"a.csv": "mine"}


def test_clean_forgets_only_the_files_that_have_gone(folder):
    for name in ("my file.csv", "gone.csv"):
        saving.save(b"1", folder / name)
    (folder / "gone.csv").unlink()
    clean.clean(saving.CACHE)
    assert len(list(saving.CACHE.glob("saved/*"))) == 1
    saving.save(b"2", folder / "my file.csv")
    assert files(folder) == {"my file.csv": "2"}


def test_refresh_keeps_a_notebook_only_if_it_was_edited_meanwhile(folder, monkeypatch):
    (path := folder / "a.ipynb").write_text(nbformat.writes(nbformat.v4.new_notebook()))
    monkeypatch.setattr(notebooks, "Session", nullcontext)
    notebooks.refresh(path)
    assert list(files(folder)) == ["a.ipynb"]
    monkeypatch.setattr(notebooks, "run_cells", lambda *_: path.write_text("edited"))
    notebooks.refresh(path)
    assert files(folder)["a.old.ipynb"] == "edited"
