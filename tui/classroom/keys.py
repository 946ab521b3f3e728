"""The server's own key, and learners' public keys."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

import asyncssh

from engine.errors import InputError

_MOST_BYTES = 100_000


def host_key(folder: Path) -> asyncssh.SSHKey:
    """Made once and kept, since a new one would set off every learner's warning."""
    path = folder / "host_key"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        # Linked into place whole, so that a crash or a second server cannot leave half a key.
        with tempfile.NamedTemporaryFile(dir=folder, buffering=0) as draft:
            draft.write(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
            os.fsync(draft.fileno())
            with suppress(FileExistsError):
                os.link(draft.name, path)
    try:
        return asyncssh.read_private_key(path)
    except asyncssh.KeyImportError:
        raise InputError(
            f"The host key {path} is damaged. Restore it, or delete it to have a new one made."
        ) from None


def key_line(key: asyncssh.SSHKey) -> str:
    """The key as the roster holds it: its type and its data, without a comment."""
    return " ".join(key.export_public_key().decode(errors="replace").split()[:2])


def read_public_keys(path: Path) -> list[str]:
    with path.open("rb") as stream:
        data = stream.read(_MOST_BYTES)
    if b"PRIVATE KEY" in data:
        raise InputError(f"{path.name} is a private key. Use the file that ends in .pub.")
    with suppress(ValueError):
        lines = [line for line in map(bytes.strip, data.splitlines()) if line[:1] not in b"#"]
        # PuTTY and OpenSSL write one key over several lines.
        if entries := [data] if b"BEGIN" in data[:12] else lines:
            return [key_line(asyncssh.import_public_key(entry)) for entry in entries]
    raise InputError(f"{path.name} holds no public key. One starts like 'ssh-ed25519 AAAA'.")
