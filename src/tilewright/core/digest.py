"""Hashing of simulation values, the same in every process and on every machine."""

from typing import Any

import msgspec
import xxhash


class Digested:
    """A large or parsed value that stands for itself by a short `digest`: in hashes, comparisons and pools."""

    digest: bytes | str

    @property
    def held_bytes(self) -> int:
        """What a snapshot that holds it keeps in memory."""
        return 0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Digested) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)


def _stand_in(value: Any) -> Any:
    if isinstance(value, Digested):
        return value.digest
    # msgspec asks its hooks to refuse a type this way.
    raise NotImplementedError(f"{type(value)} cannot be part of the simulation")


encode = msgspec.msgpack.Encoder(enc_hook=_stand_in).encode


def digest_of(value: Any) -> int:
    return xxhash.xxh3_64_intdigest(encode(value))
