"""The arguments of ./lab export."""

import argparse
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from nbformat import ValidationError

from .. import saving
from ..kernel import notebooks
from ..messages import LabError, say
from . import document, homework, site
from .live.build import compile_notebook
from .prose import Surroundings
from .seal import is_untouched, sealed
from .selection import sift_outputs

USUAL_LIMIT = 5_000_000
FORMS = ("[--live] NOTEBOOK [PAGE.html]", "[--live] NOTEBOOK... FOLDER", "HOMEWORK.toml [PAGE.html]")
EXAMPLES = """\
examples:
  ./lab export --live notebooks/ChaseSimulation.ipynb   writes notebooks/ChaseSimulation.html
  ./lab export Lesson.ipynb handout.html                a page to read, with nothing to run
  ./lab export --live notebooks site                    a page for each notebook, and an index, in the folder site
  ./lab export --live A.ipynb B.ipynb site              the same, for those two notebooks
  ./lab export hw3.toml hw3.html                        a page in which students check their own homework

in a live page, a reader can't edit a value that is:
  inside an impl block                     keep it in the game's struct
  in a const, a const fn or a static       use a let, or a plain fn
  in a pattern, such as a match's          compare with if
  the length of an array, as in [0; 6]     use vec![0; 6]
  the format string of println!            put the text in a variable with let
  just before "as"                         put the value in a variable with let
  given to a macro                         do the same; vec! and Rust's printing, formatting and asserting are fine

a cell keeps its saved output, and can't run in a page, if it:
  uses std for files, environment variables, threads, the clock, the network, other programs or the terminal
  uses a crate that doesn't compile for a browser, or a static whose value can change
  uses .await, or a notebook command such as :vars, though :dep is fine
  needs a variable or a function that does one of those things

also:
  A cell with the tag "simulation" stands out in the page.
  A page always uses the impish that exported it, even if the notebook's :dep names another.
  Functions on decimals, such as ln and powf, may differ from the kernel's in the sixteenth digit.
  Scripts in the HTML of your own evcxr_display don't run, since a shared link can put any text in a field.
  A link from "Copy link" outlasts a new export, and keeps its edits for each cell whose code hasn't changed.
  The first export that has a formula compiles a small converter, which needs the network.

docs/web-pages.md says more."""


def parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="./lab export",
        usage="\n       ".join(f"%(prog)s {form}" for form in FORMS),
        description="Saves a notebook or a homework as one web page, which opens offline, with nothing installed.",
        epilog=EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("paths", nargs="+", metavar="NOTEBOOK", help="a notebook, or a folder of them")
    parser.add_argument("--live", action="store_true", help="let readers change the cells' numbers and run them")
    return parser


def notebooks_in(path: Path) -> list[Path]:
    if path.is_file():
        return [path]
    if not path.is_dir():
        raise LabError(f"there is no notebook '{path}'.")
    if not (found := sorted(path.glob("[!.]*.ipynb"))):
        raise LabError(f"the folder '{path}' has no notebooks.")
    return found


def destinations(paths: list[str]) -> tuple[dict[Path, Path], Path | None]:
    """The page for each notebook, and the folder if they go into one."""
    first, last = Path(paths[0]), Path(paths[-1])
    is_one = len(paths) <= 2 and not first.is_dir()
    if is_one and not (len(paths) == 2 and (last.is_dir() or paths[-1].endswith("/"))):
        [source] = notebooks_in(first)
        target = last if len(paths) == 2 else source.with_suffix(".html")
        if target.resolve().suffix.lower() != ".html":
            raise LabError(f"'{target}' must end in .html. To export into a folder, put it last, and end it with /.")
        if not target.parent.is_dir():
            raise LabError(f"'{target}' can't be written: there is no folder '{target.parent}'.")
        return {source: target}, target.parent if site.is_a_site(target.parent) and target.name != site.INDEX else None
    if len(paths) == 1 or last.is_file() or last.suffix.lower() in (".ipynb", ".html"):
        raise LabError("several notebooks need a folder to go into, as in: ./lab export notebooks site")
    sources = {source.resolve(): source for path in paths[:-1] for source in notebooks_in(Path(path))}
    targets = {source: last / f"{source.stem}.html" for source in sources.values()}
    # Some disks don't tell small letters from capitals.
    [(name, count)] = Counter([site.INDEX, *(path.name.lower() for path in targets.values())]).most_common(1)
    if count > 1:
        raise LabError(f"two pages would be called {name}, counting the index. Rename a notebook.")
    return targets, last


