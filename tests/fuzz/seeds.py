"""What the NAME_seeds.py share."""
import itertools
import struct
import sys
from pathlib import Path

TESTS = Path(__file__).parents[1]


def write(seeds, reader=""):
    """`reader` is the letter that sb_fuzz_pick takes."""
    for number, seed in enumerate(seeds):
        data = seed.encode() if isinstance(seed, str) else seed
        Path(sys.argv[1], f"seed-{reader}{number}").write_bytes(reader.encode() + data)


def unframed(path):
    """Each leading part of a journal, as framing.h takes it."""
    journal, records, position = path.read_bytes(), [], 32
    while position < len(journal):
        size, = struct.unpack_from("<I", journal, position)
        records.append(struct.pack("<H", size) + journal[position + 16:position + 16 + size])
        position += 16 + size
    return list(itertools.accumulate(records))
