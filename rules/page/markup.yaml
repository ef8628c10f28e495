# yaml-language-server: $schema=../../schemas/pack.json
# How libraries write formulas, code, emoji, tasks and tabs, where HTML and ARIA do not say.
format: 2

markup:
  # KaTeX, MathJax 3 and 2, MediaWiki, and services that draw a formula as a picture.
  formulas: >-
    .katex, .katex-display, mjx-container, .MathJax, .MathJax_Preview, .MathJax_Display, .MathJax_SVG, .MathJax_SVG_Display,
    .MathJax_CHTML, .MJXc-display, .mwe-math-element, .ql-formula, .ztext-math, [role=math],
    img.latex, img.math, img.tex, img.ql-img-inline-formula, img.ql-img-displayed-equation, img[src*='latex.codecogs.']
  display_formulas: >-
    .katex-display, mjx-container[display=true], script[type*='mode=display'], .mwe-math-fallback-image-display,
    .ql-img-displayed-equation
  tex_scripts: script[type^='math/tex']
  tex_attributes: [data-latex, data-tex, data-value, alt]
  typesetters: script[src*=mathjax i], script[src*=katex i], script[type*=mathjax], .math, .arithmatex, .math-container

  superscripts: >-
    .superscript, .footnote-ref, .footnote-reference, .footnote-anchor, span[style*='vertical-align:super'], span[style*='vertical-align: super']
  subscripts: ".subscript, span[style*='vertical-align:sub'], span[style*='vertical-align: sub']"
  # Ordinals, abbreviations and trade marks.
  raised_endings: [st, nd, rd, th, e, er, re, ère, ème, eme, es, ers, de, nde, me, mes, lle, gr, o, a, os, as, ste, TM, SM, MD, MC]

  # GitHub and its gists, SyntaxHighlighter, CodeMirror, Monaco, Ace, Crayon and its heir, Enlighter, Doxygen.
  code: >-
    table.js-file-line-container, .syntaxhighlighter td.code, .CodeMirror-code, .cm-content[data-language], .view-lines, .ace_text-layer,
    .crayon-pre, .urvanov-syntax-highlighter-pre, .enlighter-code > .enlighter, div.fragment:has(> div.line),
    code:has(> .line + .line), code:has(> [data-line] + [data-line])
  code_lines: >-
    pre .line, code .line, .token-line, .code-line, .ec-line, .cm-line, code > [data-line],
    pre span[style*='display:block'], pre span[style*='display: block']
  line_numbers: >-
    .linenos, .lineno, .linenodiv, .lnt, .ln, .lnr, .gutter, .gl, .rouge-gutter, .line-number, .line-numbers, .linenumber,
    .line-num, .line-no, .line_number, .line-numbers-wrapper, .line-numbers-rows, .hljs-ln-numbers, .blob-num, .crayon-nums,
    .urvanov-syntax-highlighter-nums, .CodeMirror-linenumber, .cm-gutters, .pre-numbering, .select-none,
    span[style*=user-select], span[aria-hidden=true], span[class*=linenumber i], [data-nosnippet]
  language_prefixes: [lang-, highlight-source-, highlight-text-, highlight-]
  language_attributes: [data-lang, data-language]
  no_language: [default, none, auto, plain, undefined, wrapper, container, line, lines]
  # Sphinx, rustdoc, Javadoc, TypeDoc, mkdocstrings and Doxygen.
  signatures: dt.sig, .sig-object, .code-header, .member-signature, .tsd-signature, .doc-heading, .memname

  emoji: img.emoji, img.wp-smiley, img.emojione, img.twemoji, img.smilie, img.smilies, img.emoticon, img[data-emoji]

  ticks: >-
    .fa-check, .fa-check-circle, .fa-circle-check, .bi-check, .bi-check-lg, .bi-check2, .bi-check-circle, .bi-check-circle-fill,
    .lucide-check, .lucide-circle-check, .feather-check, .octicon-check, .glyphicon-ok, .mdi-check, .icon-check, .icon-tick
  crosses: >-
    .fa-times, .fa-xmark, .fa-close, .fa-times-circle, .fa-circle-xmark, .bi-x, .bi-x-lg, .bi-x-circle, .bi-x-circle-fill,
    .lucide-x, .lucide-circle-x, .feather-x, .octicon-x, .glyphicon-remove, .mdi-close, .icon-cross, .icon-x
  icon_labels: .sr-only, .visually-hidden, .visuallyhidden, .screen-reader-text

  # Tiptap, Quill, Notion and Confluence.
  done: li[data-checked=true], li[data-list=checked], .checkbox-on, .inline-task-list > li.checked
  to_do: li[data-checked=false], li[data-list=unchecked], .checkbox-off, .inline-task-list > li

  # Bootstrap, Material for MkDocs, Sphinx Design and VitePress.
  tabs: "[data-toggle=tab], [data-bs-toggle=tab], .tabbed-labels > label, .tabbed-set > label, .sd-tab-label, .vp-code-group .tabs > label"
  tab_panels: >-
    .tab-pane, .tabbed-block, .tabbed-set:not(.tabbed-alternate) > .tabbed-content, .sd-tab-content, .vp-code-group .blocks > div

  # A picture that links to another page is that page's teaser, unless it is a figure.
  decorations: >-
    nav img, aside img, footer img, button img, a[rel~=sponsored] img, img[aria-hidden=true],
    a[href]:not([href*='.jp' i], [href*='.png' i], [href*='.webp' i], [href*='.gif' i], [href*='.svg' i], [href^='#']) img:not(figure img),
    img[class*=avatar i], img[class*=icon i], img[class*=logo i], img[class*=badge i], img[class*=spinner i],
    img[src*=avatar i], img[src*='/icons/' i], img[src*=spacer i], img[src*='1x1' i]

  # For SOM. Each is a whole id or class, so that `card-header` and `nav-item` are no regions.
  regions:
    navigation: [nav, navbar, nav-bar, navigation, menu, menubar, menu-bar, megamenu, mega-menu, nav-menu, nav-links, navbar-nav,
      main-nav, main-menu, main-navigation, primary-nav, primary-menu, primary-navigation, site-nav, site-menu, site-navigation,
      top-nav, topnav, top-menu, side-nav, sidenav, sub-nav, subnav, global-nav, header-nav, footer-nav, breadcrumb, breadcrumbs]
    main: [main, main-content, maincontent, content-main, primary-content, site-main, page-main, main-area, main-column, article-body]
    aside: [aside, sidebar, side-bar, rail, left-rail, right-rail, left-sidebar, right-sidebar, sidebar-left, sidebar-right,
      site-sidebar, page-sidebar, main-sidebar, widget-area]
    header: [header, masthead, site-header, page-header, main-header, global-header, app-header, top-header, topbar, top-bar]
    footer: [footer, copyright, colophon, site-footer, page-footer, main-footer, global-footer, app-footer]
  # Each is one word of a class, as `primary` is of `btn-primary`.
  hints:
    primary: [primary, cta]
    secondary: [secondary]
    danger: [danger, destructive, delete]
    warning: [warning, caution]
    success: [success]
    error: [error, invalid]
    disabled: [disabled]
    active: [active, current]
    selected: [selected, checked]
    loading: [loading, spinner, skeleton]
    collapsed: [collapsed]
    expanded: [expanded]
    large: [lg, large, xl]
    small: [sm, small, xs, mini]
    card: [card]
    hero: [hero, jumbotron, banner]
    modal: [modal, dialog, popup, overlay]
    notification: [toast, snackbar, notification, alert]
    badge: [badge, chip, tag, pill]
    sticky: [sticky, fixed, pinned]
    required: [required, mandatory]

tests:
  - name: formula-once
    html: >-
      <p>So <span class=katex><span class=katex-mathml><math><semantics><mi>ω</mi><annotation encoding="application/x-tex">\omega</annotation></semantics></math></span><span
      class=katex-html aria-hidden=true>ω</span></span> grows.</p>
    expect:
      css('p'): So \omega grows.
  - name: code-without-its-numbers
    html: <div class=gutter>12</div><p>Run</p><pre><span class=ln>7</span>make all</pre>
    expect:
      blocks(): ['12', Run, make all]
