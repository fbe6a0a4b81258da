"""Finds the work in a hand-in, by the functions that it defines."""

import difflib
import re
import sys
from dataclasses import replace
from pathlib import Path, PurePath

from . import code
from .download import File
from .hand_ins import PART_OF_A_PROJECT, HandIn
from .sites import sender_of
from .task import Task

KINDS = {
    "a Word file": (".doc", ".docx", ".odt", ".rtf", ".pages"),
    "a picture": (".png", ".jpg", ".jpeg", ".gif", ".heic", ".bmp", ".webp"),
    "a PDF": (".pdf",),
    "a web page": (".html", ".htm"),
    "a text file": (".txt", ".md"),
    "an archive, but not a zip": (".rar", ".7z", ".tar", ".gz", ".tgz"),
}
PAPERWORK = re.compile(
    r"(?i)(readme|notes?|grades|marks|roster|rubric|instructions|requirements|licen[cs]e)([\W_\d]|old)*"
)
DRAWS_A_TUNNEL = re.compile(r"""["'][GI]["']|TOWER|FREEDOM""")


def scripts_among(files: list[File]) -> list[File]:
    """A file that stands alone is taken for code if it has functions, unless its name says otherwise."""
    is_unmarked = len(files) == 1 and files[0].path.suffix.lower() in ("", ".txt")
    return [
        file
        for file in files
        if not file.problem
        and (
            not code.read(file.path).problem
            if code.is_code(file.path)
            else is_unmarked and code.read(file.path).functions
        )
    ]


def scripts_in(hand_in: HandIn) -> list[File]:
    return scripts_among([file for file, name in hand_in.files.items() if name.name or len(hand_in.files) == 1])


def likeness(wanted: str, function: str) -> float:
    first, second = (name.partition("(")[0].replace("_", "").lower() for name in (wanted, function))
    return difflib.SequenceMatcher(None, first, second).ratio()


def as_named_in(files: list[File], task: Task) -> Task:
    """The task with the names that these files use."""

    def is_absent(name: str) -> bool:
        return not any(code.read(file.path).defines(name) for file in files)

    return replace(task, aliases={usual: sorted(names, key=is_absent) for usual, names in task.aliases.items()})


def is_near(wanted: str, function: str) -> bool:
    return likeness(wanted, function) >= 0.6 or (
        wanted == "chaseSimple" and "chase" in function.partition("(")[0].lower()
    )


def doing_the_task(scripts: list[File], task: Task, student: str) -> list[File]:
    """Our model answer counts only where it stands alone."""
    if task.exercise == "picture":
        found = [file for file in scripts if DRAWS_A_TUNNEL.search(code.read(file.path).text)]
        # The module that draws may be run by a main file.
        return [next(iter(importers(file, scripts)), file) for file in found if not importers(file, found)]
    # The last is the main one, which may import the others.
    main = [*task.aliases.values()][-1] if task.aliases else task.functions_for(student)[-1:]
    found = [file for file in scripts if any(map(code.read(file.path).defines, main))]
    return [file for file in found if code.read(file.path).chase_digest != task.model_answer] or found


def doing_any(scripts: list[File], tasks: list[Task], student: str) -> bool:
    return any(doing_the_task(scripts, task, student) for task in tasks)


def importers(file: File, scripts: list[File]) -> list[File]:
    if file.path.suffix != ".py" or file.path.stem in sys.stdlib_module_names:
        return []
    # A site may have put its own words in front of the name, and a number after it.
    name = re.sub(
        r"-\d+$", "", Path(sender.file_name).stem if (sender := sender_of(file.path.name)) else file.path.stem
    )
    return [
        it for it in scripts if it != file and it.path.parent == file.path.parent and name in code.read(it.path).imports
    ]


def count_programs(files: list[File], task: Task) -> int:
    """Those that do the task, and those that seem to try it under another name."""
    scripts = scripts_among(files)
    found = doing_the_task(scripts, task, "")
    main = task.functions_for("")[-1:]
    others = [it for it in scripts if it not in found and code.read(it.path).chase_digest != task.model_answer]
    tries = [it for it in others if any(is_near(name, own) for name in main for own in code.read(it.path).functions)]
    return len(found) + sum(not importers(file, scripts) for file in tries)


