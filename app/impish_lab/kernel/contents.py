"""How JupyterLab's server opens, saves and renames files."""

import re
from typing import Any

from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager

from .provenance import stamp_what_ran
from .trust import is_as_shipped


class Contents(AsyncLargeFileManager):
    def mark_trusted_cells(self, nb: Any, path: str = "") -> None:
        if is_as_shipped(nb):
            self.notary.mark_cells(nb, True)
        else:
            super().mark_trusted_cells(nb, path)  # type: ignore[no-untyped-call]

    async def save(self, model: Any, path: str = "") -> Any:
        if model.get("type") == "notebook":
            stamp_what_ran(model.get("content") or {})
        return await super().save(model, path)  # type: ignore[no-untyped-call]

    async def update(self, model: Any, path: str) -> Any:
        """JupyterLab selects a name without its extension, so to type a whole name gives it the extension twice."""
        renamed = re.sub(r"(\.(?:py|ipynb))\1$", r"\1", model.get("path", path))
        return await super().update(model | {"path": renamed}, path)  # type: ignore[no-untyped-call]
