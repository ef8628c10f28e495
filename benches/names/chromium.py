"""Reads the controls of Chromium's accessibility tree, over a connection of its own to the browser."""

import itertools
import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from websockets.sync.client import ClientConnection, connect

ROLES = set(
    """button checkbox combobox link listbox menuitem menuitemcheckbox menuitemradio option radio searchbox slider
    spinbutton switch tab textbox treeitem DisclosureTriangle ColorWell Date DateTime InputTime""".split()
)

# Gives the element's tag and classes if a person sees it, or a label that works it. It asks the browser, not pagelens.
SEEN = """function () {
  const isCutOff = step => {
    const style = getComputedStyle(step), frame = step.getBoundingClientRect();
    if (style.clip.startsWith('rect(0px, 0px') || style.clipPath === 'inset(50%)') return true;
    if (!/hidden|clip/.test(style.overflow) || step.matches('html, body') || style.display === 'contents') return false;
    return Math.min(frame.width, frame.height) <= 1;
  };
  const shows = element => {
    const box = element.getBoundingClientRect();
    let [right, bottom] = [box.right, box.bottom];
    for (let step = element; step; step = step.parentElement) {
      if (isCutOff(step)) return false;
      [right, bottom] = [right + step.scrollLeft, bottom + step.scrollTop];
    }
    return element.checkVisibility({opacityProperty: true, visibilityProperty: true})
      && Math.min(box.width, box.height) > 1 && right > 0 && bottom > 0;
  };
  const isPartOfField = this.getRootNode().host?.matches('input, video, audio') || this.matches('option');
  if (isPartOfField || ![this, ...(this.labels ?? [])].some(shows)) return null;
  return this.localName + '.' + (this.getAttribute('class') ?? '');
}"""


@dataclass(frozen=True)
class Widget:
    role: str
    name: str
    # Its tag and classes, if it is visible and enabled.
    markup: str | None


class Connection:
    def __init__(self, socket: ClientConnection) -> None:
        self.socket, self.numbers = socket, itertools.count(1)
        self.session: dict[str, str] = {}

    def call(self, method: str, **params: object) -> dict[str, Any]:
        """Gives nothing for a node or frame that has gone."""
        number = next(self.numbers)
        self.socket.send(json.dumps({"id": number, "method": method, "params": params} | self.session))
        while (message := json.loads(self.socket.recv(timeout=30))).get("id") != number:
            pass
        return dict(message.get("result", {}))

    def frames(self) -> Iterator[str]:
        trees = [self.call("Page.getFrameTree")["frameTree"]]
        while trees:
            tree = trees.pop()
            trees += tree.get("childFrames", [])
            yield tree["frame"]["id"]

    def markup(self, node: dict[str, Any]) -> str | None:
        if any(own["name"] == "disabled" and own["value"].get("value") for own in node.get("properties", [])):
            return None
        element = self.call("DOM.resolveNode", backendNodeId=node.get("backendDOMNodeId", 0)).get("object", {})
        seen = self.call("Runtime.callFunctionOn", objectId=element.get("objectId", ""), functionDeclaration=SEEN)
        markup: str | None = seen.get("result", {}).get("value")
        return markup

    def widgets(self, frame: str) -> Iterator[Widget]:
        nodes = {
            node["nodeId"]: node for node in self.call("Accessibility.getFullAXTree", frameId=frame).get("nodes", [])
        }
        waiting = [node for node in nodes.values() if "parentId" not in node]
        while waiting:
            node = waiting.pop()
            waiting += [nodes[child] for child in reversed(node.get("childIds", [])) if child in nodes]
            if not node["ignored"] and node["role"]["value"] in ROLES:
                name = " ".join(node.get("name", {}).get("value", "").split())
                yield Widget(node["role"]["value"], name, self.markup(node))


def widgets(folder: Path, address: str) -> list[Widget]:
    """Those of the tab at `address`, in tree order. The browser's profile lies somewhere under `folder`."""
    port, path = max(folder.glob("*/*/DevToolsActivePort"), key=lambda file: file.stat().st_mtime).read_text().split()
    with connect(f"ws://127.0.0.1:{port}{path}", max_size=None, proxy=None) as socket:
        browser = Connection(socket)
        tabs = [tab for tab in browser.call("Target.getTargets")["targetInfos"] if tab["type"] == "page"]
        for tab in tabs:
            if tab["url"].split("?")[0] == address.split("?")[0]:
                browser.session = browser.call("Target.attachToTarget", targetId=tab["targetId"], flatten=True)
                return [widget for frame in browser.frames() for widget in browser.widgets(frame)]
    return []
