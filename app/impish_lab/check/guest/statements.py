"""Cuts a student's code into top-level statements, so that each can be run or skipped alone."""

from __future__ import annotations
import __future__

import ast
from collections.abc import Iterator
from importlib.util import decode_source
from types import CodeType
from typing import NamedTuple

from .limits import place


class Statement(NamedTuple):
    code: CodeType
    # Where it begins, in words, and what tells it from every other.
    place: str
    key: str
    is_import: bool
    is_main_block: bool
    # The names that it would give a value.
    binds: list[str]


def is_main_block(node: ast.stmt) -> bool:
    return isinstance(node, ast.If) and "__main__" in ast.dump(node.test)


def is_constant(node: ast.stmt) -> bool:
    return isinstance(node, ast.Assign) and not any(isinstance(it, (ast.Name, ast.Call)) for it in ast.walk(node.value))


def parts_of(node: ast.stmt) -> list[ast.stmt]:
    """Each import stands alone, so that a missing module costs only itself.

    A main block's imports and constants always run, since a function may need them.
    """
    if isinstance(node, ast.Import):
        return [ast.copy_location(ast.Import([name]), node) for name in node.names]
    if isinstance(node, ast.If) and is_main_block(node):
        needed = [inner for inner in node.body if isinstance(inner, (ast.Import, ast.ImportFrom)) or is_constant(inner)]
        return [*(part for inner in needed for part in parts_of(inner)), node]
    return [node]


def names_bound_by(node: ast.AST) -> Iterator[str]:
    if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
        yield node.name
    elif isinstance(node, ast.alias):
        yield node.asname or node.name.partition(".")[0]
    elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        yield node.id
    else:
        for inner in ast.iter_child_nodes(node):
            yield from names_bound_by(inner)


def statements_of(source: str | bytes, name: str) -> list[Statement]:
    try:
        # The parsers of different Pythons forgive different bytes.
        tree = ast.parse(decode_source(source) if isinstance(source, bytes) else source, name)
    except UnicodeDecodeError as error:
        raise SyntaxError(str(error)) from None
    # A notebook may await outside any function. A `from __future__` line changes how the rest is compiled.
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    flags |= compile(tree, name, "exec", flags, dont_inherit=True).co_flags & __future__.annotations.compiler_flag
    return [
        Statement(
            compile(ast.Module([node], []), name, "exec", flags, dont_inherit=True),
            place(name, node.lineno),
            f"{name} {number}",
            any(isinstance(inner, (ast.Import, ast.ImportFrom)) for inner in ast.walk(node)),
            is_main_block(node),
            list(names_bound_by(node)),
        )
        for number, node in enumerate(part for whole in tree.body for part in parts_of(whole))
    ]
