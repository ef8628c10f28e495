"""The installed Python client maps and acts on the page at the address given. `client.mts` is its twin."""

import base64
import signal
import sys
from pathlib import Path
from unittest import TestCase

import pagelens

PAGE = sys.argv[1]
LOOPBACK_ONLY: dict[str, pagelens.Flag] = {"allow_local": True, "allow_host": ["127.0.0.1"], "timeout": 120}
FILE = Path("site/shop.html")
raises = TestCase().assertRaisesRegex

stored = pagelens.map(FILE.read_text(encoding="utf-8"), url="https://kiln.example/p/teapot")
assert (stored["title"], stored["data"]["price"], stored["data"]["currency"]) == ("Teapot", "42.00", "GBP"), stored
assert pagelens.map(FILE.read_bytes())["title"] == "Teapot"
assert pagelens.map("--help <title>No flag</title>")["title"] == "No flag"
assert pagelens.map(f" {PAGE}\n", **LOOPBACK_ONLY)["title"] == "Teapot by script"
for neither in [str(FILE), FILE.resolve().as_uri(), "--help", "www.kiln.example", ""]:
    raises(ValueError, "neither HTML nor", pagelens.map, neither)
raises(pagelens.PagelensError, "private or loopback", pagelens.map, PAGE)

with pagelens.Session(tools=["core", "files"], **LOOPBACK_ONLY) as session:
    page = session.open(PAGE).result.get("map")
    assert page
    refs = {control["name"]: control["ref"] for control in page["actions"]}
    with raises(pagelens.PagelensError, "999") as refused:
        session.click(999)
    assert refused.exception.cause == "unknown_control", refused.exception.cause
    raises(ValueError, "ref is empty", session.type, "", "for the focus")

    clicked = session.click(session.find("Add to basket").result["controls"][0]["ref"])
    assert clicked.result["done"][0]["did"] == "clicked" and "It is in your basket" in clicked.text, clicked
    session.select(refs["Size"], "Large")
    session.type(refs["Engraving"], "Zoë")
    session.press("Enter")
    assert "Title: Engraved Zoë on Large" in session.look().text
    assert "fired twice" in session.read().result["markdown"]
    assert len(base64.b64decode(session.screenshot().pictures[0]["base64"])) > 1000
    session.call("save_pdf", file="python.pdf")
    assert Path("python.pdf").read_bytes().startswith(b"%PDF")
raises(pagelens.PagelensError, "closed", session.look)

with pagelens.Session(**LOOPBACK_ONLY) as session:
    session.open(PAGE)
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.5)
    raises(KeyboardInterrupt, "", session.call, "wait_for", {"text": "never shown", "timeout": 30})
    raises(pagelens.PagelensError, "closed", session.look)

with pagelens.Session(no_such_flag=True) as session:
    raises(pagelens.PagelensError, "--no-such-flag", session.look)

print("ok the Python client maps and acts, and raises what is refused")
