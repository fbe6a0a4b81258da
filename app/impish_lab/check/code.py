"""What a script or a notebook holds, as far as can be told without running it."""

import ast
import hashlib
import json
import re
import warnings
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

LARGEST_MEGABYTES = 100
SCIENCE = {"numpy", "scipy", "pandas", "matplotlib", "pylab"}
# These run their cell's Python, so it is kept.
WRAPPERS = {"time", "timeit", "capture", "prun"}
# IPython supplies the % before these only in a cell of one line.
BARE_COMMAND = r"(?m)^([ \t]*)((?:pip3?|conda|python3? -m pip) +install\b)"


@dataclass(frozen=True)
class Code:
    text: str = ""
    # A notebook's code cells as plain Python, each with its place among all its cells.
    cells: list[tuple[int, str]] | None = None
    # A script as plain Python, if it had Jupyter's commands in it.
    script: str = ""
    problem: str = ""

    @cached_property
    def functions(self) -> list[str]:
        """Each with its parameters. A file with a syntax error has them too."""
        found = re.findall(r"(?m)^def[ \t]+(\w+)\s*\(([^)]*)\)", self.text)
        return list(dict.fromkeys(f"{name}({' '.join(parameters.split())})" for name, parameters in found))

    @cached_property
    def imports(self) -> set[str]:
        lines = re.findall(r"(?m)(?:^|[;:])[ \t]*(?:from[ \t]+(\w+)|import[ \t]+([^#;\n]+))", self.text)
        return {name for module, modules in lines for name in re.findall(r"(?:^|,)\s*(\w+)", module or modules)}

    def classes(self) -> list[str]:
        return re.findall(r"(?m)^class[ \t]+(\w+)", self.text)

    def defines(self, name: str) -> bool:
        return bool(re.search(rf"(?m)^[ \t]*(def|class)[ \t]+{re.escape(name)}\b|^{re.escape(name)}[ \t]*=", self.text))

    @cached_property
    def statements(self) -> list[ast.stmt]:
        """Those at the top level, of the cells that can be parsed."""
        trees = filter(None, map(parsed, [source for _, source in self.cells] if self.cells else [self.text]))
        return [statement for tree in trees for statement in tree.body]

    @cached_property
    def chase_digest(self) -> str:
        """Of its chaseSimple, without comments, docstrings or layout. The code can't be had back from it."""
        found = [it for it in self.statements if isinstance(it, ast.FunctionDef) and it.name == "chaseSimple"]
        lines = [line for chase in found[-1:] for line in chase.body if not isinstance(line, ast.Expr)]
        try:
            return hashlib.sha256("\n".join(map(ast.unparse, lines)).encode()).hexdigest()
        except (RecursionError, ValueError):
            return ""


def parsed(source: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def plain_python(cell: str) -> str:
    """A cell as IPython would run it, with its lines in their places."""
    if parsed(cell):
        return cell
    from IPython.core.inputtransformer2 import TransformerManager

    blank_lines = cell[: len(cell) - len(cell.lstrip())].count("\n")
    first, _, body = cell.lstrip().partition("\n")
    if first.startswith("%%") and first[2:].partition(" ")[0].strip() in WRAPPERS:
        return "\n" * (blank_lines + 1) + plain_python(body)
    try:
        return "\n" * blank_lines + str(TransformerManager().transform_cell(re.sub(BARE_COMMAND, r"\1!\2", cell)))
    except Exception:
        # Its tokenizer fails in many ways, such as a SystemError for a NUL. Python's own parser then names the cause.
        return cell


def is_notebook(path: Path) -> bool:
    """Colab's download has no extension, unless its name was given one."""
    if path.suffix.lower() in (".py", ".ipynb") or not path.is_file():
        return path.suffix.lower() == ".ipynb"
    try:
        with path.open("rb") as file:
            return bool(re.match(rb'(\xef\xbb\xbf)?\s*\{\s*"(cells|nbformat\w*)"', file.read(200)))
    except OSError:
        return False


@cache
def is_code(path: Path) -> bool:
    return path.suffix.lower() == ".py" or is_notebook(path)


def notebook(text: str) -> Code:
    try:
        # The schema is left out. Jupyter too opens a notebook that breaks it.
        whole = json.loads(text)
        language = whole.get("metadata", {}).get("kernelspec", {}).get("language", "python")
        # Before version 4, the cells lay in worksheets.
        listed = (cell for sheet in whole.get("worksheets", [whole]) for cell in sheet["cells"])
        cells = [
            (number, "".join(cell["source" if "source" in cell else "input"]))
            for number, cell in enumerate(listed, 1)
            if cell["cell_type"] == "code"
        ]
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return Code(problem="is not a notebook that Jupyter could open")
    if not str(language).lower().startswith("python"):
        return Code(problem=f"is a notebook in {language}, not Python")
    plain = [(number, plain_python(source)) for number, source in cells]
    # A cell that writes a file may hold the functions too.
    written = [source for _, source in cells if source.lstrip().startswith("%%writefile")]
    return Code("\n".join([*(source for _, source in plain), *written]), plain)


@cache
def read(path: Path) -> Code:
    try:
        if path.stat().st_size > LARGEST_MEGABYTES * 10**6:
            return Code(problem=f"is larger than {LARGEST_MEGABYTES} MB")
        # Only names are looked for in this text. Python itself reads the bytes of a script that it can parse.
        text = path.read_text("utf-8-sig", "replace")
    except OSError as error:
        return Code(problem=f"can't be read: {error.strerror}")
    if is_notebook(path):
        return notebook(text)
    script = plain_python(text)
    return Code(script, script=script) if script != text and parsed(script) else Code(text)
