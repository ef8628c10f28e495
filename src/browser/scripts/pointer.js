// Finds a spot at which a click reaches an element and nothing else, and stops a click that would not.

/** @typedef {{at: {x: number, y: number}} | {near: {x: number, y: number}} | 'detached' | 'hidden' | 'disabled' | 'moving' | 'covered'} Sighting */

/** Elements that take a click for themselves. */
const OPERABLE = 'a[href], button, input, select, textarea, summary, iframe, [role=button], [role=link], [role=treeitem]';

/** Items that may leave their clicks to a link or a button of the same name inside them. */
const ITEMS = '[role=tab], [role^=menuitem], [role=treeitem], [role=option]';

/** Where in a box to try, as shares of its sides. The middle comes first. */
const SPOTS = [[0.5, 0.5], [0.15, 0.5], [0.85, 0.5], [0.5, 0.15], [0.5, 0.85], [0.04, 0.15], [0.96, 0.85], [0.04, 0.85], [0.96, 0.15]];

/** Whether a click on an element counts as one on the latest target. @type {(hit: Element | null) => boolean} */
let reaches = () => false;
/** @type {Element | null} */
let inTheWay = null;
const obstacle = () => inTheWay;

/** The elements through which a person works a control: a hidden checkbox has its labels. @param {Element} element */
function surfacesOf(element) {
  const labels = /** @type {HTMLInputElement} */ (element).labels ?? [];
  const parts = getComputedStyle(element).display === 'contents' ? element.children : [];
  // An input that is shrunk to nothing is worked through the widget that is drawn around it.
  const isShrunk = element instanceof HTMLInputElement && !element.labels?.length && element.checkVisibility() && !hasSize(element);
  const widget = isShrunk ? lineage(element).slice(1, 4).filter(hasSize).slice(0, 1) : [];
  return [element, ...labels, ...parts, ...widget];
}

/** @param {Element} element */
function hasSize(element) {
  const {width, height} = element.getBoundingClientRect();
  return width > 1 && height > 1;
}

/** The link or button that does an item's work. @param {Element} item */
function workerOf(item) {
  if (!(item instanceof HTMLElement) || !item.matches(ITEMS)) return undefined;
  const parts = /** @type {HTMLElement[]} */ ([...item.querySelectorAll('a[href], button, [role=link], [role=button]')].slice(0, 8));
  const own = parts.filter(part => part.closest(ITEMS) === item && hasSize(part));
  const text = item.innerText.trim();
  const isItsText = (/** @type {HTMLElement} */ part) => /[\p{L}\p{N}]/u.test(part.innerText ?? '') && text.replace(/^[^\p{L}\p{N}]+/u, '').startsWith(part.innerText.replace(/^[^\p{L}\p{N}]+/u, '').trim());
  return own.find(isItsText) ?? (text === '' && own.length === 1 ? own[0] : undefined);
}

/** The spots to try on an element. A ring, a line or a polygon may fill little of its box. @param {Element} element */
function* spotsOn(element) {
  const boxes = boxesOf(element);
  const isShaped = element instanceof SVGElement || element instanceof HTMLAreaElement || getComputedStyle(element).clipPath !== 'none';
  const grid = isShaped ? Array.from({length: 144}, (_, index) => [((index % 12) + 0.5) / 12, (Math.floor(index / 12) + 0.5) / 12]) : [];
  for (const box of boxes) {
    for (const [across, down] of [...SPOTS, ...grid]) yield {x: box.x + box.width * across, y: box.y + box.height * down};
  }
  const shapes = element instanceof SVGElement ? [element, ...element.querySelectorAll('*')].slice(0, 4) : [];
  for (const shape of shapes.filter(shape => shape instanceof SVGGeometryElement)) {
    const length = shape.checkVisibility() ? shape.getTotalLength() : 0;
    for (const share of length ? [0.5, 0.3, 0.7, 0.1, 0.9, 0.4, 0.6, 0.2, 0.8] : []) {
      const {x, y} = DOMPoint.fromPoint(shape.getPointAtLength(length * share)).matrixTransform(shape.getScreenCTM() ?? undefined);
      yield {x, y};
    }
  }
}

