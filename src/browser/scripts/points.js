// Points that a caller names, and the geometry of drags and sliders.

/** Scrolls until a point of an element is in the window and on top, if it can be. @param {Element} element @param {{x: number, y: number}} point */
function revealPoint(element, {x, y}) {
  const place = () => ({x: element.getBoundingClientRect().left + x, y: element.getBoundingClientRect().top + y});
  const isOnTop = () => lineage(shownAt(place())).includes(element);
  if (!isOnTop()) element.scrollIntoView({block: 'nearest', inline: 'nearest', behavior: 'instant'});
  for (const area of lineage(element).slice(1)) {
    if (isOnTop()) break;
    const box = area === document.scrollingElement ? windowBox() : area.getBoundingClientRect();
    if (area !== document.scrollingElement && !/auto|scroll/.test(getComputedStyle(area).overflow)) continue;
    shift(area, place().x - box.left - box.width / 2, place().y - box.top - box.height / 2);
  }
  return place();
}

/** Like `aim`, for one point. Whatever the element holds there may take the click. @param {Element} element @param {{x: number, y: number}} point @returns {Sighting} */
function aimAt(element, point) {
  if (!element.isConnected) return 'detached';
  watchRoot(element);
  const at = revealPoint(element, point);
  inTheWay = shownAt(at);
  // Charts and maps draw in layers, of which the top one takes the mouse for all.
  const isLayer = (/** @type {Element} */ hit) => hit.parentElement === element.parentElement && !hit.matches(OPERABLE) && getComputedStyle(hit).position !== 'fixed';
  reaches = hit => hit !== null && (lineage(hit).includes(element) || isLayer(hit));
  return reaches(inTheWay) ? {at: forMouse(at)} : inTheWay ? 'covered' : 'hidden';
}

/** @param {Element} element */
function sizeOf(element) {
  const {width, height} = element.getBoundingClientRect();
  return {x: width, y: height};
}

const windowSize = () => ({x: Math.round(windowBox().width), y: Math.round(windowBox().height)});

/** The part of an element that neither the window nor a pane around it cuts off. @param {Element} element */
function shownBox(element) {
  let {left, top, right, bottom} = element.getBoundingClientRect();
  const panes = lineage(element).slice(1).filter(pane => pane !== document.body && pane !== document.documentElement && /auto|scroll/.test(getComputedStyle(pane).overflow));
  for (const box of [windowBox(), ...panes.map(pane => pane.getBoundingClientRect())]) {
    [left, top, right, bottom] = [Math.max(left, box.left), Math.max(top, box.top), Math.min(right, box.right), Math.min(bottom, box.bottom)];
  }
  return right > left && bottom > top ? new DOMRect(left, top, right - left, bottom - top) : null;
}

/** @param {Element} element */
function middleOf(element) {
  const {x, y, width, height} = element.getBoundingClientRect();
  return {x: x + width / 2, y: y + height / 2};
}

/** The rows of the list that holds both elements, as they are drawn, and the place of each one's. @param {Element} one @param {Element} other */
function rowsOf(one, other) {
  const [ones, others] = [lineage(one), lineage(other)];
  const list = ones.find(step => others.includes(step));
  if (!list || list === one || list === other) return null;
  const [own, theirs] = [ones, others].map(line => line[line.indexOf(list) - 1]);
  const [from, to] = [own, theirs].map(row => row.getBoundingClientRect());
  /** @type {'x' | 'y'} */
  const axis = Math.abs(from.y - to.y) < Math.min(from.height, to.height) / 2 ? 'x' : 'y';
  const rows = [...own.parentElement?.children ?? []].filter(row => row.localName === own.localName && row.getBoundingClientRect().height > 4);
  const isLine = rows.every(row => Math.abs(middleOf(row)[axis === 'x' ? 'y' : 'x'] - middleOf(own)[axis === 'x' ? 'y' : 'x']) < (axis === 'x' ? from.height : from.width) / 2);
  if (isLine) rows.sort((a, b) => middleOf(a)[axis] - middleOf(b)[axis]);
  // The columns of a board are no rows of its cards: a row is about as long as what stands for it.
  const side = axis === 'x' ? 'width' : 'height';
  const isBoard = axis === 'x' && from.height > 2 * one.getBoundingClientRect().height && to[side] < 1.5 * other.getBoundingClientRect()[side];
  return rows.includes(theirs) && !isBoard ? {rows, own: rows.indexOf(own), theirs: rows.indexOf(theirs), axis} : null;
}

