// Scrolling, and the numbers drawn for a screenshot.

/** @param {Element} element */
function canScroll(element) {
  if (element.scrollHeight <= element.clientHeight + 1) return false;
  const overflow = (/** @type {Element | null} */ of) => (of ? getComputedStyle(of).overflowY : 'visible');
  const root = overflow(document.documentElement);
  // The body's overflow belongs to the window unless the root has its own.
  if (element === document.scrollingElement) return !/hidden|clip/.test(root === 'visible' ? overflow(document.body) : root);
  return /auto|scroll/.test(overflow(element)) && element !== document.documentElement && (element !== document.body || root !== 'visible');
}

/** @param {Element} element */
function shownArea(element) {
  if (element === document.scrollingElement) return windowBox().width * windowBox().height;
  return boxesOf(element).reduce((sum, box) => sum + box.width * box.height, 0);
}

/** The area that a person would take for the page: an open dialog's, a pane that fills the window, or the window. */
function mainArea() {
  const page = document.scrollingElement ?? document.documentElement;
  const shown = windowBox();
  const spots = [0.5, 0.3, 0.7, 0.1, 0.9].flatMap(across => [0.5, 0.25, 0.75].map(down => elementAt(shown.x + shown.width * across, shown.y + shown.height * down)));
  const panes = [...new Set(spots.flatMap(lineage))].filter(element => element !== page && canScroll(element));
  panes.sort((a, b) => shownArea(b) - shownArea(a));
  const inDialog = panes.find(pane => lineage(pane).some(step => step.matches(':modal, [aria-modal=true], [role=dialog]')));
  const [largest] = panes;
  const windowScrolls = canScroll(page) && page.scrollHeight > 1.1 * shown.height;
  return inDialog ?? (largest && (!windowScrolls || shownArea(largest) > 0.6 * shownArea(page)) ? largest : page);
}

/** @param {Element | null} around @param {{pages: number, pixels: number}} distance */
function scrollArea(around, {pages, pixels}) {
  const area = lineage(around).find(canScroll) ?? mainArea();
  const isWindow = area === document.scrollingElement;
  const height = isWindow ? Math.round(windowBox().height) : area.clientHeight;
  shift(area, 0, pixels + pages * Math.min(height, Math.round(windowBox().height)));
  return {top: area.scrollTop + (isWindow ? windowBox().y : 0), range: area.scrollHeight - height, area: shownArea(area)};
}

/** Scrolls an area. @param {Element} area @param {number} left @param {number} top */
function shift(area, left, top) {
  const shown = windowBox();
  const goal = {x: scrollX + shown.x + left, y: scrollY + shown.y + top};
  area.scrollBy({left, top, behavior: 'instant'});
  if (area !== document.scrollingElement || !visualViewport) return;
  // On a phone, a page that is too wide is laid out in a larger window, within which only `scrollIntoView` moves ours.
  const isPanned = innerHeight > shown.height + 1 && navigator.maxTouchPoints > 0;
  if (!isPanned || Math.hypot(goal.x - visualViewport.pageLeft, goal.y - visualViewport.pageTop) < 1) return;
  const within = (/** @type {number} */ place, /** @type {number} */ whole) => Math.max(0, Math.min(place, whole - 1));
  const mark = document.createElement('div');
  mark.style.cssText = `all: initial; position: absolute; width: 1px; height: 1px; left: ${within(goal.x, area.scrollWidth)}px; top: ${within(goal.y, area.scrollHeight)}px`;
  document.documentElement.append(mark);
  mark.scrollIntoView({block: 'start', inline: 'start', behavior: 'instant'});
  mark.remove();
}

/** @type {HTMLElement | undefined} */
let labelSheet;

/** Draws numbers on boxes, in place of any drawn before. @param {[number, {x: number, y: number, width: number, height: number}][]} labels */
function drawLabels(labels) {
  labelSheet?.remove();
  if (!labels.length) return;
  const sheet = (labelSheet = document.createElement('div'));
  const root = sheet.attachShadow({mode: 'closed'});
  sheet.style.cssText = 'all: initial; position: absolute; left: 0; top: 0; pointer-events: none';
  for (const [number, {x, y, width, height}] of labels) {
    const [box, tag] = [document.createElement('div'), document.createElement('div')];
    box.style.cssText = `position: absolute; left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px; outline: 1px solid #d00`;
    tag.style.cssText = `position: absolute; top: ${y < 13 ? 0 : -13}px; padding: 0 2px; background: #d00; color: #fff; font: bold 11px/13px sans-serif`;
    tag.textContent = String(number);
    box.append(tag);
    root.append(box);
  }
  document.documentElement.append(sheet);
  // The top layer is above a modal dialog too.
  sheet.popover = 'manual';
  sheet.showPopover();
  // A cancelled call does not come back to clear up.
  setTimeout(() => sheet.remove(), 30_000);
}
