"""Words and answers, to and from their messages. A batch's loops run inside the interpreter's own
functions, which is what makes it quick."""
import struct
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence, Sized
from contextlib import suppress
from functools import reduce
from itertools import accumulate
from operator import iadd, itemgetter
from typing import Any, NoReturn, TypeVar, Union, cast

from ._kinds import kind_named
from ._messages import Fields, Message
from .errors import ConnectionFailed, Invalid
from .task import Answer, Task, Word

MAX_BATCH_WORDS, MAX_BATCH_BYTES = 65536, 4 << 20  # the protocol's limits on one request

_BITS_OF = [bytes(byte >> bit & 1 for bit in range(8)) for byte in range(256)]
_DIGIT_OF = b"01" + b"?" * 254
T = TypeVar("T")


def pack_bits(bits: Iterable[object]) -> bytes:
    digits = bytes(map(bool, bits)).translate(_DIGIT_OF)
    return int(digits[::-1] or b"0", 2).to_bytes((len(digits) + 7) // 8, "little")


def _unpack_bits(data: bytes, count: int) -> list[bool]:
    _expect(len(data) == (count + 7) // 8)
    bits = memoryview(b"".join(map(_BITS_OF.__getitem__, data))).cast("?")
    return cast(list[bool], bits[:count].tolist())


def _cut(items: Sequence[T], lengths: Iterable[int]) -> list[Sequence[T]]:
    ends = [0, *accumulate(lengths)]
    return list(map(items.__getitem__, map(slice, ends, ends[1:])))


def _flattened(words: Iterable[Iterable[T]]) -> list[T]:
    return reduce(iadd, words, [])


def _look_up(table: Any, keys: Sequence[Any]) -> tuple[Any, ...]:
    return tuple(itemgetter(*keys)(table) if len(keys) > 1 else (table[key] for key in keys))


def _bad_reply() -> ConnectionFailed:
    return ConnectionFailed("the server sent words or answers that do not fit the task")


def _expect(condition: bool) -> None:
    if not condition:
        raise _bad_reply()


def batch_of(words: Iterable[Word], continues: Sequence[bool]) -> tuple[list[Word], list[bool]]:
    if isinstance(words, str):
        raise Invalid("`ask` takes a list of words; `ask_one` takes a word")
    batch, flags = list(words), list(continues)
    if flags and len(flags) != len(batch):
        raise Invalid(f"`continues` has {len(flags)} flags for {len(batch)} words")
    return batch, flags


class _Characters(dict[int, int]):
    """For str.translate, which would pass over a character that is merely absent."""

    def __missing__(self, key: int) -> NoReturn:
        raise ValueError(key)


class Alphabet:
    """Packing raises KeyError, TypeError or ValueError for a symbol that it lacks."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = names
        self.width = 1 if len(names) <= 256 else 2
        self.run_together = all(len(name) == 1 for name in names)
        # A symbol's number as a character, since strings join and encode faster than numbers pack.
        self.codes = {name: chr(number) for number, name in enumerate(names)}
        self._encoding = "latin-1" if self.width == 1 else "utf-16-le"
        self._characters = _Characters(
            (ord(name), number) for number, name in enumerate(names) if len(name) == 1)

    def spell(self, word: str) -> list[str]:
        if self.run_together:
            return list(word)
        return [word] if word in self.codes else word.split()

    def pack_words(self, words: Sequence[Any]) -> bytes:
        with suppress(TypeError):  # unless a word is no string, they join at once
            if self.run_together:
                return self._pack_text("".join(words))
        return self.pack(_flattened(words))

    def _pack_text(self, text: str) -> bytes:
        return text.translate(self._characters).encode(self._encoding, "surrogatepass")

    def pack(self, symbols: Sequence[Any]) -> bytes:
        if not self.run_together or not symbols:
            return "".join(_look_up(self.codes, symbols)).encode(self._encoding, "surrogatepass")
        # No name holds a NUL, so one that is not a single character leaves a NUL out of step.
        spaced = "\0".join(symbols)
        if len(spaced) != 2 * len(symbols) - 1:
            raise ValueError(symbols)
        return self._pack_text(spaced[::2])

    def unpack(self, data: bytes, lengths: Sequence[int],
               any_width: bool = False) -> list[tuple[str, ...]]:
        count = sum(lengths)
        width = 1 + (len(data) > count) if any_width else self.width
        _expect(len(data) == count * width)
        numbers = data if width == 1 else struct.unpack(f"<{len(data) // 2}H", data)
        try:
            return cast(list[tuple[str, ...]], _cut(_look_up(self.names, numbers), lengths))
        except IndexError:
            raise _bad_reply() from None


class WordCodec:
    """Packs a task's words and labels, and unpacks its words and answers."""

    def __init__(self, task: Task) -> None:
        self.task, self.kind = task, kind_named(task.kind)
        self.labels_prefixes = self.kind.is_acceptor and task.prefix_labels
        self.inputs, self.outputs = Alphabet(task.alphabet), Alphabet(task.outputs)
        self._assignment_size = (task.inputs + 7) // 8

    def batches(self, words: Sequence[Word], continues: Sequence[bool]) -> list[Fields]:
        """The Words of each request. Every word is checked first, so that a slip costs nothing."""
        if self.kind.reads_assignments:
            blob, lengths = self._assignments(words), [self.task.inputs] * len(words)
            sizes: Iterable[int] = [self._assignment_size] * len(words)
        else:
            blob, lengths = self._strings(words)
            sizes = lengths if self.inputs.width == 1 else map((2).__mul__, lengths)
        return [{"symbols": symbols, "lengths": lengths[part],
                 "continues": pack_bits(continues[part]) if continues else b""}
                for part, symbols in _split(blob, len(words), sizes)]

    def _strings(self, words: Sequence[Word]) -> tuple[bytes, list[int]]:
        if not self.inputs.run_together and str in set(map(type, words)):
            words = [self.inputs.spell(word) if isinstance(word, str) else word for word in words]
        try:
            lengths = list(map(len, words))
            blob = self.inputs.pack_words(words)
        except (KeyError, TypeError, ValueError):
            self._refuse_unknown_symbol(words)
            raise
        return blob, lengths

    def _refuse_unknown_symbol(self, words: Sequence[Word]) -> None:
        for number, word in enumerate(words, 1):
            if not isinstance(word, Sized):
                raise Invalid(f"word {number}: {word!r} is not a list of symbols") from None
            for symbol in word:
                if not isinstance(symbol, str) or symbol not in self.inputs.codes:
                    raise Invalid(f"word {number}: {symbol!r} is not in the alphabet") from None

    def _assignments(self, words: Sequence[Word]) -> bytes:
        """The whole batch is read as one number in base 2."""
        size, count = self._assignment_size, self.task.inputs
        spelled = list(map(digits_of, words))
        digits = (b"0" * (8 * size - count)).join(spelled)
        if set(map(len, spelled)) - {count} or digits.translate(None, b"01"):
            wrong = next(number for number, word in enumerate(spelled, 1)
                         if len(word) != count or word.strip(b"01"))
            raise Invalid(f"word {wrong} is not a 0 or 1 for each of {count} variables")
        return int(digits[::-1] or b"0", 2).to_bytes(size * len(words), "little")

    def read_words(self, message: Message) -> Sequence[Union[str, tuple[str, ...]]]:
        blob, lengths = message.symbols, list(message.lengths)
        if not self.kind.reads_assignments:
            return self.inputs.unpack(blob, lengths)
        size, count = self._assignment_size, self.task.inputs
        _expect(len(blob) == size * len(lengths))
        return [format(int.from_bytes(bits, "little"), f"0{count}b")[::-1][:count]
                for bits in _cut(blob, [size] * len(lengths))]

    def read_prefixes(self, message: Message, lengths: Sequence[int]) -> list[Sequence[bool]]:
        _expect(message.count <= len(lengths))
        counts = [length + 1 for length in lengths[:message.count]]
        return _cut(tuple(_unpack_bits(message.values, sum(counts))), counts)

    def read_answers(self, message: Message, lengths: Sequence[int]) -> Sequence[Answer]:
        count = message.count
        _expect(count <= len(lengths))
        if self.kind.has_outputs:
            if self.kind.has_state_outputs:
                lengths = [length + 1 for length in lengths]
            return self.outputs.unpack(message.values, lengths[:count], self.task.live_system)
        if self.labels_prefixes:
            return [labels[-1] for labels in self.read_prefixes(message, lengths)]
        return _unpack_bits(message.values, count)

    def labels(self, labels: Sequence[Any]) -> Fields:
        if not self.kind.has_outputs:
            if any(label not in (False, True) for label in labels):
                raise Invalid("each label must be True or False")
            return {"count": len(labels), "values": pack_bits(labels)}
        try:
            values = self.outputs.pack_words(labels)
        except (KeyError, TypeError, ValueError):
            raise Invalid(f"each label must be a list of outputs: {self.task.outputs}") from None
        return {"count": len(labels), "values": values}


def digits_of(word: Word) -> bytes:
    if isinstance(word, str):
        return word.encode()
    try:
        return bytes(iter(cast(Sequence[int], word))).translate(_DIGIT_OF)
    except (TypeError, ValueError):
        return b"?"


def _split(blob: bytes, count: int, sizes: Iterable[int]) -> Iterator[tuple[slice, bytes]]:
    if count <= MAX_BATCH_WORDS and len(blob) <= MAX_BATCH_BYTES:
        yield slice(count), blob
        return
    starts, first = [0, *accumulate(sizes)], 0
    while first < count:
        fitting = bisect_right(starts, starts[first] + MAX_BATCH_BYTES) - 1
        end = min(max(fitting, first + 1), first + MAX_BATCH_WORDS)
        yield slice(first, end), blob[starts[first]:starts[end]]
        first = end
