"""The tables of docs/speed.md. ./lab bench makes them all, and ./lab bench PART... makes some."""

import os
import platform
import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import cards
import cells
import cold_start
import computer
import decimals
import hidden
import large_games
import marking
import pages
import sizes
from workers import python_worker, rust_worker

import engine
from impish_lab.places import EVCXR_VERSION


def processor() -> str:
    info = Path("/proc/cpuinfo")
    name = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    return name[1] if name else platform.processor()


def main(wanted: list[str]) -> None:
    with rust_worker() as rust, python_worker() as python:
        parts: dict[str, list[Callable[[], None]]] = {
            "simulate": [lambda: engine.simulation(rust, python)],
            "decimals": [lambda: decimals.smooth_draws(rust, python)],
            "exact": [lambda: engine.exact_answers(rust, python), lambda: engine.against_storm(rust, python)],
            "sizes": [lambda: sizes.homework(rust, python)],
            "dice": [lambda: engine.dice_and_cards(rust, python), lambda: engine.scores(rust, python)],
            "pig": [lambda: engine.two_player_pig(rust, python)],
            "large": [large_games.under_the_limits, lambda: large_games.yahtzee(python)],
            "computer": [lambda: computer.strength(rust), lambda: computer.speed(rust, python)],
            "hidden": [lambda: hidden.leduc(rust, python), hidden.large_games],
            "cards": [lambda: cards.poker(rust, python), lambda: cards.contests(rust)],
            "growth": [engine.growth],
            "cells": [cells.set_up_cell, cells.edited_cells, lambda: cells.speed_in_a_cell(rust)],
            "pages": [lambda: pages.live_pages(rust)],
            "marking": [marking.a_class_of_chases, marking.a_students_page],
            "setup": [cold_start.with_and_without_the_package],
        }
        peer_versions = python.read_line()
        if unknown := set(wanted) - set(parts):
            sys.exit(f"lab: bench has no part '{unknown.pop()}'. Its parts are: {', '.join(parts)}")
        rustc = subprocess.run(["rustc", "--version"], check=True, capture_output=True, text=True).stdout.split()[1]
        print(f"{processor()}, {os.cpu_count()} cores, {platform.system()} {platform.machine()}.")
        print(f"Rust {rustc}, evcxr_jupyter {EVCXR_VERSION}, {peer_versions}.", flush=True)
        # Set-up downloads everything twice, so it runs only when named.
        for part in wanted or [part for part in parts if part != "setup"]:
            for measure in parts[part]:
                measure()


if __name__ == "__main__":
    main(sys.argv[1:])
