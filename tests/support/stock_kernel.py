"""An evcxr kernel as a reader would have it: installed by evcxr itself, with no launcher and nothing compiled."""

import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from impish_lab.kernel.session import Session
from impish_lab.places import EVCXR_LINK
from impish_lab.variables import rust_libraries


@contextmanager
def stock_session(folder: Path, cargo_settings: str = "") -> Iterator[Session]:
    with tempfile.TemporaryDirectory() as home:
        # The kernel builds in a folder under this one.
        Path(home, ".cargo").mkdir()
        Path(home, ".cargo/config.toml").write_text(cargo_settings)
        # The library path stands in for what rustup does for its own toolchains.
        variables = {"JUPYTER_PATH": home, "EVCXR_CONFIG_DIR": home, "LD_LIBRARY_PATH": str(rust_libraries())}
        subprocess.run([EVCXR_LINK, "--install"], env={**os.environ, **variables}, check=True, capture_output=True)
        with Session(folder, {**variables, "TMPDIR": home}, kernels=Path(home) / "kernels") as session:
            yield session
