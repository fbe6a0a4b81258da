"""The crate's public API as text. At a release: ./lab run python -m impish_lab.api > tests/expected/released-api.txt"""

import os
import re
import subprocess
from pathlib import Path

from . import cargo
from .places import CHECKOUT
from .variables import host


def listing(crate: Path = CHECKOUT) -> list[str]:
    target = Path(os.environ["CARGO_TARGET_DIR"])
    # rustdoc's JSON is unstable, which this variable allows on the pinned Rust.
    variables = {**os.environ, "RUSTC_BOOTSTRAP": "impish"}
    variables.pop("CARGO_BUILD_TARGET", None)
    as_json = ("--lib", "--", "-Zunstable-options", "--output-format=json")
    document = cargo.command("rustdoc", "--quiet", "--locked", *as_json, folder=crate)
    if "--target" in document:
        target /= host()
    for command in (
        document,
        cargo.command("run", "--quiet", "--locked", target / "doc/impish.json", folder=CHECKOUT / "scripts/api"),
    ):
        said = subprocess.run(command, cwd=cargo.NEUTRAL_FOLDER, env=variables, check=True, stdout=subprocess.PIPE)
    # No user can name a private module, or the prelude's copies apart from the originals.
    text = re.sub(r"impish::(?:(?!exercise::)[a-z_]+::)+(?=[A-Z])", "impish::", said.stdout.decode())
    return sorted(
        {line for line in text.splitlines() if "core::marker::Freeze" not in line and "UnsafeUnpin" not in line}
    )


if __name__ == "__main__":
    print(*listing(), sep="\n")
