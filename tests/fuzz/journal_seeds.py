"""The stored samples' records."""
from seeds import TESTS, unframed, write

write(part for path in sorted(TESTS.glob("samples/*/journal")) for part in unframed(path))
