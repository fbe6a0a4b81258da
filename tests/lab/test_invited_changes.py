"""Each notebook still works, and still tells the truth, after the changes that its words invite."""

import base64
import csv
import re
from contextlib import nullcontext

import pytest

from impish_lab.kernel import notebooks
from impish_lab.kernel.session import Session, plain_text
from impish_lab.places import NOTEBOOKS


class Reader:
    """Someone who has opened a notebook, and has run its set-up cells and the cell that has its numbers."""

    def __init__(self, name, session):
        notebook = notebooks.read(NOTEBOOKS / f"{name}.ipynb")
        self.prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
        self.cells, self.session = notebooks.code_cells(notebook), session
        self.set_up = [cell for cell in self.cells if {"setup", "numbers"} & {*cell.metadata.get("tags", [])}]
        notebooks.run_cells(self.set_up, session)

    def cell(self, text):
        return next(cell for cell in self.cells if text in cell.source)

    def run(self, text):
        notebooks.run_cells([cell := self.cell(text)], self.session)
        return plain_text(cell.outputs)

    def change(self, old, new, within=None):
        cell = self.cell(within or old)
        assert old in cell.source
        cell.source = cell.source.replace(old, new)
        notebooks.run_cells([cell], self.session)
        return plain_text(cell.outputs)

    def run_the_rest(self):
        rest = [cell for cell in self.cells if cell not in self.set_up]
        notebooks.run_cells(rest, self.session)
        return "\n".join(plain_text(cell.outputs) for cell in rest)

    def invited(self, pattern):
        """The code that the notebook's own words offer."""
        return re.search(pattern, self.prose, re.DOTALL).groups()


@pytest.fixture
def opening():
    with Session(NOTEBOOKS) as session:
        yield lambda name: Reader(name, session)


def test_the_chases_numbers_reach_the_cells_below(opening):
    chase = opening("ChaseSimulation")
    assert chase.change(".head_start(5)", ".head_start(9)").startswith("G--------I-")
    assert re.search(r"Escaped +0\.9499", chase.run("chase().exact()"))
    assert "exact value is 0.9499" in chase.run("convergence(")
    assert "fit no reading" in chase.run("800, 200")
    assert chase.change(".exit(50)", ".exit(150)").startswith("G--------I" + "-" * 140 + "X 0s")
    assert "AFTER A 0 SECOND-CHASE" in chase.change(".head_start(9)", ".head_start(0)")
    assert chase.run("chase_simple(imp") == "false"


def test_the_races_numbers_reach_the_cells_below(opening):
    race = opening("RaceSimulation")
    assert "Bowser wins the race." in race.change(".mario_moves(1, 2)", ".mario_moves(0, 2)")
    assert re.search(r"Bowser +1\n", race.run(".allow_ties("))


@pytest.mark.parametrize("name", ["ChaseSimulation", "RaceSimulation", "YourOwnGame", "BestPlay", "Bluffing"])
def test_only_one_cell_makes_the_game(name):
    cells = notebooks.code_cells(notebooks.read(NOTEBOOKS / f"{name}.ipynb"))
    making = r"(Chase|Race)::default|(ChutesAndLadders|Pig|Kuhn) \{ \w+: \d"
    assert [cell.metadata.tags[-1] for cell in cells if re.search(making, cell.source)] == ["numbers"]


def test_strife_follows_its_settings(opening):
    strife = opening("StrifeSimulation")
    # College is paid 3.5 salaries, so the standard $40,331.64 goes up by $105,000.
    strife.change("50_000, 70_000, 90_000, 110_000, 130_000", "80_000, 100_000, 120_000, 140_000, 160_000")
    assert "Loan = $145,000 gives $331.64" in strife.run("closest_to")
    assert "from $0 to $145,000. At $20,000:" in strife.run("slider(")

    strife.change("80_000, 100_000, 120_000, 140_000, 160_000", "50_000, 70_000, 90_000, 110_000, 130_000")
    strife.change("-20_000", "-65_000")
    assert "At $65,000:" in strife.run("slider(")
    assert '["$40,000",' in strife.cell("slider(").outputs[-1]["data"]["text/html"]
    assert "Loan = $40,000 gives $331.64" in strife.run("closest_to")

    strife.change("50_000, 70_000, 90_000, 110_000, 130_000", "50_000")
    assert "Loan = -$100,000 gives $331.64" in strife.run("closest_to")
    assert "$5,000" in strife.change("college = true", "college = false").splitlines()[0]
    assert "Simulated (100 games)" in strife.change("10_000", "100", within='"Simulated"')


