// What a capture does not mark: the style rules by which a hover shows something, and the boxes that are half ticked.

/** @typedef {{selector: string, opacity: boolean, visibility: boolean, display: boolean, place: boolean}} Reveal */

/** Each sheet's reveals, with the number of rules that it had. @type {WeakMap<CSSStyleSheet, {length: number, reveals: Reveal[]}>} */
const revealsBySheet = new WeakMap();

/** What a rule shows under the pointer, or hides away from it. @param {string} selector @param {CSSStyleDeclaration} style @returns {Reveal[]} */
function revealOf(selector, {opacity, visibility, display, position, left}) {
  const hides = selector.includes(':not(:hover');
  // What has no box, or is invisible, cannot be hovered itself.
  const byOther = /:hover\)*[^,]*[\s>+~]/.test(selector);
  const reveal = {
    // Other states are taken to hold too, since such rules list them beside the hover.
    selector: selector.replace(/:not\(:(hover|focus)[^()]*\)|:(hover|focus-within|focus-visible|focus|active)\b/g, ':is(*)'),
    opacity: opacity !== '' && (parseFloat(opacity) === 0) === hides,
    visibility: byOther && visibility !== '' && (visibility === 'hidden') === hides,
    display: byOther && display !== '' && (display === 'none') === hides,
    place: byOther && !hides && (position === 'static' || left === 'auto' || parseFloat(left) === 0),
  };
  return reveal.opacity || reveal.visibility || reveal.display || reveal.place ? [reveal] : [];
}

/** The selectors of a list, which commas inside brackets do not part. @param {string} list */
function selectorsIn(list) {
  const selectors = [''];
  let depth = 0;
  for (const sign of list) {
    depth += Number('(['.includes(sign)) - Number(')]'.includes(sign));
    if (sign === ',' && depth === 0) selectors.push('');
    else selectors[selectors.length - 1] += sign;
  }
  return selectors.map(selector => selector.trim());
}

/** @param {CSSRuleList} rules @param {string} outer The selector of the rule that they are nested in. @returns {Reveal[]} */
function revealsInRules(rules, outer) {
  return [...rules].flatMap(rule => {
    if (rule instanceof CSSImportRule) return rule.styleSheet ? revealsInSheet(rule.styleSheet) : [];
    if (rule instanceof CSSMediaRule && !matchMedia(rule.conditionText).matches) return [];
    const {selectorText = '&', style, cssRules} = /** @type {Partial<CSSStyleRule>} */ (rule);
    const list = selectorText === '&' ? outer : selectorText.replaceAll('&', () => `:is(${outer})`);
    // Nesting can double a selector at each level.
    if (list.length > 4000) return [];
    const hovering = style && list.includes(':hover') ? selectorsIn(list).filter(selector => selector.includes(':hover')) : [];
    return [...hovering.flatMap(selector => (style ? revealOf(selector, style) : [])), ...(cssRules?.length ? revealsInRules(cssRules, list) : [])];
  });
}

/** @param {CSSStyleSheet} sheet @returns {Reveal[]} */
function revealsInSheet(sheet) {
  try {
    const {length} = sheet.cssRules;
    if (revealsBySheet.get(sheet)?.length !== length) revealsBySheet.set(sheet, {length, reveals: revealsInRules(sheet.cssRules, '*')});
  } catch {
    // A sheet from another origin cannot be read.
  }
  return sheet.disabled ? [] : (revealsBySheet.get(sheet)?.reveals ?? []);
}

/** @type {Element[]} */
let mixedBoxes = [];
const mixedBox = (/** @type {number} */ index) => mixedBoxes[index];

function unmarked() {
  const roots = allRoots();
  const sheets = new Set(roots.flatMap(root => [...root.styleSheets, ...root.adoptedStyleSheets]));
  mixedBoxes = roots.flatMap(root => [...root.querySelectorAll('input[type=checkbox]:indeterminate')]);
  return {reveals: [...sheets].flatMap(revealsInSheet), mixed: mixedBoxes.length};
}
