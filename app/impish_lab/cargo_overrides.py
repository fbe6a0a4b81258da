"""Undoes the build settings that share a file with the user's network settings. Cargo can't read half of a file.

Each is set back to what it would have been. variables.py sees to rustc and its flags.
"""

import json
import os
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from .cargo_settings import Key
from .cargo_settings import Settings
from .cargo_settings import flattened
from .cargo_settings import included_files
from .places import PREFIX
from .variables import BUILD_VARIABLES
from .variables import NO_WRAPPER
from .variables import host

# Cargo's defaults, for dev and for release.
PROFILE_DEFAULTS = {
    "opt-level": (0, 3),
    "debug": (True, False),
    "split-debuginfo": ("off", "off"),
    "strip": (False, "debuginfo"),
    "debug-assertions": (True, False),
    "overflow-checks": (True, False),
    "lto": (False, False),
    "panic": ("unwind", "unwind"),
    "incremental": (True, False),
    "codegen-units": (256, 16),
    "rpath": (False, False),
}
BUILD_SCRIPT_DEFAULTS = {"opt-level": 0, "debug": False, "codegen-units": 256}
PARENTS = {"test": "dev", "bench": "release"}
PLAIN_VALUES = {
    # An empty wrapper would stop cargo from remembering rustc's answers.
    r"build\.rustc(-workspace)?-wrapper": NO_WRAPPER,
    r"build\.rustdoc": str(PREFIX / "bin/rustdoc"),
    r"term\.(quiet|verbose)": False,
    r"term\.(color|progress\.when)": "auto",
}


def users_keys() -> Settings:
    return {key: value for settings in included_files().values() for key, value in settings.items()}


def family_of(profile: str, ours: Settings) -> list[str]:
    """A profile and those that it inherits from."""
    parent = ours.get(("profile", profile, "inherits"), PARENTS.get(profile))
    return [profile, *(family_of(parent, ours) if parent else [])]


def profile_value(key: Key, ours: Settings) -> Any:
    """What our own profiles make of a key such as profile.dev.package.png.opt-level."""
    _, profile, *scope, name = key
    family = family_of(profile, ours)

    def values(*scope: str) -> list[Any]:
        return [ours[key] for member in family if (key := ("profile", member, *scope, name)) in ours]

    found = values(*scope)
    if scope[:1] == ["package"]:
        found += values("package", "*")
    elif scope and name in BUILD_SCRIPT_DEFAULTS:
        found.append(BUILD_SCRIPT_DEFAULTS[name])
    return [*found, *values(), PROFILE_DEFAULTS[name][family[-1] == "release"]][0]


def lines(*manifests: Mapping[str, Any]) -> list[str]:
    """The overrides as TOML, for a build with the profiles that the manifests give."""
    ours = {key: value for manifest in manifests for key, value in flattened(manifest)}
    overrides: Settings = {}
    for key, theirs in users_keys().items():
        if key[0] == "profile" and key[-1] in PROFILE_DEFAULTS:
            for profile in sorted({key[1], *(own[1] for own in ours if own[0] == "profile")}):
                if key[1] in family_of(profile, ours):
                    inherited = ("profile", profile, *key[2:])
                    overrides[inherited] = profile_value(inherited, ours)
        elif key[0] == "target" and key[-1] == "linker":
            overrides["target", "wasm32-unknown-unknown", "linker"] = "rust-lld"
        elif key[0] == "env" and key[2:] in ((), ("value",)) and re.fullmatch(BUILD_VARIABLES, key[1]):
            overrides[key] = os.environ.get(key[1], "")
        elif key[0] == "unstable" and theirs is True:
            overrides[key] = False
        for pattern, value in PLAIN_VALUES.items():
            if re.fullmatch(pattern, ".".join(key)):
                overrides[key] = value
    return [f"{'.'.join(map(toml, key))} = {toml(value)}" for key, value in overrides.items()]


def toml(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def options(manifest: Path, given: list[str]) -> list[str]:
    """The overrides as options, for a command that already has the given ones."""
    if not (theirs := users_keys()):
        return []
    settings = lines(tomllib.loads(manifest.read_text()))
    if ("build", "build-dir") in theirs:
        folder = given[given.index("--target-dir") + 1] if "--target-dir" in given else os.environ["CARGO_TARGET_DIR"]
        settings.append(f"build.build-dir = {toml(folder)}")
    # Cargo would join a list of targets to the one in CARGO_BUILD_TARGET.
    target = ["--target", host()] if ("build", "target") in theirs and "--target" not in given else []
    return [*target, *(f"--config={setting}" for setting in settings)]
