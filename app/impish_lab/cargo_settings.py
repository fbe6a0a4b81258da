"""Gives our cargo the user's settings for the network, and none of those for building, which could wreck ours.

The user's own cargo finds and merges the files, as it would for any command in the checkout.
"""

import json
import os
import re
import subprocess
import tomllib
from contextlib import suppress
from pathlib import Path

from .cargo import masked
from .files import write_if_changed
from .messages import LabError
from .places import CARGO_HOME, CHECKOUT, PREFIX

# A setting, with any further lines of its list. People lower build.jobs to stay within their memory.
WANTED = r"(?m)^(?:(?:source|registries|registry|credential-alias|http|net)\.|build\.jobs ).*\n(?:[ \]].*\n)*"
PATH = r"(?m)^(.*\.(?:directory|local-registry|cainfo|proxy-cainfo)) = (.*) # (/.*)"
OUR_FILE = CARGO_HOME / "config.toml"
HEADER = "# ./lab writes this file. Delete this line to keep changes of your own here.\n"


def users_home() -> Path:
    named = os.environ.get("IMPISH_USERS_CARGO_HOME") or os.environ.get("CARGO_HOME")
    # A cell's own ./lab inherits our folder.
    return Path(named).absolute() if named and Path(named) != CARGO_HOME else Path.home() / ".cargo"


def users_settings() -> str:
    """As TOML with a line for each setting, and its file in a comment."""
    command = [str(PREFIX / "bin/cargo"), "-Zunstable-options", "config", "get", "--show-origin"]
    # The command is unstable, which this variable allows on the pinned Rust.
    variables = {"RUSTC_BOOTSTRAP": "1", "CARGO_HOME": str(users_home())}
    answer = subprocess.run(command, cwd=CHECKOUT, env=variables, capture_output=True, text=True, check=False)
    if answer.returncode != 0:
        # Cargo quotes the faulty line, which may hold a token.
        said = re.sub(r"(?m)^ *\d* \|.*\n", "", masked(answer.stderr)).strip()
        raise LabError(f"your cargo settings can't be read. Cargo said:\n{said}")
    return answer.stdout


def with_whole_path(setting: re.Match[str]) -> str:
    """A path counts from the folder above its file's."""
    name, value, file = setting.groups()
    path = Path(file).parent.parent / tomllib.loads(f"path = {value}")["path"]
    return f"{name} = {json.dumps(str(path), ensure_ascii=False)}"


def link_credentials() -> None:
    """Cargo looks for these in CARGO_HOME alone. The link is there before the file, so that a later log-in counts."""
    link, older = CARGO_HOME / "credentials.toml", users_home() / "credentials"
    theirs = older if os.path.isfile(older) else older.with_suffix(".toml")  # noqa: PTH113 (never raises)
    CARGO_HOME.mkdir(exist_ok=True)
    if link.is_symlink() and link.readlink() != theirs:
        link.unlink(missing_ok=True)
    with suppress(FileExistsError):
        link.symlink_to(theirs)


def adopt(settings: str) -> None:
    link_credentials()
    if not OUR_FILE.exists() or OUR_FILE.read_text().startswith(HEADER):
        write_if_changed(OUR_FILE, HEADER + re.sub(PATH, with_whole_path, "".join(re.findall(WANTED, settings))), 0o600)
