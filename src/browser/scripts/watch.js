// Notices every change to a document, so that nothing is read twice and nothing read is stale.

let changes = 0;
let scrolls = 0;
/** @type {WeakSet<Node>} */
const observed = new WeakSet();
const observer = new MutationObserver(records => {
  changes++;
  noteChanges(records);
});
// A field scrolls by itself as it is filled.
addEventListener('scroll', ({target}) => target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement || scrolls++, {capture: true, passive: true});

/** @param {Node} root */
function observe(root) {
  if (observed.has(root)) return;
  observed.add(root);
  observer.observe(root, {subtree: true, childList: true, attributes: true, characterData: true});
}

/** Learns the shadow roots around a node, which may be closed. @param {Node} node */
function watchRoot(node) {
  for (let root = node.getRootNode(); root instanceof ShadowRoot; root = root.host.getRootNode()) {
    shadows.set(root.host, root);
    observe(root);
  }
}

/** What the fields hold, which no mutation shows. @param {(Document | ShadowRoot)[]} roots */
function hashFields(roots) {
  let hash = 0;
  for (const field of roots.flatMap(root => [...root.querySelectorAll('input, textarea, select')])) {
    const {value, checked} = /** @type {HTMLInputElement} */ (field);
    const chosen = field instanceof HTMLSelectElement ? [...field.selectedOptions].map(option => option.index) : '';
    const state = `${value}|${checked}|${chosen}`;
    for (let i = 0; i < state.length; i++) hash = (Math.imul(hash, 31) + state.charCodeAt(i)) | 0;
  }
  return hash;
}

/** Whether an animation is running and will end soon. @param {Animation} animation */
function isPassing(animation) {
  return animation.playState === 'running' && Number(animation.effect?.getComputedTiming().endTime) <= 1500;
}

/** Whether an animation moves or reveals something, and does not merely tint it. @param {Animation} animation */
function isMotion(animation) {
  return isPassing(animation) && !(animation instanceof CSSTransition && /color|shadow|outline|fill|stroke/.test(animation.transitionProperty));
}

/** The element that has the focus, unless that is a frame or nothing in particular. */
function focusHolder() {
  let holder = document.hasFocus() ? document.activeElement : null;
  for (let inner; holder && (inner = shadowOf(holder)?.activeElement); ) holder = inner;
  const isNothing = holder === document.body && !document.body?.isContentEditable;
  return isNothing || holder?.matches('iframe, frame') ? null : holder;
}

/** @type {WeakMap<Node, number>} */
const serials = new WeakMap();
let lastSerial = 0;
const serialOf = (/** @type {Node} */ node) => serials.get(node) ?? (serials.set(node, ++lastSerial), lastSerial);

/** @param {Element | null} holder */
function caretState(holder) {
  if (holder instanceof HTMLInputElement || holder instanceof HTMLTextAreaElement) {
    // Where it stands in a password tells the length.
    const [start, end] = holder.type === 'password' ? [0, 0] : [holder.selectionStart ?? 0, holder.selectionEnd ?? 0];
    return {place: [serialOf(holder), start], selected: end - start};
  }
  const selection = getSelection();
  const node = holder instanceof HTMLElement && holder.isContentEditable ? selection?.focusNode : null;
  return {place: node ? [serialOf(node), selection?.focusOffset] : null, selected: selection?.type === 'Range' ? String(selection).length : 0};
}

/** The box around the canvases in the window, in the page's coordinates. @param {(Document | ShadowRoot)[]} roots */
function canvasBox(roots) {
  const canvases = roots.flatMap(root => [...root.querySelectorAll('canvas')]).filter(canvas => windowShare(canvas) > 0.002 && isPainted(canvas));
  if (!canvases.length) return null;
  const box = boxAround(canvases.slice(0, 100).map(canvas => partInWindow(canvas.getBoundingClientRect())));
  return {...box, x: box.x + scrollX, y: box.y + scrollY};
}

const textLength = () => document.body?.textContent?.length ?? 0;

/** The fields whose value the browser has refused, once a person has touched or sent them. @type {HTMLInputElement[]} */
let refused = [];
const refusedField = (/** @type {number} */ index) => refused[index];

function pulse() {
  const roots = allRoots();
  roots.forEach(observe);
  const records = observer.takeRecords();
  changes += records.length;
  if (records.length) noteChanges(records);
  // Brings style and layout up to date.
  document.documentElement?.getBoundingClientRect();
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'));
  const holder = focusHolder();
  refused = roots.flatMap(root => /** @type {HTMLInputElement[]} */ ([...root.querySelectorAll(':user-invalid')])).slice(0, 20);
  return {
    changes,
    refusals: refused.map(field => field.validationMessage),
    fields: hashFields(roots),
    scrolled: `${scrolls} ${scrollX} ${scrollY}`,
    url: location.href,
    bytes: navigation?.decodedBodySize ?? 0,
    elements: document.getElementsByTagName('*').length,
    status: navigation?.responseStatus ?? 0,
    designed: document.designMode === 'on',
    loaded: document.readyState === 'complete',
    animating: document.getAnimations().some(isMotion),
    ...loadingSigns(roots),
    canvas: canvasBox(roots),
    focus: holder && serialOf(holder),
    caret: caretState(holder),
    messages: takeMessages(),
  };
}

/** Waits for one frame. A frame that is out of sight draws none. @returns {Promise<void>} */
function nextFrame() {
  return new Promise(done => {
    requestAnimationFrame(() => done());
    // Unlike a timer, this also fires in a frame whose scripts are turned off.
    AbortSignal.timeout(50).addEventListener('abort', () => done());
  });
}
