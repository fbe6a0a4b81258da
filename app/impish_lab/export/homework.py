"""A homework as one web page, in which students check their own work."""

import importlib.util
import io
import pickle
import zipfile
from importlib.metadata import version
from pathlib import Path

from ..check import homework_file
from ..check.marks import shown
from ..check.task import Figure, Task
from ..files import locked
from ..places import APP, CRATES
from ..templates import render
from . import pyodide, wasm
from .embedding import packed, script

# The part of ./lab check that runs in the page.
MODULES = "__init__ code download hand_ins in_page judge key lacking sites student task work"
# What turns a notebook's cell into plain Python. It needs none of the rest of IPython.
OF_IPYTHON = ("core/inputtransformer2.py", "utils/tokenutil.py")


def judge() -> bytes:
    with locked(wasm.LOCK):
        choices = ["--locked", "--package=impish-judge-in-page", "--crate-type=cdylib"]
        # This raises if the build has failed.
        wasm.build(CRATES, *choices, needs="impish_judge").is_running()
        return (wasm.OUTPUT / "impish_judge_in_page.wasm").read_bytes()


def python_code() -> bytes:
    """A zip for Python's path."""
    package, spec = APP / "impish_lab", importlib.util.find_spec("IPython")
    assert spec and spec.origin
    paths = [package / f"{name}.py" for name in ("__init__", "messages")]
    paths += [*(package / f"check/{name}.py" for name in MODULES.split()), *sorted(package.glob("check/guest/*.py"))]
    files = {str(path.relative_to(APP)): path.read_bytes() for path in paths}
    files["impish_lab/check/guest/system.py"] = b"from .system_in_page import *"
    files |= {f"IPython/{name}": Path(spec.origin).parent.joinpath(name).read_bytes() for name in OF_IPYTHON}
    files |= {f"IPython/{folder}__init__.py": b"" for folder in ("", "core/", "utils/")}
    with zipfile.ZipFile(contents := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(zipfile.ZipInfo(name), text)
    return contents.getvalue()


def what_is_checked(task: Task) -> tuple[str, list[str], str]:
    """Some words, some code, and some more words."""
    if task.exercise == "picture":
        return "Your program must print a chase, second by second", [], ""
    if not task.calls:
        return "Your program needs", [task.signature(name) for name in task.names.values()], ""
    expected = task.calls[0].expected
    how = (
        f". Most of its results must be within {expected.within:g} of the answer"
        if isinstance(expected, Figure)
        else ""
    )
    return "The check calls", [task.calls[0].text], f" many times{how}"


def page(source: Path) -> str:
    homework = homework_file.read(source)
    parts = pyodide.parts() | {"judge.wasm": judge(), "check.zip": python_code(), "tasks": pickle.dumps(homework.tasks)}
    if homework.has_numpy:
        parts["numpy.zip"] = pyodide.numpy()
    return render(
        "homework.html",
        title=homework.title,
        questions=[(task, shown(task.points), what_is_checked(task)) for task in homework.tasks],
        points=shown(homework.points),
        has_numpy=homework.has_numpy,
        versions={"pyodide": pyodide.VERSION, "numpy": pyodide.NUMPY_VERSION, "ipython": version("ipython")},
        parts={name: packed(contents) for name, contents in parts.items()},
        worker=script("wasm.js", "homework-system.js", "homework-worker.js"),
        script=script("wasm.js", "element.js", "homework-checker.js", "homework-work.js", "homework.js"),
    )
