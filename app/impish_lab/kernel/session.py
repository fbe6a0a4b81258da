"""Runs cells on a real kernel, and tells which of them failed."""

import contextlib
import os
import queue
import re
import tempfile
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager
from nbformat.v4 import output_from_msg

from ..messages import LabError
from ..places import KERNEL_SPEC

Output = dict[str, Any]

SECONDS_FOR_A_CELL = 900
# How a last value that is an `Err` begins: with impish's display, and without.
FAILED_RESULT = ("Error: ", "Err(")
ANSI_COLOUR = re.compile(r"\x1b\[[0-9;]*m")


class Session:
    """A kernel at work in a folder, as a notebook there would have."""

    def __init__(
        self,
        folder: Path,
        variables: Mapping[str, str] | None = None,
        kernels: Path = KERNEL_SPEC.parent,
        name: str = "rust",
    ) -> None:
        self.folder = folder.absolute()
        self.manager = KernelManager(
            kernel_name=name, kernel_spec_manager=KernelSpecManager(kernel_dirs=[str(kernels)])
        )
        self.log = tempfile.TemporaryFile("w+")  # noqa: SIM115 (closed on leaving the session)
        environment = {**os.environ, **(variables or {})}
        self.manager.start_kernel(cwd=str(folder), env=environment, stdout=self.log, stderr=self.log)
        self.client = self.manager.client()

    def __enter__(self) -> Self:
        try:
            self.client.start_channels()
            self.client.wait_for_ready(timeout=SECONDS_FOR_A_CELL)
        except BaseException as error:
            failure = self.failure("the kernel did not start") if isinstance(error, RuntimeError) else error
            self.__exit__()
            raise failure from None
        return self

    def __exit__(self, *_: object) -> None:
        self.client.stop_channels()
        self.manager.shutdown_kernel(now=True)
        self.log.close()

    def failure(self, what: str) -> LabError:
        self.log.seek(0)
        return LabError(f"{what}\n{self.log.read()[-2000:]}")

    def version(self) -> str:
        """The kernel's own word for what it is, such as "evcxr_jupyter 0.22.0"."""
        about = self.client.kernel_info(reply=True, timeout=SECONDS_FOR_A_CELL)["content"]
        return f"{about['implementation']} {about['implementation_version']}"

    def late_outputs(self) -> list[Output]:
        """What arrives after the last cell has ended: the kernel passes stderr on by a route of its own."""
        outputs: list[Output] = []
        with contextlib.suppress(queue.Empty):
            while True:
                add_output(outputs, self.client.get_iopub_msg(timeout=0.5))
        return outputs

    def run(self, source: str) -> list[Output]:
        """Run a cell, and give its outputs as a notebook stores them."""
        # Nobody is at the keyboard, so a cell that asks for input must get none, and not wait.
        request = self.client.execute(source, allow_stdin=False)
        deadline = time.monotonic() + SECONDS_FOR_A_CELL
        outputs: list[Output] = []
        while self.manager.is_alive() and time.monotonic() < deadline:
            try:
                message = self.client.get_iopub_msg(timeout=1)
            except queue.Empty:
                continue
            add_output(outputs, message)
            is_ours = message["parent_header"].get("msg_id") == request
            if is_ours and message["content"].get("execution_state") == "idle":
                return outputs
        raise self.failure(f"the kernel died or stalled on this cell:\n{source}")


def add_output(outputs: list[Output], message: dict[str, Any]) -> None:
    if message["msg_type"] not in ("stream", "execute_result", "display_data", "error"):
        return
    output = output_from_msg(message)
    if outputs and output["output_type"] == "stream" and outputs[-1].get("name") == output["name"]:
        outputs[-1]["text"] += output["text"]
    else:
        outputs.append(output)


def plain_text(outputs: list[Output]) -> str:
    return "".join(output.get("text") or output.get("data", {}).get("text/plain", "") for output in outputs)


def problems(outputs: list[Output]) -> list[str]:
    """What went wrong in a cell. evcxr reports "ok" even after a panic or an `Err`, so only the outputs can tell."""
    found = []
    for output in outputs:
        text = plain_text([output])
        if output["output_type"] == "error":
            found.append(ANSI_COLOUR.sub("", "\n".join(output["traceback"]) or output["evalue"]))
        elif output.get("name") == "stderr" or text.startswith(FAILED_RESULT):
            found.append(text)
    return found
