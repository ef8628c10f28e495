// Tells from what a page shows that it has more to come.

/** A few words that trail off, in any language, promise more. */
const TRAILING_OFF = /^(?:\S+\s){0,3}\S{1,30}\s?(…|\.{3})$/;
/** Text in these belongs to a control, or to what a person wrote. */
const OWN_WORDING = 'a, button, label, summary, option, textarea, pre, code, li, td, [contenteditable], [role]:not([role=status], [role=alert], [role=main])';

/** @param {Element} element */
const isPainted = element => element.checkVisibility({opacityProperty: true, visibilityProperty: true});

/** How much of the window an element takes, from 0 to 1. @param {Element} element */
function windowShare(element) {
  const [{width, height}, shown] = [partInWindow(element.getBoundingClientRect()), windowBox()];
  return (width * height) / (shown.width * shown.height || 1);
}

/** The text that an element shows, or null if it has too many elements to ask often. @param {Element} element @param {number} most */
function briefText(element, most) {
  if (element.getElementsByTagName('*')[most]) return null;
  return (element instanceof HTMLElement ? element.innerText : (element.textContent ?? '')).trim();
}

/** What an endless, quick animation of something without words stands for. @param {Animation} animation */
function waitingSign(animation) {
  const effect = animation.effect;
  if (animation.playState !== 'running' || !(effect instanceof KeyframeEffect) || !effect.target) return null;
  const [element, {iterations, duration}] = [effect.target, effect.getComputedTiming()];
  if (iterations !== Infinity || Number(duration) > 3000 || !isPainted(element) || !windowShare(element)) return null;
  const [{width, height}, frames] = [element.getBoundingClientRect(), effect.getKeyframes()];
  const turns = frames.some(frame => /rotate\(-?(1turn|[1-9]\d\d)/.test(String(frame.transform)) || frame.rotate);
  // A font of icons draws a word, and a spinner may be drawn before a label.
  if (turns && (effect.pseudoElement || !/\s/.test(briefText(element, 30) ?? ' '))) return {element, isDot: false};
  if (briefText(element, 200) !== '' || element.closest('[aria-valuenow], svg') || element.matches('img, canvas, video')) return null;
  // A skeleton is made of bars. What is narrower than a dot is a caret.
  if (width >= 60 && height >= 4 && width >= 1.5 * height) return {element, isDot: false};
  return Math.min(width, height) >= 4 && Math.max(width, height) <= 30 ? {element, isDot: true} : null;
}

/** Spinners, skeletons and rows of dots. @param {(Document | ShadowRoot)[]} roots */
function animatedMarks(roots) {
  const signs = roots.slice(0, 100).flatMap(root => root.getAnimations()).slice(0, 100).flatMap(animation => waitingSign(animation) ?? []);
  // One dot that pulses says that something is live.
  const hasCompany = (/** @type {Element} */ dot) => signs.filter(other => other.element.parentNode === dot.parentNode).length >= 3;
  const drawn = [...document.querySelectorAll('animateTransform[type=rotate][repeatCount=indefinite]')].flatMap(turn => turn.closest('svg') ?? []);
  return [...signs.filter(sign => !sign.isDot || hasCompany(sign.element)).map(sign => sign.element), ...drawn.filter(svg => isPainted(svg) && windowShare(svg))];
}

/** Words that stand in for content: anywhere on a thin page, and otherwise in a status or on a button at work. @param {boolean} isThin */
function wordedMarks(isThin) {
  const trailsOff = (/** @type {Element} */ element) => TRAILING_OFF.test(briefText(element, 8) ?? '') && isPainted(element) && windowShare(element) > 0;
  const states = [...document.querySelectorAll('[role=status], [aria-live], button:disabled:not([role], [aria-haspopup])')].slice(0, 50);
  const isHint = (/** @type {Element} */ element) => {
    const {cursor, pointerEvents} = getComputedStyle(element);
    return /pointer|text/.test(cursor) || pointerEvents === 'none' || element.parentElement?.querySelector('input, textarea, [contenteditable]');
  };
  const leaves = isThin ? [...document.querySelectorAll('body *')].filter(element => /(…|\.{3})\s*$/.test(element.lastChild?.nodeValue ?? '')) : [];
  return [...states, ...leaves.filter(leaf => !leaf.closest(OWN_WORDING) && !isHint(leaf))].filter(trailsOff);
}

/** Whether a mark has much of the window to itself. @param {Element} mark */
function standsAlone(mark) {
  const around = lineage(mark);
  const worded = around.findIndex(element => (briefText(element, 600) ?? '-'.repeat(99)).length > 60);
  const widest = around[(worded < 0 ? around.length : worded) - 1];
  return worded < 0 || (widest !== undefined && windowShare(widest) >= 0.3);
}

/** Whether the body is an empty shell, which its scripts have yet to fill. @param {string | null} text */
function isShell(text) {
  if (text === null || !document.querySelector('script') || (text && !TRAILING_OFF.test(text))) return false;
  return ![...document.querySelectorAll('input, button, textarea, select, a[href], img, canvas, video, iframe, embed, object, svg, [contenteditable]')].some(isPainted);
}

/** @param {(Document | ShadowRoot)[]} roots */
function loadingSigns(roots) {
  const text = document.body && roots.length === 1 && document.designMode !== 'on' ? briefText(document.body, 600) : null;
  const thin = text !== null && text.length < 300;
  const declared = '[aria-busy=true], [role=progressbar]:not([aria-valuenow]), progress:not([value])';
  const said = roots.slice(0, 100).flatMap(root => [...root.querySelectorAll(declared)]).filter(isPainted);
  const marks = [...new Set([...said, ...animatedMarks(roots), ...wordedMarks(thin)])];
  const blank = isShell(text);
  return {marks: marks.length, starting: marks.slice(0, 5).some(standsAlone) || (blank && text !== ''), blank, thin};
}
