"""Passphrases that are easy to copy from a slip of paper, and their salted hashes."""

import hashlib
import hmac
import secrets

_CONSONANTS, _VOWELS = "bdfjlmnrstv", "aeiou"
_COST = 4096
"""scrypt's N. Nobody chooses a passphrase, so its 57 random bits are the main defence."""


def new_passphrase() -> str:
    words = ("".join(map(secrets.choice, (_CONSONANTS, _VOWELS) * 2)) for _ in range(5))
    return "-".join(words)


def hashed(passphrase: str) -> str:
    salt = secrets.token_hex(16)
    return f"scrypt${_COST}${salt}${_digest(passphrase, _COST, salt)}"


def matches(passphrase: str, stored: str) -> bool:
    _, cost, salt, digest = stored.split("$")
    return hmac.compare_digest(_digest(passphrase, int(cost), salt), digest)


def _digest(passphrase: str, cost: int, salt: str) -> str:
    # It is typed unseen, so capitals, spaces and hyphens are forgiven.
    letters = "".join(passphrase.lower().replace("-", " ").split())
    return hashlib.scrypt(letters.encode(), salt=salt.encode(), n=cost, r=8, p=1, dklen=32).hex()
