"""Reads the user's cargo settings, and passes on those that say how to reach the network."""

import json
import os
import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from .files import write_if_changed
from .progress import LabError

Key = tuple[str, ...]
Settings = dict[Key, Any]

NETWORK_TABLES = ("source", "registries", "registry", "credential-alias", "http", "net")
# People lower this to stay within their memory.
JOBS = ("build", "jobs")
# Cargo takes these as relative to the folder above the file's own.
PATH_KEYS = ("directory", "local-registry", "cainfo", "proxy-cainfo")
HEADER = "# ./lab copies these from your own cargo settings. Delete this line to keep changes of your own here.\n"


def files_for(folder: Path, cargo_home: Path) -> list[Path]:
    """The files that cargo would read in a folder, the weakest first."""
    homes = [cargo_home, *(above / ".cargo" for above in reversed([folder, *folder.parents]))]
    found = (next(filter(os.path.isfile, [home / "config", home / "config.toml"]), None) for home in homes)
    return list(dict.fromkeys(filter(None, found)))


def flattened(table: Mapping[str, Any], above: Key = ()) -> Iterator[tuple[Key, Any]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from flattened(value, (*above, name))
        else:
            yield (*above, name), value


def read(path: Path, included_by: tuple[Path, ...] = ()) -> Settings:
    if path.resolve() in included_by:
        raise LabError(f"your cargo settings in {path} include themselves.")
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise LabError(f"your cargo settings in {path} can't be read: {error}") from None
    settings: Settings = {}
    for entry in table.pop("include", []):
        name, is_optional = (entry, False) if isinstance(entry, str) else (entry["path"], entry.get("optional"))
        if (path.parent / name).exists() or not is_optional:
            settings |= read(path.parent / name, (*included_by, path.resolve()))
    for key, value in flattened(table):
        settings[key] = str(path.parent.parent / value) if key[-1] in PATH_KEYS and isinstance(value, str) else value
    return settings


def users_settings(folder: Path, cargo_home: Path) -> Settings:
    return {key: value for path in files_for(folder, cargo_home) for key, value in read(path).items()}


def pass_on(settings: Settings, users_home: Path, our_home: Path) -> None:
    """Give our own cargo the user's proxy and mirrors, and the log-ins that those need."""

    def toml(value: object) -> str:
        return json.dumps(value, ensure_ascii=False)

    kept = {key: value for key, value in settings.items() if key[0] in NETWORK_TABLES or key == JOBS}
    config = our_home / "config.toml"
    if not config.exists() or config.read_text().startswith(HEADER):
        lines = (f"{'.'.join(map(toml, key))} = {toml(value)}\n" for key, value in kept.items())
        # A proxy's address may hold a password.
        write_if_changed(config, HEADER + "".join(lines), 0o600)
    for name in ("credentials", "credentials.toml"):
        if (users_home / name).exists() and not (our_home / name).exists():
            (our_home / name).unlink(missing_ok=True)
            (our_home / name).symlink_to(users_home / name)
