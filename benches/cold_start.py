"""Set-up from an empty cache, with the kernel ready-built and without."""

import json
import os
import re
import subprocess
import tempfile
import time
from pathlib import Path

from bare_machine import bare_path
from mock_channel import publish_evcxr
from workers import print_table

from impish_lab.places import CHECKOUT, EVCXR_VERSION


def set_up(folder: Path, *arguments: str, **variables: str) -> float:
    """On a machine with no compiler of its own."""
    ours = {name: value for name, value in os.environ.items() if not re.match("IMPISH_(EVCXR|PEERS)|PYTHON", name)}
    ours |= {"PATH": bare_path(folder / f"bin-{arguments[0]}", "flock", "perl", "micromamba", "mamba", "conda")}
    ours |= {"IMPISH_CACHE": f"{folder}/cache", **variables}
    started = time.perf_counter()
    subprocess.run([CHECKOUT / "lab", *arguments], cwd="/", env=ours, check=True)
    return time.perf_counter() - started


def gigabytes(folder: Path) -> str:
    used = subprocess.run(["du", "-sk", folder / "cache"], check=True, capture_output=True, text=True).stdout
    return f"{int(used.split()[0]) / 1e6:.1f} GB"


def with_and_without_the_package() -> None:
    """The package holds the kernel that the first run compiled. It comes from a folder, and all else as usual."""
    with tempfile.TemporaryDirectory() as name:
        compiling, ready, channel, settings = (Path(name, part) for part in ("a", "b", "channel", "condarc.yml"))
        usual = os.environ.get("IMPISH_CONDA_MIRROR", "conda-forge")
        slow = set_up(compiling, "run", "sleep", "0")
        if not (kernel := next(compiling.glob("cache/evcxr-*/bin/evcxr_jupyter"), None)):
            raise RuntimeError("your channel has the ready-built kernel, so there is no compiling to compare it with")
        publish_evcxr(channel, EVCXR_VERSION, kernel.read_bytes())
        settings.write_text(json.dumps({"custom_multichannels": {"with-evcxr": [channel.as_uri(), usual]}}))
        quick = set_up(ready, "run", "sleep", "0", CONDARC=str(settings), IMPISH_CONDA_MIRROR="with-evcxr")
        if any(ready.glob("cache/evcxr-*")):
            raise RuntimeError("the package was not used")
        rows = [
            ["Compiling the kernel", f"{slow:.0f} s", "1", gigabytes(compiling)],
            ["With a mock of the package `evcxr`", f"{quick:.0f} s", f"{quick / slow:.2f}", gigabytes(ready)],
        ]
    print_table("Set-up from an empty cache (one run each)", ["", "Time", "Share", "Disk afterwards"], rows)
