#!/usr/bin/env python3
"""Prints the table of docs/engines.md: each engine's time, memory and agreement, against Chromium's. Linux only."""

import argparse
import json
import os
import subprocess
import threading
import time
from collections import Counter
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

PROJECT = Path(__file__).resolve().parents[2]
FOLDERS = [PROJECT / "tests/pages/engines", PROJECT / "target/frameworks/node_modules"]
KINDS = {"React": "react", "Vue": "vue", "Plain": "plain"}
ENGINES = ["chromium", "lightpanda", "auto"]

Map = dict[str, Any]


class Run(NamedTuple):
    page: Path
    costs: dict[str, float]
    map: Map


class Handler(SimpleHTTPRequestHandler):
    def translate_path(self, path: str) -> str:
        files = [folder / path.split("?")[0].lstrip("/") for folder in FOLDERS]
        return str(next(filter(Path.is_file, files), ""))

    def log_message(self, format: str, *args: object) -> None:
        pass


def megabytes(root: int) -> float:
    """The proportional set size of a process and all below it, so that what they share counts once."""
    kilobytes, waiting = 0, [str(root)]
    for process in waiting:
        try:
            kilobytes += int(Path(f"/proc/{process}/smaps_rollup").read_text().split("Pss:")[1].split()[0])
            for children in Path("/proc", process).glob("task/*/children"):
                waiting += children.read_text().split()
        except (OSError, IndexError):
            pass  # It has just ended.
    return kilobytes / 1024


def timed(command: list[str]) -> tuple[float, Map]:
    start = time.perf_counter()
    output = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, check=True).stdout
    return (time.perf_counter() - start) * 1000, json.loads(output)


def peak(command: list[str]) -> float:
    """In a run of its own, since sampling slows it."""
    process, most = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL), 0.0
    while process.poll() is None:
        most = max(most, megabytes(process.pid))
        time.sleep(0.003)
    return most


def parts(page: Map) -> list[Counter[str]]:
    """The type, each fact, and each control without its number."""

    def facts(value: object, path: str) -> list[str]:
        if isinstance(value, list):
            value = dict(enumerate(value))
        if isinstance(value, dict):
            return [fact for key, inner in value.items() for fact in facts(inner, f"{path}.{key}")]
        return [f"{path}={value}"]

    controls = [json.dumps(control | {"ref": 0}) for control in page["actions"]]
    return [Counter([page["type"]]), Counter(facts(page["data"], "")), Counter(controls)]


def agreement(runs: list[Run], references: list[Run], part: int) -> str:
    """What both maps have, out of what either has, in the worst run of each page."""
    both, either = 0, 0
    for page in {run.page for run in runs}:
        pairs = [pair for pair in zip(runs, references, strict=True) if pair[0].page == page]
        found = [(parts(run.map)[part], parts(reference.map)[part]) for run, reference in pairs]
        own, other = max(found, key=lambda pair: ((pair[0] | pair[1]) - (pair[0] & pair[1])).total())
        both, either = both + (own & other).total(), either + (own | other).total()
    return f"{both}/{either}"


def row(kind: str, engine: str, runs: list[Run], references: list[Run]) -> str:
    ran = ", ".join(sorted({run.map.get("engine", engine) for run in runs}))
    cells = [kind, engine if ran == engine else f"{engine}: {ran}"]
    for unit in ["ms", "MB"]:
        ratio = median(run.costs[unit] / other.costs[unit] for run, other in zip(runs, references, strict=True))
        figure = f"{median(run.costs[unit] for run in runs):,.0f} {unit}"
        cells.append(figure if runs is references else f"{figure} ({ratio:.2f})")
    cells += ["" if runs is references else agreement(runs, references, part) for part in range(3)]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default=PROJECT / "target/release/pagelens")
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_args()
    subprocess.run([PROJECT / ".ci/install-frameworks"], check=True)
    subprocess.run([PROJECT / ".ci/install-clients", "python"], check=True)
    os.environ.setdefault("PAGELENS_LIGHTPANDA", str(PROJECT / "target/clients/python/bin/lightpanda"))
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()

    print("| Pages | Engine | Time | Peak memory | Type | Facts | Controls |\n|---|---|--:|--:|--:|--:|--:|")
    for kind, prefix in KINDS.items():
        runs: dict[str, list[Run]] = {engine: [] for engine in ENGINES}
        for page in sorted(FOLDERS[0].glob(f"{prefix}-*.html")) * arguments.runs:
            # The engines take turns, so that a busy moment slows all alike.
            for engine in ENGINES:
                url = f"http://127.0.0.1:{server.server_port}/{page.name}"
                command = [str(arguments.program), "map", url, "--engine", engine, "--allow-local", "--format=json"]
                milliseconds, found = timed(command)
                runs[engine].append(Run(page, {"ms": milliseconds, "MB": peak(command)}, found))
        for engine in ENGINES:
            print(row(kind, engine, runs[engine], runs["chromium"]), flush=True)


if __name__ == "__main__":
    main()
