"""Features as hashed numbers, so that whole corpora are handled as arrays."""

import zlib
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

Hashes = NDArray[np.uint64]
_ODD = np.uint64(0x9E3779B97F4A7C15)


def hashes(texts: Iterable[str]) -> Hashes:
    return np.fromiter((zlib.crc32(text.encode()) for text in texts), np.uint64)


def slots(template: str, parts: Iterable[NDArray[np.generic]], bits: int) -> NDArray[np.int32]:
    """For each item, where the weight of this combination of its parts is kept."""
    mixed = hashes([template])
    for part in parts:
        mixed = (mixed ^ part.astype(np.uint64)) * _ODD
        mixed ^= mixed >> np.uint64(29)
    return ((mixed * _ODD) >> np.uint64(64 - bits)).astype(np.int32)
