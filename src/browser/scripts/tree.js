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

/** What the window shows, in client coordinates. On a phone, that may be only a part of `innerWidth` by `innerHeight`. */
function windowBox() {
  const shown = visualViewport;
  return shown ? new DOMRect(shown.offsetLeft, shown.offsetTop, shown.width, shown.height) : new DOMRect();
}

/** The part of a box that the window shows. A side is negative if there is none. @param {DOMRect} box */
function partInWindow(box) {
  const shown = windowBox();
  const [x, y] = [Math.max(box.left, shown.left), Math.max(box.top, shown.top)];
  return {x, y, width: Math.min(box.right, shown.right) - x, height: Math.min(box.bottom, shown.bottom) - y};
}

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
