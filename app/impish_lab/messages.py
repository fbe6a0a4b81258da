"""What ./lab says."""

import sys


class LabError(RuntimeError):
    """Something failed. The message says what to do."""


def say(message: str) -> None:
    print(f"lab: {message}", file=sys.stderr, flush=True)
