"""./lab's first stage with the real micromamba, mamba and conda, against a mock mirror that has one tiny package."""

import base64
import hashlib
import io
import json
import shutil
import subprocess
import tarfile

import pytest
from mock_server import Server, readable_by_others
from test_launcher import Machine

from impish_lab.places import CACHE
from impish_lab.places import CHECKOUT

SECRET = "made-up-secret"
LOG_IN = "Basic " + base64.b64encode(f"pupil:{SECRET}".encode()).decode()
PLATFORMS = ("noarch", "linux-64", "linux-aarch64", "osx-64", "osx-arm64")
ALL = ("micromamba", "mamba", "conda")
pytestmark = pytest.mark.xdist_group("condas")


def channel(path, names=("tiny", "extra")):
    """A channel's files. The package `tiny` has a Python that notes its arguments."""
    files, records = {}, {}
    for name in names:
        record = {"name": name, "version": "1.0", "build": "0", "build_number": 0, "depends": [], "subdir": "noarch"}
        record["noarch"] = "generic"
        program = "bin/python" if name == "tiny" else f"bin/{name}"
        parts = {
            "info/index.json": json.dumps(record),
            "info/files": program,
            program: '#!/bin/sh\necho "$@" >> "$RUNS"\n',
        }
        buffer = io.BytesIO()
        with tarfile.open(fileobj=buffer, mode="w:bz2") as archive:
            for part, text in parts.items():
                entry = tarfile.TarInfo(part)
                entry.size, entry.mode = len(text), 0o755
                archive.addfile(entry, io.BytesIO(text.encode()))
        data = files[f"{path}/noarch/{name}-1.0-0.tar.bz2"] = buffer.getvalue()
        sums = {kind: hashlib.new(kind, data).hexdigest() for kind in ("md5", "sha256")}
        records[f"{name}-1.0-0.tar.bz2"] = record | sums | {"size": len(data)}
    for platform in PLATFORMS:
        listing = {"info": {"subdir": platform}, "packages": records if platform == "noarch" else {}}
        files[f"{path}/{platform}/repodata.json"] = json.dumps(listing).encode()
    return files


@pytest.fixture(scope="session")
def condas():
    script = """say() { echo "$*" >&2; }; fail() { say "$@"; exit 1; }; cache=$1 checkout=$2
        . "$checkout/scripts/environment.sh"
        environment_for "$checkout/tests/condas.yml" "Installing conda and mamba" 600 0"""
    built = subprocess.run(["bash", "-euc", script, "-", CACHE, CHECKOUT], stdout=subprocess.PIPE, check=True)
    return CACHE / built.stdout.decode().strip() / "bin"


class School(Machine):
    """All that is not the mirror, be it another channel or the internet, leads to `elsewhere`."""

    def __init__(self, folder, tool, mirror, elsewhere):
        super().__init__(folder, "flock" if shutil.which("flock") else "perl")
        self.folder, self.mirror, self.elsewhere = folder, mirror, elsewhere
        (self.tools / "micromamba").unlink()
        self.fake(tool.name, f'#!/bin/sh\necho "$*" >> "$RUNS"\nexec "{tool}" "$@"\n')
        for file, name in (("environment.yml", "tiny"), ("tests/environment.yml", "extra")):
            (self.checkout / file).write_text(f"channels:\n  - conda-forge\ndependencies:\n  - {name}\n")
        self.variables |= {"https_proxy": f"http://{elsewhere.host}", "CONDA_REMOTE_MAX_RETRIES": "0"}

    def filled(self, text):
        text = text.replace("MIRROR", self.mirror.host).replace("OTHER", f"http://{self.elsewhere.host}/other")
        return text.replace("SECRET", SECRET)

    def set_up(self, settings, *arguments, **variables):
        settings = self.filled(settings)
        (self.home / ".condarc").touch(0o600)
        (self.home / ".condarc").write_text(settings)
        said, status = self.lab(*arguments, **{name: self.filled(value) for name, value in variables.items()})
        assert SECRET not in said
        assert list(readable_by_others(self.folder, SECRET)) == []
        assert {path.name: path.read_text() for path in self.home.iterdir()} == {".condarc": settings}
        return said, status


@pytest.fixture
def school(tool, condas, tmp_path):
    with Server() as mirror, Server() as elsewhere:
        yield School(tmp_path, condas / tool, mirror, elsewhere)


