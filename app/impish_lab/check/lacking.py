"""What to make of a hand-in that lacks a question's work: is it left out, or might it be there under another name?"""

import ast
import shlex

from . import code, work
from .download import File
from .hand_ins import HandIn
from .task import Task


def names_in(node: ast.AST) -> set[str]:
    return {getattr(it, "id", "") or getattr(it, "attr", "") for it in ast.walk(node)}


def sources_of(hand_in: HandIn) -> list[code.Code]:
    return [code.read(file.path) for file in work.scripts_in(hand_in)]


def names_of_others(hand_in: HandIn, task: Task) -> set[str]:
    aliases = {name for other in task.others for names in other.aliases.values() for name in names}
    return aliases.union(*(other.functions_for(hand_in.student) for other in task.others))


def has_spare_functions(hand_in: HandIn, task: Task) -> bool:
    """Those that answer another question are not spare. Nor are their helpers, or a `main()` that runs them."""
    sources, kinds = sources_of(hand_in), (ast.FunctionDef, ast.ClassDef)
    defined = {node.name: node for source in sources for node in source.statements if isinstance(node, kinds)}
    used = names_of_others(hand_in, task) & defined.keys()
    if any(other.exercise == "picture" for other in task.others):
        wanted = task.functions_for(hand_in.student)
        drawers = (name for name, node in defined.items() if work.DRAWS_A_TUNNEL.search(ast.unparse(node)))
        used |= {name for name in drawers if not any(work.is_near(it, name) for it in wanted)}
    mains = {name for name, node in defined.items() if name == "main" or name.startswith("test")} if used else set()
    while helpers := {it for name in used for it in names_in(defined[name]) & defined.keys()} - used:
        used |= helpers
    names = {it.partition("(")[0] for source in sources for it in [*source.functions, *source.classes()]}
    return bool(names - used - mains)


def has_no_picture(hand_in: HandIn, task: Task) -> bool:
    """Whether all its code belongs to the homework's other questions."""
    if task.exercise != "picture" or not task.others or work.doing_the_task(work.scripts_in(hand_in), task, ""):
        return False
    theirs, sources = names_of_others(hand_in, task), sources_of(hand_in)
    is_whole = all(code.parsed(text) for source in sources for _, text in source.cells or [(0, source.text)])
    if not is_whole or has_spare_functions(hand_in, task):
        return False
    statements = [it for source in sources for it in source.statements]
    outside = [it for it in statements if not isinstance(it, ast.FunctionDef) or it.name == "main"]
    loops = [node for it in outside for node in ast.walk(it) if isinstance(node, (ast.While, ast.For))]
    has_others = any(source.defines(name) for source in sources for name in theirs)
    return has_others and all(names_in(loop) & theirs for loop in loops)


def listing(hand_in: HandIn) -> str:
    functions = [function for source in sources_of(hand_in) for function in source.functions]
    classes = ", ".join(name for source in sources_of(hand_in) for name in source.classes())
    listed = f"Its functions are {', '.join(dict.fromkeys(functions))}." if functions else "It defines no function."
    return listed + (f" Its classes are {classes}." if classes else "")


def no_call(odds: list[str], hand_in: HandIn, task: Task) -> str:
    return f"No call was given for {odds[0]}. {listing(hand_in)} {advice(hand_in, task, odds)}"


def missing(names: list[str], file: File, hand_in: HandIn, task: Task, is_left_out: bool) -> str:
    """Says which functions the file lacks, and how to check what it has."""
    lack = f"It has no function {' or '.join(map(task.signature, names))}"
    if is_left_out and task.name:
        return f"{lack}. {listing(hand_in)}"
    if not hand_in.student:
        return f"{lack}. {listing(hand_in)} If one of those is meant for this question, give it that name."
    if task.calls:
        odds = [call.odds for call in task.calls_for(hand_in.student) if set(call.functions()) & set(names)]
        return f"{lack}. {listing(hand_in)} {advice(hand_in, task, odds)}"
    spare = [it.partition("(")[0] for it in code.read(file.path).functions]
    spare = [name for name in spare if name not in task.functions_for(hand_in.student)]
    nearest = {name: max(spare, key=lambda it: work.likeness(name, it), default="") for name in names}
    if not all(work.is_near(name, it) for name, it in nearest.items()) or len(set(nearest.values())) < len(names):
        return f"{lack}. {listing(hand_in)}"
    usual = {given: "" if task.exercise == "chase" else f"{name}=" for name, given in task.names.items()}
    flags = " ".join(f"--function {usual[name]}{it}" for name, it in nearest.items())
    return f"{lack}, only {' and '.join(nearest.values())}. To check that, add {flags}"


def advice(hand_in: HandIn, task: Task, odds: list[str]) -> str:
    call = f"{hand_in.student}: NAME(…)"
    # A student's name comes from a file's, and this is pasted into a shell.
    call = shlex.quote(call) if set(call) & set('"$`\\!') else f'"{call}"'
    flags = (f"--question {shlex.quote(task.name)}" if task.name else f"--odds {shlex.quote(name)}" for name in odds)
    own = " ".join(f"--call {call} {flag}" for flag in flags)
    return f"Give this student {'calls' if odds[1:] else 'a call'} of their own: {own}"
