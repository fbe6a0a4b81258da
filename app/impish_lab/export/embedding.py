"""Puts scripts and binary files inside a page."""

import base64
import gzip
import re

from ..places import WEB


def script(*names: str) -> str:
    """The files are modules, for the type checker's sake. Joined, each after those that it imports, they need none."""
    return re.sub(r"(?m)^import [^;]*;\n|^export ", "", "".join((WEB / name).read_text() for name in names))


def packed(contents: bytes) -> str:
    """As `unpacked` in wasm.js reads it."""
    return base64.b64encode(gzip.compress(contents, mtime=0)).decode()
