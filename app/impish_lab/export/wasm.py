"""Runs cargo for the browser. Live pages and the judge share one folder, and so one standard library."""

import time
from contextlib import ExitStack
from pathlib import Path

from .. import cargo
from ..places import CACHE, CHECKOUT, PREFIX, target_folder
from ..progress import progress

TARGET = "wasm32-unknown-unknown"
FOLDER = target_folder(CHECKOUT, PREFIX) / "live"
LOCK = FOLDER.with_suffix(".lock")
OUTPUT = FOLDER / "target" / TARGET / "release"
FLAGS = (
    # impish reports a fault in a game's rules by unwinding, which the target's ready-made library can't do.
    "-Cpanic=unwind",
    # The newer instructions for it came to browsers only in 2025.
    "-Cllvm-args=-wasm-use-legacy-eh",
    # A page is for sharing, so it names no folder of this machine's.
    f"--remap-path-prefix={Path.home()}=home",
    f"--remap-path-prefix={CACHE}=cache",
    f"--remap-path-prefix={CHECKOUT}=impish",
)
# A program's usual 8 MB of stack.
PROGRAM_FLAGS = ("-Zub-checks=no", "-Clink-arg=-zstack-size=8388608")


def build(folder: Path, *choices: str, needs: str) -> cargo.Job:
    """The finished job. It shows its progress unless the crate that it `needs` is built. The caller holds the LOCK."""
    options = ["--quiet", "--release", "--target", TARGET, "--target-dir", str(FOLDER / "target"), *choices]
    options += ["-Zbuild-std=std,panic_unwind", "--message-format=json", "--", *PROGRAM_FLAGS]
    # Building the standard library is unstable, which this variable allows on the pinned Rust.
    variables = {"RUSTC_BOOTSTRAP": "1", "CARGO_ENCODED_RUSTFLAGS": "\x1f".join(FLAGS)}
    is_first = not any(OUTPUT.glob(f"deps/lib{needs}-*.rlib"))
    FOLDER.mkdir(parents=True, exist_ok=True)
    command, failure = cargo.command("rustc", *options, folder=folder), "impish did not compile for the browser."
    with cargo.Job(command, FOLDER / "cargo.log", failure, variables) as job, ExitStack() as stack:
        title = "Installing Rust's WebAssembly target, and compiling impish for it. This is needed once."
        show = stack.enter_context(progress(title, 180)) if is_first else None
        while job.process.poll() is None:
            if show:
                # About 80 crates, of which impish is the last and takes a third of the time.
                show(len(job.crates()) / 120, "")
            time.sleep(0.2 if show else 0.02)
    return job
