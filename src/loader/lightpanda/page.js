// Runs in each of Lightpanda's documents before its own scripts. Notes what those do, and writes the tree as it shows.

/**
 * Its tag says which of these it has.
 * @typedef {HTMLElement & Pick<HTMLInputElement, 'type' | 'value' | 'checked'> & Pick<HTMLOptionElement, 'selected'>
 *   & Pick<HTMLStyleElement, 'sheet'> & Partial<Pick<HTMLSlotElement, 'assignedNodes'>>} AnyElement
 */

(() => {
  const [SOON, LATER] = [250, 5000];
  // An element that listens for more kinds of event does so on behalf of all that it holds.
  const MAX_KINDS = 10;
  // A page may give these names to things of its own.
  const {Map, WeakMap, Set, URL, Proxy, Reflect, MutationObserver, JSON: {stringify}, Date: {now}} = window;
  const firstAddress = location.href;
  /** @type {[WeakMap<Element, ShadowRoot>, WeakMap<Element, Set<string>>, WeakMap<Element, number>]} */
  const [roots, kinds, frames] = [new WeakMap(), new WeakMap(), new WeakMap()];
  /** @type {Map<number, {due?: number, every?: number}>} */
  const timers = new Map();
  let [changes, silentSockets] = [0, 0];
  /** @type {string[]} */
  const failedSockets = [];
  const observer = new MutationObserver(() => changes++);
  /** @param {Node} root */
  const observe = root => observer.observe(root, {subtree: true, childList: true, attributes: true, characterData: true});

  /**
   * Has `after` told of each call's result, receiver and arguments.
   * @param {any} owner @param {string} name @param {(result: any, self: any, values: any[]) => unknown} after
   */
  function follow(owner, name, after) {
    /** @param {Function} target @param {unknown} self @param {unknown[]} values */
    const apply = (target, self, values) => {
      const result = Reflect.apply(target, self, values);
      after(result, self, values);
      return result;
    };
    owner[name] = new Proxy(owner[name], {apply});
  }
  follow(Element.prototype, 'attachShadow', (root, host) => (roots.set(host, root), observe(root)));
  follow(EventTarget.prototype, 'addEventListener', (_, target, [kind]) => {
    if (target?.nodeType === 1) kinds.set(target, (kinds.get(target) ?? new Set()).add(kind));
  });
  follow(window, 'setTimeout', (timer, _, [, delay]) => timers.set(timer, {due: now() + (+delay || 0)}));
  follow(window, 'setInterval', (timer, _, [, delay]) => timers.set(timer, {every: +delay || 0}));
  for (const name of ['clearTimeout', 'clearInterval']) follow(window, name, (_, __, [timer]) => timers.delete(timer));
  window.WebSocket = new Proxy(WebSocket, {
    construct(target, values, kind) {
      const socket = Reflect.construct(target, values, kind);
      let isSilent = ++silentSockets;
      for (const end of ['message', 'close']) socket.addEventListener(end, () => isSilent && (silentSockets--, (isSilent = 0)));
      // Lightpanda has no event for it.
      socket.addEventListener('error', () => failedSockets.push(socket.url));
      return socket;
    },
  });

  let isObserving = false;
  function pulse() {
    if (!isObserving) observe(document);
    isObserving = true;
    let [soon, later] = [false, silentSockets > 0];
    timers.forEach(({due = Infinity, every}, timer) => {
      // One that is overdue counts once more, since it may not have had its turn.
      if (due < now()) timers.delete(timer);
      soon ||= due - now() <= SOON;
      later ||= (every ?? due - now()) <= LATER;
    });
    return {changes, parsing: document.readyState === 'loading', soon, later, failed_sockets: failedSockets.splice(0)};
  }

  /** @param {string} address @param {string} base */
  function absolute(address, base) {
    try {
      return new URL(address, base).href;
    } catch {
      return address;
    }
  }

  /**
   * With what scripts have set as properties. A frame's addresses are made absolute, since a snapshot has one base.
   * @param {AnyElement} element @param {string} tag @param {boolean} isFramed
   */
  function attributesOf(element, tag, isFramed) {
    const all = new Map();
    for (const name of element.getAttributeNames()) all.set(name.toLowerCase(), element.getAttribute(name) ?? '');
    /** @param {string} name @param {boolean} isOn */
    const flag = (name, isOn) => (isOn ? all.set(name, '') : all.delete(name));
    if (tag === 'option') flag('selected', element.selected);
    if (tag === 'input' && /^(checkbox|radio)$/.test(element.type)) flag('checked', element.checked);
    else if (tag === 'input' && (element.value || all.has('value'))) all.set('value', element.value);
    const heard = kinds.get(element);
    const listens = heard && heard.size > MAX_KINDS ? false : heard?.has('click') || element.onclick;
    if (listens && !all.has('onclick')) all.set('onclick', '');
    // Its address meant what it did before a router changed the page's.
    if (tag === 'link' && all.get('href')) all.set('href', absolute(all.get('href'), document.baseURI === location.href ? firstAddress : document.baseURI));
    if (isFramed && tag === 'base') all.clear();
    for (const name of isFramed ? ['href', 'src', 'action'] : []) if (all.has(name)) all.set(name, absolute(all.get(name), document.baseURI));
    return all;
  }

  /**
   * The steps that `tree.rs` reads, or false if they are more than `room` characters.
   * @param {number} room @param {boolean} isFramed
   */
  function tree(room, isFramed) {
    let written = '';
    /** @param {string} text */
    const quote = text => ((room -= text.length), stringify(text.toWellFormed()));
    /** @param {string} text */
    const text = text => (written += `,${quote(text)}`);
    const close = () => (written += ',null');
    /** @param {string} tag @param {Map<string, string>} [attributes] */
    const open = (tag, attributes) => {
      written += `,[${quote(tag)}`;
      attributes?.forEach((value, name) => (written += `,${quote(name)},${quote(value)}`));
      written += ']';
    };
    /** @param {CSSStyleSheet | null} sheet */
    const rulesOf = sheet => [...(sheet?.cssRules ?? [])].map(rule => rule.cssText).join('\n');
    /** @param {DocumentOrShadowRoot} root */
    const adopted = root => () => {
      for (const sheet of root.adoptedStyleSheets ?? []) open('style'), text(rulesOf(sheet)), close();
    };
    /** @type {(Node | (() => unknown))[]} */
    const waiting = [];
    /** @param {typeof waiting} steps */
    const next = steps => {
      for (let index = steps.length; index--; ) waiting.push(steps[index]);
    };
    /** @param {AnyElement} element */
    function add(element) {
      const tag = element.localName.toLowerCase();
      const [attributes, root] = [attributesOf(element, tag, isFramed), roots.get(element) ?? element.shadowRoot];
      const assigned = tag === 'slot' ? (element.assignedNodes?.() ?? []) : [];
      if (assigned.length) attributes.set('data-pagelens-filled', '');
      open(tag, attributes);
      waiting.push(close);
      if (root) {
        open('template', new Map([['shadowrootmode', 'open']]));
        next([...root.childNodes, adopted(root), close]);
      } else if (tag === 'iframe' || tag === 'frame') {
        if (frames.has(element)) written += `,${+(frames.get(element) ?? 0)}`;
      } else if (tag === 'style') {
        // Libraries insert their rules into an empty one.
        text(element.textContent.trim() || rulesOf(element.sheet));
      } else if (tag === 'textarea') {
        text(element.value ?? '');
      } else if (tag !== 'noscript' && tag !== 'template') {
        if (tag === 'head') waiting.push(adopted(document));
        next(assigned.length ? assigned : [...element.childNodes]);
      }
    }
    next([...document.childNodes]);
    for (let step; room >= 0 && (step = waiting.pop()); ) {
      if (!('nodeType' in step)) step();
      else if (step.nodeType === 1) add(/** @type {AnyElement} */ (step));
      else if (step.nodeType === 3 && step.nodeValue) text(step.nodeValue);
    }
    return room >= 0 && `[${written.slice(1)}]`;
  }

  Object.defineProperty(window, '__pagelens', {value: Object.freeze({pulse, tree, frames})});
})();
