// Scrolls through a list that draws only the options in sight.

const OPTIONS = '[role=option], [role^=menuitem], [role=treeitem]';

/** @param {Element} inside */
function listAround(inside) {
  const overflows = (/** @type {Element} */ area) => area.scrollHeight > area.clientHeight + 4 && getComputedStyle(area).overflowY !== 'visible';
  return lineage(inside).slice(1, 7).find(area => area !== document.body && area !== document.documentElement && overflows(area)) ?? null;
}

/** @param {Element} list @param {number} top */
async function scrollList(list, top) {
  list.scrollTo({top, behavior: 'instant'});
  // One frame brings the scroll event, and the next the rows.
  await nextFrame();
  await nextFrame();
  // Some lists draw only once the scrolling has paused.
  for (const start = Date.now(); hasGap(list) && Date.now() - start < 400; ) await nextFrame();
}

/** Whether the options leave the top or the bottom of a list empty. @param {Element} list */
function hasGap(list) {
  const {top, bottom, height} = list.getBoundingClientRect();
  const boxes = [...list.querySelectorAll(OPTIONS)].map(option => option.getBoundingClientRect());
  const reach = Math.max(height / 4, boxes[0]?.height ?? 0);
  return boxes.length > 0 && !(boxes.some(box => box.top < top + reach) && boxes.some(box => box.bottom > bottom - reach));
}

/**
 * Reads the list from `top` on for a moment, or until `wanted` is in sight.
 * @param {HTMLElement} list @param {number} top @param {string} wanted
 * @returns {Promise<{seen: [string, number][], next: number | null}>} Each text with where it shows, and where to go on.
 */
async function readList(list, top, wanted) {
  /** @type {[string, number][]} */
  const seen = [];
  for (const start = Date.now(); Date.now() - start < 2000; top += Math.max(list.clientHeight * 0.9, 20)) {
    await scrollList(list, top);
    const options = [...list.querySelectorAll(OPTIONS)];
    const texts = options.length ? options.map(option => option.ariaLabel ?? /** @type {HTMLElement} */ (option).innerText) : list.innerText.split('\n');
    const lines = texts.map(text => text.replace(/\s+/g, ' ').trim()).filter(Boolean);
    seen.push(...lines.map(line => /** @type {[string, number]} */ ([line, list.scrollTop])));
    if (lines.some(line => line.toLowerCase() === wanted.toLowerCase())) return {seen, next: null};
    if (list.scrollTop + list.clientHeight >= list.scrollHeight - 1) return {seen, next: null};
  }
  return {seen, next: top};
}

/** Whether a list has room for more rows than it has drawn. @param {Element} list @param {number} drawnHeight */
const hasUndrawnRows = (list, drawnHeight) => list.scrollHeight > 1.3 * drawnHeight + 40;
