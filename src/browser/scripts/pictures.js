// Brings a control into view for its picture, and measures how much of it shows.

/** @typedef {{whole: Box, shown: Box}} Showing */

/** What is drawn for a control: itself, or else what it holds, or else its label or widget. @param {Element} element */
function facesOf(element) {
  const isDrawn = (/** @type {Element} */ part) => hasSize(part) && part.checkVisibility({opacityProperty: true, visibilityProperty: true}) && !hostOf(part);
  const own = element instanceof HTMLAreaElement ? pictureOf(element) : element;
  if (own && isDrawn(own)) return [own];
  const parts = [...element.querySelectorAll('*')].slice(0, 32).filter(isDrawn);
  if (parts.length) return parts;
  // A clear field lies on the picture that the page draws for it.
  const isClearField = element.matches('input, select') && hasSize(element) && element.checkVisibility({visibilityProperty: true});
  const face = surfacesOf(element).find(isDrawn) ?? (isClearField ? element : undefined);
  return face ? [face] : [];
}

/** @type {{area: Element, left: number, top: number}[]} */
let scrolledFrom = [];

/** @param {Element} element */
function noteScrolls(element) {
  scrolledFrom = lineage(facesOf(element)[0] ?? element).slice(1).map(area => ({area, left: area.scrollLeft, top: area.scrollTop}));
}

function restoreScrolls() {
  for (const {area, left, top} of scrolledFrom.splice(0)) area.scrollTo({left, top, behavior: 'instant'});
}

/** Scrolls only if it must, since a scroll closes many a menu. @param {Element} element */
async function bringIntoView(element) {
  const [face] = facesOf(element);
  if (!face) return;
  const {left, top, right, bottom} = face.getBoundingClientRect();
  const [across, down] = [(left + right) / 2, (top + bottom) / 2];
  const edges = [[left + 1, down], [right - 1, down], [across, top + 1], [across, bottom - 1]];
  if (window !== window.top || !edges.every(([x, y]) => lineage(elementAt(x, y)).includes(face))) {
    face.scrollIntoView({block: 'center', inline: 'center', behavior: 'instant'});
  }
  const pictures = [face, ...face.querySelectorAll('img')].filter(part => part instanceof HTMLImageElement);
  const late = new Promise(done => AbortSignal.timeout(2000).addEventListener('abort', done));
  await Promise.race([late, Promise.allSettled(pictures.map(picture => picture.decode()))]);
}

/** Scrolls the window until this line of it is its lower edge. @param {number} line */
function endWindowAt(line) {
  scrollBy({top: line - innerHeight, behavior: 'instant'});
}

/** What the boxes around an element leave of it, in the window or not. Only the browser knows which of them cut it. @param {Element} element */
async function uncutPart(element) {
  /** @type {IntersectionObserverEntry[]} */
  const seen = [];
  const watcher = new IntersectionObserver(entries => seen.push(...entries), {root: document, rootMargin: '1000000px'});
  watcher.observe(element);
  for (let frames = 0; !seen.length && frames < 40; frames++) {
    await nextFrame();
    seen.push(...watcher.takeRecords());
  }
  watcher.disconnect();
  return seen.at(-1)?.intersectionRect ?? element.getBoundingClientRect();
}

/** @param {Element} element @returns {Promise<Showing | null>} */
async function showing(element) {
  const faces = facesOf(element);
  const parts = (await Promise.all(faces.map(uncutPart))).filter(part => part.width && part.height);
  if (!parts.length) return null;
  const whole = boxAround(element instanceof HTMLAreaElement ? [boundsOf(element)] : faces.map(face => face.getBoundingClientRect()));
  return {whole, shown: overlap(whole, boxAround(parts))};
}

/** Takes boxes inside a frame to the document around it. @param {HTMLElement} frame @param {Showing} inner @returns {Promise<Showing | null>} */
async function showingThrough(frame, inner) {
  const uncut = await uncutPart(frame);
  if (!hasSize(frame)) return null;
  const [box, style] = [frame.getBoundingClientRect(), getComputedStyle(frame)];
  const [left, top, right, bottom] = [style.paddingLeft, style.paddingTop, style.paddingRight, style.paddingBottom].map(parseFloat);
  const [across, down] = [box.width / frame.offsetWidth, box.height / frame.offsetHeight];
  const outer = (/** @type {Box} */ {x, y, width, height}) => ({
    x: box.left + (frame.clientLeft + left + x) * across,
    y: box.top + (frame.clientTop + top + y) * down,
    width: width * across,
    height: height * down,
  });
  const pane = outer({x: 0, y: 0, width: frame.clientWidth - left - right, height: frame.clientHeight - top - bottom});
  return {whole: outer(inner.whole), shown: overlap(overlap(outer(inner.shown), pane), uncut)};
}
