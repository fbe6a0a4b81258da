"""Makes JupyterLab's Stop button end a game that is waiting at its input box. JupyterLab's server loads this.

evcxr answers Stop by killing the cell, but then goes on waiting for the input. So the game is sent the end of its
input instead. It then ends by itself, and the notebook keeps its variables.
"""

from typing import Any
from unittest.mock import patch

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager

from .wire import Message, from_browser, from_kernel

# Both are in src/view/keyboard/console.rs.
PROMPT = "Your choice> "
END_OF_INPUT = "\x04"

# The request for input that each kernel is waiting on.
questions: dict[str, Message] = {}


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
            questions[self.kernel_id] = from_kernel(stream, outgoing_msg)
        super().handle_outgoing_message(stream, outgoing_msg)

    def handle_incoming_message(self, incoming_msg: Any) -> None:
        if (message := from_browser(incoming_msg)).channel == "stdin":
            # A box that Stop left on the screen can still answer, and evcxr would keep that for the next question.
            question = questions.get(self.kernel_id)
            if not question or message.parent.get("msg_id") != question.header["msg_id"]:
                return
            del questions[self.kernel_id]
        super().handle_incoming_message(incoming_msg)


class Kernels(AsyncMappingKernelManager):
    """jupyter_client declares both of these methods as ordinary ones, though in this class they are coroutines."""

    def interrupt_kernel(self, kernel_id: str) -> Any:
        is_a_game = kernel_id in questions and questions[kernel_id].content.get("prompt") == PROMPT
        return self.end_input(kernel_id) if is_a_game else super().interrupt_kernel(kernel_id)

    async def end_input(self, kernel_id: str) -> None:
        questions.pop(kernel_id, None)
        kernel = self.get_kernel(kernel_id)
        stream = kernel.connect_stdin()
        kernel.session.send(stream.socket, "input_reply", {"value": END_OF_INPUT})
        stream.close(linger=5_000)

    def restart_kernel(self, kernel_id: str, *arguments: Any, **options: Any) -> Any:
        questions.pop(kernel_id, None)
        return super().restart_kernel(kernel_id, *arguments, **options)  # type: ignore[no-untyped-call]
