// Gathers all that a document could put in a PDF. A print shows what the screen hides, and a page may change for it.

/** @type {Set<string>} */
const printable = new Set();
let printing = new AbortController();

/** Attributes count, since they become links, descriptions and generated text. */
function gatherPrintable() {
  printable.add(location.href);
  for (const root of allRoots()) {
    const texts = [];
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
    for (let node; (node = walker.nextNode()); ) {
      if (!(node instanceof Element)) {
        if (node.parentElement?.localName !== 'script') texts.push(node.nodeValue);
      } else if (!node.matches('input[type=password], input[type=hidden]')) {
        for (const {value} of node.attributes) if (!/^data:[^,]*;base64,/.test(value)) printable.add(value);
        if (node instanceof HTMLInputElement || node instanceof HTMLTextAreaElement) printable.add(node.value);
      }
    }
    // A value may run across elements, or be known only where it stands alone.
    for (const joint of ['', ' ']) printable.add(texts.join(joint).replace(/\s+/g, ' '));
  }
}

function watchPrinting() {
  printing.abort();
  printing = new AbortController();
  // A cancelled call does not come back to clear up.
  const signal = AbortSignal.any([printing.signal, AbortSignal.timeout(3_600_000)]);
  const watcher = new MutationObserver(gatherPrintable);
  for (const root of allRoots()) watcher.observe(root, {subtree: true, childList: true, attributes: true, characterData: true});
  signal.addEventListener('abort', () => watcher.disconnect());
  // These come after the page's own, and see the fields that those have filled.
  addEventListener('beforeprint', gatherPrintable, {signal});
  matchMedia('print').addEventListener('change', gatherPrintable, {signal});
  printable.clear();
  gatherPrintable();
}

function takePrintable() {
  printing.abort();
  gatherPrintable();
  const texts = [...printable].map(text => text.replace(/\p{Surrogate}/gu, ''));
  printable.clear();
  return texts;
}
