"""Set-up from an empty cache, against what the kernel's makers suggest: a plain `cargo install`."""

import os
import re
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

from cells import run, tagged
from workers import print_table

from bare_machine import bare_path
from impish_lab.places import CARGO_HOME
from impish_lab.places import CHECKOUT
from impish_lab.places import EVCXR_VERSION
from impish_lab.places import NOTEBOOKS
from impish_lab.kernel.session import Session


def seconds_for(command: list[str], variables: dict[str, str]) -> float:
    started = time.perf_counter()
    subprocess.run(command, cwd="/", env=variables, check=True)
    return time.perf_counter() - started


def first_cells(evcxr: Path) -> list[float]:
    started = time.perf_counter()
    with Session(NOTEBOOKS, {"IMPISH_TRIAL_EVCXR": str(evcxr)}) as session:
        times = [time.perf_counter() - started]
        cells = [tagged("ChaseSimulation", "setup"), "let chase = Chase::default();", "let race = Race::default();"]
        return times + [run(session, source)[0] for source in cells]


def kernels_side_by_side(kernels: dict[str, Path]) -> None:
    rounds = [{name: first_cells(evcxr) for name, evcxr in kernels.items()} for _ in range(3)]
    rows = [
        [name, *(f"{median(times):.1f} s" for times in zip(*(each[name] for each in rounds), strict=True))]
        for name in kernels
    ]
    print_table("The two kernels", ["", "Start", "Set-up cell", "First `let`", "Later `let`"], rows)


def against_cargo_install() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        ours = {name: value for name, value in os.environ.items() if not re.match("IMPISH_(EVCXR|PEERS)|PYTHON", name)}
        ours |= {"PATH": bare_path(folder / "bin", "flock", "perl", "micromamba", "mamba", "conda")}
        lab = seconds_for([str(CHECKOUT / "lab"), "run", "sleep", "0"], ours | {"IMPISH_CACHE": f"{folder}/cache"})
        used = subprocess.run(["du", "-sk", folder / "cache"], check=True, capture_output=True, text=True).stdout

        (folder / "cargo").mkdir()
        (folder / "cargo/config.toml").symlink_to(CARGO_HOME / "config.toml")
        plain = {**os.environ, "CARGO_HOME": f"{folder}/cargo", "CARGO_TARGET_DIR": f"{folder}/target"}
        install = seconds_for(["cargo", "install", "--quiet", "--locked", f"evcxr_jupyter@{EVCXR_VERSION}"], plain)

        rows = [
            ["All of `./lab`'s set-up", f"{lab:.0f} s", f"{lab / install:.2f}", f"{int(used.split()[0]) / 1e6:.1f} GB"],
            ["`cargo install evcxr_jupyter` alone", f"{install:.0f} s", "1", ""],
        ]
        print_table("Set-up from an empty cache (one run each)", ["", "Time", "Share", "Disk afterwards"], rows)
        quick = next(folder.glob("cache/evcxr-*/bin/evcxr_jupyter"))
        kernels_side_by_side({"Default": quick, "Fully optimised": folder / "cargo/bin/evcxr_jupyter"})
