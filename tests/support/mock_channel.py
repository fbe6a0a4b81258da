"""A conda channel in a folder, and the package evcxr laid out as conda-forge's recipe lays it out."""

import hashlib
import io
import json
import tarfile
from collections.abc import Mapping, Sequence
from pathlib import Path

PLATFORMS = ("noarch", "linux-64", "linux-aarch64", "osx-64", "osx-arm64")
# An installer writes the environment's folder in place of this.
PLACEHOLDER = "/opt/anaconda1anaconda2anaconda3"


def publish(channel: Path, name: str, version: str, files: Mapping[str, bytes], depends: Sequence[str] = ()) -> Path:
    """Adds a package, whose files can all be run."""
    record = {"name": name, "version": version, "build": "0", "build_number": 0, "depends": list(depends)}
    record |= {"subdir": "noarch", "noarch": "generic"}
    relocated = [path for path, data in files.items() if PLACEHOLDER.encode() in data]
    info = {
        "index.json": json.dumps(record),
        "files": "\n".join(files),
        "has_prefix": "".join(f"{PLACEHOLDER} text {path}\n" for path in relocated),
    }
    for platform in PLATFORMS:
        (channel / platform).mkdir(parents=True, exist_ok=True)
        if not (listing := channel / platform / "repodata.json").exists():
            listing.write_text(json.dumps({"info": {"subdir": platform}, "packages": {}}))
    package = channel / f"noarch/{name}-{version}-0.tar.bz2"
    with tarfile.open(package, "w:bz2") as archive:
        for path, data in {**{f"info/{part}": text.encode() for part, text in info.items()}, **files}.items():
            entry = tarfile.TarInfo(path)
            entry.size, entry.mode = len(data), 0o755
            archive.addfile(entry, io.BytesIO(data))
    data, repodata = package.read_bytes(), json.loads((listing := channel / "noarch/repodata.json").read_text())
    sums = {kind: hashlib.new(kind, data).hexdigest() for kind in ("md5", "sha256")}
    repodata["packages"][package.name] = {**record, **sums, "size": len(data)}
    listing.write_text(json.dumps(repodata))
    return package


def publish_evcxr(channel: Path, version: str, kernel: bytes, depends: Sequence[str] = ("rust", "rust-src")) -> Path:
    """Its link scripts have the kernel register itself with the environment's Jupyter, and take that back."""

    def script(option: str) -> bytes:
        return f"export JUPYTER_PATH={PLACEHOLDER}/share/jupyter/\n{PLACEHOLDER}/bin/evcxr_jupyter {option}\n".encode()

    files = {
        "bin/evcxr": b"#!/bin/sh\n",
        "bin/evcxr_jupyter": kernel,
        "bin/.evcxr-post-link.sh": script("--install"),
        "bin/.evcxr-pre-unlink.sh": script("--uninstall"),
    }
    return publish(channel, "evcxr", version, files, depends)
