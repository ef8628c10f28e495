// Notes short messages as they show, since some are gone before anyone looks.

const LIVE_REGION = '[role=alert], [role=status], [aria-live=polite], [aria-live=assertive], output';
/** What opens and closes under the mouse or the keys is no message. */
const NO_MESSAGE = '[role=listbox], [role=menu], [role=option], [role=tooltip], [role=combobox], [contenteditable], input, textarea, select';

/** The elements that have changed and are not yet seen, with when. One that fades in takes a moment. @type {Map<Element, number>} */
const unread = new Map();
/** @type {{text: string, source: number, announced: boolean, typed: boolean}[]} */
const messages = [];
let isAmidTyping = false;
let readingTimer = 0;
addEventListener('input', () => (isAmidTyping = true), {capture: true, passive: true});
addEventListener('click', () => (isAmidTyping = false), {capture: true, passive: true});

/** @param {MutationRecord[]} records */
function noteChanges(records) {
  const nodes = records.slice(0, 200).flatMap(record => (record.type === 'childList' ? [...record.addedNodes].slice(0, 20) : record.target));
  for (const node of nodes) {
    const element = node instanceof Element ? node : node.parentElement;
    if (element && (unread.size < 20 || (unread.size < 40 && element.closest(LIVE_REGION)))) unread.set(element, performance.now());
  }
  // Between two calls nobody asks, and only what the page announces is kept.
  readingTimer ||= setTimeout(() => ((readingTimer = 0), readMessages(false)), 200);
}

/** Whether a person could read a piece of text. @param {Element} holder */
function isLegible(holder) {
  const {color, fontSize, webkitTextFillColor: fill} = getComputedStyle(holder);
  const {width, height} = holder.getBoundingClientRect();
  if (!isPainted(holder) || !windowShare(holder) || Math.min(width, height, parseFloat(fontSize)) < 6) return false;
  const isClear = (/** @type {string} */ colour) => /^rgba.*, 0\)$/.test(colour);
  const around = lineage(holder).map(element => ({style: getComputedStyle(element), box: element.getBoundingClientRect()}));
  const paper = around.map(({style}) => style.backgroundColor).find(colour => !isClear(colour)) ?? 'rgb(255, 255, 255)';
  const isCropped = around.slice(0, -2).some(({style, box}) => style.overflow !== 'visible' && Math.min(box.width, box.height) < 6);
  return color !== paper && !isClear(fill) && !isCropped;
}

/** @param {Element} element */
function legibleText(element) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const parts = [];
  while (walker.nextNode()) {
    const {nodeValue, parentElement} = walker.currentNode;
    if (nodeValue?.trim() && parentElement && isLegible(parentElement)) parts.push(nodeValue);
  }
  return parts.join(' ').replace(/\s+/g, ' ').trim();
}

/** @param {boolean} isAsked */
function readMessages(isAsked) {
  for (const [element, since] of unread) {
    const isBrief = element.isConnected && (briefText(element, 30)?.length || Infinity) <= 300;
    const announced = isBrief && Boolean(element.closest(LIVE_REGION) ?? element.querySelector(LIVE_REGION));
    const counts = isBrief && (announced || isAsked) && !element.closest(NO_MESSAGE) && !element.querySelector(NO_MESSAGE);
    const text = counts ? legibleText(element) : '';
    if (text && !TRAILING_OFF.test(text) && !messages.some(known => known.text === text)) messages.push({text, source: serialOf(element), announced, typed: isAmidTyping});
    if (text || !isBrief || (isAsked && !counts) || performance.now() - since > 600) unread.delete(element);
  }
  messages.splice(0, messages.length - 40);
}

/** The messages since the last call. */
function takeMessages() {
  readMessages(true);
  return messages.splice(0);
}