/** The element whose hover may show one that is hidden. @param {Element} element */
function hostOf(element) {
  if (element instanceof HTMLAreaElement) return undefined;
  const line = lineage(element);
  const moved = line.slice(0, 4).findLastIndex(step => parseFloat(getComputedStyle(step).left) < -900);
  const host = line.slice(moved + 1).find(step => step.checkVisibility({opacityProperty: true, visibilityProperty: true}) && hasSize(step));
  const isHidden = moved >= 0 || !element.checkVisibility({opacityProperty: true, visibilityProperty: true});
  return isHidden ? host : undefined;
}

/** The picture on which an `area` lies. @param {HTMLAreaElement} area */
function pictureOf(area) {
  const map = area.closest('map');
  return [...document.images].find(image => [`#${map?.name}`, `#${map?.id}`].includes(image.useMap));
}

/** The box around an `area`. @param {HTMLAreaElement} area */
function boundsOf(area) {
  const picture = pictureOf(area)?.getBoundingClientRect() ?? new DOMRect();
  const numbers = area.coords.split(/[\s,]+/).map(Number);
  const [x, y, radius] = numbers;
  if (numbers.length < 3) return picture;
  if (numbers.length === 3) return new DOMRect(picture.x + x - radius, picture.y + y - radius, 2 * radius, 2 * radius);
  const [xs, ys] = [0, 1].map(axis => numbers.filter((_, index) => index % 2 === axis));
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return new DOMRect(picture.x + left, picture.y + top, Math.max(...xs) - left, Math.max(...ys) - top);
}

/** The element at a point, if the window shows that point. @param {{x: number, y: number}} point */
function shownAt({x, y}) {
  const {left, top, right, bottom} = windowBox();
  return x >= left && x <= right && y >= top && y <= bottom ? elementAt(x, y) : null;
}

/** The parts of an element that lie in the viewport. @param {Element} element */
function boxesOf(element) {
  const drawn = element instanceof HTMLAreaElement ? [boundsOf(element)] : [...element.getClientRects()];
  const own = drawn.filter(box => box.width > 1 && box.height > 1);
  // A link around floated or positioned content has no size of its own.
  const boxes = own.length ? own : [...element.querySelectorAll('*')].slice(0, 8).map(part => part.getBoundingClientRect());
  return boxes.map(partInWindow).filter(box => box.width > 1 && box.height > 1);
}

/** Whether a hit is only the dress of a field: a floating label, an icon, a styled box. @param {Element} hit @param {Element} field */
function decorates(hit, field) {
  const line = lineage(hit);
  const shared = lineage(field).slice(1, 4).find(wrapper => line.includes(wrapper));
  if (!shared || shared === document.body || shared === document.documentElement) return false;
  const own = line.slice(0, line.indexOf(shared));
  const alone = shared.querySelectorAll('input:not([type=hidden]), select, textarea').length <= 1;
  const small = hit.getBoundingClientRect().height <= Math.max(3 * field.getBoundingClientRect().height, 64);
  return alone && small && !own.some(part => part.matches(OPERABLE) || getComputedStyle(part).position === 'fixed');
}

/** Whether a hit is a bare layer that takes the pointer on a canvas's behalf. @param {Element} hit @param {Element} canvas */
function liesOnCanvas(hit, canvas) {
  const [over, under] = [hit.getBoundingClientRect(), canvas.getBoundingClientRect()];
  const fits = Math.abs(over.width - under.width) + Math.abs(over.height - under.height) < 48;
  const near = lineage(canvas).slice(1, 4).some(wrapper => wrapper !== document.body && lineage(hit).slice(0, 4).includes(wrapper));
  return fits && near && !hit.textContent?.trim() && getComputedStyle(hit).position !== 'fixed';
}

/**
 * @param {Element} element
 * @param {{place: ScrollLogicalPosition | null, forKeyboard: boolean}} options
 * @param {Element[]} avoid
 * @returns {Sighting}
 */
