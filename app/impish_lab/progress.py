"""How far a long piece of work has come: a bar on a terminal, and whole lines elsewhere."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from .messages import say

SECONDS_BETWEEN_LINES = 20
WITH_SHARE = "{percentage:.0f}% after {elapsed}{postfix}"
WITHOUT_SHARE = "{elapsed} so far{postfix}"


class WholeLines:
    """Stands in for a terminal, on which tqdm would draw each report over the last."""

    def write(self, text: str) -> None:
        if text.strip():
            say(f"  {text.strip()}")


def duration(seconds: float) -> str:
    return f"{seconds / 60:.0f} minutes" if seconds >= 90 else f"{seconds:.0f} seconds"


@contextmanager
def progress(title: str, usual_seconds: float = 0) -> Iterator[Callable[[float, str], None]]:
    """Gives a function to call often, with the share that is done, or 0 if that is not known, and some words."""
    # Most runs have no long work, and needn't wait for this.
    from tqdm import tqdm

    say(title + f" That takes about {duration(usual_seconds)}." * (usual_seconds >= SECONDS_BETWEEN_LINES))
    is_terminal = sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
    lines = {"file": WholeLines(), "mininterval": SECONDS_BETWEEN_LINES, "delay": SECONDS_BETWEEN_LINES}
    options: dict[str, Any] = {"dynamic_ncols": True} if is_terminal else lines
    formats = [f"     {WITHOUT_SHARE}", "     [{bar:20}] " * is_terminal + WITH_SHARE]
    with tqdm(total=1, miniters=0, leave=False, ascii="-#", bar_format=formats[0], **options) as bar:

        def show(share: float, words: str) -> None:
            bar.bar_format = formats[share > 0]
            bar.set_postfix_str(words, refresh=False)
            bar.update(min(share, 0.99) - bar.n)

        yield show
