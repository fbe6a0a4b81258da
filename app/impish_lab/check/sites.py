"""How course sites name a student's files in a download, and in an upload of feedback.

Canvas's patterns are those of its lib/content_zipper.rb, and Moodle's those of its mod/assign downloader. Blackboard,
Brightspace and Gradescope are closed, so theirs are from published examples of their downloads.
"""

import os
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from ..messages import LabError

GRADESCOPE_LIST = "submission_metadata.yml"
BRIGHTSPACE_LIST = "index.html"
PATTERNS = [
    ("Moodle", r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_(?:file|onlinetext|[a-z]+)_?(?P<file>.*)"),
    # The task's title and the user's name are joined by an underscore, and either may have more.
    ("Blackboard", r"(?P<id>(?P<name>.+?_.+?))_attempt_(?P<attempt>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)"),
    ("Brightspace", r"(?P<id>\d+-\d+) ?- (?P<name>.+?) ?- (?P<attempt>[^-]*\b20\d\d\b[^-]*?)(?: - (?P<file>.+))?"),
    ("Canvas", r"(?P<late>LATE_)?(?P<name>anon_[A-Za-z0-9]+)_(?:(?P<upload>\d+)_(?P<file>.+)|(?:text|link)\.html)"),
    (
        "Canvas",
        r"(?P<name>[^\W\d_][^\W_]*?(?:_[^\W\d_]+)*?)(?P<late>_LATE|_late)?_(?P<id>\d+)_"
        r"(?:(?P<upload>\d{3,})_(?P<file>.+)|(?:text|link)\.html)",
    ),
]


@dataclass(frozen=True)
class Sender:
    name: str
    # What tells two students of one name apart.
    number: str = ""
    attempt: str = ""
    # The name that the student gave the file, if the site has put its own words in front.
    file_name: str = ""
    site: str = ""
    # Canvas's number for the file.
    upload: str = ""
    # Only Canvas's names say so.
    is_late: bool = False
    # The school's ID for the student, which Gradescope lists apart from the names of files.
    listed_id: str = ""

    @property
    def id(self) -> str:
        """The site's own ID for the student, or nothing."""
        match self.site:
            case "Blackboard":
                return self.name
            case "Brightspace":
                # The second number is the assignment's.
                return self.number.partition("-")[0]
            case "Gradescope":
                return self.listed_id
        return self.number


def sender_of(name: str) -> Sender | None:
    for site, pattern in PATTERNS:
        if found := re.fullmatch(pattern, name):
            field = {field: text or "" for field, text in found.groupdict().items()}
            number, attempt, upload = (field.get(it, "") for it in ("id", "attempt", "upload"))
            return Sender(field["name"], number, attempt, field["file"], site, upload, bool(field.get("late")))
    return None


def senders_of(names: Iterable[str]) -> dict[str, Sender]:
    """Reads the names in a download together, since one alone can mislead."""
    senders = {name: sender for name in names if (sender := sender_of(name))}
    canvas = {name: sender for name, sender in senders.items() if sender.site == "Canvas"}
    uploads = Counter((sender.name, sender.number, sender.upload) for sender in canvas.values() if sender.upload)
    is_one_user = len({(sender.name, sender.number) for sender in canvas.values()}) == 1
    # Names such as cs_101_2026_ana.py look like Canvas's. But Canvas numbers each file, and a class has several users.
    for name, sender in canvas.items():
        if uploads[sender.name, sender.number, sender.upload] > 1 or (is_one_user and len(canvas) > 1):
            del senders[name]
    users = {sender.number for sender in senders.values() if sender.site == "Blackboard"}
    title = os.path.commonprefix(list(users)).rpartition("_")[0]
    return {
        name: replace(sender, name=sender.name.removeprefix(f"{title}_")) if sender.site == "Blackboard" else sender
        for name, sender in senders.items()
    }


def gradescope_senders(listing: Path, shown: str) -> dict[str, Sender]:
    """By the name of each submission's folder."""
    # A homework's web page has this module, but not this package.
    import yaml

    try:
        # This loader makes nothing but text, lists and tables.
        submissions = yaml.load(listing.read_bytes(), yaml.BaseLoader)
        return {
            Path(folder).stem: Sender(
                " and ".join(one[":name"] for one in about[":submitters"]) or folder,
                folder,
                site="Gradescope",
                listed_id=" and ".join(one[":sid"] for one in about[":submitters"] if one.get(":sid")),
            )
            for folder, about in submissions.items()
        }
    except (yaml.YAMLError, OSError, AttributeError, KeyError, TypeError) as error:
        cause = " ".join(str(error).split())
        raise LabError(f"'{shown}' doesn't list each submission's submitters as Gradescope does: {cause}") from None


def feedback_name(sender: Sender) -> str | None:
    """The path that a page needs in a zip of feedback, for the site to give it to this student.

    Both sites go by the numbers between the underscores, so the name is there only for the teacher.
    """
    name = re.sub(r"[\W_]+", " ", sender.name)[:50].strip() or "student"
    if sender.site == "Moodle":
        # Every version of Moodle reads this form, which has no folder.
        return f"{name}_{sender.number}_assignsubmission_file_feedback.html"
    # Canvas takes feedback only in answer to a file that the student uploaded, and gives it that file's name.
    if sender.site == "Canvas" and sender.upload:
        # An anonymous student has no number, and a name such as anon_x7Kp2.
        start = f"{name}_{sender.number}" if sender.number else sender.name
        return f"{start}_{sender.upload}_feedback.html"
    return None