def test_strife_saves_the_chart_that_it_showed_and_its_games(tmp_path):
    with Session(NOTEBOOKS) as session:
        strife = Reader("StrifeSimulation", session)
        [colour] = strife.invited(r"put `(\.colour\(.*?\))`")
        said = strife.change("    .title(", f"    {colour}\n    .title(")
        saving = strife.cell("strife.png")
        saving.source = re.sub(r'"(\w+\.\w+)"', rf'"{tmp_path}/\1"', saving.source)
        strife.run("strife.png")
    shown = strife.cell("COLLEGE AGAINST").outputs[-1]["data"]["image/png"]
    assert base64.b64decode(shown) == (tmp_path / "strife.png").read_bytes()
    for name in ("College", "Career"):
        rows = list(csv.reader((tmp_path / f"{name.lower()}.csv").open()))[1:]
        games = [int(money) for money, count in rows for _ in range(int(count))]
        ends = f"median ${games[4_999]:,}, middle 90% from ${games[499]:,} to ${games[9_499]:,}"
        assert f"{name} (10,000 games): {ends}" in said


def test_chutes_and_ladders_takes_each_change_that_it_offers(opening):
    chutes = opening("YourOwnGame")
    for old, new in re.findall(r"Change `(.*?)` to `(.*?)`", chutes.prose):
        chutes.change(old, new)
        assert "39.23" not in chutes.run(".exact()?.turns()")
        assert "Outcome after" in chutes.run(".find(")
        chutes.change(new, old)

    [two_players] = chutes.invited(r"```rust\n(.*?)```")
    rules = chutes.cell("impl Game").source
    chutes.change(rules[rules.index("impl Game") :], two_players)
    chutes.change("4..=30", "5..=6")
    shown = chutes.run_the_rest()
    assert re.search(r"First player +[\d,]+ +0\.5[01]", shown)
    assert re.search(r"Outcome after 13 turns: First player", shown)
    assert "([" not in chutes.run(".visits(")


def test_best_play_and_bluffing_take_other_numbers(opening):
    pig = opening("BestPlay")
    assert "Hold in" in pig.change("banked[1] == 30", "banked[1] == 60")
    pig.change("goal: 100", "goal: 70")
    assert pig.run(".with_player(0") not in ("", "0.4776")
    assert "0.3" in pig.change(".playouts(100)\n    .seats(2_500)", ".playouts(300)\n    .seats(200)")
    bluffing = opening("Bluffing")
    # 1/12, 10/12 and 1/12.
    assert "Rock: 0.083, Paper: 0.833, Scissors: 0.083" in bluffing.change("= 2.0", "= 10.0")
    # (90 - 65) / 50 and (95 - 65) / 50.
    assert re.search(r"kicker: Left: 0\.500.*keeper: Left: 0\.600", bluffing.change("0.55", "0.65"))
    bluffing.change("as_player(0", "as_player(1")
    assert "You are player 1" in bluffing.change("= false", "= true")
    assert "[Hidden, Hidden, Hidden, Hidden]" in bluffing.change("dealt_in = false", "dealt_in = true")


def test_the_dice_take_the_rolls_that_they_offer(opening):
    dice, roll = opening("DiceAndCards"), "4d6kh3"
    offered = dice.invited(r"Try `(.*?)`, `(.*?)` or `(.*?)`")
    # 13.825 + 5, 3 * 3.5 * 6/5, and 7 * 0.3.
    for other, mean in zip(offered, (r"18\.8[23]", r"12\.60", r"2\.100"), strict=True):
        assert re.search(rf"Mean:? +{mean}", dice.change(roll, other))
        roll = other
    assert "Outcome after" in dice.change(".exact()", ".play()", within="= RISK")


def test_yahtzee_answers_for_other_dice_and_names_an_impossible_card(opening):
    yahtzee = opening("Yahtzee")
    assert re.search(r"Keep \[5, 5\] .* best", yahtzee.change("[2, 3, 4, 5, 5]", "[1, 1, 2, 5, 5]"))
    assert re.search(r"Keep \[6, 6, 6\] .* best", yahtzee.run("[1, 2, 6, 6, 6]"))
    yahtzee.change("Fives, Sixes, Full house, Large straight, Yahtzee, Chance", "chance")
    assert yahtzee.run(".play()").count("chose Score") == 1
    for old, new, slip in [
        ('"chance", 30, false', '"Yahtzee", 30, true', "can't be open and also hold 50"),
        ('"Yahtzee", 30, true', '"chance", 200, false', "can't add up to 200. They hold at most 105"),
        ('"chance", 200', '"Ones, Twos, Threes, Fours, Fives", 7', "can't add up to 7"),
        ('"Ones, Twos, Threes, Fours, Fives", 7', '"chance, Chance", 30', "Chance is named twice"),
        ("chance, Chance", "Sevens", 'no box "Sevens"'),
        ("Sevens", "", "no box is open"),
        ('""', '"chance"', None),
        ("[1, 1, 2, 5, 5]", "[1, 1, 2, 5]", "has five dice, but [1, 1, 2, 5] has 4"),
    ]:
        with pytest.raises(notebooks.NotebookError, match=re.escape(slip)) if slip else nullcontext():
            yahtzee.change(old, new, within="WHAT SHOULD I KEEP")
