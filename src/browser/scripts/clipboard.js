// Copies and pastes by events alone. The system's clipboard is the user's, and is never read.

/** @typedef {Record<string, string>} Clip Texts by their media type. */

/** The innermost element that has the focus, which may be a frame. */
function activeElement() {
  let active = document.activeElement;
  for (let inner; active && (inner = shadowOf(active)?.activeElement); ) active = inner;
  return active;
}

/** The element that keys go to, if that is in this document. */
function focused() {
  const active = activeElement();
  return document.hasFocus() && !active?.matches('iframe, frame') ? active : null;
}

/** @param {DataTransfer} data @returns {Clip} */
const clipOf = data => Object.fromEntries(data.types.filter(type => type !== 'Files').map(type => [type, data.getData(type)]));

/** Says whether the page took the event for itself. @param {'copy' | 'cut' | 'paste'} kind @param {DataTransfer} clipboardData */
function sendClipboard(kind, clipboardData) {
  return !(activeElement() ?? document).dispatchEvent(new ClipboardEvent(kind, {clipboardData, bubbles: true, cancelable: true, composed: true}));
}

/** @returns {Clip} */
function selectedClip() {
  const active = activeElement();
  const isField = active instanceof HTMLInputElement || active instanceof HTMLTextAreaElement;
  if (isField && active.type === 'password') return {};
  const own = isField && active.selectionStart !== null ? active.value.slice(active.selectionStart, active.selectionEnd ?? 0) : '';
  const text = own || String(getSelection() ?? '');
  return text ? {'text/plain': text} : {};
}

/** @param {Element} _focus @param {'copy' | 'cut'} kind @returns {Clip} */
function copy(_focus, kind) {
  const data = new DataTransfer();
  if (sendClipboard(kind, data)) return clipOf(data);
  const clip = selectedClip();
  if (kind === 'cut' && clip['text/plain']) document.execCommand('delete');
  return clip;
}

/** An editor with a model of its own takes the event, and any other field the text. @param {Element} _focus @param {Clip} clip */
function paste(_focus, clip) {
  const data = new DataTransfer();
  for (const [type, text] of Object.entries(clip)) data.setData(type, text);
  return sendClipboard('paste', data) || ('text/plain' in clip && insertText(clip['text/plain']));
}

/** Tells the page of a key that the browser must not hear, and says whether the page took it. @param {Element} focus @param {KeyboardEventInit} key @param {string} kind */
function feignKey(focus, key, kind) {
  return !focus.dispatchEvent(new KeyboardEvent(kind, {...key, bubbles: true, cancelable: true, composed: true}));
}

/** What the page's own Copy buttons have copied. @type {Clip | null} */
let copiedByPage = null;
addEventListener('copy', event => {
  if (event.isTrusted) copiedByPage = event.defaultPrevented && event.clipboardData ? clipOf(event.clipboardData) : selectedClip();
});
addEventListener('pagelens-copy', event => {
  if (navigator.userActivation.isActive && event instanceof CustomEvent) copiedByPage = {'text/plain': String(event.detail)};
});

function takeCopied() {
  const clip = copiedByPage;
  copiedByPage = null;
  return clip;
}
