"""Stand-ins for text that a workbook must recognise next month, but must not hold."""

from __future__ import annotations

from hashlib import blake2b

BYTES = 6


def digest(text: str) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=BYTES).hexdigest()
