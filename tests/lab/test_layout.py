"""The crate's imports point only downward, and no files import each other in a ring."""

import functools
import graphlib
import re

from impish_lab.places import CHECKOUT

SOURCE = CHECKOUT / "src"
LAYERS = ["stats", "dice", "rules", "engine", "view", "games", "exercise", "internals.rs"]
# `Game::memo` returns a `Memo`, which plays a `Game`.
FORCED = (SOURCE / "rules/memo.rs", SOURCE / "rules/game.rs")
USE = re.compile(r"^\s*(?:pub\S* )?use ([^;]+);", re.MULTILINE)
# Comments, raw strings, strings and characters, any of which may hold a stray bracket.
PROSE = re.compile(r"""//[^\n]*|/\*.*?\*/|\br(#*)".*?"\1|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'""", re.DOTALL)
# These may have a comma outside any bracket, as in `impl<A, B>`. A field ends at one.
ITEM = re.compile(r"\s*(?:#\[.*\]\s*)*(?:pub\S* )?(?:const|enum|fn|impl|let|static|struct|trait|type)\b")


def end_of_first(text):
    """Where the item, statement or field at the start of some code ends."""
    depth, endings = 0, ";}" if ITEM.match(text) else ";},"
    for place, letter in enumerate(text):
        depth += (letter in "([{") - (letter in ")]}")
        if depth < 0:
            return place
        if depth == 0 and letter in endings:
            return place + 1
    return len(text)


def without_tests(source):
    text = PROSE.sub("", source)
    while "#[cfg(test)]" in text:
        before, _, after = text.partition("#[cfg(test)]")
        text = before + after[end_of_first(after) :]
    return text


@functools.cache
def code(file):
    return without_tests(file.read_text())


def flattened(tree):
    """`a::{b, c::d}` as `a::b` and `a::c::d`."""
    paths = {re.sub(r"\s+", "", re.sub(r" as ", "=", tree))}
    while nested := next((path for path in paths if "{" in path), None):
        before, inside, after = re.fullmatch(r"(.*)\{([^{}]*)\}(.*)", nested).groups()
        paths = paths - {nested} | {before + item + after for item in inside.split(",") if item}
    return paths


def uses(file):
    return [path for tree in USE.findall(code(file)) for path in flattened(tree)]


def child(module, name):
    options = [module.parent / f"{name}.rs", module.parent / name / "mod.rs"]
    return next((path for path in options if module.name in ("mod.rs", "lib.rs") and path.exists()), None)


def defining_file(module, path):
    """Follows re-exports. `None` for another crate."""
    for place, name in enumerate(path.partition("=")[0].split("::")):
        if name == "crate":
            module = SOURCE / "lib.rs"
        elif name == "super":
            module = (module.parent.parent if module.name == "mod.rs" else module.parent) / "mod.rs"
        elif found := child(module, name):
            module = found
        elif place == 0:
            return None
        elif module.name == "mod.rs" and (again := [use for use in uses(module) if re.search(rf"[:=]{name}$", use)]):
            module = defining_file(module, again[0]) if name != "self" else module
    return module


def imports():
    def of(file):
        paths = uses(file) + re.findall(r"\b(?:crate|super)(?:::\w+)+(?=[(< ])", code(file))
        return {defining_file(file, path) for path in paths} - {None, file}

    return {file: of(file) for file in SOURCE.rglob("*.rs") if file.name != "lib.rs"}


def layer(file):
    top = file.relative_to(SOURCE).parts[0]
    return LAYERS.index(top) if top in LAYERS else -1


def test_only_what_is_marked_for_tests_is_skipped():
    source = """
        #[cfg(test)]
        mod tests;
        use kept::after_a_module;
        struct Backend {
            #[cfg(test)]
            texts: Vec<(String, [f64; 4])>,
            size: crate::Size,
            #[cfg(test)]
            last: u8
        }
        #[cfg(test)]
        use skipped::{one, two};
        #[cfg(test)]
        #[inline]
        fn helper<A, B>() {
            let _ = ("}//", '}', r#"" }"#); // }
            use skipped::three;
        }
        // #[cfg(test)]
        use kept::at_the_end;
    """
    kept = "use kept::after_a_module; struct Backend { size: crate::Size, } ; use kept::at_the_end;"
    assert without_tests(source).split() == kept.split()


def test_imports_point_downward():
    graph = imports()
    assert FORCED[1] in graph[FORCED[0]]
    assert SOURCE / "view/charts/values.rs" in graph[SOURCE / "view/charts/mod.rs"]
    assert [(file, other) for file in graph for other in graph[file] if layer(other) > layer(file)] == []


def test_no_files_import_each_other():
    graph = imports()
    graph[FORCED[0]].remove(FORCED[1])
    graphlib.TopologicalSorter(graph).prepare()
