"""Python for a web page, from its makers' own packages. npm and pip fetch them, so a user's mirrors work."""

import hashlib
import io
import os
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path
from typing import NamedTuple

from ..cargo import masked
from ..messages import LabError, say
from ..places import CACHE, PREFIX

FOLDER = CACHE / "pyodide"
# web/homework-worker.js uses Pyodide's memory snapshots, which may change in any release.
VERSION = "314.0.8"
NUMPY_VERSION = "2.6.0"
PARTS = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")


class Package(NamedTuple):
    name: str
    tool: str
    # It saves the package in the folder that follows.
    command: list[str]
    sha256: str


PYODIDE = Package(
    f"Pyodide {VERSION}",
    "npm",
    [
        str(PREFIX / "bin/npm"),
        "pack",
        f"pyodide@{VERSION}",
        "--ignore-scripts",
        "--fetch-retries=0",
        "--pack-destination",
    ],
    "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
)
WHEEL = "--no-deps --no-cache-dir --only-binary=:all: --platform=pyemscripten_2026_0_wasm32 --python-version=3.14"
NUMPY = Package(
    f"NumPy {NUMPY_VERSION}",
    "pip",
    [sys.executable, "-I", "-m", "pip", "download", f"numpy=={NUMPY_VERSION}", *WHEEL.split(), "--retries=1", "--dest"],
    "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
)


def is_whole(path: Path, package: Package) -> bool:
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == package.sha256


def fetched(package: Package) -> Path:
    if is_whole(kept := FOLDER / package.sha256, package):
        return kept
    say(f"Fetching {package.name} with {package.tool}, which is needed once.")
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=FOLDER) as folder:
        variables = os.environ | {"npm_config_cache": f"{folder}/cache", "npm_config_update_notifier": "false"}
        done = subprocess.run([*package.command, folder], cwd=folder, env=variables, capture_output=True, text=True)
        if done.returncode != 0:
            said = masked("\n".join(done.stderr.strip().splitlines()[:12]))
            raise LabError(
                f"{package.tool} could not fetch {package.name}. It said:\n{said}\n"
                f"Check the network, and any mirror or proxy in your {package.tool} settings."
            )
        if not (found := [path for path in Path(folder).iterdir() if is_whole(path, package)]):
            raise LabError(
                f"what {package.tool} fetched is not {package.name} as its makers published it. Check your mirror."
            )
        return found[0].replace(kept)


def parts() -> dict[str, bytes]:
    with tarfile.open(fetched(PYODIDE)) as archive:
        return {name: file.read() for name in PARTS if (file := archive.extractfile(f"package/{name}"))}


def numpy() -> bytes:
    """As a zip, without what only NumPy's own developers need."""
    with zipfile.ZipFile(fetched(NUMPY)) as wheel, zipfile.ZipFile(contents := io.BytesIO(), "w") as lean:
        for name in wheel.namelist():
            if "/tests/" not in name and not name.endswith((".pyi", ".h", ".a", ".pxd")):
                lean.writestr(zipfile.ZipInfo(name), wheel.read(name))
    return contents.getvalue()
