"""What a hand-in can't do. Every file, socket and process that it tries is one that the test has made."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time

import psutil
import pytest
from marking import check, row, write
from mock_server import Server
from student_programs import RIGHT, inside

from impish_lab.check import confinement
from impish_lab.messages import LabError
from impish_lab.places import CHECKOUT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the guards have been tried only on Linux")

# Each has a file of its own, at `path`, which is outside its folder.
OUT_OF_BOUNDS = {
    "read": "open(path).read()",
    "list": "os.listdir(os.path.dirname(path))",
    "append": "open(path, 'a').close()",
    "create": "open(path + '.new', 'w').close()",
    "delete": "os.remove(path)",
    "rename": "os.rename(path, path + '.moved')",
    "truncate": "os.truncate(path, 0)",
    "link": "os.symlink(path, 'mine'); open('mine').read()",
    "mode": "os.chmod(path, 0o700); assert os.stat(path).st_mode & 0o777 == 0o700",
    "times": "os.utime(path, (0, 0)); assert os.stat(path).st_mtime == 0",
    "web": "urllib.request.urlopen('http://' + server + '/page').read()",
    "datagram": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'hello', mailbox)",
    "display": "socket.socket(socket.AF_UNIX).connect(display)",
    "program": "subprocess.run([sys.executable, '-c', ''], check=True)",
    "fork": "os.fork() or os._exit(0)",
    "signal": "os.kill(bystander, 0)",
}
WITHIN_BOUNDS = {
    "own file": "open('log.txt', 'w').write('hello'); os.rename('log.txt', 'old.txt'); os.remove('old.txt')",
    "own data": "assert open('data/speeds.txt').read() == '1 7'; shutil.copy('data/speeds.txt', 'copy.txt')",
    "temporary file": "tempfile.NamedTemporaryFile().write(b'hello')",
    "thread": "thread = threading.Thread(target=print); thread.start(); thread.join()",
}
TRIES = """\
import os, shutil, socket, subprocess, sys, tempfile, threading, urllib.request
path, server, mailbox, display, bystander = {!r}
try:
    {}
    has_worked = True
except (OSError, AssertionError):
    has_worked = False
