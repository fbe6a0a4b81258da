"""A machine with no build tools on the PATH, and settings that would wreck any build that read them.

The environment and the kernel's program are borrowed from the real cache. All else is set up afresh, with no network.
"""

import os
import shutil
import subprocess

from bare_machine import bare_path

from impish_lab.places import CHECKOUT, CRATES, EVCXR_LINK, PREFIX
from impish_lab.variables import host

SETTINGS = f"""
[build]
target = "wasm32-unknown-unknown"
rustflags = ["--no-such-flag"]
rustc-wrapper = "no-such-wrapper"
[target.{host()}]
linker = "no-such-linker"
[profile.dev]
panic = "abort"
lto = true
overflow-checks = false
[env]
CFLAGS = "--no-such-flag"
[patch.crates-io]
rand.path = "nowhere"
[net]
offline = true
[source.crates-io]
replace-with = "school"
[source.school]
directory = "mirror"
"""
VARIABLES = {
    "RUSTFLAGS": "--no-such-flag",
    "CARGO_ENCODED_RUSTFLAGS": "--no-such-flag",
    "RUSTC_WRAPPER": "no-such-wrapper",
    "CARGO_BUILD_TARGET": "wasm32-unknown-unknown",
    "CARGO_PROFILE_DEV_PANIC": "abort",
    "CFLAGS": "--no-such-flag",
}


def copy_checkout(folder):
    """A copy whose path has a space."""
    return shutil.copytree(CHECKOUT, folder / "my games", ignore=shutil.ignore_patterns(".git", "target", ".*_cache"))


class Laptop:
    def __init__(self, home):
        self.home, self.checkout = home, copy_checkout(home)
        shutil.copytree(PREFIX, home / "cache" / PREFIX.name, symlinks=True, copy_function=os.link)
        options = ["--quiet", "--locked", "--respect-source-config", "--sync", CRATES / "Cargo.toml"]
        subprocess.run(["cargo", "vendor", *options, home / "mirror"], check=True, cwd=CHECKOUT)
        (home / ".cargo").mkdir()
        (home / ".cargo/config.toml").write_text(SETTINGS)
        path = bare_path(home / "bin", "flock", "perl")
        for linker in ("mold", "lld"):
            (home / "bin" / linker).symlink_to(shutil.which("false"))
        self.variables = VARIABLES | {"HOME": str(home), "PATH": path, "IMPISH_CACHE": str(home / "cache")}
        self.variables |= {"IMPISH_EVCXR": str(EVCXR_LINK.resolve()), "JUPYTER_DATA_DIR": str(home / "jupyter")}

    def lab(self, *arguments, checkout=None, **variables):
        options = {"env": self.variables | variables, "cwd": checkout or self.checkout, "text": True, "timeout": 900}
        return subprocess.run(["./lab", *arguments], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, **options)
