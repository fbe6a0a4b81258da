"""A key: the exact odds of a call, or a sample of its decimals, from a CSV file that was saved or typed."""

import contextlib
import csv
import io
import math
import re
from dataclasses import asdict, dataclass
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from unicodedata import normalize

from ..messages import LabError
from .guest.answers import number_text

CHANCE_COLUMN = re.compile(r"\b(probabilit(y|ies)|prob|chances?|odds|percent(age)?|p)\b|%", re.IGNORECASE)
# A chance may have been rounded at its last digit, but not beyond whole percents: 0.5 stands for 0.495 to 0.505.
MOST_ROUNDING = Fraction(5, 1000)
# Rounded chances may miss 1 by what their rounding explains, but never by more than this.
MOST_SHORTFALL = Fraction(5, 100)
FLOAT_ROUNDING = Fraction(1, 10**8)
LEFT_OVER = ("Cut off", "Never ends")
# With fewer, a chance could be wrong by over 6 percentage points, and not be caught.
SMALLEST_SAMPLE = 10_000
RANKED_VALUES = 1_000
SCIENTIFIC = re.compile(r"[-+]?\d([.,]\d+)?[eE][-+]?\d{1,2}")


@dataclass(frozen=True)
class Key:
    name: str
    label: str
    chances: dict[str, float]
    # The chance of a value that the key doesn't list.
    unlisted: float
    # How far each chance may be from the true one.
    rounding: float
    # The same for each value that may have been rounded, as 3.33 and 1.23E+05 may.
    spans: dict[str, float]

    def for_the_judge(self) -> dict[str, object]:
        return asdict(self) | {"chances": list(self.chances.items())}

    def as_listed(self, answer: str) -> str:
        if not self.spans or answer in self.chances or not re.fullmatch(r"-?[\d.]+(e[-+]\d+)?", answer):
            return answer
        with contextlib.suppress(ValueError):
            return next(
                (it for it, span in self.spans.items() if abs(float(it) - float(answer)) <= span * (1 + 1e-9)), answer
            )
        return answer


@dataclass(frozen=True)
class SampleKey:
    """As `SampleKey`, in app/crates/judge/src/task.rs."""

    name: str
    label: str
    games: int
    ranked: list[float]
    rounding: float


def half_of_last_place(number: str) -> Fraction:
    return Fraction(10) ** int(Decimal(number.replace(",", ".")).as_tuple().exponent) / 2


def value_of(text: str, has_decimal_commas: bool) -> str:
    """As the runner writes a function's answer."""
    if re.fullmatch(r"#([A-Z/0]+[!?]|N/A|#+)", text):
        raise ValueError(f"'{text}' is a spreadsheet's error, and not a result")
    # impish puts an apostrophe before text that a spreadsheet would run.
    text = re.sub(r"^'(?=[-=+@])", "", text)
    digits = re.sub(r"[$€£\s]", "", normalize("NFKC", text)).replace("−", "-")
    # Accountants' negatives. A pair such as (1, 500) has a space after its comma.
    if ", " not in text and (found := re.fullmatch(r"\(([\d.,]+)\)|([\d.,]+)-", digits)):
        digits = f"-{found[1] or found[2]}"
    if SCIENTIFIC.fullmatch(digits):
        return number_text(Decimal(digits.replace(",", ".")))
    group = r"\." if has_decimal_commas else ","
    if re.fullmatch(rf"[-+]?[1-9]\d{{0,2}}({group}\d{{3}})+([.,]\d+)?", digits):
        digits = re.sub(group, "", digits)
    if has_decimal_commas:
        digits = digits.replace(",", ".")
    if re.fullmatch(r"[-+]?\d{1,30}", digits):
        return str(int(digits))
    return number_text(Decimal(digits)) if re.fullmatch(r"[-+]?\d*\.\d+", digits) else text.lower()


