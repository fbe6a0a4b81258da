"""The functions, types and imports that each cell can see, and which of them a page can't have.

As in the kernel, a new item replaces an earlier one of its name, and whatever used the old one then uses the new.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from .cells import Cell, Piece

# What a page lacks, by the start of a path.
LACKING = {
    "std::fs": "files",
    "std::path": "files",
    "std::env": "folders or environment variables",
    "std::process": "other programs",
    "std::net": "network",
    "std::os": "operating system",
    "std::thread": "threads",
    "std::time::Instant": "clock for Rust",
    "std::time::SystemTime": "clock for Rust",
    "std::io::stdin": "terminal",
    "std::io::stdout": "terminal",
    "std::io::stderr": "terminal",
}


@dataclass(eq=False)
class Item:
    piece: Piece
    words: set[str]
    name: str | None = None
    can_be_imported: bool = False
    # For one path of a `use`.
    imported: str | None = None
    # For an `impl`: its type, its methods, and the item above it, with which the kernel replaces it.
    owner: str | None = None
    methods: set[str] = field(default_factory=set)
    follows: "Item | None" = None

    @property
    def is_macro(self) -> bool:
        return "macro_rules" in self.words and self.name is not None and not self.can_be_imported


def items_of(cell: Cell) -> Iterator[Item]:
    named = None
    for piece in cell.pieces:
        if (about := piece.item) is None:
            continue
        if "imports" in about:
            for path, name in about["imports"]:
                yield Item(piece, set(path.split("::")), None if name in "*_" else name, imported=f"{path} as {name}")
        elif about.get("name"):
            named = Item(piece, piece.words, about["name"], about.get("can_be_imported", False))
            yield named
        else:
            yield Item(
                piece, piece.words, owner=about.get("owner"), methods=set(about.get("methods", [])), follows=named
            )


@dataclass(frozen=True)
class Scope:
    """The items in force once a cell has run, each with the cell whose module holds it."""

    homes: dict[Item, int]
    # Why a page can't use a path that starts so.
    barred: dict[str, str]

    def after(self, cell: Cell) -> "Scope":
        new = list(items_of(cell))
        names, imports = {item.name for item in new} - {None, "_"}, {item.imported for item in new} - {None}
        replaced = {item for item in self.homes if item.name in names and item.imported not in imports}
        gone = {item for item in self.homes if item in replaced or item.follows in replaced or item.imported in imports}
        homes = {item: home for item, home in self.homes.items() if item not in gone}
        changed = {item.name for item in replaced} | {item.owner for item in gone}
        local = {item.name for item in homes if not item.imported}
        while users := [item for item, home in homes.items() if home != cell.number and item.words & changed]:
            homes |= dict.fromkeys(users, cell.number)
            changed |= {item.name for item in users if not item.imported} | ({item.owner for item in users} & local)
        # Of two imports alike in one cell, one is enough.
        unique = {item.imported or item: item for item in new}
        return Scope(homes | dict.fromkeys(unique.values(), cell.number), self.barred)

    def reached_from(self, words: Iterable[str]) -> list[Item]:
        """The items that code with these words may run."""
        known, reached = set(words), []
        local = {item.name for item in self.homes if not item.imported}

        def is_mentioned(item: Item) -> bool:
            if item.owner is None:
                # `use Suit::*` lets code use a type without naming it.
                return item.name in known or (
                    item.imported is not None and item.name is None and bool(item.words & local)
                )
            if item.owner in local:
                return item.owner in known
            return any(method in known or f".{method}" in known for method in item.methods)

        while more := [item for item in self.homes if item not in reached and is_mentioned(item)]:
            reached += more
            known.update(*(item.words for item in more))
        return reached

    def obstacle_in(self, paths: Iterable[str]) -> str | None:
        aliases = {item.name: item.imported.partition(" ")[0] for item in self.homes if item.imported and item.name}
        for path in sorted(paths):
            first, colons, rest = path.removeprefix("::").partition("::")
            whole = aliases.get(first, first).removeprefix("::") + colons + rest
            for start, why in self.barred.items():
                if f"{whole}::".startswith(f"{start}::") and "::" in whole:
                    return why
        return None

    def own_obstacle(self, item: Item) -> str | None:
        if item.imported:
            return self.obstacle_in([item.imported.partition(" ")[0] + "::"])
        return item.piece.obstacle or self.obstacle_in(item.piece.paths)

    def obstacle(self, words: Iterable[str]) -> str | None:
        return next(filter(None, map(self.own_obstacle, self.reached_from(words))), None)

    def usable(self) -> dict[Item, int]:
        if not any(map(self.own_obstacle, self.homes)):
            return self.homes
        return {
            item: home
            for item, home in self.homes.items()
            if not (self.own_obstacle(item) or self.obstacle(item.words))
        }


def first_scope(missing_crates: Iterable[str]) -> Scope:
    barred = {path: f"it uses {path}, and a page has no {what}" for path, what in LACKING.items()}
    for name in missing_crates:
        barred[name.replace("-", "_")] = f"it uses the crate {name}, which doesn't compile for a browser"
    return Scope({}, barred)
