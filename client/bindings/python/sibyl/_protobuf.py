"""As much of protobuf as proto/sibyl.proto uses, so that the package needs nothing installed."""
from collections.abc import Sequence
from functools import lru_cache
from typing import Union

from .errors import ConnectionFailed

_VARINT, _FIXED64, _SIZED, _FIXED32 = 0, 1, 2, 5


@lru_cache(maxsize=1 << 16)
def _varint(value: int) -> bytes:
    encoded = bytearray()
    while value > 0x7F:
        encoded.append(value & 0x7F | 0x80)
        value >>= 7
    encoded.append(value)
    return bytes(encoded)


def number(field: int, value: int) -> bytes:
    return _varint(field << 3 | _VARINT) + _varint(value)


def fixed64(field: int, value: int) -> bytes:
    return _varint(field << 3 | _FIXED64) + value.to_bytes(8, "little")


def sized(field: int, value: bytes) -> bytes:
    """A string, bytes or a message."""
    return _varint(field << 3 | _SIZED) + _varint(len(value)) + value


def packed(field: int, values: Sequence[int]) -> bytes:
    small = max(values, default=0) <= 0x7F
    return sized(field, bytes(values) if small else b"".join(map(_varint, values)))


def _faulty() -> ConnectionFailed:
    return ConnectionFailed("the server sent a malformed message")


def _read_varint(data: bytes, at: int) -> tuple[int, int]:
    value = 0
    for index, byte in enumerate(data[at:at + 10]):
        value |= (byte & 0x7F) << 7 * index
        if byte <= 0x7F:
            return value, at + index + 1
    raise _faulty()


def _read_value(data: bytes, at: int, wire_type: int) -> tuple[Union[int, bytes], int]:
    if wire_type == _VARINT:
        return _read_varint(data, at)
    if wire_type == _SIZED:
        size, at = _read_varint(data, at)
    elif wire_type in (_FIXED64, _FIXED32):
        size = 8 if wire_type == _FIXED64 else 4
    else:
        raise _faulty()
    if at + size > len(data):
        raise _faulty()
    return data[at:at + size], at + size


class Message:
    """A received message. An absent field reads as zero or empty."""

    def __init__(self, data: bytes) -> None:
        self._numbers: dict[int, int] = {}
        self._blobs: dict[int, list[bytes]] = {}
        at = 0
        while at < len(data):
            tag, at = _read_varint(data, at)
            value, at = _read_value(data, at, tag & 7)
            if isinstance(value, int):
                self._numbers[tag >> 3] = value
            else:
                self._blobs.setdefault(tag >> 3, []).append(value)

    def has(self, field: int) -> bool:
        """Whether a message field is present."""
        return field in self._blobs

    def number(self, field: int) -> int:
        return self._numbers.get(field, 0)

    def blob(self, field: int) -> bytes:
        return self._blobs[field][-1] if field in self._blobs else b""

    def text(self, field: int) -> str:
        return self.blob(field).decode(errors="replace")

    def texts(self, field: int) -> tuple[str, ...]:
        return tuple(blob.decode(errors="replace") for blob in self._blobs.get(field, ()))

    def message(self, field: int) -> "Message":
        return Message(self.blob(field))

    def choice(self, field: int, names: Sequence[str]) -> str:
        if self.number(field) >= len(names):
            raise _faulty()
        return names[self.number(field)]

    def packed(self, field: int) -> list[int]:
        data, values, at = self.blob(field), [], 0
        while at < len(data):
            value, at = _read_varint(data, at)
            values.append(value)
        return values
