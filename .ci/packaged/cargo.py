#!/usr/bin/env python3
"""Cargo for maturin, which gives it the program that the tests built.

The tests' own dependencies turn on features, so any other build would compile much of the program again.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

if sys.argv[1] != "rustc":
    os.execvp("cargo", ["cargo", *sys.argv[1:]])

build = ["cargo", "test", "--locked", "--test", "it", "--no-run", "--message-format=json-render-diagnostics"]
for line in subprocess.check_output(build, cwd=Path(__file__).parents[2]).splitlines():
    message = json.loads(line)
    if message.get("executable") and message["target"]["name"] == "pagelens":
        # A copy, since maturin moves the file away.
        copy = Path.cwd().parent / "pagelens"
        subprocess.run(["strip", "-o", copy, message["executable"]], check=True)
        print(json.dumps(message | {"executable": str(copy), "filenames": [str(copy)]}))
