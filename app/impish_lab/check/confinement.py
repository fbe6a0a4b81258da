"""Which Python runs a hand-in, and how the operating system keeps it in its own folder."""

import json
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from ..messages import LabError
from ..places import APP
from ..tools import tool

SYSTEM = {
    "linux": "/lib /lib32 /lib64 /usr/lib /usr/lib32 /usr/lib64 /usr/local/lib /nix/store /etc/ld.so.cache "
    "/usr/share/fonts /usr/share/locale /proc/self /proc/cpuinfo /sys/devices/system/cpu",
    "darwin": "/usr/lib /System /Library/Apple /Library/Fonts /opt/homebrew/Cellar /usr/local/Cellar "
    "/private/var/db/dyld",
}
EVERY_SYSTEM = "/usr/share/zoneinfo /etc/localtime /dev/urandom /dev/random /dev/zero"
# All else is denied, which takes in the network, the display and new processes. Paths are given as parameters.
SEATBELT = """(version 1) (deny default)
(allow process-exec sysctl-read file-read-metadata) (allow signal process-info* (target self))
(allow file-read* (literal "/")) (allow file-read* file-write* (subpath (param "FOLDER")) (literal "/dev/null"))
"""
DESCRIBE_YOURSELF = (
    "import json, sys; print(json.dumps([sys.version_info >= (3, 9), sys.executable, sys.prefix, sys.base_prefix, "
    "sys.path[1:]]))"
)


@dataclass(frozen=True)
class Python:
    program: str
    # Its sys.path, which a hand-in is given in place of the variables that made it.
    packages: list[str]
    readable: list[str]
    variables: dict[str, str]
    # The program that confines it. None for --unconfined.
    guard: str | None = None

    @classmethod
    def at(cls, program: str, variables: dict[str, str], private: list[Path]) -> Self:
        """Asks a Python where its files are. A folder that holds something `private` is not one of them."""
        try:
            command = [program, "-c", DESCRIBE_YOURSELF]
            said = subprocess.run(command, env=variables, cwd="/", capture_output=True, text=True, timeout=120)
            is_new_enough, real_program, *prefixes, packages = json.loads(said.stdout.splitlines()[-1])
        except (OSError, ValueError, IndexError, subprocess.TimeoutExpired):
            raise LabError(f"'{program}' doesn't run as Python does.") from None
        if not is_new_enough:
            raise LabError(f"'{program}' is too old: the check needs Python 3.9 or later.")

        def is_public(folder: str) -> bool:
            return bool(folder) and not any(path.resolve().is_relative_to(Path(folder).resolve()) for path in private)

        packages = list(filter(is_public, packages))
        libraries = list(filter(is_public, variables.get("LD_LIBRARY_PATH", "").split(os.pathsep)))
        parts = ("lib", "lib64", "pyvenv.cfg", "share/zoneinfo", "Python")
        own = [str(Path(prefix, part)) for prefix in prefixes for part in parts]
        kept = {"LD_LIBRARY_PATH": os.pathsep.join(libraries)} if libraries else {}
        return cls(real_program, packages, [real_program, *own, *packages, *libraries], kept)

    def confined(self) -> Self:
        """Refuses unless a trial run works, so that no hand-in is blamed for this system."""
        if sys.platform not in SYSTEM:
            raise unconfinable(f"impish knows no way to do that on {sys.platform}")
        python = replace(self, guard="/usr/bin/sandbox-exec" if sys.platform == "darwin" else str(tool("confine")))
        with tempfile.TemporaryDirectory() as folder:
            try:
                with python.start("import random", Path(folder), errors=subprocess.PIPE) as trial:
                    said = trial.communicate()[1].decode(errors="replace").strip()
            except OSError as error:
                raise unconfinable(str(error)) from None
        if trial.returncode != 0:
            raise unconfinable(said.splitlines()[-1] if said else f"Python ended with the status {trial.returncode}")
        return python

    def guard_for(self, folder: Path) -> list[str]:
        if not self.guard:
            return []
        paths = [*SYSTEM[sys.platform].split(), *EVERY_SYSTEM.split(), str(APP), *self.readable]
        if sys.platform != "darwin":
            return [self.guard, str(folder), *paths, "--"]
        named = {f"READ{place}": os.path.realpath(path) for place, path in enumerate(paths)}
        profile = SEATBELT + "".join(f'(allow file-read* file-map-executable (subpath (param "{it}")))' for it in named)
        parameters = (
            word for pair in {**named, "FOLDER": folder.resolve()}.items() for word in ("-D", "{}={}".format(*pair))
        )
        return [self.guard, "-p", profile, *parameters]

    def start(self, source: str, folder: Path, errors: int = subprocess.DEVNULL) -> subprocess.Popen[bytes]:
        """Runs Python source in a folder, which is also its home. The source may import the guest's code."""
        variables = {"HOME": str(folder), "TMPDIR": str(folder), "PATH": os.defpath, "PYTHONUTF8": "1"}
        variables |= {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "MPLBACKEND": "agg"}
        return subprocess.Popen(
            [*self.guard_for(folder), self.program, "-B", "-c", source, APP, *self.packages],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            cwd=folder,
            env={**variables, **self.variables},
            start_new_session=True,
        )


def unconfinable(why: str) -> LabError:
    return LabError(
        f"the hand-ins can't be confined here: {why.rstrip('.')}. If you would run them yourself, add --unconfined. "
        "They can then read, change or delete anything that you can."
    )
