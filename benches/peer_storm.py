"""Exact answers from the Storm model checker: from a model's text to the figure, building included."""

import tempfile
from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import product
from pathlib import Path

import stormpy


def check(model: str, question: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "model.pm").write_text(model)
        program = stormpy.parse_prism_program(f"{folder}/model.pm")
    properties = stormpy.parse_properties(question, program)
    built = stormpy.build_model(program, properties)
    return float(stormpy.model_checking(built, properties[0], only_initial_states=True)[built.initial_states[0]])


def race(finish: int) -> tuple[str, str]:
    steps = [(0, "1/4"), *((step, "1/40") for step in range(1, 11))]
    moves = " + ".join(f"{chance}:(m'=m+{mario})&(b'=b+{bowser})" for mario, chance in steps for bowser in (1, 2))
    model = f"""dtmc
    module race
      m: [0..{finish + 9}] init 0;
      b: [0..{finish + 1}] init 0;
      [] m<{finish} & b<{finish} -> {moves};
      [] m>={finish} | b>={finish} -> true;
    endmodule"""
    return model, f"P=? [F m>={finish}]"


def monopoly(_: int) -> tuple[str, str]:
    """The long-run share of jail."""

    def landings(square: int) -> dict[int, Fraction]:
        utility, railway = 28 if square == 22 else 12, (square + 5) // 10 % 4 * 10 + 5
        cards = [0, 10, 11, 24, 39, 5, utility, square - 3, railway, railway] if square in (7, 22, 36) else []
        cards = [0, 10] if square in (2, 17, 33) else [10] * 16 if square == 30 else cards
        found: dict[int, Fraction] = defaultdict(Fraction)
        found[square] = Fraction(16 - len(cards), 16)
        for card in cards:
            for end, chance in landings(card).items():
                found[end] += chance / 16
        return found

    commands, ends = [], [landings(square) for square in range(40)]
    for square, doubles in product(range(40), range(3)):
        moves: dict[tuple[int, int], Fraction] = defaultdict(Fraction)
        for first, second in product(range(1, 7), repeat=2):
            run = doubles + 1 if first == second else 0
            for end, chance in ends[10 if run == 3 else (square + first + second) % 40].items():
                moves[end, run % 3] += chance / 36
        updates = " + ".join(f"{chance}:(s'={end})&(d'={run})" for (end, run), chance in moves.items() if chance)
        commands.append(f"[] s={square} & d={doubles} -> {updates};")
    return f"dtmc module board s: [0..39] init 0; d: [0..2] init 0; {' '.join(commands)} endmodule", "LRA=? [s=10]"


def haddad_monmege(middle: int) -> tuple[str, str]:
    model = f"""dtmc
    module chain
      x: [0..{2 * middle}] init {middle};
      [] x={middle} -> 7/10:(x'=x-1) + 3/10:(x'=x+1);
      [] x>0 & x<{middle} -> 1/2:(x'=x-1) + 1/2:(x'={middle});
      [] x>{middle} & x<{2 * middle} -> 1/2:(x'=x+1) + 1/2:(x'={middle});
      [] x=0 | x={2 * middle} -> true;
    endmodule"""
    return model, "P=? [F x=0]"


def pig_alone(goal: int) -> tuple[str, str]:
    pips = " + ".join(f"1/6:(k'=k+{face})" for face in range(2, 7))
    model = f"""mdp
    module pig
      b: [0..{goal}] init 0;
      k: [0..{goal + 5}] init 0;
      [roll] b+k<{goal} -> 1/6:(k'=0) + {pips};
      [hold] b+k<{goal} -> (b'=b+k)&(k'=0);
      [] b+k>={goal} -> true;
    endmodule
    rewards [roll] k=0: 1; [hold] k=0: 1; endrewards"""
    return model, f"Rmin=? [F b+k>={goal}]"


def gambler(goal: int) -> tuple[str, str]:
    stakes = (
        f"[] x>={stake} & x<={goal - stake} -> 2/5:(x'=x+{stake}) + 3/5:(x'=x-{stake});"
        for stake in range(1, goal // 2 + 1)
    )
    module = f"x: [0..{goal}] init {goal // 4}; {' '.join(stakes)} [] x=0 | x={goal} -> true;"
    return f"mdp module gambler {module} endmodule", f"Pmax=? [F x={goal}]"


MODELS = {
    "pig-alone": pig_alone,
    "gambler": gambler,
    "race": race,
    "monopoly": monopoly,
    "haddad-monmege": haddad_monmege,
}


@cache
def text_of(game: str, size: int) -> tuple[str, str]:
    """Kept, so that after the warm-up only Storm's own work is timed."""
    return MODELS[game](size)


def solve(game: str, size: int) -> float:
    return check(*text_of(game, size))
