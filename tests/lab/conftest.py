"""What the test files share, and how the tests are dealt to the workers of ./lab test."""

import subprocess
import tempfile
from pathlib import Path

import pytest
from chromium import CHROMIUM, NAMES, PATIENCE_MS, needs_chromium
from laptop import Laptop
from playwright.sync_api import expect, sync_playwright

from impish_lab.places import CACHE, CHECKOUT

# Long work starts first, so that the workers end together. The tests of one group share a costly fixture.
LONGEST_FIRST = [
    "laptop",
    "homework page",
    "stock",
    "live",
    "class",
    "condas",
    "exercises",
    "outside",
    "kernel",
    "test_notebooks",
    "test_manual",
]
GROUP_BY_FIXTURE = {
    "laptop": "laptop",
    "marked": "class",
    "marked_homework": "class",
    "marked_exercise": "exercises",
    "session": "kernel",
}


# Before xdist reads the groups.
@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    def place(item):
        group = item.get_closest_marker("xdist_group")
        name = group.args[0] if group else item.path.stem
        return LONGEST_FIRST.index(name) if name in LONGEST_FIRST else len(LONGEST_FIRST)

    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(needs_chromium)
        for fixture in GROUP_BY_FIXTURE.keys() & item.fixturenames:
            item.add_marker(pytest.mark.xdist_group(GROUP_BY_FIXTURE[fixture]))
    items.sort(key=place)


@pytest.fixture(scope="session")
def laptop():
    # On the cache's own disk, so that the environment can be copied as links.
    with tempfile.TemporaryDirectory(dir=CACHE, prefix="test-") as home:
        laptop = Laptop(Path(home))
        laptop.set_up = laptop.lab("kernel")
        assert laptop.set_up.returncode == 0, laptop.set_up.stdout
        yield laptop


@pytest.fixture(scope="session")
def condas():
    script = """say() { echo "$*" >&2; }; fail() { say "$@"; exit 1; }; cache=$1 checkout=$2
        . "$checkout/app/impish_lab/setup/environment.sh"
        environment_for "$checkout/tests/condas.yml" "Installing conda and mamba" 600 0"""
    built = subprocess.run(["bash", "-euc", script, "-", CACHE, CHECKOUT], stdout=subprocess.PIPE, check=True)
    return CACHE / built.stdout.decode().strip() / "bin"


@pytest.fixture
def browser():
    assert CHROMIUM, f"IMPISH_CHROMIUM names no program: {NAMES[0]}"
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        yield browser
        browser.close()


@pytest.fixture
def page(browser):
    page = browser.new_page(viewport={"width": 1280, "height": 900}, device_scale_factor=2)
    page.set_default_timeout(PATIENCE_MS)
    return page
