"""A PDF file in, upright pages out: words, rules and shading, from text or from a picture."""

from crossfoot.reading.document import Document
from crossfoot.reading.messages import Picture
from crossfoot.reading.pool import warm_up

__all__ = ["Document", "Picture", "warm_up"]
