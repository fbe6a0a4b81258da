"""Whether two spellings are one student's name."""

import re
from unicodedata import category, normalize

# Unicode doesn't part these from their strokes.
PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})


def words(name: str) -> list[str]:
    letters = re.sub("[\u0300-\u036f'’ʼ]", "", normalize("NFKD", name).casefold()).translate(PLAIN_LETTERS)
    return "".join(letter if category(letter)[0] in "LMN" else " " for letter in letters).split()


def spellings(name: str) -> set[str]:
    """Two names fit if they share one of these. They have no spaces, since Canvas writes Ana Lima as limaana."""
    parts = words(name)
    orders = [sorted(parts), *(parts[start:] + parts[:start] for start in range(len(parts)))]
    return {"".join(order) for order in orders if order}


def may_be_one_person(sent: str, listed: str, site: str) -> bool:
    """For two names that have one ID."""
    if spellings(sent) & spellings(listed):
        return True
    if site == "Canvas":
        # An ID is a student's in every course, so it outlasts a change of name.
        return any(word in "".join(words(sent)) for word in words(listed) if len(word) > 1)
    # A site may show a middle name in one place only.
    return set(words(sent)) <= set(words(listed)) or set(words(listed)) <= set(words(sent))
