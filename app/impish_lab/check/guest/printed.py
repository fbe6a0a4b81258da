"""Reads the answer of a call that prints it, and returns nothing. It never guesses."""

from __future__ import annotations

import ast
import re
from fractions import Fraction

from .limits import Unanswerable

NUMBER = re.compile(
    r"(?<![\w.])(?P<sign>[-−]?[$€£]?[-−]?)(?P<digits>\d+/[1-9]\d*|(?:\d{1,3}(?:,\d{3})+|\d+|(?=\.\d))(?:\.\d+)?"
    r"(?:[eE][-+]?\d{1,3})?)(?!\d)(?P<percent> ?%| per ?cent)?"
)
DENIAL = re.compile(r"\b(not|no|never|failed)\b|n't")
# After these, a number's sign may be in the words.
LOSS = re.compile(r"\b(los[set]+|debt|owes?|owed|down|minus|negative)\b")


class Reader:
    def __init__(self, call: str, words: list[str], is_a_chance: bool) -> None:
        """`words` are the answers that the key lists, if they are not numbers."""
        constants = (node.value for node in ast.walk(ast.parse(call)) if isinstance(node, ast.Constant))
        self.arguments = [it for it in constants if isinstance(it, (int, float)) and not isinstance(it, bool)]
        self.words, self.is_a_chance = words, is_a_chance
        self.wordings: set[str] = set()
        self.known: dict[str, object] = {}

    def answer_in(self, printed: str) -> object:
        if (answer := self.known.get(printed)) is None:
            text = printed.strip().lower()
            answer = (
                text if text in (*self.words, "true", "false") else self.word(text) if self.words else self.number(text)
            )
            if answer is None:
                last = printed.strip().splitlines()[-1]
                raise Unanswerable(
                    f'it returns nothing, and the check can\'t tell which answer it means by printing "{last:.80}". '
                    "It should return its answer"
                )
            self.known[printed] = answer
        return answer

    def word(self, text: str) -> str | None:
        found = [word for word in self.words if re.search(rf"(?<!\w){re.escape(word)}(?!\w)", text)]
        return found[0] if len(found) == 1 and not DENIAL.search(text.replace(found[0], "")) else None

    def number(self, text: str) -> Fraction | None:
        numbers = [(self.value_of(it), line) for line in text.splitlines() for it in NUMBER.finditer(line)]
        # It may repeat what it was given, as in "2 tosses gave 1 head".
        for argument in self.arguments:
            if len(numbers) > 1 and (echo := next((it for it in numbers if float(it[0]) == abs(argument)), None)):
                numbers.remove(echo)
        if len(numbers) != 1:
            return None
        [(number, line)] = numbers
        # If the words change, as from "won 5" to "gave away 5", they are part of the answer.
        self.wordings.add(re.sub(r"e?s\b|\b(is|are|was|were)\b|[\W\d]", "", NUMBER.sub("", line)).replace("e", ""))
        return number if len(self.wordings) == 1 and not LOSS.search(line) else None

    def value_of(self, found: re.Match[str]) -> Fraction:
        sign = -1 if found["sign"].strip("$€£") else 1
        return sign * Fraction(found["digits"].replace(",", "")) / (100 if found["percent"] and self.is_a_chance else 1)