@contextmanager
def blaming(source: Path) -> Iterator[None]:
    """A notebook that breaks its format's rules is refused only if a part that is needed is missing."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (OSError, ValueError, AttributeError, TypeError, KeyError, AssertionError, ValidationError) as error:
        why = str(error).partition("\n")[0] or "its version is not a whole number"
        raise LabError(f"'{source}' can't be read as a notebook: {why}") from None


def read(source: Path) -> Any:
    with blaming(source):
        notebook = notebooks.read(source)
        for cell in notebook.cells:
            cell.source = cell.source.replace("\r\n", "\n")
            cell.setdefault("metadata", {})
        if (cells := notebooks.code_cells(notebook)) and not any(cell.outputs for cell in cells):
            say(f"{source.name} has no saved outputs, so its page opens with none. To have them, run it and save it.")
    return notebook


def save(text: str, target: Path) -> int:
    """Gives the size of the file."""
    # A notebook's JSON can hold half of a character.
    contents = sealed(text.encode(errors="replace"))
    saving.save(contents, target, may_go=is_untouched)
    return len(contents)


def export_homework(paths: list[str]) -> None:
    source, last = Path(paths[0]), Path(paths[-1])
    if (
        ".toml" not in source.name.lower()
        or len(paths) > 2
        or (paths[1:] and (last.is_dir() or paths[-1].endswith("/")))
    ):
        raise LabError("a homework is exported alone, to one file, as in: ./lab export hw3.toml hw3.html")
    if not source.is_file():
        raise LabError(f"there is no homework '{source}'.")
    [target] = destinations(paths)[0].values()
    size = save(homework.page(source), target)
    say(f"Saved {target} ({size / 1e6:.1f} MB). Students open it in a browser, and check their own work.")


def main(*arguments: str) -> int:
    options = parser().parse_intermixed_args(arguments)
    # An editor may have added an extension of its own.
    if any(path.lower().endswith((".toml", ".toml.txt")) for path in options.paths):
        export_homework(options.paths)
        return 0
    targets, folder = destinations(options.paths)
    contents = {source: read(source) for source in targets}
    there = site.pages_in(folder) if folder else []
    names = {(source.parent / f"{it.stem}.ipynb").resolve(): it.name for source in targets for it in there}
    names |= {source.resolve(): target.name for source, target in targets.items() if folder}
    # Every page is made before any is written, so that a failure leaves no half of a site.
    pages = {}
    for source, notebook in contents.items():
        with blaming(source):
            ages = sift_outputs(notebook, source.name, is_live=options.live)
        live = compile_notebook(notebook, source, ages) if options.live else None
        with blaming(source):
            pages[targets[source]] = document.page(notebook, Surroundings(source, names), live)
    if folder:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise LabError(f"the folder '{folder}' can't be made: {error.strerror}") from None
    for target, page in pages.items():
        size = save(page, target)
        kind = "which runs in a browser" if options.live else "with the outputs that the notebook was last saved with"
        say(f"Saved {target} ({size / 1e6:.1f} MB), {kind}.")
        if size > USUAL_LIMIT:
            say("That is large for a page. Smaller pictures, or fewer saved outputs, would shrink it.")
    if folder:
        save(site.index(folder, [target.name for target in pages]), folder / site.INDEX)
        say(f"Saved {folder / site.INDEX}, which links to each page.")
    return 0
