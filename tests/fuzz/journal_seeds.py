"""The stored sample's records."""
from seeds import TESTS, unframed, write

write(unframed(TESTS / "samples" / "server-1" / "journal"))
