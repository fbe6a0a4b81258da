"""Makes JupyterLab's Stop button end a game that is waiting at its input box. JupyterLab's server loads this.

evcxr answers Stop by killing the cell, but then goes on waiting for the input. So the game is sent the end of its
input instead. It then ends by itself, and the notebook keeps its variables.
"""

from typing import Any
from unittest.mock import patch

from jupyter_server.services.kernels.connection.base import deserialize_msg_from_ws_v1
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager

# Both are in src/view/keyboard/console.rs.
PROMPT = "Your choice> "
END_OF_INPUT = "\x04"

# The kernels whose game is waiting, and those whose box was left on the screen when Stop answered it.
waiting: set[str] = set()
answered: set[str] = set()


class Connection(ZMQChannelsWebsocketConnection):
    """Watches the requests for input that a page gets, and its replies."""

    def nudge(self) -> Any:
        """The server greets a kernel over two sockets, and closes both at the first reply.

        On a busy machine, more replies are then due. evcxr dies if it can't send one on the control socket, but not on
        the shell socket, so both greetings go there.
        """
        kernel = self.kernel_manager
        with patch.object(kernel, "connect_control", kernel.connect_shell):
            return super().nudge()

    def handle_outgoing_message(self, stream: Any, outgoing_msg: list[Any]) -> None:
        if getattr(stream, "channel", stream) == "stdin":
            _, (_signature, _header, _parent, _metadata, content, *_) = self.session.feed_identities(outgoing_msg)
            answered.discard(self.kernel_id)
            if self.session.unpack(content).get("prompt") == PROMPT:
                waiting.add(self.kernel_id)
        super().handle_outgoing_message(stream, outgoing_msg)

    def handle_incoming_message(self, incoming_msg: Any) -> None:
        if isinstance(incoming_msg, bytes) and self.subprotocol:
            channel, _ = deserialize_msg_from_ws_v1(incoming_msg)  # type: ignore[no-untyped-call]
            # evcxr would keep a second answer for the next question.
            if channel == "stdin" and self.kernel_id in answered:
                return
            if channel == "stdin":
                waiting.discard(self.kernel_id)
        super().handle_incoming_message(incoming_msg)


class Kernels(AsyncMappingKernelManager):
    """jupyter_client declares both of these methods as ordinary ones, though in this class they are coroutines."""

    def interrupt_kernel(self, kernel_id: str) -> Any:
        return self.end_input(kernel_id) if kernel_id in waiting else super().interrupt_kernel(kernel_id)

    async def end_input(self, kernel_id: str) -> None:
        waiting.discard(kernel_id)
        answered.add(kernel_id)
        kernel = self.get_kernel(kernel_id)
        stream = kernel.connect_stdin()
        kernel.session.send(stream.socket, "input_reply", {"value": END_OF_INPUT})
        stream.close(linger=5_000)

    def restart_kernel(self, kernel_id: str, *arguments: Any, **options: Any) -> Any:
        waiting.discard(kernel_id)
        return super().restart_kernel(kernel_id, *arguments, **options)  # type: ignore[no-untyped-call]