/** How many rows after `other` an element stands, if they are in one list. @param {Element} element @param {Element} other */
function rowsAfter(element, other) {
  const list = rowsOf(element, other);
  return list && list.own - list.theirs;
}

/**
 * Where to let go. Lists that make room as the mouse passes must not see it pass the target, so unless `direct` is
 * set, the place beside a row is reached from its neighbour.
 * @param {Element} target
 * @param {{place: null | 'before' | 'after' | {at: {x: number, y: number}}, reveal: boolean, direct: boolean}} options
 * @param {Element} [dragged]
 * @returns {Sighting}
 */
function dropPoint(target, {place, reveal, direct}, dragged) {
  if (!target.isConnected) return 'detached';
  if (place !== null && typeof place === 'object') {
    const {left, top} = target.getBoundingClientRect();
    const at = reveal ? revealPoint(target, place.at) : {x: left + place.at.x, y: top + place.at.y};
    const shown = shownBox(target);
    return shown && at.x >= shown.left && at.x <= shown.right && at.y >= shown.top && at.y <= shown.bottom ? {at: forMouse(at)} : 'hidden';
  }
  const list = place && dragged ? rowsOf(dragged, target) : null;
  const step = place === 'before' ? -1 : 1;
  const isPassed = list && !direct && Math.sign(list.own - list.theirs) === step && list.own !== list.theirs + step;
  const row = list ? list.rows[list.theirs + (isPassed ? step : 0)] : target;
  if (reveal) row.scrollIntoView({block: 'center', inline: 'center', behavior: 'instant'});
  const box = shownBox(row);
  if (!box || (!reveal && box.height < Math.min(row.getBoundingClientRect().height - 1, 60))) return 'hidden';
  const at = {x: box.x + box.width / 2, y: box.y + box.height / 2};
  const axis = list?.axis ?? 'y';
  if (list && axis === 'y') at.x = middleOf(target).x;
  if (place) at[axis] += (isPassed ? -step : step) * 0.3 * (axis === 'x' ? box.width : box.height);
  return {at: forMouse(at)};
}

/** What a slider or a stepper says of itself by ARIA. @param {Element} slider */
function rangeOf(slider) {
  const number = (/** @type {string} */ name) => (slider.hasAttribute(name) ? Number(slider.getAttribute(name)) : null);
  return {now: number('aria-valuenow'), min: number('aria-valuemin'), max: number('aria-valuemax')};
}

/** The way from a slider's thumb to a share of its track. @param {Element} thumb @param {number} share */
function wayAlongTrack(thumb, share) {
  const isUpright = thumb.ariaOrientation === 'vertical';
  const [along, across] = /** @type {('width' | 'height')[]} */ (isUpright ? ['height', 'width'] : ['width', 'height']);
  const own = thumb.getBoundingClientRect();
  const boxes = lineage(thumb).slice(0, 5).map(step => step.getBoundingClientRect());
  const track = boxes.find(box => box[along] > 4 * own[across]) ?? own;
  const isReversed = isUpright || getComputedStyle(thumb).direction === 'rtl';
  const goal = (isUpright ? track.top : track.left) + track[along] * (isReversed ? 1 - share : share);
  return isUpright ? {x: 0, y: goal - middleOf(thumb).y} : {x: goal - middleOf(thumb).x, y: 0};
}

/** The browser's own menu would open over a window, out of our reach. */
function keepMenuShut() {
  addEventListener('contextmenu', event => event.preventDefault(), {once: true, signal: AbortSignal.timeout(2000)});
}
