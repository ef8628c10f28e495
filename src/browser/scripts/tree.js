// Walks the tree as it is drawn, through shadow roots and slots.

/** The shadow roots that we know of, closed ones too, by host. @type {WeakMap<Element, ShadowRoot>} */
const shadows = new WeakMap();

/** @param {Element} host */
const shadowOf = host => host.shadowRoot ?? shadows.get(host);

/** @param {Element} element @returns {Element | null} */
function parentOf(element) {
  const parent = element.parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  if (!(parent instanceof Element)) return null;
  const slots = shadowOf(parent)?.querySelectorAll('slot') ?? [];
  return [...slots].find(slot => slot.assignedElements().includes(element)) ?? parent;
}

/** An element and those around it, nearest first. @param {Element | null} element */
function lineage(element) {
  const line = [];
  for (; element; element = parentOf(element)) line.push(element);
  return line;
}

/** @typedef {{x: number, y: number, width: number, height: number}} Box */

/** @param {Box[]} boxes @returns {Box} */
function boxAround(boxes) {
  const [x, y] = [Math.min(...boxes.map(box => box.x)), Math.min(...boxes.map(box => box.y))];
  return {x, y, width: Math.max(...boxes.map(box => box.x + box.width)) - x, height: Math.max(...boxes.map(box => box.y + box.height)) - y};
}

/** @param {Box} a @param {Box} b @returns {Box} */
function overlap(a, b) {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  return {x, y, width: Math.max(Math.min(a.x + a.width, b.x + b.width) - x, 0), height: Math.max(Math.min(a.y + a.height, b.y + b.height) - y, 0)};
}

/** What the window shows, in client coordinates. On a phone, that may be only a part of `innerWidth` by `innerHeight`. */
function windowBox() {
  const shown = visualViewport;
  return shown ? new DOMRect(shown.offsetLeft, shown.offsetTop, shown.width, shown.height) : new DOMRect();
}

/** @param {DOMRect} box */
const partInWindow = box => overlap(box, windowBox());

/** A client point as the mouse takes it. @param {{x: number, y: number}} point */
const forMouse = ({x, y}) => ({x: x - windowBox().x, y: y - windowBox().y});

/** The document and every shadow root in it. */
function allRoots() {
  /** @type {(Document | ShadowRoot)[]} */
  const roots = [document];
  for (const root of roots) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
    while (walker.nextNode()) {
      const shadow = shadowOf(/** @type {Element} */ (walker.currentNode));
      if (shadow) roots.push(shadow);
    }
  }
  return roots;
}

/** The innermost element that a click at this spot would reach. @param {number} x @param {number} y */
function elementAt(x, y) {
  let hit = document.elementFromPoint(x, y);
  for (;;) {
    const inner = hit && shadowOf(hit)?.elementFromPoint(x, y);
    if (!inner || lineage(hit).includes(inner)) return hit;
    hit = inner;
  }
}
