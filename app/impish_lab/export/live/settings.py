"""Finds the games in a notebook whose numbers are all inside their rules, where a reader can't change them."""

import re

from .plan import Step


def games_without_settings(steps: list[Step]) -> list[str]:
    if not steps:
        return []
    scope, found = steps[-1].scope, []
    elsewhere = [
        step.cell.rust[piece.place.start : piece.place.stop]
        for step in steps
        for piece in step.cell.pieces
        if piece.item is None or ("fn" in piece.words and "impl" not in piece.words)
    ]
    for rules in scope.homes:
        if rules.owner and rules.words & {"Game", "ChoiceGame"} and "turn" in rules.methods:
            calls_a_field = any(item.piece.literals for item in scope.reached_from([rules.owner]))
            is_given_values = re.compile(rf"\b{re.escape(rules.owner)}(\s*\{{\s*\w+\s*[:,}}]|(::\w+)?\(\s*[^\s)])")
            if not calls_a_field and not any(is_given_values.search(re.sub(r"->\s*\w+", "", it)) for it in elsewhere):
                found.append(rules.owner)
    return found
