// Notices every change to a document, so that nothing is read twice and nothing read is stale.

let changes = 0;
let scrolls = 0;
/** @type {WeakSet<Node>} */
const observed = new WeakSet();
const observer = new MutationObserver(() => changes++);
addEventListener('scroll', () => scrolls++, {capture: true, passive: true});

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

/** Whether the body is an empty shell, which its scripts have yet to fill. */
function isShell() {
  const body = document.body;
  if (!body || body.getElementsByTagName('*').length > 40 || !document.querySelector('script')) return false;
  // A few words that trail off, in any language, promise more.
  return /^(.{0,40}(…|\.{3}))?$/.test(body.innerText.trim()) && !body.querySelector('input, button, textarea, select, img, canvas, video, iframe');
}

/** The fields whose value the browser has refused, once a person has touched or sent them. @type {HTMLInputElement[]} */
let refused = [];
const refusedField = (/** @type {number} */ index) => refused[index];

function pulse() {
  const roots = allRoots();
  roots.forEach(observe);
  changes += observer.takeRecords().length;
  // Brings style and layout up to date.
  document.documentElement?.getBoundingClientRect();
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'));
  const marks = document.querySelectorAll('[aria-busy=true], [role=progressbar]:not([aria-valuenow]), progress:not([value])');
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
    busy: [...marks].some(mark => mark.checkVisibility({opacityProperty: true, visibilityProperty: true})),
    blank: roots.length === 1 && isShell(),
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
