"""A page's last line shows that nobody has edited it, even on a computer that has no record of it."""

import hashlib

SEAL = b"<!-- Exported by impish. If you edit this page, the next export keeps your copy beside it. %s -->\n"


def sealed(contents: bytes) -> bytes:
    return contents + SEAL % hashlib.sha256(contents).hexdigest().encode()


def is_untouched(contents: bytes) -> bool:
    return sealed(contents[: -len(sealed(b""))]) == contents


def was_exported(contents: bytes) -> bool:
    return SEAL.partition(b"%s")[0] in contents
