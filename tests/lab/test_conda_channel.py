"""./lab's first stage with the real micromamba, mamba and conda, against a mock mirror of a few tiny packages."""

import base64
import shutil

import pytest
from mock_channel import publish, publish_evcxr
from mock_server import Server, readable_by_others
from test_launcher import Machine

SECRET = "made-up-secret"
LOG_IN = "Basic " + base64.b64encode(f"pupil:{SECRET}".encode()).decode()
ALL = ("micromamba", "mamba", "conda")
pytestmark = pytest.mark.xdist_group("condas")


NOTES_ITS_ARGUMENTS = b'#!/bin/sh\necho "${0##*/} $*" >> "$RUNS"\n'


class School(Machine):
    """All that is not the mirror, be it another channel or the internet, leads to `elsewhere`."""

    def __init__(self, folder, tool, mirror, elsewhere):
        super().__init__(folder, "flock" if shutil.which("flock") else "perl")
        self.folder, self.mirror, self.elsewhere = folder, mirror, elsewhere
        (self.tools / "micromamba").unlink()
        self.fake(tool.name, f'#!/bin/sh\necho "$*" >> "$RUNS"\nexec "{tool}" "$@"\n')
        (self.checkout / "environment.yml").write_text("dependencies:\n  - tiny\n  # if offered: evcxr=0.22.0\n")
        (self.checkout / "tests/environment.yml").write_text("dependencies:\n  - extra\n")
        self.channel = folder / "channel"
        publish(self.channel, "tiny", "1.0", {"bin/python": NOTES_ITS_ARGUMENTS})
        publish(self.channel, "extra", "1.0", {"bin/extra": NOTES_ITS_ARGUMENTS})
        self.variables |= {"https_proxy": f"http://{elsewhere.host}", "CONDA_REMOTE_MAX_RETRIES": "0"}

    def serve(self, path, log_in=None):
        files = self.channel.glob("*/*")
        self.mirror.files = {f"{path}/{file.relative_to(self.channel)}": file.read_bytes() for file in files}
        self.mirror.log_in = log_in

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


# The user's settings, IMPISH_CONDA_MIRROR, and the path that has the packages.
MIRRORS = {
    "password": ("channels: [OTHER, OTHER/conda-forge]", "http://pupil:SECRET@MIRROR/x", "/x"),
    "token": ("channels: [OTHER]", "http://MIRROR/t/SECRET/conda-forge", f"/t/{SECRET}/conda-forge"),
    "condas own": ("channels: [OTHER]\nchannel_alias: http://MIRROR/cloud", "", "/cloud/conda-forge"),
}


@pytest.mark.parametrize("tool", ALL)
@pytest.mark.parametrize("case", MIRRORS)
def test_the_mirror_is_used_and_nothing_else_is_contacted(school, case):
    settings, address, path = MIRRORS[case]
    school.serve(path, LOG_IN if "pupil" in address else None)
    # ./lab test both builds an environment and adds to it.
    said, status = school.set_up(settings, "test" if case == "password" else "tune", IMPISH_CONDA_MIRROR=address)
    assert (status, school.elsewhere.asked) == (0, []), said


@pytest.mark.parametrize(
    ("tool", "version", "needs", "is_served", "is_taken"),
    [
        *((tool, "0.22.0", "tiny", True, True) for tool in ALL),
        *((tool, "0.17.0", "tiny", True, False) for tool in ALL[::2]),
        ("micromamba", "0.22.0", "tiny >=2", True, False),
        ("micromamba", "0.22.0", "tiny", False, False),
    ],
)
def test_the_ready_built_kernel_is_taken_if_it_will_do_and_set_up_goes_on_if_not(
    school, version, needs, is_served, is_taken
):
    package = publish_evcxr(school.channel, version, NOTES_ITS_ARGUMENTS, [needs])
    if not is_served:
        package.unlink()
    school.serve("/conda-forge")
    said, status = school.set_up("channel_alias: http://MIRROR")
    assert status == 0, said
    assert any(school.folder.glob("cache/env-*/conda-meta/evcxr-*.json")) == is_taken
    assert ("evcxr_jupyter --install" in school.runs.read_text()) == is_taken


@pytest.mark.parametrize("tool", ALL[:1])
def test_an_environment_gets_its_packages_from_pip_too(school):
    school.serve("/conda-forge")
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
    said, status = school.set_up("", IMPISH_CONDA_MIRROR=f"http://pupil:SECRET@{address}")
    assert (status, message in said) == (1, True), said
