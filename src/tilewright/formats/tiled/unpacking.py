"""Bytes out of base64 and compression."""

import binascii
import re
import zlib

from tilewright.core.problems import ContentError, error, quote
from tilewright.core.source import Node, Span

_NOT_BASE64 = re.compile(r"[^A-Za-z0-9+/=\s]")
_RESAVE = "save the map again from Tiled, or restore it from a backup"
_ZLIB_OR_GZIP = 32 + zlib.MAX_WBITS


def unpack(data: Node, compression: str, most: int) -> bytes:
    """Decompresses no more than `most` bytes, whatever the data claims. Raises ContentError."""
    packed = _from_base64(data)
    if not compression:
        return packed
    unpacked, is_whole = (_from_zstd if compression == "zstd" else _from_zlib)(data, packed, most)
    if len(unpacked) < most and not is_whole:
        raise _damaged(data, f"is cut short: its {compression} stream has no end", _RESAVE)
    return unpacked


def start_of(data: Node) -> Span:
    """The data itself, without the blank lines that XML has before it."""
    span = data.span
    head = span.source.text[span.start : min(span.end, span.start + 200)]
    return Span(span.source, span.start + len(head) - len(head.lstrip()), span.end) if head.strip() else span


def _from_base64(data: Node) -> bytes:
    try:
        return binascii.a2b_base64("".join(data.value.split()), strict_mode=True)
    except ValueError:
        stray = _NOT_BASE64.search(data.value)
    if stray is None:
        raise _damaged(data, "is not base64: its length or its = signs are wrong", _RESAVE)
    span = data.span
    offset = span.text.find(stray[0])
    place = Span(span.source, span.start + offset, span.start + offset + 1) if offset >= 0 else span
    hint = f'if the data is numbers and commas, its "encoding" should be "csv"; otherwise {_RESAVE}'
    raise error(place, "bad-data", f"{quote(stray[0])} cannot be part of base64 data", hint)


def _from_zlib(data: Node, packed: bytes, most: int) -> tuple[bytes, bool]:
    stream = zlib.decompressobj(_ZLIB_OR_GZIP)
    try:
        return stream.decompress(packed, most), stream.eof
    except zlib.error as failure:
        raise _corrupt(data, failure) from None


def _from_zstd(data: Node, packed: bytes, most: int) -> tuple[bytes, bool]:
    import zstandard

    try:
        unpacked = zstandard.ZstdDecompressor().stream_reader(packed).read(most)
        if len(unpacked) == most:
            return unpacked, False
        # Only this kind of stream tells whether it ended, and only now is it known to be small.
        stream = zstandard.ZstdDecompressor().decompressobj()
        return stream.decompress(packed), stream.eof
    except zstandard.ZstdError as failure:
        raise _corrupt(data, failure) from None


def _corrupt(data: Node, failure: Exception) -> ContentError:
    reason = str(failure).rpartition(": ")[2].lower()
    return _damaged(data, f"cannot be decompressed ({reason})", f'check its "compression", or {_RESAVE}')


def _damaged(data: Node, complaint: str, hint: str) -> ContentError:
    return error(start_of(data), "bad-data", f"the tile data {quote(data.value.strip())} {complaint}", hint)
