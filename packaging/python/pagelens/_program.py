"""Where the program is, how it is given flags, and how it fails."""

import os
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.metadata import files
from pathlib import Path
from typing import Literal, TypeAlias

from .types import Reason

_Value: TypeAlias = str | float | os.PathLike[str]
Flag: TypeAlias = _Value | Sequence[_Value] | None
"""`True` sets a switch, a list repeats the flag, and `False` and `None` leave it out."""


class PagelensError(Exception):
    """A call was refused, or the program failed."""

    cause: Reason | Literal["program"]
    """The reason, for a program to act on. With `program`, the process has ended."""
    text: str
    """The whole refusal for a model to read, with page text between untrusted marks."""

    def __init__(self, message: str, cause: Reason | Literal["program"] = "program", text: str | None = None) -> None:
        super().__init__(message)
        self.cause = cause
        self.text = text or message


@cache
def program_path() -> Path:
    """The program that was installed with this package, whatever `PATH` holds."""
    name = "pagelens.exe" if os.name == "nt" else "pagelens"
    recorded = [Path(str(file.locate())) for file in files("pagelens") or [] if file.name == name]
    # `pip install --target` moves the program to `bin` after it has recorded its place.
    for path in [Path(__file__).parents[1] / "bin" / name, *recorded]:
        if path.is_file():
            return path.resolve()
    raise PagelensError(f"{name} is missing from this package. Install pagelens again.")


def command(words: Sequence[str], flags: Mapping[str, Flag]) -> list[str]:
    """`allow_local=True` is `--allow-local`. A value is joined to its flag, so that it is never taken for another."""
    line = [str(program_path()), *words]
    for name, given in flags.items():
        flag = "--" + name.replace("_", "-")
        for value in given if isinstance(given, Sequence) and not isinstance(given, str) else [given]:
            if value is True:
                line.append(flag)
            elif value is not None and value is not False:
                line.append(f"{flag}={os.fspath(value) if isinstance(value, os.PathLike) else value}")
    return line


def ended(status: int, last_words: str) -> PagelensError:
    return PagelensError(last_words.strip().removeprefix("error: ") or f"pagelens ended with status {status}")