# The settings, the path that has the packages, and the tools to try. conda has no mirrored_channels.
MIRRORS = {
    "password": ("channels: [OTHER, 'http://pupil:SECRET@MIRROR/conda-forge']", "/conda-forge", ALL),
    "token": (
        "channels:\n# - http://MIRROR/t/old/conda-forge\n  - http://MIRROR/t/SECRET/conda-forge # new\n  - OTHER",
        f"/t/{SECRET}/conda-forge",
        ALL,
    ),
    "custom": (
        "channels: [OTHER]\ncustom_channels: {conda-forge: 'http://pupil:SECRET@MIRROR/cloud'}",
        "/cloud/conda-forge",
        ALL,
    ),
    "alias": ("channels: [OTHER]\nchannel_alias: http://MIRROR/cloud", "/cloud/conda-forge", ALL),
    "mirrored": ("channels: [OTHER]\nmirrored_channels: {conda-forge: ['http://MIRROR/cf']}", "/cf", ALL[:2]),
    "alike": ("channels: [OTHER, 'http://MIRROR/conda-forge-remote', defaults]", "/conda-forge-remote", ALL[::2]),
    "only": ("channels: ['http://MIRROR/packages/']", "/packages", ALL[:2]),
    "named": ("channels: [conda-forge-remote, OTHER]\nchannel_alias: http://MIRROR", "/conda-forge-remote", ALL[:1]),
}


@pytest.mark.parametrize(("case", "tool"), [(case, tool) for case in MIRRORS for tool in MIRRORS[case][2]])
def test_the_mirror_is_used_and_nothing_else_is_contacted(school, case):
    settings, path, _ = MIRRORS[case]
    school.mirror.files, school.mirror.log_in = channel(path), LOG_IN if "pupil" in settings else None
    # ./lab test both builds an environment and adds to it.
    said, status = school.set_up(settings, "test" if case == "password" else "tune")
    assert (status, school.elsewhere.asked) == (0, []), said


@pytest.mark.parametrize("tool", ALL[:1])
@pytest.mark.parametrize(
    ("settings", "variables"),
    [
        ("channels: [OTHER, OTHER/conda-forge]", {"IMPISH_CONDA_MIRROR": "http://pupil:SECRET@MIRROR/x"}),
        ("", {"CONDA_CHANNELS": "http://pupil:SECRET@MIRROR/x"}),
        ("channels: ['http://pupil:${WORD}@MIRROR/x']", {"WORD": "SECRET"}),
    ],
)
def test_a_variable_can_name_the_mirror_or_hold_its_password(school, settings, variables):
    school.mirror.files, school.mirror.log_in = channel("/x"), LOG_IN
    said, status = school.set_up(settings, **variables)
    assert (status, school.elsewhere.asked) == (0, []), said


@pytest.mark.parametrize("tool", ALL[:1])
def test_a_channel_that_only_looked_like_a_mirror_gives_way_to_conda_forge(school):
    school.mirror.files = channel("/conda-forge-extras", ["extra"]) | channel("/conda-forge")
    said, status = school.set_up("channels: ['http://MIRROR/conda-forge-extras']\nchannel_alias: http://MIRROR")
    assert (status, "set-up is trying conda-forge" in said) == (0, True), said


@pytest.mark.parametrize("tool", ALL[:1])
def test_an_environment_gets_its_packages_from_pip_too(school):
    school.mirror.files = channel("/conda-forge")
    with (school.checkout / "environment.yml").open("a") as file:
        file.write("  - pip:\n      - dice==1.0 # not on conda-forge\n")
    assert school.set_up("channel_alias: http://MIRROR")[1] == 0
    assert "-m pip install --quiet dice==1.0\n" in school.runs.read_text()


@pytest.mark.parametrize("tool", ALL[::2])
@pytest.mark.parametrize(
    ("log_in", "address", "message"),
    [
        ("another", "MIRROR/conda-forge", "refused to let you in"),
        (None, "MIRROR/no/conda-forge", "does not offer the packages"),
        (None, "127.0.0.1:1/conda-forge", "could not be reached"),
    ],
)
def test_a_failure_names_its_cause(school, log_in, address, message):
    school.mirror.log_in = log_in
    said, status = school.set_up(f"channels: ['http://pupil:SECRET@{address}']")
    assert (status, message in said) == (1, True), said
