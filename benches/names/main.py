"""Compares pagelens's controls with Chromium's accessibility tree, on every page that an MCP client maps.

main.py relay LOG PAGELENS serve [FLAG...]   stands in for the server, and adds each comparison to LOG
main.py report [--misses] LOG...             prints the figures of each log
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from chromium import Widget, widgets

# A node of `inspect_page`'s outline: its ref, role, name, states and value, and the map's name if that differs.
STATE = r"(?:not )?(?:level|checked|pressed|expanded|selected|disabled|required|invalid|readonly|modal|focused)[\w ]*"
NODE = re.compile(
    rf"^ *- (?:\[(\d+)\] )?(\w+)(?:: (.*?))??(?: \({STATE}(?:, {STATE})*\))?(?: = (.*?))?(?: — in the map: (.*))?$",
    re.M,
)
# Names are cut in both, so only so many letters are compared.
COMPARED_LETTERS = 150


@dataclass(frozen=True)
class Comparison:
    """One visible, enabled control of the tree. `ours` is None if it has no ref."""

    address: str
    role: str
    markup: str
    theirs: str
    ours: str | None

    def kind(self) -> str:
        """Controls that differ only in numbers count once, on whichever page."""
        return re.sub(r"\d+", "#", f"{self.role} {self.markup} {self.theirs}")

    def has_name(self) -> bool:
        """Whether each word of Chromium's name is in ours."""
        ours = "".join(words(self.ours or ""))
        return all(word in ours for word in words(self.theirs[:COMPARED_LETTERS]))


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())


class Server:
    def __init__(self, command: list[str], folder: str) -> None:
        pipe, settings = subprocess.PIPE, os.environ | {"TMPDIR": folder}
        flags = ["--tools", "core,inspect", "--chrome-arg=--remote-debugging-port=0"]
        self.process = subprocess.Popen([*command, *flags], stdin=pipe, stdout=pipe, env=settings)

    def send(self, message: dict[str, Any]) -> dict[str, Any] | None:
        """Gives the answer, if the message is a request."""
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(json.dumps(message).encode() + b"\n")
        self.process.stdin.flush()
        answers = map(json.loads, self.process.stdout if "id" in message else [])
        return next((answer for answer in answers if answer.get("id") == message["id"]), None)

    def outline(self) -> str:
        pages: list[str] = []
        while True:
            call = {"name": "inspect_page", "arguments": {"action": "accessibility", "page": len(pages) + 1}}
            answer = self.send({"jsonrpc": "2.0", "id": "outline", "method": "tools/call", "params": call})
            if not (page := text_of(answer)):
                return "\n".join(pages)
            pages.append(page)


def text_of(answer: dict[str, Any] | None) -> str:
    result = (answer or {}).get("result", {})
    return "" if result.get("isError") else "".join(part.get("text", "") for part in result.get("content", []))


def compare(address: str, theirs: list[Widget], outline: str) -> Iterator[Comparison]:
    """Both list the tree in one order, so the nth of a role and name in one is the nth in the other."""

    def key(role: str, name: str) -> tuple[str, str]:
        return role, "".join(words(re.split(r" \(| = ", name)[0]))[:40]

    names: dict[tuple[str, str], list[str | None]] = defaultdict(list)
    for ref, role, name, value, ours in NODE.findall(outline):
        # Chromium's name for a dropdown often holds its choice, which the map gives as its value.
        choice = f" = {value}" if role == "combobox" else ""
        names[key(role, name)].append((ours or name) + choice if ref else None)
    for widget in theirs:
        waiting = names[key(widget.role, widget.name)]
        ours = waiting.pop(0) if waiting else None
        if widget.markup:
            yield Comparison(address, widget.role, widget.markup, widget.name, ours)


def relay(log: Path, command: list[str]) -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, log.open("a") as file:
        server, known = Server(command, folder), set()
        for message in map(json.loads, sys.stdin):
            answer = server.send(message)
            page = text_of(answer) if message.get("params", {}).get("name") == "get_page_map" else ""
            if (address := re.search(r"^URL: (\S+)", page, re.M)) and (outline := server.outline()):
                nodes = tuple(NODE.findall(outline))
                theirs = [] if nodes in known else widgets(Path(folder), address[1])
                # A page that changed in between gives nothing to compare.
                if theirs and nodes == tuple(NODE.findall(server.outline())):
                    known.add(nodes)
                    file.writelines(json.dumps(asdict(one)) + "\n" for one in compare(address[1], theirs, outline))
                    file.flush()
            if answer:
                print(json.dumps(answer), flush=True)
        server.process.communicate()


def report(title: str, all_seen: list[Comparison], list_misses: bool) -> None:
    """A control passes only if it does each time that it is seen."""
    kinds: dict[str, list[Comparison]] = defaultdict(list)
    for one in all_seen:
        kinds[one.kind()].append(one)
    named = [seen for seen in kinds.values() if words(seen[0].theirs) and any(one.ours is not None for one in seen)]
    no_ref = [miss for seen in kinds.values() if (miss := next((one for one in seen if one.ours is None), None))]
    misnamed = [[one for one in seen if one.ours is not None and not one.has_name()] for seen in named]
    no_name = [misses[0] for misses in misnamed if misses]
    pages = len({one.address for one in all_seen})
    refs, names = 1 - len(no_ref) / max(len(kinds), 1), 1 - len(no_name) / max(len(named), 1)
    print(f"| {title} | {pages} | {len(kinds)} | {refs:.1%} | {len(named)} | {names:.1%} |")
    for miss in (no_ref + no_name) if list_misses else []:
        print(f"    {miss.role}: {miss.theirs!r} is {miss.ours!r} in {miss.markup} at {miss.address}")


def main() -> None:
    match sys.argv[1:]:
        case ["relay", log, *command] if command:
            relay(Path(log), command)
        case ["report", *arguments] if arguments:
            logs = [Path(name) for name in arguments if name != "--misses"]
            seen = {log: [Comparison(**json.loads(line)) for line in log.read_text().splitlines()] for log in logs}
            print("| Log | Addresses | Controls | With a ref | Names | In ours |\n|---|---|---|---|---|---|")
            for path, own in seen.items():
                report(path.stem, own, "--misses" in arguments)
            report("All", [one for own in seen.values() for one in own], False)
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    main()
