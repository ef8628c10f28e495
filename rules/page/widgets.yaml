# yaml-language-server: $schema=../../schemas/pack.json
# How libraries mark the controls that they draw, and what their icons are called.
format: 2

widgets:
  buttons: >-
    [data-action*='click->'], [jsaction*='click:'], [data-toggle], [data-bs-toggle], [data-dismiss], [data-bs-dismiss],
    [phx-click], [wire\:click], [data-dblclick], [data-click]
  dropdowns: >-
    .ui.selection.dropdown:not(.search, select), .ui.dropdown > input.search, .chosen-choices input, .selectize-input > input,
    .select2-container > .select2-choice, .chosen-single, .nice-select,
    .selectize-input:not(:has(input)), .selectric
  draggable: >-
    .ui-draggable-handle, .ui-slider-handle, [class*=sortable-handle], .drag-handle, .cdk-drag-handle, [data-drag-handle],
    [data-rbd-drag-handle-context-id], [data-rfd-drag-handle-context-id], .fc-event-draggable,
    [aria-roledescription=sortable], .cdk-drag:not(:has(.cdk-drag-handle))
  drop_zones: >-
    .ui-droppable, .ui-sortable, [data-rbd-droppable-id], [data-rfd-droppable-id], .cdk-drop-list, .react-flow__pane,
    [data-drop-target-for-element], [data-droppable], [data-dropzone]

  tooltips: [data-tooltip, data-tooltip-content, data-tooltip-text, data-tooltip-title, data-bs-original-title,
    data-bs-title, data-original-title, data-tippy-content, data-tip, data-title, data-hint, data-balloon, data-qtip,
    data-microtip, mattooltip, ng-reflect-message, ngbtooltip, ptooltip, uib-tooltip, uk-tooltip, tooltip, data-label]

  icon_attributes: [data-icon, data-lucide, data-feather, icon, class, name, id, data-testid, data-action]
  icon_endings: [icon, ico, btn, button, link, toggle, toggler, trigger, opener, control, svg, img, wrap, wrapper, o, alt, outline,
    outlined, fill, filled, solid, line, regular, rounded, round, sharp, circle, square, thin, bold, light, dark, white,
    black, xs, sm, md, lg, xl, small, medium, large, px, mobile, desktop, header]
  icons:
    Account: [account, user, person, profile, avatar, my account]
    Add: [add, plus]
    Attach: [attach, attachment, paperclip, attach file]
    Back: [back, go back, arrow back]
    Bold: [fa bold, format bold, type bold, icon bold, lucide bold, ql bold]
    Bookmark: [bookmark]
    Calendar: [calendar, datepicker, date picker]
    Cart: [cart, basket, minicart, shopping bag, icon bag, bi bag]
    Clear: [clear, reset, eraser]
    Close: [close, dismiss, times, xmark, x mark, cross, icon x, bi x, lucide x, octicon x, feather x, ti x, ph x]
    Code: [fa code, icon code, lucide code, octicon code]
    Collapse: [collapse, collapse all, angle double up, chevrons up, expand less, compress, minimize]
    Comment: [comment, comments, chat]
    Confirm: [check, checkmark, confirm, done]
    Copy: [copy, clipboard, duplicate, clone]
    Cut: [cut, scissors]
    Debug: [debug, bug]
    Delete: [delete, trash, trash can, trashcan, bin]
    Disable: [disable, ban]
    Document: [file text, file lines, document]
    Down: [arrow down, chevron down, angle down, arrow downward, move down]
    Download: [download]
    Drag handle: [drag, drag handle, draggable handle, sortable handle, drag indicator, grip, grip vertical, grip horizontal,
      grip lines, grabber]
    Edit: [edit, pencil, pen, pen to square]
    Email: [mail, email, envelope]
    Expand: [expand, expand all, expand more, expander, angle double down, chevrons down, maximize]
    Facebook: [facebook, facebook f]
    Favourite: [favorite, favourite, favorites, heart, wishlist, wish list, fav]
    Filter: [filter, filters, funnel]
    Folder: [folder, folder open]
    Full screen: [fullscreen, full screen]
    GitHub: [github]
    Help: [help, question, question mark]
    Hide: [eye slash, eye off, eye closed, eye invisible, visibility off]
    History: [history]
    Home: [home, house]
    Image: [fa image, icon image, lucide image, bi image, camera]
    Information: [info circle, circle info, icon info, fa info, lucide info, octicon info, information]
    Instagram: [instagram]
    Italic: [fa italic, format italic, type italic, icon italic, lucide italic, ql italic]
    Language: [language, globe, translate]
    Left: [arrow left, chevron left, angle left, caret left]
    Link: [fa link, icon link, bi link, lucide link, octicon link, ql link, permalink]
    LinkedIn: [linkedin, linkedin in]
    Lock: [lock]
    Logo: [logo]
    Map: [fa map, icon map, map marker, map pin]
    Menu: [menu, sidemenu, hamburger, burger, bars, navbar toggler, navbar toggle, nav toggle]
    Minus: [minus, decrement, decrease, spinner down]
    More: [more, ellipsis h, ellipsis v, ellipsis vertical, ellipsis horizontal, fa ellipsis, icon ellipsis, lucide ellipsis,
      anticon ellipsis, kebab, kebab horizontal, dots, dots vertical, dots horizontal, more vert, more horiz, more vertical,
      more horizontal]
    Mute: [mute, volume off]
    Next: [next, forward]
    Notifications: [bell, notification, notifications]
    Open in a new window: [external link, link external, open in new]
    Options: [options, caret down, triangle down, arrow drop down, dropdown, caret]
    Paste: [paste]
    Pause: [pause]
    Phone: [phone, telephone]
    Pin: [pin, thumbtack]
    Pinterest: [pinterest, pinterest p]
    Play: [play, play arrow]
    Plus: [increment, increase, spinner up]
    Previous: [prev, previous]
    Print: [print, printer]
    Redo: [redo]
    Refresh: [refresh, reload, sync]
    Remove: [remove]
    Resize: [resize, resizer, resize handle, resizable handle, splitter, separator, sash]
    Right: [arrow right, chevron right, angle right, caret right]
    RSS: [rss]
    Save: [save, floppy, floppy disk]
    Search: [search, magnifier, magnify, magnifying glass, loupe, search submit]
    Select all: [select all, check all, toggle all]
    Send: [send, paper plane]
    Settings: [settings, setting, config, cog, cogs, gear, preferences, wrench]
    Share: [share, share nodes]
    Show: [eye, visibility]
    Sign in: [login, log in, signin, sign in]
    Sign out: [logout, log out, signout, sign out]
    Slider handle: [slider handle, slider thumb]
    Sort: [sort, sort up, sort down, sort asc, sort desc]
    Star: [star]
    Stop: [stop]
    Submit: [submit]
    TikTok: [tiktok]
    To the top: [to top, scroll top]
    Today: [today]
    Twitter: [twitter]
    Underline: [fa underline, format underlined, type underline, icon underline, lucide underline, ql underline]
    Undo: [undo]
    Unlock: [unlock, lock open]
    Up: [arrow up, chevron up, angle up, caret up, arrow upward, move up]
    Upload: [upload]
    WhatsApp: [whatsapp]
    YouTube: [youtube]
    Zoom in: [zoom in, search plus]
    Zoom out: [zoom out, search minus]
    Zoom to fit: [zoom fit, zoom reset, zoom zero, fit view, fitview]

tests:
  - name: icons-and-tooltips
    html: >-
      <button class="btn tw-ml-auto"><i class="fa fa-trash-alt"></i></button>
      <button class="Header_search__a1b2c"></button> <button><svg><use href="/icons.svg#chevron-left"/></svg></button>
      <button data-tippy-content="Snooze"><i class="fa fa-bell"></i></button> <a href=/basket><i class=icon-cart></i><b>3</b></a>
      <button class="menu-item my-0"></button>
    expect:
      controls().name(): [Delete, Search, Left, Snooze, Cart 3]