def chance_of(text: str, is_in_percent: bool) -> tuple[Fraction, Fraction]:
    """The chance, and how far rounding may have moved it."""
    number = re.sub(r"\s*/\s*", "/", text.removesuffix("%").strip()).replace(",", ".")
    scale = Fraction(1, 100) if is_in_percent or text.endswith("%") else Fraction(1)
    if not re.fullmatch(r"\d+/0*[1-9]\d*|(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,3})?", number):
        in_a_sheet = "A spreadsheet makes a date of 1/4, so type =1/4 there"
        raise ValueError(f"'{text}' is not a chance. Write it like 0.25, 25% or 1/4. {in_a_sheet}")
    return Fraction(number) * scale, Fraction(0) if "/" in number else min(
        half_of_last_place(number) * scale, MOST_ROUNDING
    )


def rows_in(path: Path) -> tuple[list[tuple[int, list[str]]], str]:
    """The rows that have anything in them, each with its line, and the mark that parts their cells."""
    try:
        text = path.read_text("utf-8-sig")
    except UnicodeError:
        raise ValueError('it is not in UTF-8. In a spreadsheet, save it as "CSV UTF-8"') from None
    header = re.sub(r'"[^"]*"', "", text.strip().partition("\n")[0])
    delimiter = next((mark for mark in ";\t" if mark in header), ",")
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows = [(reader.line_num, [cell.strip() for cell in row]) for row in reader]
    return [(line, cells) for line, cells in rows if any(cells)], delimiter


def columns_of(head: list[str]) -> tuple[int, int]:
    """The places of the values and of the chances."""
    named = [place for place, name in enumerate(head) if name]
    if head[-1] == "Count" or head[:2] == ["From", "To"]:
        raise ValueError("it holds a simulation's counts or a histogram's bins. Save the result of exact() instead")
    if head == ["First", "Second"]:
        raise ValueError("it is a sample of pairs, but a key needs one number for each game. Use .map(…) first")
    if len(named) < 2:
        raise ValueError(f"its first row is '{''.join(head)}', but must name two columns, as in Value,Chance")
    if any(re.fullmatch(r"[\d.,/\s]+%?", head[place]) for place in named):
        raise ValueError("its first row must name the columns, as in Value,Chance")
    chances = [place for place in named if CHANCE_COLUMN.search(head[place])]
    if len(named) > 2 and len(chances) != 1:
        raise ValueError("it has several columns, so name exactly one of them Probability or Chance")
    chance = chances[-1] if chances else named[1]
    return (1 if head[:2] == ["Quantity", "Value"] else next(place for place in named if place != chance)), chance


def is_a_sample(rows: list[tuple[int, list[str]]]) -> bool:
    """It has one column. A decimal comma may cut its numbers in two."""
    are_numbers = [re.fullmatch(r"[-−+$€£\d.,eE]+", ",".join(filter(None, cells))) for _, cells in rows[1:3]]
    is_long_list = len(rows) > SMALLEST_SAMPLE and sum(map(bool, rows[-1][1])) == 1
    return sum(map(bool, rows[0][1])) == 1 and (is_long_list or all(are_numbers))


