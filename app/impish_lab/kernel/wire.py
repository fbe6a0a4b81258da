"""Jupyter's messages, as they pass through JupyterLab's server."""

import json
from typing import Any, NamedTuple

from jupyter_client.session import DELIM
from jupyter_server.services.kernels.connection.base import deserialize_msg_from_ws_v1

JSON_PARTS = ("header", "parent_header", "metadata", "content")


class Message(NamedTuple):
    channel: str
    header: dict[str, Any]
    parent: dict[str, Any]
    metadata: dict[str, Any]
    content: dict[str, Any]

    @property
    def kind(self) -> str:
        return str(self.header.get("msg_type"))


def from_browser(frame: bytes | str) -> Message:
    if isinstance(frame, str):
        parts = json.loads(frame)
        return Message(parts.get("channel", "shell"), *(parts.get(name) or {} for name in JSON_PARTS))
    channel, parts = deserialize_msg_from_ws_v1(frame)  # type: ignore[no-untyped-call]
    return Message(channel, *(json.loads(part) or {} for part in parts[:4]))


def from_kernel(stream: Any, frames: list[bytes]) -> Message:
    # The signature comes first.
    parts = frames[frames.index(DELIM) + 2 :]
    return Message(getattr(stream, "channel", stream), *(json.loads(part) or {} for part in parts[:4]))
