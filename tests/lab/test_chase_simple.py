import random
import runpy

import pytest

from impish_lab.places import CHECKOUT

chaseSimple = runpy.run_path(str(CHECKOUT / "notebooks/ChaseSimple.py"))["chaseSimple"]


def test_it_agrees_with_the_exact_odds():
    random.seed(1)
    escapes = sum(chaseSimple((1, 7), (3, 4), 5, 50) for _ in range(1_000_000))
    # 4 standard errors, which tells this reading of the rules from the other three.
    assert escapes / 1_000_000 == pytest.approx(0.7978354681917765, abs=0.0016)


def test_the_verdict_applies_at_the_start():
    assert chaseSimple(impSpd=(0, 0), golemSpd=(0, 0), headStart=50, exitPosition=50) is True
    assert chaseSimple((7, 7), (1, 1), 0, 50) is False


@pytest.mark.parametrize(
    ("imp", "golem", "message"), [((7, 1), (3, 4), "impSpd"), ((1, 7), (-1, 4), "golemSpd"), ((0, 0), (0, 0), "nobody")]
)
def test_bad_speeds_are_named(imp, golem, message):
    with pytest.raises(ValueError, match=message):
        chaseSimple(imp, golem, 5, 50)