function aim(element, {place, forKeyboard}, ...avoid) {
  if (!element.isConnected) return 'detached';
  watchRoot(element);
  if (element.matches(':disabled') || element.closest('[aria-disabled=true]')) return 'disabled';
  const worker = workerOf(element);
  const surfaces = worker ? [worker] : surfacesOf(element);
  const host = hostOf(element);
  const shown = surfaces.filter(surface => surface instanceof HTMLAreaElement || surface.checkVisibility({visibilityProperty: true}));
  if (place) {
    const anchor = (element instanceof HTMLAreaElement ? pictureOf(element) : undefined) ?? shown.find(surface => surface.getBoundingClientRect().right > 1) ?? host ?? element;
    anchor.scrollIntoView({block: place, inline: 'center', behavior: 'instant'});
  }
  const dressed = forKeyboard || element.matches('input, select');
  reaches = hit => {
    for (const step of lineage(hit)) {
      if (surfaces.includes(step)) return true;
      if (step instanceof HTMLAnchorElement && element instanceof HTMLAnchorElement && step.href === element.href) {
        // A card often stretches one link over another to the same place.
        return /^http[^#]*$/.test(step.href) && step.href !== location.href;
      }
      if (avoid.includes(step) || step.matches(OPERABLE)) return false;
    }
    if (element instanceof HTMLCanvasElement) return hit !== null && liesOnCanvas(hit, element);
    return dressed && hit !== null && decorates(hit, element);
  };
  inTheWay = null;
  for (const surface of shown) {
    for (const at of spotsOn(surface)) {
      const hit = shownAt(at);
      if (reaches(hit)) return isMoving(element) ? 'moving' : {at: forMouse(at)};
      inTheWay ??= hit;
    }
  }
  if (host && !host.matches(':hover')) {
    for (const near of spotsOn(host)) if (lineage(elementAt(near.x, near.y)).includes(host)) return {near: forMouse(near)};
  }
  return inTheWay ? 'covered' : 'hidden';
}

/** @param {Element} element */
function isMoving(element) {
  return lineage(element).some(step => step.getAnimations().some(isMotion));
}

/** Takes a spot inside a frame to the document around it. @param {HTMLElement} frame @param {number} x @param {number} y @returns {Sighting} */
function throughFrame(frame, x, y) {
  watchRoot(frame);
  const [box, style] = [frame.getBoundingClientRect(), getComputedStyle(frame)];
  const at = {
    x: box.left + (frame.clientLeft + parseFloat(style.paddingLeft) + x) * (box.width / frame.offsetWidth),
    y: box.top + (frame.clientTop + parseFloat(style.paddingTop) + y) * (box.height / frame.offsetHeight),
  };
  inTheWay = shownAt(at);
  if (inTheWay === frame) return isMoving(frame) ? 'moving' : {at: forMouse(at)};
  return inTheWay ? 'covered' : 'hidden';
}

/** @type {'reached' | 'stopped' | 'unseen'} */
let seen = 'unseen';
let guarding = new AbortController();

/**
 * Watches the next input. With `press`, a press that would miss the target is kept from the page; with `block`, any is.
 * @param {Element} _target @param {'move' | 'press' | 'block'} mode
 */
function guard(_target, mode) {
  verdict();
  guarding = new AbortController();
  // If nobody comes for the verdict, a person's clicks must work again.
  const signal = AbortSignal.any([guarding.signal, AbortSignal.timeout(10_000)]);
  /** @param {Event} event */
  const check = event => {
    if (!event.isTrusted || !(event instanceof MouseEvent)) return;
    if (seen === 'unseen') {
      const onTarget = mode === 'move' || (mode === 'press' && reaches(elementAt(event.clientX, event.clientY)));
      seen = onTarget ? 'reached' : 'stopped';
    }
    if (seen === 'stopped') {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  };
  const kinds = mode === 'move' ? ['pointermove'] : ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click'];
  for (const kind of kinds) addEventListener(kind, check, {capture: true, signal});
}

function verdict() {
  guarding.abort();
  const result = seen;
  seen = 'unseen';
  return result;
}
