// Focus, selection and values of fields.

const PICKERS = ['date', 'time', 'datetime-local', 'month', 'week', 'color', 'range'];
const TEXTS = ['text', 'search', 'email', 'url', 'tel', 'password', 'number'];

/** The element that takes a control's text: a combobox may wrap its input. @param {HTMLElement} control */
function fieldOf(control) {
  if (control.isContentEditable || control.matches('input, textarea, select')) return control;
  const inner = /** @type {HTMLElement | null} */ ((shadowOf(control) ?? control).querySelector('input:not([type=hidden]), textarea, [contenteditable]'));
  return control.matches('[role=combobox], [role=textbox], [role=searchbox], [role=spinbutton]') ? inner ?? control : control;
}

/** @param {HTMLElement} control */
function focusOn(control) {
  if (!hasFocus(control)) fieldOf(control).focus({preventScroll: true});
}

/** @param {HTMLElement} control */
function hasFocus(control) {
  const field = fieldOf(control);
  const active = /** @type {Document | ShadowRoot} */ (field.getRootNode()).activeElement;
  return active === field && (field !== document.body || document.hasFocus());
}

/** @param {HTMLElement} control */
function blurOut(control) {
  fieldOf(control).blur();
}

/** @param {HTMLElement} control */
function entry(control) {
  const field = fieldOf(control);
  if (field instanceof HTMLTextAreaElement) return field.readOnly ? 'read_only' : 'lines';
  if (!(field instanceof HTMLInputElement)) {
    const isEditable = field.isContentEditable || ('editContext' in field && field.editContext);
    if (field.ariaReadOnly === 'true') return 'read_only';
    if (!isEditable) return field.hasAttribute('aria-valuenow') ? 'steps' : 'none';
    return field.role === 'spinbutton' ? 'part' : 'rich';
  }
  if (field.readOnly) return 'read_only';
  return PICKERS.includes(field.type) ? 'picker' : TEXTS.includes(field.type) ? 'line' : 'none';
}

/** Says whether there is any text. @param {HTMLElement} control */
function selectAll(control) {
  const field = fieldOf(control);
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) {
    field.select();
    return field.value !== '' || field.validity.badInput;
  }
  getSelection()?.selectAllChildren(field);
  // An editor learns of the selection from an event, which takes a frame.
  return nextFrame().then(() => Boolean(field.textContent));
}

/** @param {HTMLElement} control */
function caretToEnd(control) {
  const field = fieldOf(control);
  const isPlain = field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement;
  if (isPlain) field.select();
  // A field for an email or a number has no selection range to set.
  getSelection()?.modify('move', 'forward', 'documentboundary');
}

/** The text of editable content, a line for each block. @param {Element} root */
function linesIn(root) {
  let text = '';
  const endLine = () => text && !text.endsWith('\n') && (text += '\n');
  /** @param {Node} node @param {boolean} keepsSpaces */
  const read = (node, keepsSpaces) => {
    if (node instanceof Text) text += keepsSpaces ? node.data : node.data.replace(/[ \t\n]+/g, ' ').replace(text && !text.endsWith('\n') ? /^$/ : /^ /, '');
    if (node instanceof HTMLBRElement) text += '\n';
    if (node instanceof HTMLImageElement) text += /^\p{Extended_Pictographic}/u.test(node.alt) ? node.alt : '';
    if (!(node instanceof Element)) return;
    const {display, whiteSpaceCollapse, pointerEvents, position} = getComputedStyle(node);
    // A placeholder, a toolbar or another person's caret.
    const isDress = node.matches('[contenteditable=false]') && (node.ariaHidden === 'true' || pointerEvents === 'none' || position === 'absolute');
    if (display === 'none' || isDress) return;
    const isBlock = !/^inline|^contents/.test(display);
    if (isBlock) endLine();
    for (const child of node.childNodes) read(child, whiteSpaceCollapse !== 'collapse');
    if (isBlock) endLine();
  };
  read(root, false);
  return text.replace(/[\u200b\u2060\ufeff]/g, '').replace(/\n$/, '');
}

/**
 * What a field holds, and what may show that it passed typed text on: to the boxes after it, or to chips beside it.
 * @param {HTMLElement} control
 */
