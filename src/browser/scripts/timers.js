// Counts the timers that our input starts, for the length of one action. Runs in the page's own world.

function countTimers() {
  const MAX_DELAY = 3000;
  // A timer that keeps setting itself again is a clock, not a reaction.
  const MAX_CHAIN = 3;
  const INPUT = /^(click|pointer|mouse|key|input|beforeinput|change|submit|focus|blur|scroll|wheel|hashchange|popstate)/;
  const {setTimeout: set, clearTimeout: clear} = window;
  /** Delays by timer. @type {Map<unknown, number>} */
  const pending = new Map();
  let depth = 0;
  // Lazy loading starts from an observer, with no event to tell by. So after a scroll, a few timers count unseen.
  let trusted = 0;
  const onScroll = () => (trusted = MAX_CHAIN);
  addEventListener('scroll', onScroll, {capture: true, once: true});
  const setting = new Proxy(set, {
    apply(target, self, [callback, delay = 0, ...rest]) {
      const ours = depth > 0 ? depth < MAX_CHAIN : INPUT.test(window.event?.type ?? '') || trusted-- > 0;
      if (!ours || typeof callback !== 'function' || !(delay <= MAX_DELAY)) return Reflect.apply(target, self, [callback, delay, ...rest]);
      const level = depth + 1;
      const counted = (/** @type {unknown[]} */ ...values) => {
        pending.delete(timer);
        depth = level;
        try {
          return callback.apply(window, values);
        } finally {
          depth = 0;
        }
      };
      /** @type {unknown} */
      const timer = Reflect.apply(target, self, [counted, delay, ...rest]);
      pending.set(timer, Math.max(0, Math.round(delay)));
      return timer;
    },
  });
  const clearing = new Proxy(clear, {
    apply(target, self, values) {
      pending.delete(values[0]);
      return Reflect.apply(target, self, values);
    },
  });
  Object.assign(window, {setTimeout: setting, clearTimeout: clearing});
  return {
    shortest: () => (pending.size ? Math.min(...pending.values()) : null),
    stop() {
      removeEventListener('scroll', onScroll, {capture: true});
      if (window.setTimeout === setting) window.setTimeout = set;
      if (window.clearTimeout === clearing) window.clearTimeout = clear;
    },
  };
}
