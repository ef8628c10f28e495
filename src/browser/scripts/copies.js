// Runs in the page's own world, where alone the Clipboard API can be overheard, and passes on what is written to it.

if (globalThis.Clipboard) {
  const announce = (/** @type {string} */ detail) => dispatchEvent(new CustomEvent('pagelens-copy', {detail}));
  const calls = Clipboard.prototype;
  calls.writeText = new Proxy(calls.writeText, {
    apply(write, clipboard, values) {
      announce(String(values[0]));
      return Reflect.apply(write, clipboard, values);
    },
  });
  calls.write = new Proxy(calls.write, {
    apply(write, clipboard, values) {
      /** @type {ClipboardItem | undefined} */
      const item = values[0]?.[0];
      item?.getType?.('text/plain').then(blob => blob.text()).then(announce, () => {});
      return Reflect.apply(write, clipboard, values);
    },
  });
}
