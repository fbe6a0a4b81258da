"""A cell's code, in colour, with its fields marked."""

from collections.abc import Mapping
from itertools import groupby

from pygments.lexers import get_lexer_by_name
from pygments.token import STANDARD_TYPES

# Names, operators, punctuation and spaces. The lexer takes evcxr's own commands for errors.
UNCOLOURED = ("", "n", "o", "p", "w", "err")


Token = tuple[str, str]


def coloured(source: str, fields: Mapping[int, range]) -> list[tuple[int | None, list[Token]]]:
    """For the macro `source` in parts.html. `fields` gives the characters of each field, by its number."""
    styles = [""] * (len(source) + 1)
    for start, kind, text in get_lexer_by_name("rust").get_tokens_unprocessed(source + "\n"):
        if (style := STANDARD_TYPES.get(kind, "")) not in UNCOLOURED:
            styles[start : start + len(text)] = [style] * len(text)

    def tokens(start: int, end: int) -> list[Token]:
        runs = groupby(range(start, end), styles.__getitem__)
        return [(style, "".join(source[index] for index in run)) for style, run in runs]

    stretches: list[tuple[int | None, list[Token]]] = []
    place = 0
    for number, characters in sorted(fields.items(), key=lambda field: field[1].start):
        stretches += [(None, tokens(place, characters.start)), (number, tokens(characters.start, characters.stop))]
        place = characters.stop
    return [*stretches, (None, tokens(place, len(source)))]
