"""A PDF file in, upright pages out: words, rules and shading, from text or from a picture."""

from crossfoot.reading.document import Document
from crossfoot.reading.process.messages import Picture
from crossfoot.reading.process.worker_pool import warm_up

__all__ = ["Document", "Picture", "warm_up"]
