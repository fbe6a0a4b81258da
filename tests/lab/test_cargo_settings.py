"""Set-up's downloads and builds with the real cargo, against a mock mirror that has one tiny crate."""

import hashlib
import io
import json
import os
import shutil
import subprocess
import tarfile

import pytest
from mock_server import Server, readable_by_others

from impish_lab.places import CHECKOUT, PREFIX
from impish_lab.variables import host

SECRET = "made-up-secret"
MIRROR = '[source.crates-io]\nreplace-with = "school"\n[registries.school]\nindex = "sparse+http://HOST/"\n'
PROGRAM = 'fn main() { println!("{} {} {}", tiny::ROOM, cfg!(debug_assertions), cfg!(panic = "unwind")); }'
SET_UP = """
import subprocess, sys
from impish_lab import cargo, messages, places, variables
from impish_lab.setup import preflight
try:
    variables.enter_environment()
    preflight.download_crates(lambda *_: None, places.CHECKOUT)
    subprocess.run(cargo.command("run", "--locked"), cwd=cargo.NEUTRAL_FOLDER, check=True)
except messages.LabError as error:
    sys.exit(str(error))
"""


def tiny_crate():
    parts = {"Cargo.toml": 'package = { name = "tiny", version = "1.0.0" }', "src/lib.rs": "pub const ROOM: u8 = 12;"}
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for name, text in parts.items():
            entry = tarfile.TarInfo(f"tiny-1.0.0/{name}")
            entry.size = len(text)
            archive.addfile(entry, io.BytesIO(text.encode()))
    return buffer.getvalue()


class School:
    """A home folder whose checkout is a small program that needs the mirror's crate."""

    def __init__(self, folder, mirror):
        self.folder, self.mirror, self.checkout = folder, mirror, folder / "home/work/impish"
        shutil.copytree(CHECKOUT / "app/impish_lab", self.checkout / "app/impish_lab")
        (folder / "cache").mkdir()
        (folder / "cache/env-1").symlink_to(PREFIX)
        crate = tiny_crate()
        checksum = hashlib.sha256(crate).hexdigest()
        entry = {"name": "tiny", "vers": "1.0.0", "deps": [], "features": {}, "cksum": checksum}
        mirror.files = {
            "/config.json": json.dumps({"dl": f"http://{mirror.host}/dl", "auth-required": False}).encode(),
            "/ti/ny/tiny": json.dumps(entry).encode(),
            "/dl/tiny/1.0.0/download": crate,
        }
        manifest = 'package = { name = "game", version = "1.0.0" }\ndependencies.tiny = "1"\nprofile.dev.debug = false'
        self.write({"home/work/impish/Cargo.toml": manifest, "home/work/impish/src/main.rs": PROGRAM})
        # The lock file names the usual source, as ours does.
        source = next(line for line in (CHECKOUT / "Cargo.lock").read_text().splitlines() if line.startswith("source"))
        (self.checkout / "Cargo.lock").write_text(
            'version = 4\n[[package]]\nname = "game"\nversion = "1.0.0"\ndependencies = ["tiny"]\n'
            f'[[package]]\nname = "tiny"\nversion = "1.0.0"\n{source}\nchecksum = "{checksum}"\n'
        )

    def require_token(self):
        self.mirror.log_in = SECRET
        self.mirror.files["/config.json"] = self.mirror.files["/config.json"].replace(b"false", b"true")

    def write(self, files):
        for name, text in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(text.replace("HOST", self.mirror.host))
            (self.folder / name).chmod(0o700)

    def set_up(self, **variables):
        def users_files():
            return {path: path.read_bytes() for path in (self.folder / "home").rglob("*") if path.is_file()}

        before = users_files()
        variables |= {"HOME": self.folder / "home", "PATH": os.defpath, "PYTHONPATH": self.checkout / "app"}
        variables |= {"https_proxy": "http://127.0.0.1:1", "CARGO_NET_RETRY": "0"}
        command = [self.folder / "cache/env-1/bin/python", "-B", "-c", SET_UP]
        done = subprocess.run(command, env=variables, capture_output=True, text=True, timeout=120)
        assert SECRET not in done.stderr
        assert list(readable_by_others(self.folder, SECRET)) == []
        assert users_files() == before
        self.said = done.stderr
        return done.stdout == "12 true true\n"


@pytest.fixture
def school(tmp_path):
    with Server() as mirror:
        yield School(tmp_path, mirror)


def test_the_credentials_are_those_of_the_present_cargo_home(school):
    school.require_token()
    school.write({"home/.cargo/config.toml": MIRROR + 'credential-provider = "cargo:token"'})
    school.write({"old/credentials": 'registries.school.token = "expired"'})
    school.write({"new/credentials.toml": f'registries.school.token = "{SECRET}"'})
    assert not school.set_up(CARGO_HOME=school.folder / "old")
    assert "could not log in" in school.said
    assert school.set_up(CARGO_HOME=school.folder / "new"), school.said


def test_the_files_are_merged_as_cargo_merges_them(school):
    school.require_token()
    included = MIRROR.replace("HOST", "127.0.0.1:1") + f'token = "{SECRET}"'
    school.write({"home/.cargo/config": 'include = ["mirror.toml"]', "home/.cargo/mirror.toml": included})
    nearer = '\ufeffregistries.school = {\r\n index = "sparse+http://HOST/",\r\n}\r\n'
    school.write({"home/work/.cargo/config.toml": nearer + 'registry.global-credential-providers = ["cargo:token"]'})
    assert school.set_up(), school.said


def test_build_settings_beside_the_mirror_change_nothing(school):
    school.write({"home/.cargo/config.toml": MIRROR})
    assert school.set_up(), school.said
    settings = f"""
        [build]
        rustflags = ["--no-such-flag"]
        rustc = "no-such-rustc"
        rustc-wrapper = "no-such-wrapper"
        build-dir = "build"
        [target.{host()}]
        linker = "no-such-linker"
        runner = ["no-such-runner", "--at-all"]
        [profile.dev]
        panic = "abort"
        opt-level = 3
        debug = true
        debug-assertions = false
        package."*".opt-level = 3
        [term]
        quiet = true
        [patch.crates-io]
        tiny.path = "nowhere"
        unused.path = "nowhere"
    """
    school.write({"home/.cargo/config.toml": MIRROR + settings})
    assert school.set_up(), school.said
    assert ("Finished" in school.said, "Compiling" in school.said) == (True, False), school.said
    school.write({"home/.cargo/config.toml": MIRROR + '[build]\ntarget = ["wasm32-unknown-unknown"]'})
    assert school.set_up(), school.said


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (f'registry.token = "{SECRET}', "home/.cargo/config.toml"),
        ('include = ["missing.toml"]', "your cargo settings can't be read"),
        (MIRROR.replace("HOST", "127.0.0.1:1"), "could not be reached"),
        (f'http.proxy = "http://pupil:{SECRET}@127.0.0.1:1"\n{MIRROR}', "could not be reached"),
        (f"net.offline = true\n{MIRROR}", "forbid downloads"),
    ],
)
def test_a_failure_names_its_cause(school, settings, message):
    school.write({"home/.cargo/config.toml": settings})
    assert not school.set_up()
    assert message in school.said
