"""Maps of web pages, and a browser to act on them. A thin client of the `pagelens` program in this package."""

from . import types
from ._map import map
from ._program import Flag, PagelensError, program_path
from ._session import Ref, Reply, Session

__all__ = ["Flag", "PagelensError", "Ref", "Reply", "Session", "map", "program_path", "types"]