def attempts_in(hand_in: HandIn, task: Task) -> list[File]:
    """Each file that does the task. If none does, the one that comes nearest."""
    scripts, wanted = scripts_in(hand_in), task.functions_for(hand_in.student)

    def nearness(file: File) -> float:
        source = code.read(file.path)
        return max((likeness(name, it) for name in wanted for it in source.functions), default="print" in source.text)

    return doing_the_task(scripts, task, hand_in.student) or sorted(scripts, key=nearness, reverse=True)[:1]


def without_helpers(hand_ins: list[HandIn], tasks: list[Task]) -> list[HandIn]:
    """Gives each loose module that doesn't do the task to the loose files that import it, and no row of its own."""
    loose = {file: hand_in for hand_in in hand_ins if hand_in.is_loose for file in scripts_in(hand_in)}
    # A module that draws may be a helper all the same.
    tasks = [task for task in tasks if task.exercise != "picture"]
    works = {file.path.absolute() for file, hand_in in loose.items() if doing_any([file], tasks, hand_in.student)}
    helpers = set()
    for first, hand_in in loose.items():
        for file in (unread := [first]):
            for name in sorted(code.read(file.path).imports - sys.stdlib_module_names):
                path = file.path.with_name(f"{name}.py")
                if path.is_file() and path.absolute() not in works and all(path != it.path for it in unread):
                    unread.append(File((path.name,), path.name, path))
                    hand_in.helpers[PurePath(path.name)] = path
                    helpers.add(path.absolute())
    return [it for it in hand_ins if not it.is_loose or next(iter(it.files)).path.absolute() not in helpers]


def with_later_uploads(hand_ins: list[HandIn], tasks: list[Task]) -> list[HandIn]:
    """A site may list a module that was uploaded apart as an attempt. It goes to the attempts that import it."""
    attempts: dict[tuple[str, ...], list[HandIn]] = {}
    for hand_in in hand_ins:
        attempts.setdefault(hand_in.identity, []).append(hand_in)
    modules = []
    for upload in hand_ins:
        scripts = scripts_in(upload)
        for other in attempts[upload.identity] if not doing_any(scripts, tasks, upload.student) else []:
            imports = {name for file in scripts_in(other) for name in code.read(file.path).imports}
            needed = {upload.files[it]: it.path for it in scripts if upload.files[it].stem in imports}
            if needed and other is not upload:
                other.helpers |= {name: path for name, path in needed.items() if name not in other.files.values()}
                modules.append(upload)
    return [hand_in for hand_in in hand_ins if hand_in not in modules]


def copy_of(hand_in: HandIn, main: File) -> tuple[PurePath, dict[PurePath, Path]]:
    """The path of the main file among the student's own, and each of those. A link could lead to anything."""

    def is_linked(file: File, name: PurePath) -> bool:
        return any(path.is_symlink() for path in [file.path, *file.path.parents][: len(name.parts)])

    own = {
        name: file.path
        for file, name in hand_in.files.items()
        if name.name and not file.problem and not is_linked(file, name)
    }
    own |= {name: path for name, path in hand_in.helpers.items() if not path.is_symlink()}
    path = hand_in.files[main] if hand_in.files[main].name else PurePath(main.path.name)
    # Canvas numbers a name that has been uploaded before.
    unnumbered = {name.with_name(re.sub(r"-\d+(\.\w+)$", r"\1", name.name)): it for name, it in own.items()}
    return path, unnumbered | own | {path: main.path}


def describe(file: File, name: str) -> str:
    problem = file.problem or (code.read(file.path).problem if code.is_code(file.path) else "")
    kind = next((kind for kind, endings in KINDS.items() if file.path.suffix.lower() in endings), "not Python")
    return f"{name} {problem or f'is {kind}'}"


def no_code(hand_in: HandIn) -> str:
    # Blackboard puts a receipt beside each attempt.
    files = {file: name for file, name in hand_in.files.items() if name.name or file.path.suffix != ".txt"}
    names = [describe(file, name.name or Path(file.shown).name) for file, name in files.items()]
    more = f"; and {len(names) - 3} more files" if len(names) > 3 else ""
    return f"No Python code was handed in{': ' if names else ''}{'; '.join(names[:3])}{more}."


def is_paperwork(hand_in: HandIn) -> bool:
    """Whether it has no code and is named for what it holds, such as README.txt or data/, and not for a student."""
    name = hand_in.student.rpartition("/")[2]
    is_named_so = (PAPERWORK if hand_in.is_loose else PART_OF_A_PROJECT).fullmatch(name)
    return len(hand_in.identity) == 1 and bool(is_named_so) and not scripts_in(hand_in)
