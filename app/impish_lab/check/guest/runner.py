"""Loads one hand-in, and then answers questions about it. Each request and each reply is a line of JSON."""

from __future__ import annotations

import json
import os
import sys
import time
import traceback
from importlib.machinery import PathFinder
from pathlib import Path
from typing import Any

from . import system
from .answers import Call, asker, counted
from .limits import (
    MEGABYTES,
    MEGABYTES_OF_OUTPUT,
    SECONDS_FOR_A_CALL,
    SECONDS_FOR_A_FIGURE,
    THE_CALL,
    Endless,
    Trouble,
    allowed,
    diagnose,
)
from .picture import keep_the_chase
from .program import OwnModules, Program
from .surroundings import KEYBOARD, SCREEN, stand_in

# A batch is cut short after this much processor time, so that running out of time always means one long call.
SECONDS_FOR_A_BATCH = 0.2


def load(order: dict[str, Any]) -> Program:
    home, path = Path.cwd(), Path(order["path"]).absolute()
    os.chdir(path.parent)
    sys.argv = [path.name]
    sys.path[:0] = [str(folder) for folder in path.parents if folder.is_relative_to(home)]
    fatal = {key: Trouble(*trouble) for key, trouble in order["fatal"].items()}
    program = Program(path, "__main__" if order["is_picture"] else "hand_in", fatal)
    sys.meta_path.insert(sys.meta_path.index(PathFinder), OwnModules(program, home))
    if order["cells"] is None:
        program.add_script(order["script"] or path.read_bytes())
    for number, source in order["cells"] or []:
        program.add_cell(number, source)
    if order["is_picture"]:
        keep_the_chase(program)
    else:
        program.define(program.statements, program.names, order["wanted"])
    return program


def answer(request: dict[str, Any], program: Program, names: dict[str, str], calls: list[Call]) -> dict[str, object]:
    question, seconds = request["question"], SECONDS_FOR_A_CALL
    if question["kind"] == "figure":
        system.send({"at": None, "seconds": (seconds := SECONDS_FOR_A_FIGURE)})
    ask = asker(question, program, names, calls)
    answers: list[object] = []
    has_printed, started = False, time.process_time()
    KEYBOARD.allow(0)
    SCREEN.take()
    # A call that draws would otherwise pile its drawings up, until the memory ran out.
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")
    while len(answers) < request["times"] and time.process_time() < started + SECONDS_FOR_A_BATCH:
        with allowed(seconds):
            # Reading the time takes as long as a quick call does.
            is_quick = time.process_time() - started < 1e-4 * len(answers)
            for _ in range(min(request["times"] - len(answers), 200 if is_quick else 1)):
                answers.append(ask())
                if SCREEN.size:
                    has_printed = bool(SCREEN.take())
    is_printed = question["kind"] in ("picture", "result", "race")
    counts = [(answer, 1) for answer in answers] if is_printed else counted(answers)
    is_read = any(call.reader.known for call in calls)
    return {"counts": counts, "has_printed": has_printed, "is_read": is_read, "seconds": time.process_time() - started}


def trouble_of(error: BaseException, program: Program | None, question: dict[str, Any]) -> Trouble:
    files = [frame.f_code.co_filename for frame, _ in traceback.walk_tb(error.__traceback__)]
    why, is_fault = diagnose(error)
    # The teacher's own call may rightly take any time.
    if isinstance(error, Endless) and question.get("kind") in ("call", "figure"):
        return Trouble(why, is_fault=False)
    if isinstance(error, (NameError, AttributeError, ImportError)) and program:
        for name, lost in program.lost.items():
            if f"name '{name}'" in str(error) or f"attribute '{name}'" in str(error):
                return Trouble(
                    f"{why}{'' if why.endswith('?') else '.'} {name} is missing because {lost.why}", lost.is_fault
                )
    if isinstance(error, NameError) and files[-1] == THE_CALL:
        advice = "If the name stands for a value, the teacher's call must give that value, as in heads(2)"
        return Trouble(f"in the call itself, {error}. {advice}", is_fault=False)
    return Trouble(why, is_fault)


class Runner:
    """Its first request is the order to load."""

    def __init__(self) -> None:
        self.program: Program | None = None
        self.names: dict[str, str] = {}
        self.calls: list[Call] = []

    def serve(self, request: dict[str, Any]) -> None:
        try:
            system.send(answer(request, self.program, self.names, self.calls) if self.program else self.begin(request))
        except BaseException as error:
            is_spoilt = self.program is not None and isinstance(error, (Endless, MemoryError))
            system.send({"trouble": trouble_of(error, self.program, request.get("question", {})), "is_over": is_spoilt})

    def begin(self, order: dict[str, Any]) -> dict[str, object]:
        self.names, self.calls = order["names"], [Call(**call) for call in order["calls"]]
        self.program = program = load(order)
        callables = [name for name, value in program.names.items() if callable(value)]
        return {"callables": callables, "skipped": [it.why for it in program.skipped], "lost": program.lost}


def move_in() -> None:
    system.set_limits(MEGABYTES, MEGABYTES_OF_OUTPUT)
    # The longest chase that is asked for lasts 1,200 seconds, and may be written with several functions that recur.
    sys.setrecursionlimit(10_000)
    stand_in()


def main() -> None:
    requests, runner = os.fdopen(os.dup(0)), Runner()
    move_in()
    while line := requests.readline():
        runner.serve(json.loads(line))
    # The student's threads would otherwise keep it alive.
    system.end()
