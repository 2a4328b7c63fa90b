"""The messages of proto/sibyl.proto, through the protobuf library.

sibyl.binpb is that file as protoc compiles it (`./run generate`). Unlike generated code, it suits
old and new releases of the library alike, and cannot clash with a user's own sibyl_pb2.
"""
from pathlib import Path
from typing import Any, Protocol

from google.protobuf.descriptor_pb2 import FileDescriptorSet
from google.protobuf.message_factory import GetMessages

_COMPILED = FileDescriptorSet.FromString(Path(__file__).with_name("sibyl.binpb").read_bytes())
_CLASSES = GetMessages(_COMPILED.file)
Request, Reply = _CLASSES["sibyl.Request"], _CLASSES["sibyl.Reply"]

Fields = dict[str, Any]
"""A message to send, by the names of its fields."""


class Message(Protocol):
    """A message that was received. Its attributes are its fields."""

    def __getattr__(self, field: str) -> Any:
        ...


def enum_name(message: Message, field: str) -> str:
    """The name of the field's value, in lower case, or "unknown" for one from a later release."""
    values = message.DESCRIPTOR.fields_by_name[field].enum_type.values_by_number
    value = values.get(getattr(message, field))
    return str(value.name).lower() if value else "unknown"
