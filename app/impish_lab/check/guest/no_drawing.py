"""A web page has no matplotlib. This stands in for it, and draws nothing."""

from __future__ import annotations

import dis
import sys
from collections.abc import Iterator
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import NoReturn


class NothingWasDrawn(BaseException):
    """A program wants a value that matplotlib would have worked out."""


class Nothing:
    """Whatever matplotlib would have given. All that is done with it gives it back, but it has no value."""

    def itself(self, *_: object, **__: object) -> Nothing:
        return self

    def refuse(self, *_: object) -> NoReturn:
        raise NothingWasDrawn

    __call__ = __getitem__ = __setitem__ = __enter__ = __neg__ = itself
    __add__ = __sub__ = __mul__ = __truediv__ = __radd__ = __rsub__ = __rmul__ = __rtruediv__ = itself
    __bool__ = __float__ = __index__ = __str__ = __format__ = __lt__ = __le__ = __gt__ = __ge__ = refuse

    def __getattr__(self, name: str) -> Nothing:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __exit__(self, *_: object) -> None:
        pass

    def __iter__(self) -> Iterator[Nothing]:
        """As many as `figure, (left, right) = plt.subplots(1, 2)` wants. A loop may be adding up what it is given."""
        caller = sys._getframe(1)
        operation, count = caller.f_code.co_code[caller.f_lasti : caller.f_lasti + 2]
        return iter([self] * (count if dis.opname[operation] == "UNPACK_SEQUENCE" else 1))


class NoDrawing:
    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        is_ours = name.partition(".")[0] in ("matplotlib", "mpl_toolkits")
        return ModuleSpec(name, self, is_package=True) if is_ours else None  # type: ignore[arg-type]

    def create_module(self, _: ModuleSpec) -> None:
        pass

    def exec_module(self, module: ModuleType) -> None:
        vars(module).update(__getattr__=Nothing().__getattr__)
