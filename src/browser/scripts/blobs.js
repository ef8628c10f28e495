// Runs in the page's own world, and passes on each PDF that the page makes an address for. No request loads such an
// address, and it may be void by the time that a tab shows it.

{
  const pass = /** @type {((message: string) => void) | undefined} */ (Reflect.get(globalThis, 'pagelensBlob'));
  Reflect.deleteProperty(globalThis, 'pagelensBlob');
  const MAX_BYTES = 64 << 20;
  /** @type {Map<string, Promise<void>>} */
  const passing = new Map();

  // The PDF would go with this document, so the step to it waits until it is passed on.
  const hold = (/** @type {Event & {destination: {url: string}, downloadRequest: string | null}} */ step) => {
    const {url} = step.destination;
    const pending = passing.get(url.split('#')[0]);
    if (!pending || !step.cancelable || step.downloadRequest !== null) return;
    step.preventDefault();
    pending.then(() => location.assign(url));
  };

  const passOn = (/** @type {string} */ url, /** @type {Blob} */ blob) => {
    const reader = new FileReader();
    passing.set(url, new Promise(done => reader.addEventListener('loadend', () => {
      pass?.(`${url} ${String(reader.result).split(',').pop()}`);
      passing.delete(url);
      done();
    })));
    reader.readAsDataURL(blob);
    Reflect.get(globalThis, 'navigation')?.addEventListener('navigate', hold);
  };

  URL.createObjectURL = new Proxy(URL.createObjectURL, {
    apply(create, owner, values) {
      const [url, blob] = [Reflect.apply(create, owner, values), values[0]];
      if (blob.type?.startsWith('application/pdf') && blob.size <= MAX_BYTES) passOn(url, blob);
      return url;
    },
  });
}
