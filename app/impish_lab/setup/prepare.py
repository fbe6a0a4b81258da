"""The steps of set-up. Each leaves a mark once it has finished, so an interrupted set-up goes on where it stopped."""

from contextlib import ExitStack

from ..files import locked
from ..kernel import spec
from ..messages import say
from ..places import CACHE, CHECKOUT, EVCXR_VERSION
from ..progress import progress
from ..variables import host
from . import evcxr, preflight, warm


def step(number: int, title: str) -> str:
    # The first is the environment, which ./lab itself builds.
    return f"Step {number} of 4: {title}."


def prepare(*, for_this_source: bool, is_tuning: bool = False) -> None:
    spec.install_launcher()
    own = None if is_tuning else evcxr.named_by_user()
    build = evcxr.TUNED if is_tuning or evcxr.TUNED.is_ready() else evcxr.QUICK
    if own:
        evcxr.require_version(own)
    given = own or evcxr.ready_built()
    marks = [warm.dependencies_mark(), warm.source_mark()]

    with ExitStack() as stack:

        def must_build() -> bool:
            return not given and not build.is_ready()

        def must_warm() -> bool:
            return not marks[for_this_source].exists()

        # Another ./lab may do the work while this one waits for the lock, so each is asked again afterwards.
        if must_build():
            stack.enter_context(locked(CACHE / "evcxr.lock"))
        if must_warm():
            stack.enter_context(locked(warm.LOCK))

        if must_build() or not marks[0].exists():
            preflight.require_disk(1.3 if must_build() and not evcxr.WORK_FOLDER.exists() else 0.4)
            preflight.require_build_tools()
            with progress(step(2, "downloading Rust libraries")) as show:
                preflight.download_crates(show, CHECKOUT)
                # From here on, impish compiles in the background, on whatever the other steps leave idle.
                impish = stack.enter_context(warm.begin(gives_way=must_build())) if must_warm() else None
                if must_build():
                    preflight.download_crates(show, evcxr.SOURCE, "--target", host())
            if given and not own:
                say(step(3, "the Rust kernel came ready-built, so it needs no compiling"))
        else:
            impish = stack.enter_context(warm.begin(gives_way=must_build())) if must_warm() else None
        if must_build():
            title = step(3, f"compiling the Rust kernel, evcxr_jupyter {EVCXR_VERSION}")
            build.compile(title, keep_watch=lambda: impish and impish.is_running())
        spec.use_program(given or build.program)
        if impish:
            warm.finish(step(4, "loading impish into the kernel"), impish, marks)
            say("impish is ready.")


def tune() -> None:
    prepare(for_this_source=True, is_tuning=True)
    say("The fully optimised kernel is ready. New kernels use it, unless IMPISH_EVCXR is set.")
