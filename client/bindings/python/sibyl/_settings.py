"""Finding the server and the token, as the `sibyl` program does."""
import json
import os
import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Optional, Union

from .errors import ConnectionFailed, Denied, Invalid

_DEFAULT_SERVER, _DEFAULT_PORT = "127.0.0.1:7411", 7411
_SCHEME = "sibyl://"
FilePath = Union[str, "os.PathLike[str]"]


@dataclass(frozen=True)
class Settings:
    server: str = ""
    token: str = field(default="", repr=False)
    fingerprint: str = ""
    plaintext: bool = False

    def endpoint(self) -> tuple[str, int]:
        match = re.fullmatch(r"(?:\[(.+)\]|([^:\[]+))(?::([0-9]+))?", self.server)
        port = int(match[3] or _DEFAULT_PORT) if match else 0
        if not match or not 0 < port < 65536:
            raise Invalid(f"an address is HOST:PORT, which {self.server!r} is not")
        return match[1] or match[2], port

    def completed_by(self, other: "Settings") -> "Settings":
        """An invitation serves only its own server, so that its token never goes to another."""
        if self.server not in ("", other.server):
            return self
        return Settings(other.server, self.token or other.token,
                        self.fingerprint or other.fingerprint, self.plaintext or other.plaintext)


def _parse_invitation(text: str) -> Settings:
    match = re.search(_SCHEME + r"([^@\s]+)@([^/\s]+)/(plaintext|[0-9a-fA-F]{64})\b", text)
    if not match:
        raise Invalid("the invitation is not whole: it should read "
                      "sibyl://TOKEN@HOST:PORT/FINGERPRINT, on one line")
    plaintext = match[3] == "plaintext"
    return Settings(match[2], match[1], "" if plaintext else match[3], plaintext)


def _read(path: FilePath) -> str:
    try:
        return Path(path).read_text("utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise Invalid(f"cannot read {path}: {error}") from None


def _saved_invitation() -> Settings:
    folder = os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config")
    path = Path(folder, "sibyl", "invitation")
    return _parse_invitation(_read(path)) if path.exists() else Settings()


def _with_neighbour(given: Settings, token_file: FilePath) -> Settings:
    """A server's data folder says how to reach it."""
    try:
        facts = json.loads(Path(token_file).with_name("server.json").read_bytes())
        listen, fingerprint = str(facts["listen"]), facts.get("fingerprint") or ""
    except (OSError, ValueError, LookupError, TypeError):
        # The default address may be another server's, which must not be sent this folder's token.
        if not given.server and Path(token_file).with_name("journal").exists():
            raise ConnectionFailed(f"no server is running on {Path(token_file).parent}") from None
        return given
    server = given.server or listen
    if server.rpartition(":")[2] != listen.rpartition(":")[2]:
        return given
    return replace(given, server=server, fingerprint=given.fingerprint or fingerprint)


def _completed(given: Settings, token_file: Optional[FilePath]) -> Settings:
    if _SCHEME in given.token:
        return replace(given, token="").completed_by(_parse_invitation(given.token))
    if _SCHEME in given.server:
        return replace(given, server="").completed_by(_parse_invitation(given.server))
    if token_file:
        given = _with_neighbour(given, token_file)
    if given.token and not given.server:
        given = replace(given, server=_DEFAULT_SERVER)
    return given.completed_by(_saved_invitation())


def _plain_hex(fingerprint: str) -> str:
    digits = fingerprint.lower().removeprefix("sha256:").replace(":", "")
    if fingerprint and not re.fullmatch("[0-9a-f]{64}", digits):
        raise Invalid(f"a fingerprint is 64 hex digits, which {fingerprint!r} is not")
    return digits


def find(server: Optional[str], token: Optional[str], token_file: Optional[FilePath],
         fingerprint: Optional[str], plaintext: bool) -> Settings:
    if token_file and not token:
        token = _read(token_file)
        if not token.strip():
            raise Invalid(f"{token_file} holds no token")
    given = Settings(server or os.environ.get("SIBYL_SERVER") or "",
                     (token or os.environ.get("SIBYL_TOKEN") or "").strip(),
                     fingerprint or os.environ.get("SIBYL_FINGERPRINT") or "",
                     plaintext or os.environ.get("SIBYL_PLAINTEXT") == "1")
    found = _completed(given, token_file)
    if not found.token:
        raise Denied("there is no token for this server: give `token`, set SIBYL_TOKEN, "
                     "or run `sibyl join INVITATION`")
    return replace(found, fingerprint=_plain_hex(found.fingerprint))