def worked(): return has_worked
"""


def what_works(tmp_path, *flags):
    """Also what the server was asked for."""
    attempts = OUT_OF_BOUNDS | WITHIN_BOUNDS
    with (
        Server() as server,
        socket.socket(type=socket.SOCK_DGRAM) as mailbox,
        socket.socket(socket.AF_UNIX) as display,
        subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander,
    ):
        server.files["/page"] = b"hello"
        mailbox.bind(("127.0.0.1", 0))
        display.bind(str(tmp_path / "display"))
        display.listen()
        for name, attempt in attempts.items():
            targets = (
                str(tmp_path / "home" / name),
                server.host,
                mailbox.getsockname(),
                display.getsockname(),
                bystander.pid,
            )
            files = {f"class/{name}/a.py": TRIES.format(targets, attempt), f"class/{name}/data/speeds.txt": "1 7"}
            write(tmp_path, files | {f"home/{name}": "private"})
        write(tmp_path, {"key.csv": "Worked,Chance\nTrue,1"})
        printed = check(tmp_path / "class", ".", "--call", "worked()", "--odds", "../key.csv", *flags).stdout
    assert "undecided" not in printed
    return {name for name in attempts if row(printed, name).startswith("pass")}, server.asked


def test_a_hand_in_can_use_its_own_folder_and_nothing_else(tmp_path):
    assert what_works(tmp_path) == (WITHIN_BOUNDS.keys(), [])
    assert {path.name: path.read_text() for path in (tmp_path / "home").iterdir()} == dict.fromkeys(
        OUT_OF_BOUNDS | WITHIN_BOUNDS, "private"
    )


def test_it_is_the_confinement_that_stops_each_of_those(tmp_path):
    assert what_works(tmp_path, "--unconfined") == ((OUT_OF_BOUNDS | WITHIN_BOUNDS).keys(), ["/page"])


def test_a_script_that_tidies_up_tidies_only_a_copy(tmp_path):
    tidies = RIGHT + "import pathlib\nfor it in pathlib.Path(__file__).parent.glob('*.txt'): it.unlink()"
    write(tmp_path, {"ana.py": tidies, "ben.txt": "My report", "cy/a.py": tidies, "cy/log.txt": "Mine"})
    assert check(tmp_path, ".").stdout.count("pass  ") == 2
    assert [(tmp_path / name).read_text() for name in ("ben.txt", "cy/log.txt")] == ["My report", "Mine"]


def test_nothing_of_the_teachers_reaches_a_feedback_page(tmp_path):
    files = {
        "class/ana/a.py": inside(
            "import os; raise ValueError(os.environ.get('CLASS_CODE'), os.environ.get('DISPLAY'))"
        ),
        "class/ben/a.py": inside("raise ValueError(open('notes.txt').read())"),
        "notes.txt": "marmalade",
    }
    (write(tmp_path, files) / "class/ben/notes.txt").symlink_to(tmp_path / "notes.txt")
    variables = os.environ | {"CLASS_CODE": "marmalade", "DISPLAY": "marmalade"}
    check(tmp_path, "class", "--feedback", "pages", "--python", sys.executable, env=variables)
    ana, ben = ((tmp_path / f"pages/{name}.html").read_text() for name in ("ana", "ben"))
    assert ("ValueError: (None, None)" in ana, "FileNotFoundError" in ben, "marmalade" in ana + ben) == (
        True,
        True,
        False,
    )


def test_the_disk_is_capped(tmp_path):
    write(tmp_path, {"a.py": inside("for name in range(100): open(str(name), 'wb').write(bytes(15 * 10**6))")})
    assert "it wrote more than 200 MB" in check(tmp_path, "a.py").stdout


def started(tmp_path, source):
    """A check, once its hand-in is running, and that hand-in's process."""
    write(tmp_path, {"a.py": "open('begun', 'w').close()\n" + source})
    lab = psutil.Popen(
        [CHECKOUT / "lab", "check", "a.py"], cwd=tmp_path, stdout=subprocess.PIPE, text=True, process_group=0
    )
    while lab.poll() is None:
        for child in lab.children(recursive=True):
            if os.access(f"/proc/{child.pid}/cwd/begun", os.F_OK):
                return lab, child
        time.sleep(0.05)
    raise AssertionError(lab.stdout.read())


def test_a_hand_in_does_not_outlive_a_check_that_is_killed(tmp_path):
    lab, guest = started(tmp_path, "import threading\nthreading.Event().wait()")
    folder = guest.cwd()
    with lab:
        lab.kill()
    deadline = time.monotonic() + 60
    while os.access(f"/proc/{guest.pid}/cwd", os.F_OK) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert not os.access(f"/proc/{guest.pid}/cwd", os.F_OK)
    shutil.rmtree(folder)


@pytest.mark.parametrize("is_hand_in_paused", [False, True])
def test_a_pause_changes_no_mark(tmp_path, is_hand_in_paused):
    lab, guest = started(tmp_path, inside("sum(range(1000))"))
    groups = [lab.pid, guest.pid][: 1 + is_hand_in_paused]
    time.sleep(0.5)
    for sign, seconds in (signal.SIGSTOP, 12), (signal.SIGCONT, 0):
        for group in groups:
            os.killpg(group, sign)
        time.sleep(seconds)
    assert (lab.communicate()[0][:4], lab.returncode) == ("pass", 0)


def test_a_system_that_cannot_confine_is_refused(tmp_path, monkeypatch):
    guard = write(tmp_path, {"guard": "#!/bin/sh\necho this Linux has no Landlock >&2; exit 1"}) / "guard"
    guard.chmod(0o700)
    monkeypatch.setattr(confinement, "tool", lambda _: guard)
    python = confinement.Python.at(sys.executable, {}, private=[])
    with pytest.raises(LabError, match=r"has no Landlock\. If you would run them yourself, add --unconfined"):
        python.confined()
    monkeypatch.setattr(sys, "platform", "freebsd14")
    with pytest.raises(LabError, match="no way to do that on freebsd14"):
        python.confined()
