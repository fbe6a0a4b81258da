"""Sorts a download's files by student, and by attempt.

Two programs are one student's only if a course site says so, or the teacher does. Otherwise they are kept apart: a
student who gets two rows is soon noticed, and two who share one are not.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath

from .code import is_code
from .download import File
from .sites import BRIGHTSPACE_LIST, GRADESCOPE_LIST, Sender, gradescope_senders, sender_of, senders_of

# Such a folder is not named for a student.
PART_OF_A_PROJECT = re.compile(
    r"(attempt|try|v|version|draft|submission|part|task|final|old|new|src|code|docs?|data|images|tests?|notebooks)"
    r"[\W_\d]*",
    re.IGNORECASE,
)
PART_OF_A_CLASS = re.compile(
    r"(period|section|class|block|submissions|late|(mon|tues|wednes|thurs|fri)day)([\W_\d]+[a-z]?)?", re.IGNORECASE
)
WORDS_OF_A_TASK = re.compile(r"(?i)chase|golem|race|mario|strife|game|lab|report|notes|part|task|final|work|code|test")


@dataclass(eq=False)
class HandIn:
    """One attempt by one student."""

    # Empty for students who check their own work, in a page.
    student: str
    identity: tuple[str, ...]
    # Each file, with the path that the student gave it. That is empty for what a site adds, such as a receipt.
    files: dict[File, PurePath] = field(default_factory=dict)
    # Whether it is one file among other students', and so may have helpers beside it.
    is_loose: bool = False
    helpers: dict[PurePath, Path] = field(default_factory=dict)
    sender: Sender | None = None


def by_site(files: list[File]) -> tuple[list[HandIn], list[File]]:
    """The hand-ins that a site has named, and the files that are left."""
    listed: dict[tuple[str, ...], Sender] = {}
    for file in files:
        if file.parts[-1] == GRADESCOPE_LIST:
            senders = gradescope_senders(file.path, file.shown)
            listed |= {(*file.parts[:-1], folder): sender for folder, sender in senders.items()}
    named = senders_of({part for file in files for part in file.parts})
    hand_ins: dict[tuple[str, ...], HandIn] = {}
    others, lists = [], set()
    for file in (file for file in files if file.parts[-1] != GRADESCOPE_LIST):
        for depth, part in enumerate(file.parts):
            above = file.parts[:depth]
            if sender := listed.get((*above, Path(part).stem)) or named.get(part):
                identity = (sender.name, sender.number)
                hand_in = hand_ins.setdefault(
                    (*above, *identity, sender.attempt), HandIn(sender.name, identity, sender=sender)
                )
                hand_in.files[file] = PurePath(sender.file_name.lstrip("."), *file.parts[depth + 1 :])
                lists |= {(*above, BRIGHTSPACE_LIST)} if sender.site == "Brightspace" else set()
                break
        else:
            others.append(file)
    present = {hand_in.identity for hand_in in hand_ins.values()}
    absent = [
        HandIn(it.name, (it.name, it.number), sender=it)
        for it in listed.values()
        if (it.name, it.number) not in present
    ]
    return [*hand_ins.values(), *absent], [file for file in others if file.parts not in lists]


def is_named_for_a_person(file: File) -> bool:
    stem = Path(file.parts[-1]).stem
    words = re.split(r"[ _,]+", stem)
    return (
        len(words) > 1
        and all(re.fullmatch(r"\D+", it) and it[0].isupper() for it in words)
        and not WORDS_OF_A_TASK.search(stem)
    )


def split(files: list[File], depth: int) -> tuple[list[File], dict[str, list[File]]]:
    """The files that lie in a folder itself, and those of each folder in it."""
    loose = [file for file in files if len(file.parts) == depth + 1 and not file.is_folder]
    folders: dict[str, list[File]] = {}
    for file in files:
        if len(file.parts) > depth + 1 or (len(file.parts) == depth + 1 and file.is_folder):
            folders.setdefault(file.parts[depth], []).append(file)
    return loose, folders


@dataclass
class Folders:
    """Reads a layout that no site has named."""

    # How many separate programs for the task some files hold.
    count_programs: Callable[[list[File]], int]
    # Whether the teacher has said that each folder is one student's.
    are_students: bool = False
    # The folders whose programs were kept apart, though they might be one student's.
    doubtful: list[str] = field(default_factory=list)

    def hand_ins_in(self, argument: Path, files: list[File]) -> list[HandIn]:
        # A teacher may name one student's folder of a download, or a file in it.
        if named := [part for part in argument.absolute().parts[-2:] if sender_of(part)]:
            files = [replace(it, parts=(named[0], *it.parts)) if it.parts != (named[0],) else it for it in files]
        hand_ins, others = by_site(files)
        return hand_ins + list(self.by_folder(others, (), 0))

    def is_a_group(self, files: list[File], depth: int, is_alone: bool) -> bool:
        """Whether a folder looks like a section of the class, or a wrapper around all of it."""
        loose, folders = split(files, depth)
        people = sum(not PART_OF_A_PROJECT.fullmatch(name) for name in folders)
        scripts = sum(is_code(file.path) for file in loose)
        if PART_OF_A_CLASS.fullmatch(files[0].parts[depth - 1]) and people + len(loose) > 1:
            return True
        if (
            len({Path(file.parts[-1]).stem for file in loose if is_named_for_a_person(file)}) > 1
            and not self.are_students
        ):
            return True
        if is_alone:
            return (people > 0 and not scripts) or (self.count_programs(files) > 1 and not self.are_students)
        return people > 1 and people == len(folders) and not scripts and not self.are_students

    def by_folder(self, files: list[File], above: tuple[str, ...], depth: int) -> Iterator[HandIn]:
        """`above` has the folders that may be a student's own, to go in front of each name."""
        loose, folders = split(files, depth)
        for file in loose:
            name = "/".join((*above, Path(file.parts[-1]).stem))
            yield HandIn(name, (file.shown,), {file: PurePath(file.parts[-1])}, is_loose=True)
        for folder, inside in folders.items():
            name = re.sub(r"(?i)\.zip$", "", folder)
            is_alone = not above and len(folders) == 1 and not any(is_code(file.path) for file in loose)
            if self.is_a_group(inside, depth + 1, is_alone):
                yield from self.by_folder(inside, above, depth + 1)
            elif self.count_programs(inside) > 1 and not self.are_students:
                self.doubtful.append("/".join((*above, name)))
                yield from self.by_folder(inside, (*above, name), depth + 1)
            else:
                paths = {file: PurePath(*file.parts[depth + 1 :]) for file in inside}
                yield HandIn("/".join((*above, name)), (inside[0].shown,), paths)


def with_distinct_names(hand_ins: list[HandIn]) -> list[HandIn]:
    """Two students of one name each get what tells them apart after it."""
    students = Counter(name.casefold() for name, _ in {(it.student, it.identity) for it in hand_ins})
    return [
        replace(it, student=f"{it.student} ({it.identity[-1]})") if students[it.student.casefold()] > 1 else it
        for it in hand_ins
    ]
