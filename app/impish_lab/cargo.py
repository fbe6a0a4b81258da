"""Runs cargo away from the user's build settings, and follows a long build."""

import json
import os
import re
import subprocess
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from .messages import LabError
from .places import CHECKOUT, PREFIX

# Cargo reads .cargo/config.toml in every folder above the one that it runs in, and the root has none above it.
NEUTRAL_FOLDER = Path("/")
# What to do about a failure, by the first of these signs that cargo's words show.
ADVICE = {
    "SIGKILL": "The compiler may have run out of memory. To use less, set CARGO_BUILD_JOBS=1. ",
    "No space left": "The disk is full. Make room, or choose another folder with IMPISH_CACHE. ",
    r"(got|response) 40[137]|token rejected|no token found|credential.provider": (
        "Cargo could not log in to your mirror or proxy. Check the password, token or credential provider "
        "in your cargo settings. "
    ),
    r"\[60\] SSL": (
        "The server's certificate is not trusted. Set CARGO_HTTP_CAINFO to the path of your school's certificate file. "
    ),
    "--offline was specified|offline mode": (
        "Your cargo settings forbid downloads. If your mirror is not a folder, set CARGO_NET_OFFLINE=false. "
    ),
    "spurious network error|Could(n't| not) (resolve|connect)": (
        "The server could not be reached. Set-up needs the network once, so check it and any proxy or mirror. "
    ),
    "no matching package|failed to select a version|got 404": "Your mirror may lack the library that is named above. ",
}


def command(action: str, *options: str | Path, folder: Path = CHECKOUT) -> list[str]:
    """A command for the crate in `folder`, to be run in the NEUTRAL_FOLDER."""
    return [str(PREFIX / "bin/cargo"), action, "--manifest-path", str(folder / "Cargo.toml"), *map(str, options)]


def masked(text: str) -> str:
    """The text without the log-ins that its addresses hold."""
    return re.sub(r"://[^/\s\"]+@", "://*****@", text)


class Job:
    """A cargo command at work in the background, with its output in a file. Leaving the `with` stops it."""

    def __init__(
        self,
        command: list[str],
        log: Path,
        failure: str,
        variables: Mapping[str, str] | None = None,
        folder: Path = NEUTRAL_FOLDER,
    ) -> None:
        self.log, self.failure = log, failure
        with log.open("w") as output:
            # Cargo may quote a mirror's address, with its password.
            log.chmod(0o600)
            self.process = subprocess.Popen(
                command,
                cwd=folder,
                env={**os.environ, **(variables or {})},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self.process.poll() is None:
            import psutil

            # Cargo's compilers would otherwise outlive it.
            cargo = psutil.Process(self.process.pid)
            for process in [cargo, *cargo.children(recursive=True)]:
                with suppress(psutil.Error):
                    process.terminate()
            self.process.wait()

    def give_way(self) -> None:
        """Use only the cores that other work leaves idle."""
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, self.process.pid, 19)

    def is_running(self) -> bool:
        """Raises if the job has failed."""
        if self.process.poll():
            said = [line for line in self.lines() if not line.startswith("{")]
            tail = "\n".join(line[:300] for line in said[-12:])
            advice = next((advice for sign, advice in ADVICE.items() if re.search(sign, "\n".join(said))), "")
            raise LabError(f"{self.failure} The log {self.log} ends with:\n{tail}\n{advice}Run ./lab again to go on.")
        return self.process.returncode is None

    def lines(self) -> list[str]:
        """The whole lines so far."""
        return masked(self.log.read_text(errors="replace")).split("\n")[:-1]

    def artifacts(self) -> list[dict[str, Any]]:
        messages = []
        for line in self.lines():
            if line.startswith('{"reason":"compiler-artifact"'):
                # The two streams share the file, so a rare line is garbled.
                with suppress(ValueError):
                    messages.append(json.loads(line))
        return [message for message in messages if message["target"]["kind"] != ["custom-build"]]

    def crates(self) -> set[str]:
        """The libraries built so far."""
        return {message["package_id"].rpartition("#")[2] for message in self.artifacts()}

    def program(self) -> Path:
        """What a finished job built. Its folder depends on whether a target was named."""
        return Path(next(message["executable"] for message in reversed(self.artifacts()) if message["executable"]))
