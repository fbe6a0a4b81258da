"""A homework's file, as editors save it and teachers type it."""

from dataclasses import replace

import pytest
from marking import write
from student_homeworks import FILES, HOMEWORK
from student_programs import changed

from impish_lab.check import homework_file
from impish_lab.check.task import Figure
from impish_lab.messages import LabError
from impish_lab.places import CHECKOUT


def read(folder, text):
    return homework_file.read(write(folder, FILES | {"hw3.toml": text}) / "hw3.toml")


def test_the_first_version_of_the_format_still_opens():
    homework = homework_file.read(CHECKOUT / "tests/expected/homework/version-1.toml")
    coins, pi, tunnel, chase, college = homework.tasks
    assert (homework.title, homework.has_numpy, homework.points) == ("Homework 3", True, 7.5)
    assert [it.name for it in homework.tasks] == ["Coins", "Pi", "The tunnel", "Question 4", "College"]
    assert (coins.points, coins.calls[0].text, coins.calls[0].expected.chances["1"]) == (2, "heads(2)", 0.5)
    assert coins.calls[0].mistakes["It tosses three coins"].chances["3"] == 0.125
    assert (pi.calls[0].expected, pi.calls[0].mistakes) == (Figure(3.1416, 0.05), {"No 4": Figure(0.7854, 0.05)})
    assert (tunnel.exercise, tunnel.settings, tunnel.points) == ("picture", ["exit=80"], 1)
    assert chase.aliases == {"chaseSimple": ["chase_simple", "chaseSimple"]}
    assert (college.calls[0].expected, college.settings) == ("college", ["die=8"])


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + HOMEWORK.replace("\n", "\r\n"),
        HOMEWORK.replace("\n", "\r"),
        HOMEWORK.replace("\n", " \t\n\t").rstrip(),
        changed(HOMEWORK, ('"heads.csv"', "'.\\heads.csv'"), ('["exit=80"]', '"exit=80"'), ("= 2", "= 2.0")),
    ],
)
def test_a_file_from_any_editor_is_the_same_homework(tmp_path, text):
    assert replace(read(tmp_path, text), files=[]) == replace(read(tmp_path, HOMEWORK), files=[])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("title", "titel", "line 1, a homework has no name 'titel'. Did you mean title?"),
        ("points = 3", "Points = 3", "line 14, a question has no name 'Points'. Did you mean points?"),
        ("set = [", "colour = [\n", "line 25, a question has no name 'colour'. It may have name, points"),
        ('"Pi"', "“Pi”", "line 13, 'name = “Pi”' can't be read. Its quotes are curly"),
        ('"Pi"', "Pi", "line 13, 'name = Pi' can't be read. Put text in quotes"),
        ("near = ", "near\xa0= ", "line 16, .* a space of a special kind"),
        ("3.1416", "3,1416", "line 16, .* no comma"),
        ("0.05", "5%", "line 17, .* as a decimal"),
        ("0.05", '"0.05"', "line 17, within must be a number"),
        ("0.05", "nan", "line 17, within must be a number"),
        ("0.05", "-1", "line 17, near needs a distance above 0"),
        ("within = 0.05", "", "line 12, near needs a distance"),
        ("0.7854", "3.14", "line 20, this mistake is within 0.05"),
        ("points = 2", "points = -2", "line 5, points must be from 0"),
        ("points = 2", "points = true", "line 5, points must be a number"),
        ("points = 2", "numpy = true", "line 5, numpy belongs at the top"),
        ('"Pi"', '"coins"', "line 13, the marks already have a column called coins"),
        ('"Pi"', '"Total"', "line 13, the marks already have a column called Total"),
        ('"heads.csv"', '"head.csv"', "line 7, 'head.csv' must be a CSV file that exists"),
        ('"heads.csv"', '"keys\\heads.csv"', "line 7, .* Write / for each"),
        ('"heads.csv"', '"hw3.toml"', "line 7, the key .* can't be used"),
        ("three-coins.csv", "heads.csv", "line 9, the mistake .* has the same odds as the right answer"),
        ('three-coins.csv"', 'three-coins.csv"\nset = []', "line 11, set stands among the mistakes"),
        ('"heads(2)"', '"heads"', "line 6, the call calls nothing"),
        ('call = "heads(2)"', "", "line 3, this question needs a call"),
        ('odds = "heads.csv"', "", "line 3, this question needs an exercise, or"),
        ('odds = "heads.csv"', 'odds = "heads.csv"\nnear = 1', "line 8, near has no meaning in a question with odds"),
        ('"picture"', '"strife"', "line 24, the exercise must be one of chase, picture, race. For Strife, write call"),
        ("exit=80", "exits=80", "line 25, exits=80: there is no such setting"),
        ("exit=80", "finish=80", "line 25, finish=80 is a setting of the race, which this question doesn't use"),
        ('title = "Homework 3"', 'name = "Coins"', "line 1, name belongs to a question"),
        ('[[question]]\nname = "Pi"', '[question]\nname = "Pi"', "line 12, .* with two brackets"),
        (HOMEWORK, "", "must have from 1 to 100 questions"),
        (HOMEWORK, "{\\rtf1\\ansi title}", "It is in rich text"),
    ],
    ids=range(34),
)
def test_a_fault_is_named_with_its_line(tmp_path, old, new, message):
    with pytest.raises(LabError, match=message):
        read(tmp_path, changed(HOMEWORK, (old, new)))


def test_another_encoding_is_named(tmp_path):
    with pytest.raises(LabError, match="plain text, in UTF-8"):
        read(tmp_path, HOMEWORK.encode("utf-16"))
