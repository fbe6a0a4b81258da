"""Exact answers from the Storm model checker: from a model's text to the figure, building included."""

import tempfile
from pathlib import Path

import stormpy


def check(model: str, question: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "model.pm").write_text(model)
        program = stormpy.parse_prism_program(f"{folder}/model.pm")
    properties = stormpy.parse_properties(question, program)
    built = stormpy.build_model(program, properties)
    # The topological solver is Storm's default, and its quickest for a game with no loops.
    return float(stormpy.model_checking(built, properties[0], only_initial_states=True)[built.initial_states[0]])


def race(finish: int) -> float:
    steps = [(0, "1/4"), *((step, "1/40") for step in range(1, 11))]
    moves = " + ".join(f"{chance}:(m'=m+{mario})&(b'=b+{bowser})" for mario, chance in steps for bowser in (1, 2))
    model = f"""dtmc
    module race
      m: [0..{finish + 9}] init 0;
      b: [0..{finish + 1}] init 0;
      [] m<{finish} & b<{finish} -> {moves};
      [] m>={finish} | b>={finish} -> true;
    endmodule"""
    return check(model, f"P=? [F m>={finish}]")


def solve(game: str, size: int) -> float:
    return {"race": race}[game](size)
