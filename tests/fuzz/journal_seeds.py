"""The stored sample's records, as journal.c takes them."""
import struct
import sys
from pathlib import Path

journal = (Path(__file__).parents[1] / "samples" / "server-1" / "journal").read_bytes()
seed, position = b"", 32
while position < len(journal):
    size, = struct.unpack_from("<I", journal, position)
    seed += struct.pack("<H", size) + journal[position + 16:position + 16 + size]
    position += 16 + size
    Path(sys.argv[1], f"seed-{position}").write_bytes(seed)
