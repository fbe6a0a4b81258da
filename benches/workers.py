"""The processes that do the timed work. Each times itself, so talking to it costs nothing."""

import json
import os
import statistics
import subprocess
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple

from impish_lab import cargo
from impish_lab.places import CHECKOUT, NOTEBOOKS


class Reply(NamedTuple):
    seconds: float
    answer: float
    states: float = 0
    peak_kilobytes: float = 0

    def peak_memory(self) -> str:
        return f"{self.peak_kilobytes / 1024:,.1f} MiB" if self.peak_kilobytes else "not measured"


class Worker:
    def __init__(self, process: subprocess.Popen[str]) -> None:
        self.process = process

    def read_line(self) -> str:
        assert self.process.stdout
        if line := self.process.stdout.readline():
            return line.strip()
        raise RuntimeError("a benchmark worker ended early; its message is above")

    def figures(self, job: str) -> list[float]:
        print(job, file=self.process.stdin, flush=True)
        return [float(figure) for figure in self.read_line().split()]

    def do(self, job: str) -> Reply:
        return Reply(*self.figures(job))


@contextmanager
def started(command: list[str], variables: Mapping[str, str]) -> Iterator[Worker]:
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=variables) as process:
        yield Worker(process)


@cache
def rust_program() -> str:
    command = cargo.command("bench", "--quiet", "--locked", "--no-run", "--bench", "worker", "--message-format=json")
    built = subprocess.run(command, cwd=cargo.NEUTRAL_FOLDER, check=True, stdout=subprocess.PIPE, text=True)
    return str(next(filter(None, (json.loads(line).get("executable") for line in built.stdout.splitlines()))))


@contextmanager
def rust_worker() -> Iterator[Worker]:
    with started([rust_program(), "--serve"], os.environ) as worker:
        yield worker


@contextmanager
def python_worker() -> Iterator[Worker]:
    python = Path(os.environ["IMPISH_PEERS"]) / "bin/python"
    variables = {**os.environ, "PYTHONPATH": str(NOTEBOOKS)}
    with started([str(python), str(CHECKOUT / "benches/peers.py")], variables) as worker:
        yield worker


def interleaved(contestants: Mapping[str, Callable[[], float]], rounds: int) -> dict[str, float]:
    """Each contestant's median, taking turns so that a noisy spell hits all alike. The first round is a warm-up."""
    results = [{name: run() for name, run in contestants.items()} for _ in range(rounds + 1)][1:]
    return {name: statistics.median(result[name] for result in results) for name in contestants}


def print_table(title: str, head: list[str], rows: list[list[str]]) -> None:
    print(f"\n### {title}\n")
    for row in (head, ["---"] * len(head), *rows):
        print("| " + " | ".join(row) + " |", flush=True)
