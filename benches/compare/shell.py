"""Times commands of a shell session and the same calls over MCP, in turns."""

import os
import re
import subprocess
import time
from contextlib import closing
from pathlib import Path

from live import REST_SECONDS, Samples, confined_chromium
from pages import Page, served
from servers import Server

TURNS = 30


class Shell:
    """One process for each command, as an agent's shell runs it."""

    def __init__(self, command: list[str], folder: Path) -> None:
        self.command, self.variables = command, os.environ | {"XDG_RUNTIME_DIR": str(folder)}

    def run(self, *words: str) -> str:
        ran = subprocess.run([*self.command, *words], env=self.variables, capture_output=True, text=True, check=True)
        return ran.stdout

    def close(self) -> None:
        self.run("close")


def measure(pagelens: Path, page: Page, folder: Path) -> tuple[dict[str, float], dict[str, float]]:
    """The medians of the shell, and those of MCP."""
    chromium = confined_chromium(folder)
    command = [str(pagelens), "--allow-local", "--no-user-packs", "--chrome", str(chromium)]
    by_shell, by_mcp = Samples(), Samples()
    with (
        served([page]) as origin,
        closing(Shell(command, folder)) as shell,
        closing(Server([*command, "serve"], folder)) as server,
    ):
        shell.run("open", f"{origin}/0/first")
        server.open(f"{origin}/0/first")
        time.sleep(REST_SECONDS)
        for _ in range(TURNS):
            with by_shell.timing("map_again"):
                shell.run("look")
            with by_mcp.timing("map_again"):
                server.look()
        button = re.findall(r"\[(\d+)\] button: Count", shell.run("open", f"{origin}/tally"))[0]
        tally = server.open(f"{origin}/tally")
        for _ in range(TURNS):
            time.sleep(REST_SECONDS)
            with by_shell.timing("click_seen"):
                shell.run("click", button)
            time.sleep(REST_SECONDS)
            with by_mcp.timing("click_seen"):
                server.click("Count", tally)
    return by_shell.medians(), by_mcp.medians()
