"""Reads a TOML file as teachers type it, and gives each fault its line."""

import difflib
import re
import tomllib
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal
from pathlib import Path
from typing import Any, Self

from ..messages import LabError

LARGEST_KILOBYTES = 200
# The likely cause of a line that is not TOML, by the first of these signs that it shows.
CAUSES = {
    r"^\{\\rtf": "It is in rich text. Save it as plain text",
    r"^[^\"'#]*[“”„‘’«»]": 'Its quotes are curly. Type straight ones, like ", in an editor for plain text',
    r"^[^\"'#]*[^\S \t]": "It has a space of a special kind. Delete its spaces, and type them again",
    r'"[^"]*\\': "Write / for each \\ in a path",
    r"=\s*-?\d+,\d": "Write a number with no comma, as in 3.14 or 10000",
    r"=\s*-?[\d.]+\s*[/%]|=\s*-?\.\d": "Write a number as a decimal, as in 0.25",
    r"^\s*\[question\]": "Write [[question]], with two brackets on each side",
    r"=\s*(True|False|TRUE|FALSE)": "Write true and false in small letters",
    r"^\s*\w+\s*=\s*[^\s\d\"'\[]": 'Put text in quotes, as in name = "Coins"',
}

type Place = tuple[str | int, ...]


def holds(values: Any, place: Place) -> bool:
    try:
        return not place or holds(values[place[0]], place[1:])
    except (KeyError, IndexError, TypeError):
        return False


@dataclass(frozen=True)
class Table:
    path: Path
    text: str
    values: dict[str, Any]
    place: Place = ()

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            if path.stat().st_size > LARGEST_KILOBYTES * 1000:
                raise LabError(f"'{path}' is not a homework file: it is larger than {LARGEST_KILOBYTES} kB.")
            table = cls(path, path.read_text("utf-8-sig"), {})
        except OSError as error:
            raise LabError(f"the homework '{path}' can't be read: {error.strerror}.") from None
        except UnicodeError:
            raise LabError(f"the homework '{path}' can't be read. Save it as plain text, in UTF-8.") from None
        try:
            return replace(table, values=tomllib.loads(table.text, parse_float=Decimal))
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            lines = table.text.rstrip().split("\n")
            number = (
                min(int(found[1]), len(lines)) if (found := re.search(r"at line (\d+)", str(error))) else len(lines)
            )
            line, why = lines[number - 1], re.sub(r" \(at .*", "", str(error))
            why = f"{why}. Is a name given twice?" if "overwrite" in why else f"It is not TOML: {why}"
            why = next((cause for sign, cause in CAUSES.items() if re.search(sign, line)), why)
            raise table.fault_on(number, f"{line.strip()!r:.80} can't be read. {why}") from None

    def line_of(self, place: Place) -> int:
        """tomllib keeps no lines. This is where the text first holds the value."""
        lines, whole = self.text.split("\n"), 0
        for count in range(1, len(lines) + 1):
            with suppress(tomllib.TOMLDecodeError):
                if holds(tomllib.loads("\n".join(lines[:count])), place):
                    break
                whole = count
        return whole + 1

    def fault_on(self, line: int, words: str) -> LabError:
        return LabError(f"in {self.path}, on line {line}, {words}{'' if words.endswith(('.', '?')) else '.'}")

    def fault(self, name: str | None, words: str) -> LabError:
        """In one value, or in the table as a whole."""
        return self.fault_on(self.line_of((*self.place, name) if name in self.values and name else self.place), words)

    def allow_only(self, names: list[str], what: str) -> None:
        for name in self.values:
            if name not in names:
                near = difflib.get_close_matches(name.lower(), names, 1)
                advice = f"Did you mean {near[0]}?" if near else f"It may have {', '.join(names)}."
                raise self.fault(name, f"{what} has no name {name!r}. {advice}")

    def get[T](self, name: str, kind: type[T], usual: T, example: str) -> T:
        if not isinstance(value := self.values.get(name, usual), kind):
            raise self.fault(name, f"{name} must be written like {example}")
        return value

    def words(self, name: str, usual: str, example: str) -> str:
        if not (words := self.get(name, str, usual, f'"{example}", in quotes').strip()):
            raise self.fault(name, f"{name} is empty")
        return words

    def number(self, name: str, usual: int = 0) -> Decimal:
        value = self.values.get(name, usual)
        if type(value) not in (int, Decimal) or not Decimal(value).is_finite() or abs(value) > 1e300:
            raise self.fault(name, f"{name} must be a number, with no quotes")
        return Decimal(value)

    def list_of_words(self, name: str, example: str) -> list[str]:
        items = value if isinstance(value := self.values.get(name, []), list) else [value]
        if not all(isinstance(item, str) for item in items):
            raise self.fault(name, f'{name} must be written like ["{example}"]')
        return items

    def within(self, values: dict[str, Any], *place: str | int) -> Self:
        return replace(self, values=values, place=(*self.place, *place))
