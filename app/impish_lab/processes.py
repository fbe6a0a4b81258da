"""Hands this process over to another program."""

import os
import signal
from pathlib import Path

from .messages import say


def become(*command: str | Path) -> int:
    # Python ignores this signal, and the command would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    try:
        os.execvp(command[0], command)
    except OSError as error:
        say(f"can't run '{command[0]}': {error.strerror}")
        return 127