def sample_in(rows: list[tuple[int, list[str]]], name: str) -> SampleKey:
    (_, head), *rows = rows
    if re.fullmatch(r"[-−+\d.,eE]*\d", label := "".join(head)):
        raise ValueError("its first row must name the column, as in Wait")
    if len(rows) < SMALLEST_SAMPLE:
        raise ValueError(
            f"with one column it is a sample, which needs at least {SMALLEST_SAMPLE:,} values, "
            f"but it has {len(rows):,}. A list of chances needs two columns, as in Value,Chance"
        )
    texts = [re.sub(r"[$€£\s]", "", ",".join(filter(None, cells))).replace("−", "-") for _, cells in rows]
    is_grouped = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?").fullmatch
    with_commas = [text for text in texts if "," in text]
    has_decimal_commas = not all(map(is_grouped, with_commas))
    if len(with_commas) > len(texts) / 2 and not has_decimal_commas and not any("." in text for text in texts):
        raise ValueError(f"{with_commas[0]} could have a decimal comma, or thousands. Save it with decimal points")
    values, finest = [], 0
    for (line, _), text in zip(rows, texts, strict=True):
        plain = text.replace(".", "").replace(",", ".") if has_decimal_commas and "," in text else text.replace(",", "")
        if not re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,3})?", plain) or not math.isfinite(float(plain)):
            raise ValueError(f"on line {line}, '{text}' is not a number")
        values.append(float(plain))
        finest = min(finest, int(Decimal(plain).as_tuple().exponent))
    values.sort()
    ranked = [values[(2 * place + 1) * len(values) // (2 * RANKED_VALUES)] for place in range(RANKED_VALUES)]
    # A spreadsheet saves only the digits that it shows.
    return SampleKey(name, label, len(values), ranked, 10.0**finest / 2)


def parse(path: Path, name: str) -> Key | SampleKey:
    rows, delimiter = rows_in(path)
    if rows[1:] and is_a_sample(rows):
        return sample_in(rows, name)
    if len(rows) < 2:
        raise ValueError("it needs a header row, and then a row for each value")
    (_, head), *rows = rows
    value_column, chance_column = columns_of(head)
    label = head[value_column]
    if head[:2] == ["Quantity", "Value"]:
        # A whole game's odds: its outcomes come first, and then its turns and scores.
        label = rows[0][1][0]
        rows = [row for row in rows if row[1][0] == label]
    is_in_percent = bool(re.search("%|percent", head[chance_column], re.IGNORECASE))
    chances: dict[str, Fraction] = {}
    unlisted, roundings, spans = Fraction(0), [], {}
    for line, cells in rows:
        try:
            if len(cells) <= max(value_column, chance_column) or not cells[value_column] or any(cells[len(head) :]):
                raise ValueError(f"the cells don't match the header's: {delimiter.join(cells)}")
            chance, moved = chance_of(cells[chance_column], is_in_percent)
            value = value_of(cells[value_column], delimiter == ";")
            if value in chances:
                raise ValueError(f"{cells[value_column]} is listed a second time")
        except ValueError as error:
            raise ValueError(f"on line {line}, {error}") from None
        if line == rows[-1][0] and value in ("total", "sum") and abs(chance - 1) <= MOST_SHORTFALL:
            break
        roundings += [moved] * bool(moved)
        if SCIENTIFIC.fullmatch(cells[value_column]):
            spans[value] = float(half_of_last_place(cells[value_column]))
        if cells[value_column] in LEFT_OVER:
            unlisted += chance
        else:
            chances[value] = chance
    decimals = [value for value in chances if re.fullmatch(r"-?\d+\.\d+", value)]
    if decimals:
        span = float(min(map(half_of_last_place, decimals)))
        spans = {value: span for value in chances if re.fullmatch(r"-?\d+(\.\d+)?", value)} | spans
    total = sum(chances.values()) + unlisted
    if abs(total - 1) > max(min(sum(roundings), MOST_SHORTFALL), FLOAT_ROUNDING):
        raise ValueError(f"its chances add up to {float(total):.6g}, not 1. If they are rounded, give more digits")
    # Where they add up, the short ones are taken to have dropped only zeros.
    rounding = (min if abs(total - 1) <= FLOAT_ROUNDING else max)(roundings, default=0)
    if Fraction(1, 10**13) < 1 - total <= FLOAT_ROUNDING:
        # impish leaves out a row for so little.
        unlisted += 1 - total
    return Key(
        name,
        label,
        {value: float(chance) for value, chance in chances.items()},
        float(unlisted),
        float(rounding),
        spans,
    )


def read(path: Path, name: str = "") -> Key | SampleKey:
    """`name` is what students may see it called."""
    try:
        return parse(path, name or str(path))
    except (ValueError, OSError, csv.Error) as error:
        raise LabError(f"the key '{path}' can't be used: {getattr(error, 'strerror', None) or error}.") from None