function held(control) {
  const field = fieldOf(control);
  if (!field.isConnected) return null;
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) {
    return {text: field.role === 'spinbutton' ? field.ariaValueNow ?? field.innerText : linesIn(field)};
  }
  const around = lineage(field).slice(1, 4).filter(step => step !== document.body && step !== document.documentElement);
  const inputs = [...(/** @type {Document} */ (field.getRootNode()).querySelectorAll('input:not([type=hidden])'))];
  const next = /** @type {HTMLInputElement[]} */ (hasFocus(control) ? [] : inputs.slice(inputs.indexOf(field)).slice(0, 16));
  const isCompleted = field.selectionStart && field.selectionEnd === field.value.length;
  return {
    text: field.value,
    typed: isCompleted ? field.value.slice(0, field.selectionStart ?? 0) : null,
    boxes: next.map(input => input.value),
    beside: (/** @type {HTMLElement | undefined} */ (around.at(-1))?.textContent ?? '').slice(0, 4000),
    most: field.maxLength >= 0 ? field.maxLength : null,
  };
}

const isApple = () => /^(Mac|iP)/.test(navigator.platform);

/** @param {HTMLSelectElement} select */
const chosenOf = select => (select.isConnected ? [...select.selectedOptions].map(option => option.label) : null);

const ownOrigin = () => self.origin;

/** @param {HTMLElement} control @param {string} text */
function enter(control, text) {
  return hasFocus(control) && insertText(text);
}

/** `insertText` lays the field out anew for each line, so its cost is their square. Beyond this many, markup is used. */
const FEW_LINES = 16;
/** @type {{createHTML: (markup: string) => string} | undefined} */
let markupPolicy;

/** Puts a text at the caret, and says whether anything took it. @param {string} text */
function insertText(text) {
  const [field, lines] = [activeElement(), text.split(/\r?\n/)];
  const isPlain = field instanceof HTMLTextAreaElement || Boolean(field?.matches('[contenteditable=plaintext-only i]'));
  if (lines.length <= FEW_LINES || field instanceof HTMLInputElement) return document.execCommand('insertText', false, text);
  try {
    markupPolicy ??= /** @type {any} */ (globalThis).trustedTypes.createPolicy('pagelens', {createHTML: String});
  } catch {
    // The page allows no markup but that of its own policies.
    return document.execCommand('insertText', false, text);
  }
  // An empty first block would not join the line that the caret is in.
  if (!isPlain && !lines[0] && document.execCommand('insertParagraph')) lines.shift();
  // Markup would leave the `br` that props up an empty field.
  if (isPlain && lines[0] && document.execCommand('insertText', false, lines[0])) lines[0] = '';
  const escaped = lines.map(line => line.replaceAll('&', '&amp;').replaceAll('<', '&lt;'));
  const spaced = (/** @type {string} */ line) => line.replace(/^ | $| (?= )/g, '&nbsp;').replace(/\t+/g, '<span style="white-space:pre">$&</span>');
  // A last `br` only ends its line.
  const markup = isPlain ? escaped.join('<br>') + (lines.at(-1) ? '' : '<br>') : escaped.map(line => `<div>${spaced(line) || '<br>'}</div>`).join('');
  return document.execCommand('insertHTML', false, markupPolicy?.createHTML(markup));
}

/** @param {HTMLElement} field */
function announce(field) {
  field.dispatchEvent(new Event('input', {bubbles: true, composed: true}));
  field.dispatchEvent(new Event('change', {bubbles: true}));
}

/** Set from our world, a value gets past the page's own setters, so frameworks take it as a person's. @param {HTMLInputElement} control @param {string} value */
function assign(control, value) {
  const field = /** @type {HTMLInputElement} */ (fieldOf(control));
  const trial = /** @type {HTMLInputElement} */ (field.cloneNode());
  trial.value = value;
  const exact = field.type === 'range' ? Number(trial.value) === Number(value) : trial.value === value.toLowerCase();
  if (['range', 'color'].includes(field.type) ? !exact : value !== '' && trial.value === '') return null;
  field.value = value;
  announce(field);
  return trial.value;
}

/** The value one step from a range's wanted one, and the key that takes that step. @param {HTMLElement} control @param {string} value */
function stepBefore(control, value) {
  const trial = /** @type {HTMLInputElement} */ (fieldOf(control).cloneNode());
  trial.value = value;
  if (trial.type !== 'range' || trial.step === 'any' || Number(trial.value) !== Number(value)) return null;
  const wanted = trial.value;
  trial.stepDown();
  if (trial.value !== wanted) return [trial.value, 'ArrowUp'];
  trial.stepUp();
  return [trial.value, 'ArrowDown'];
}

/** @param {HTMLSelectElement} select @param {HTMLOptionElement[]} chosen */
function choose(select, ...chosen) {
  if (!select.isConnected || !chosen.every(option => select.contains(option))) return false;
  select.focus({preventScroll: true});
  select.selectedIndex = -1;
  for (const option of chosen) option.selected = true;
  announce(select);
  return true;
}
