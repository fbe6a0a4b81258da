"""Makes Run All stop at the first cell that fails. JupyterLab's server loads this.

A browser sends every cell at once, and Jupyter's protocol leaves it to the kernel to drop those that follow an error.
evcxr runs them all. So the server holds them, and passes on one at a time.
"""

import asyncio
import json
from collections import deque
from dataclasses import dataclass, field
from typing import Any

from jupyter_client.jsonutil import json_default
from jupyter_server.services.kernels.connection.base import serialize_msg_to_ws_v1

from . import provenance, stop_button
from .session import FAILED_RESULT
from .wire import Message, from_browser, from_kernel

# The kernel passes the error stream on by a route of its own, which may trail the end of the cell.
SECONDS_FOR_STDERR = 0.05


@dataclass
class Run:
    request: Message
    frame: bytes | str
    reply: dict[str, Any] | None = None
    is_idle: bool = False
    result: str | None = None
    stderr: list[str] = field(default_factory=list)

    def hear(self, message: Message) -> None:
        if message.kind == "execute_reply":
            self.reply = message.content
        elif message.kind == "execute_result":
            self.result = message.content["data"].get("text/plain", "")
        elif message.kind == "stream" and message.content["name"] == "stderr":
            self.stderr.append(message.content["text"])
        self.is_idle |= message.content.get("execution_state") == "idle"

    def is_over(self) -> bool:
        return bool(self.reply) and self.is_idle

    def has_failed(self) -> bool:
        """evcxr says "ok" after an `Err`, a panic, or a `?` that ends the cell. Only the outputs tell of those."""
        if (self.reply or {}).get("status") != "ok":
            return True
        if self.result is not None:
            return self.result.startswith(FAILED_RESULT)
        return " panicked at " in "".join(self.stderr) or (bool(self.stderr) and "?" in self.request.content["code"])


class Connection(stop_button.Connection):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        # The first is with the kernel.
        self.runs: deque[Run] = deque()

    def handle_incoming_message(self, incoming_msg: Any) -> None:
        message = from_browser(incoming_msg)
        if message.kind == "execute_request" and self.kernel_manager.kernel_name == "rust":
            self.runs.append(Run(message, incoming_msg))
            if len(self.runs) > 1:
                return
        super().handle_incoming_message(incoming_msg)

    def handle_outgoing_message(self, stream: Any, outgoing_msg: list[Any]) -> None:
        super().handle_outgoing_message(stream, outgoing_msg)
        if not self.runs:
            return
        run, message = self.runs[0], from_kernel(stream, outgoing_msg)
        if message.parent.get("msg_id") == run.request.header["msg_id"]:
            was_over = run.is_over()
            run.hear(message)
            if run.is_over() and not was_over:
                self.note(run)
                asyncio.get_running_loop().call_later(SECONDS_FOR_STDERR * (len(self.runs) > 1), self.go_on, run)

    def note(self, run: Run) -> None:
        assert run.reply
        cell, source = run.request.metadata.get("cellId"), run.request.content["code"]
        provenance.note_run(self.kernel_id, cell, run.reply.get("execution_count"), source, run.reply["status"] == "ok")

    def go_on(self, run: Run) -> None:
        if not self.runs or self.runs[0] is not run or not self.channels:
            return
        self.runs.popleft()
        while self.runs and run.has_failed() and run.request.content.get("stop_on_error", True):
            dropped = self.runs.popleft().request
            self.answer(dropped, "shell", "execute_reply", {"status": "aborted"})
            self.answer(dropped, "iopub", "status", {"execution_state": "idle"})
        if self.runs:
            super().handle_incoming_message(self.runs[0].frame)

    def answer(self, request: Message, channel: str, kind: str, content: dict[str, str]) -> None:
        message = self.session.msg(kind, content, parent=request.header)
        if self.subprotocol:
            self.write_message(serialize_msg_to_ws_v1(message, channel, self.session.pack), binary=True)  # type: ignore[no-untyped-call]
        else:
            self.write_message(json.dumps(message | {"channel": channel}, default=json_default))

    def on_kernel_restarted(self) -> None:
        self.runs.clear()
        super().on_kernel_restarted()  # type: ignore[no-untyped-call]
