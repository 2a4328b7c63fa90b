"""The stored sample's record, cut at several places, its results, and some receipts."""
from seeds import TESTS, unframed, write

SAMPLE = TESTS / "fixtures" / "archive-1"
parts = unframed(SAMPLE / "record")
write(parts[:20] + parts[::-(len(parts) // 4)], "a")
write([(SAMPLE / "results.json").read_bytes()], "b")
write([(TESTS / "samples" / "receipts.jsonl").read_bytes()], "c")
