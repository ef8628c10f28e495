"""One page in, one map out."""

import json
import re
import subprocess
import sys

from ._program import Flag, command, ended
from .types import Map


def map(html_or_url: str | bytes, /, **flags: Flag) -> Map:
    """The map of an http(s) address, of HTML, or of the bytes of a document such as a PDF.

    The flags are those of `pagelens map`, as in `url=...` for where the HTML came from, or `budget=500`.
    """
    source, content = "-", html_or_url
    if isinstance(content, str):
        text = content.strip()
        if re.fullmatch(r"https?://[^<\r\n]+", text, re.IGNORECASE):
            source, content = f"--url={text}", b""
        elif "<" in text:
            content = content.encode(errors="replace")
        else:
            raise ValueError("That is neither HTML nor an http(s) address. For a file, give its bytes.")
    ran = subprocess.run(command(["map", "--format=json", source], flags), input=content, capture_output=True)
    said = ran.stderr.decode(errors="replace")
    if ran.returncode != 0:
        raise ended(ran.returncode, said)
    print(said, end="", file=sys.stderr)
    page: Map = json.loads(ran.stdout)
    return page
