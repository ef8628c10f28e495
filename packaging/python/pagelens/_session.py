"""A browser that stays open from call to call."""

import json
import os
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import IO, Any, Generic, Self, TypeAlias, TypeVar

from ._program import Flag, PagelensError, command, ended
from .types import Answer, Excerpt, Matches, PagelensReply, Picture

Ref: TypeAlias = int | str
"""A control's number in the map, or its id from `find`."""

_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Reply(Generic[_Result]):
    """What a call gave."""

    text: str
    """For a model to read, with page text between untrusted marks."""
    result: _Result
    """For a program to read. It holds page text, which is not marked."""
    pictures: list[Picture]


class Session:
    """Tabs, refs and cookies of its own. Chromium starts with the first page, and ends with `close` or a `with` block.

    The flags are those of `pagelens serve`, as in `allow_local=True` or `tools=["core", "shop"]`. Calls from several
    threads take turns. A refusal raises `PagelensError`, and the session goes on.
    """

    def __init__(self, **flags: Flag) -> None:
        pipe = subprocess.PIPE
        line = command(["serve", "--protocol=json"], flags)
        self._process = subprocess.Popen(line, stdin=pipe, stdout=pipe, stderr=pipe)
        self._turn = threading.RLock()
        self._last_words: deque[str] = deque(maxlen=20)
        self._log = threading.Thread(target=_pass_on, args=(self._process.stderr, self._last_words), daemon=True)
        self._log.start()

    def open(self, url: str, **arguments: object) -> Reply[Answer]:
        """Opens an address and gives its map. Other arguments are those of `get_page_map`."""
        return self.call("get_page_map", {"url": _given("address", url), **arguments})

    def look(self, **arguments: object) -> Reply[Answer]:
        """The map of the page as it is now, or with `diff=True` what changed."""
        return self.call("get_page_map", arguments)

    def click(self, ref: Ref, *, wait: bool = True) -> Reply[Answer]:
        """With `wait=False` the answer comes at once, and the next one tells what came of the click."""
        return self.call("execute_action", {"action": "click", "ref": _given("ref", ref), "wait": wait})

    def toggle(self, ref: Ref) -> Reply[Answer]:
        """Flips a checkbox, a switch or a section that folds."""
        return self._act("toggle", _given("ref", ref))

    def clear(self, ref: Ref) -> Reply[Answer]:
        """Empties a field or an editor."""
        return self._act("clear", _given("ref", ref))

    def fill(
        self, values: Mapping[str, object], *, form: Ref | None = None, submit: bool | str = False
    ) -> Reply[Answer]:
        """Fills fields by their labels or names. `submit` is true, or the name of a button."""
        return self.call("fill_form", {"values": dict(values), "form": form, "submit": submit})

    def type(self, ref: Ref, text: str) -> Reply[Answer]:
        """Replaces the text of a field."""
        return self._act("type", _given("ref", ref), text)

    def select(self, ref: Ref, option: str) -> Reply[Answer]:
        return self._act("select", _given("ref", ref), option)

    def press(self, key: str, ref: Ref | None = None) -> Reply[Answer]:
        """Presses a key such as `Enter` or `Control+a`, in a control or at the focus."""
        return self._act("press_key", ref, key)

    def find(self, query: str) -> Reply[Matches]:
        """The controls and the text that fit, also those that the map left out."""
        return self.call("find", {"query": query})

    def read(self, query: str | None = None, **arguments: object) -> Reply[Excerpt]:
        """The main content as Markdown. Other arguments are those of `read_page`."""
        return self.call("read_page", {"query": query, **arguments})

    def screenshot(self, **arguments: object) -> Reply[object]:
        """Gives `pictures`. The arguments are those of `take_screenshot`."""
        return self.call("take_screenshot", arguments)

    def call(
        self, tool: str, arguments: Mapping[str, object] | None = None, *, file: str | os.PathLike[str] | None = None
    ) -> Reply[Any]:
        """Calls any tool of the session's sets. `file` is where a tool of the set `files` saves."""
        order = {"tool": tool, "arguments": dict(arguments or {}), "file": file and os.path.abspath(file)}
        reply: PagelensReply = json.loads(self._exchange(json.dumps(order).encode() + b"\n"))
        if fault := reply.get("error"):
            raise PagelensError(fault["message"], fault["cause"], reply["text"])
        return Reply(reply["text"], reply.get("result"), reply.get("pictures", []))

    def close(self) -> None:
        """Ends the program and its browser."""
        assert self._process.stdin and self._process.stdout
        with self._turn:
            with suppress(OSError):
                self._process.stdin.close()
            self._process.stdout.close()
            self._process.wait()
            self._log.join(timeout=1)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _act(self, action: str, ref: Ref | None, value: str | None = None) -> Reply[Answer]:
        return self.call("execute_action", {"action": action, "ref": ref, "value": value})

    def _exchange(self, order: bytes) -> bytes:
        orders, replies = self._process.stdin, self._process.stdout
        assert orders and replies
        with self._turn:
            if orders.closed:
                raise PagelensError("This session is closed. Start another.")
            try:
                # If the program is gone, its last words say more than a broken pipe does.
                with suppress(OSError):
                    orders.write(order)
                    orders.flush()
                line = replies.readline()
            except BaseException:
                # The reply to an interrupted call would be taken for that of the next.
                self._process.terminate()
                self.close()
                raise
            if not line.endswith(b"\n"):
                self.close()
                raise ended(self._process.returncode, "".join(self._last_words))
            return line


def _given(name: str, value: Ref | None) -> Ref:
    """The tools take an empty argument for none, and would act on the current page or the focus."""
    if value is None or not str(value).strip():
        raise ValueError(f"The {name} is empty.")
    return value


def _pass_on(log: IO[bytes], last_words: deque[str]) -> None:
    with log:
        for line in log:
            last_words.append(line.decode(errors="replace"))
            print(last_words[-1], end="", file=sys.stderr)
