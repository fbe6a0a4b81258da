"""Points our cargo at those of the user's settings files that say how to reach the network. Cargo reads them itself."""

import json
import os
import re
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from .files import write_if_changed
from .places import CARGO_HOME, CHECKOUT, PREFIX, digest
from .progress import LabError, masked

Key = tuple[str, ...]
Settings = dict[Key, Any]

# People lower build.jobs to stay within their memory.
WANTED = r"(source|registries|registry|credential-alias|http|net)\..*|build\.jobs"
# These would stop our builds, and no other setting can undo them.
FATAL = r"patch\..*|profile\..*\.(codegen-backend|rustflags|trim-paths)"
OUR_FILE = CARGO_HOME / "config.toml"
HEADER = "# ./lab writes this file. Delete this line to keep changes of your own here.\n"


def flattened(table: Mapping[str, Any], above: Key = ()) -> Iterator[tuple[Key, Any]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from flattened(value, (*above, name))
        else:
            yield (*above, name), value


def users_home() -> Path:
    named = os.environ.get("IMPISH_USERS_CARGO_HOME") or os.environ.get("CARGO_HOME")
    # A cell's own ./lab inherits our folder, whose settings must not include themselves.
    return Path(named).absolute() if named and Path(named) != CARGO_HOME else Path.home() / ".cargo"


def file_in(folder: Path, name: str) -> Path:
    """Cargo prefers the older name, which has no extension."""
    return folder / name if os.path.isfile(folder / name) else folder / f"{name}.toml"  # noqa: PTH113 (never raises)


def ask_cargo(path: Path) -> Settings:
    """What a file sets, with the files that it includes."""
    command = [str(PREFIX / "bin/cargo"), "--config", str(path), "-Zunstable-options", "config", "get", "--format=json"]
    # The command is unstable, which this variable allows on the pinned Rust.
    variables = {"RUSTC_BOOTSTRAP": "1", "CARGO_HOME": str(CARGO_HOME / "empty")}
    answer = subprocess.run(command, cwd="/", env=variables, capture_output=True, text=True, check=False)
    if answer.returncode != 0:
        # Cargo quotes the faulty line, which may hold a token.
        said = re.sub(r"(?m)^ *\d* \|.*\n", "", masked(answer.stderr)).strip()
        raise LabError(f"your cargo settings in {path} can't be read. Cargo said:\n{said}")
    return dict(flattened(json.loads(answer.stdout)))


@cache
def users_files() -> dict[Path, Settings]:
    """The files that the user's own cargo would read in the checkout, the weakest first."""
    above = [folder / ".cargo" for folder in reversed([CHECKOUT, *CHECKOUT.parents])]
    home = users_home()
    folders = above if home.resolve() in map(Path.resolve, above) else [home, *above]
    return {path: ask_cargo(path) for folder in folders if os.path.isfile(path := file_in(folder, "config"))}  # noqa: PTH113


def matching(pattern: str, settings: Settings) -> list[str]:
    return [name for name in map(".".join, settings) if re.fullmatch(pattern, name)]


def included_files() -> dict[Path, Settings]:
    return {path: settings for path, settings in users_files().items() if matching(WANTED, settings)}


def includable(path: Path) -> Path:
    """Cargo includes only a name that ends in .toml and has no wildcards. Another file gets such a name as a link."""
    if path.suffix == ".toml" and not re.search(r"[][*?{}]", str(path)):
        return path
    # Its relative paths count from its folder and the one above, so those are made of links too.
    twin = CARGO_HOME / "links" / digest(str(path)) / ".impish/.impish.toml"
    twin.parent.mkdir(parents=True, exist_ok=True)
    links = {twin: path} | {
        twin.parents[up] / entry.name: entry for up in (0, 1) for entry in path.parents[up].glob("*")
    }
    for link, target in links.items():
        with suppress(FileExistsError):
            link.symlink_to(target)
    return twin


def link_credentials() -> None:
    """Cargo looks for these in CARGO_HOME alone. The link is there before the file, so that a later log-in counts."""
    link, theirs = CARGO_HOME / "credentials.toml", file_in(users_home(), "credentials")
    CARGO_HOME.mkdir(exist_ok=True)
    if link.is_symlink() and link.readlink() != theirs:
        link.unlink(missing_ok=True)
    with suppress(FileExistsError):
        link.symlink_to(theirs)


def include_users_files() -> None:
    link_credentials()
    if OUR_FILE.exists() and not OUR_FILE.read_text().startswith(HEADER):
        return
    for path, settings in included_files().items():
        if fatal := matching(FATAL, settings):
            raise LabError(
                f"set-up needs the network settings in {path}, but that file also sets {fatal[0]}, which would stop "
                f"impish's builds. Remove that setting, or put the network settings alone in {OUR_FILE}, "
                "in place of anything that is there."
            )
    names = (json.dumps(str(includable(path)), ensure_ascii=False) for path in included_files())
    entries = "".join(f"  {{ path = {name}, optional = true }},\n" for name in names)
    write_if_changed(OUR_FILE, f"{HEADER}include = [\n{entries}]\n", 0o600)
