// Every drawn element of this frame, as one JSON string. `snapshot.py` reads it.
//
// Flags: control, clickable, editable, draggable, disabled, readonly, required, invalid, checked, unchecked, mixed,
// selected, expanded, collapsed, current, focused, multiple, bold, struck, inline, long (too much text to carry),
// hidden (an input that only its label shows), invisible (cannot even take the focus),
// faint (transparent), clipped (cut off by a parent), covered, floating,
// fixed, modal, scrollable, shadow (in a shadow root), plain (neither fill nor border), unhittable, forbidding (by its cursor),
// listens (for a press, on it or within it), selecting (drawn in place of a hidden select), boxed (has a border), abridged (some children were left out), keyed (listens for a key coming up).

const refs = new WeakMap();
const elementsByRef = new Map();
// Each document counts from its own start, so that a ref never means an element of another.
let lastRef = crypto.getRandomValues(new Uint16Array(1))[0] * 1e7;

function refOf(element) {
  if (!refs.has(element)) refs.set(element, ++lastRef);
  const ref = refs.get(element);
  if (!elementsByRef.has(ref)) elementsByRef.set(ref, new WeakRef(element));
  return ref;
}
const byRef = (ref) => elementsByRef.get(ref)?.deref();

const LONGEST_CONTAINER_TEXT = 400;
const LONGEST_OWN_TEXT = 20000;
const LARGEST_ICON = 64;
const MOST_SHAPES = 400;
const SHAPES = words("rect circle ellipse polygon path");
const NO_TEXT_INSIDE = words("input select textarea iframe frame img canvas video audio");
const KEPT_WHEN_HIDDEN = words("checkbox radio file range");
const FIELDS = "input:not([type=hidden]), select, [role=combobox]";
const IGNORED_ATTRIBUTES = /^(style$|on|d$|points$|srcdoc$|srcset$|xmlns|viewBox$|fill|stroke|data-v-|_ng)/;
const ARIA_FLAGS = new Map([
  ["aria-checked", { true: "checked", false: "unchecked", mixed: "mixed" }],
  ["aria-pressed", { true: "checked", false: "unchecked" }],
  ["aria-expanded", { true: "expanded", false: "collapsed" }],
  ["aria-selected", { true: "selected" }],
  ["aria-readonly", { true: "readonly" }],
  ["aria-required", { true: "required" }],
  ["aria-invalid", { true: "invalid" }],
  ["aria-modal", { true: "modal" }],
  ["aria-multiselectable", { true: "multiple" }],
  ["aria-current", { true: "current", page: "current", step: "current" }],
]);
// What an element passes on to those within it.
const OUTERMOST = { cursor: "", clip: null, fixed: false, scrolls: false, faint: false, editable: false, disabled: false, inert: false, wrapped: false };

// What listens for a press. Nothing else tells plain words that do something from those that do not.
const PRESSES = words("click dblclick contextmenu mousedown mouseup pointerdown pointerup touchstart touchend");
// A document that is older than this script may have any listener anywhere.
const pressListeners = new WeakSet(document.documentElement?.childElementCount ? [document] : []);
afterEach(EventTarget.prototype, "addEventListener", (target, [type, , options]) => {
  const isPage = !target || target === window || target === document;
  // To catch every press on its way down is how a page counts clicks or closes its popups.
  if (PRESSES.has(type) && !(isPage && (options === true || options?.capture))) pressListeners.add(isPage ? document : target);
});
const hearsPress = (node) =>
  pressListeners.has(node) || node.onclick || node.ondblclick || node.oncontextmenu || node.onmousedown || node.onmouseup || node.onpointerdown || node.onpointerup;

function hitAt(x, y) {
  let hit = document.elementFromPoint(x, y);
  for (let inner; (inner = hit?.shadowRoot?.elementFromPoint(x, y)) && inner !== hit; ) hit = inner;
  return hit;
}

function describeField(element, node, flags) {
  const tag = element.localName;
  if (tag === "select") {
    node.options = [...element.options].map((option) => tidy(option.label));
    node.chosen = [...element.selectedOptions].map((option) => tidy(option.label));
    node.value = node.chosen.join(", ");
    const barred = [...element.options].filter((option) => option.matches(":disabled"));
    if (barred.length) node.attributes[":disabled-options"] = barred.map((option) => tidy(option.label)).join("\n");
    if ([...element.options].some((option) => option.value === "")) node.attributes[":blank-option"] = String(element.value === "");
    if (element.multiple) flags.push("multiple");
  } else if (element.type === "checkbox" || element.type === "radio") {
    const isOnlyDrawn = !element.checked && isDrawnTicked(element);
    // Playwright's own :is() would not look above the element.
    if (isOnlyDrawn) node.attributes[":on-mark"] = `:nth-child(n of ${TICKED_BY_CLASS} > *)`;
    flags.push(element.indeterminate && element.type === "checkbox" ? "mixed" : element.checked || isOnlyDrawn ? "checked" : "unchecked");
  } else if (element.type === "password") {
    node.value = "•".repeat(element.value.length);
    delete node.attributes.value;
  } else if (element.type === "file") node.value = [...element.files].map((file) => file.name).join(", ");
  else if (node.role !== "button") node.value = element.value.slice(0, LONGEST_OWN_TEXT);
  if (element.onkeyup || (keyed.has(element) && node.role !== "combobox" && node.role !== "spinbutton")) flags.push("keyed");
  if (element.readOnly) flags.push("readonly");
  if (element.required) flags.push("required");
  if (element.validationMessage) node.attributes[":validation"] = element.validationMessage;
}

// Older libraries hide a native select and draw their own beside it, with no role to say so.
function drawsSelect(element) {
  const isHidden = (node) =>
    (node?.localName === "select" && node.offsetWidth < 3) ||
    (node?.childElementCount === 1 && node.firstElementChild.localName === "select" && node.offsetHeight * node.offsetWidth < 9);
  const isBeside = (node) => node && (isHidden(node.nextElementSibling) || isHidden(node.previousElementSibling));
  // Among chips, the input is an item of a list.
  const chips = element.localName === "input" && element.parentElement?.localName === "li" && element.parentElement.parentElement?.parentElement;
  if (chips && isBeside(chips)) return true;
  if (!isBeside(element) && !isBeside(element.parentElement) && !isHidden(element.firstElementChild)) return false;
  return element.offsetWidth > 60 && element.offsetHeight < 70 && element.localName !== "label" && !/^(https?:|\/)/.test(element.getAttribute("href") ?? "");
}

// Others have no select and no role: only a box that takes the focus, and classes that call it one.
function actsAsSelect(element) {
  if (element.localName === "input") {
    const holder = !isAFieldItself(element) && element.parentElement?.closest("[tabindex]");
    return element.type === "text" && !element.hasAttribute("role") && (isInSelectBox(element) || (holder && actsAsSelect(holder)));
  }
  const isSpeck = (node) => node?.offsetWidth < 2 && node.firstElementChild?.matches("input[role=combobox]");
  if (isSpeck(element.firstElementChild) && element.offsetHeight < 120) return true; // Its input is only for screen readers.
  const tabindex = element.getAttribute("tabindex");
  const takesFocus = tabindex === "0" || (tabindex === "-1" && element.querySelector("input:focus"));
  if (!takesFocus || element.hasAttribute("role") || !["div", "span"].includes(element.localName)) return false;
  const classes = `${element.className} ${element.parentElement?.className}`;
  return /(?<![a-z])(select|selection|combobox)(?![a-z])/.test(classes) && !/menu|option|item|none/.test(element.className) &&
    element.offsetWidth > 40 && element.offsetHeight < 70 && ![...element.querySelectorAll(FIELDS)].some(isAFieldItself);
}

// Not the speck among a select's chips in which the caret blinks.
const isAFieldItself = (inner) => inner.localName !== "input" || inner.tabIndex >= 0 || inner.offsetWidth > 20 || inner.hasAttribute("role");

function isInSelectBox(input) {
  let box = input.parentElement;
  for (let levels = 3; box && levels--; box = box.parentElement)
    if (/(^|[\s_-])(select|cascader)(\s|$)/.test(box.getAttribute("class") ?? ""))
      return box.offsetHeight < 70 && box.querySelectorAll(FIELDS).length === 1;
  return false;
}

const hasClass = (word) => `[class~=${word}], [class$=-${word}], [class*="-${word} "]`;
const ON_BY_CLASS = `:is(${["checked", "on", "active"].map(hasClass).join(", ")}):not([class*=not-])`;
const TICKED_BY_CLASS = `:is(${hasClass("checked")}):not([class*=not-])`;

// A page that cancels the click leaves a transparent input unticked behind the tick that it draws.
function isDrawnTicked(input) {
  const picture = input.parentElement;
  return !!picture?.matches(TICKED_BY_CLASS) && !picture.textContent.trim() && getComputedStyle(input).opacity === "0";
}

// With no role, only its class and its size say that it is one.
const actsAsSwitch = (element, rect) =>
  rect.width < 100 && rect.height < 50 && element.matches(`:is(div, span):is(${hasClass("switch")})`) && !element.querySelector("[type=checkbox], [role]");

// For a switch with no aria-checked. A class can say that it is on, but the lack of one says nothing.
function describeUnmarkedToggle(element, node, flags) {
  const isTold = /^(on|off|checked|unchecked)$/.test(element.dataset.state);
  const mark = element.querySelector("input:not([type=hidden])") ? ":has(input:checked)" : isTold ? ":is([data-state=on], [data-state=checked])" : ON_BY_CLASS;
  node.attributes[":on-mark"] = mark;
  if (element.matches(mark)) flags.push("checked");
  else if (mark !== ON_BY_CLASS) flags.push("unchecked");
}

function describeControl(element, style, node, flags) {
  const label = labelText(element, true);
  if (label) node.label = label;
  if (element.matches(":disabled")) flags.push("disabled");
  const { backgroundColor } = style;
  const filled = !/^rgba\(.*, 0\)$/.test(backgroundColor);
  node.colour = filled ? backgroundColor : (style.backgroundImage.match(/rgb\(.*?\)/)?.[0] ?? style.color);
  if (!filled && style.borderBottomWidth === "0px") flags.push("plain");
  if (drawsSelect(element) || actsAsSelect(element)) flags.push("selecting");
  if (style.pointerEvents === "none") flags.push("unhittable");
  if (style.cursor === "not-allowed") flags.push("forbidding");
  if (element.matches("input, select, textarea")) describeField(element, node, flags);
  else if (/^(switch|checkbox|radio)$/.test(node.role) && !element.matches("[aria-checked], [aria-pressed]")) describeUnmarkedToggle(element, node, flags);
}

function snapshot({ stepWords, mostElements }) {
  const nodes = [];
  const drawn = [];
  const layers = [];
  const focused = deepFocus();
  // Each read of these, or of a computed style, crosses into the browser, so none is made twice.
  const { scrollX, scrollY, innerWidth, innerHeight } = window;
  let abridged = false;
  let hasShadows = false;
  for (const [ref, weak] of elementsByRef) if (!weak.deref()?.isConnected) elementsByRef.delete(ref);

  // Returns the element's visible text, or null if there is too much of it.
  function visit(element, parent, above, position) {
    const tag = element.localName;
    if (UNRENDERED.has(tag) || (tag === "input" && element.type === "hidden")) return "";
    if (tag === "br") return " ";
    const style = getComputedStyle(element);
    const { display } = style;
    const keptHidden = tag === "input" && KEPT_WHEN_HIDDEN.has(element.type);
    if (display === "none" && !keptHidden) return "";
    // Nobody can see or reach it: it only carries the value of a list that the page draws.
    if (tag === "select" && style.opacity === "0" && style.pointerEvents === "none") return "";
    // It lies over the real field, to show a completion in grey.
    if (tag === "input" && element.readOnly && element.ariaHidden === "true" && style.pointerEvents === "none" && style.opacity !== "0") return "";

    const { x, y, width, height } = element.getBoundingClientRect();
    const rect = { x, y, width, height, left: x, top: y, right: x + width, bottom: y + height };
    const { position: placing, cursor, overflow, visibility } = style;
    const boxless = display === "contents";
    const positioned = placing === "fixed" || placing === "absolute";
    const here = { ...above };
    here.cursor = cursor;
    if (placing === "fixed") Object.assign(here, { fixed: true, clip: null, scrolls: false });
    const clips = !boxless && display !== "inline" && overflow !== "visible";
    const isRoot = tag === "html" || tag === "body";
    const tiny = rect.width <= 1 || rect.height <= 1;
    const shutAway = !boxless && !isRoot && ((clips && tiny) || (positioned && /^rect\((0|1)px, (0|1)px, (0|1)px/.test(style.clip)));
    const offPage = !boxless && !here.scrolls && !tiny && (here.fixed
      ? rect.right <= 0 || rect.bottom <= 0 || rect.left >= innerWidth || rect.top >= innerHeight
      : rect.bottom + scrollY <= 0 ||
        // A strip of slides is moved aside to show a later one, which hangs out of it.
        (rect.right + scrollX <= 0 && (clips || !element.firstElementChild || x + element.scrollWidth + scrollX <= 0)));
    const isField = tag === "input" || tag === "textarea" || (shutAway && tag === "button" && element.hasAttribute("aria-checked"));
    const unseen = display === "none" || visibility !== "visible" || shutAway || offPage || above.wrapped;
    // A box of no size can still hold a layer that escapes it, the input of a code editor, or one that its label shows.
    const mayHoldLayer = shutAway && !offPage && !positioned && element.querySelector("dialog[open], [role=dialog], :scope > textarea");
    here.wrapped = shutAway && positioned && element.childElementCount === 1 && KEPT_WHEN_HIDDEN.has(element.firstElementChild.type);
    if ((shutAway || offPage) && !isField && !mayHoldLayer && !here.wrapped) return "";
    if (style.opacity === "0") here.faint = true;

    const attributes = {};
    // Not `element.attributes`, which a form's field of that name would replace.
    for (const name of element.getAttributeNames())
      if (!IGNORED_ATTRIBUTES.test(name)) attributes[name] = element.getAttribute(name)?.slice(0, 300) ?? "";
    const role = roleOf(element) || (attributes.tabindex === "0" && actsAsSwitch(element, rect) ? "switch" : "");
    const node = { ref: refOf(element), parent, tag, position, attributes, box: [x, y, width, height].map(Math.round) };
    // A slot has no box, and the words in it stand where it does.
    if (tag === "slot" && boxless && parent >= 0) node.box = nodes[parent].box;
    const flags = [];
    if (role) node.role = role;
    const editable = element.isContentEditable && !above.editable;
    const control = CONTROL_ROLES.has(role) || tag === "summary" || editable;
    const clickable = !control && !isRoot && !above.editable && tag !== "label" &&
      ((cursor === "pointer" && above.cursor !== "pointer") || !!element.onclick || tag === "a" ||
        ("tabindex" in attributes && (element.tabIndex >= 0 || tag.includes("-")) && !role && !clips));
    const isHeard = tag === "html" ? [element, document, window].some(hearsPress) : !control && !clickable && hearsPress(element);
    if (isHeard || pressListeners.has(element.shadowRoot)) flags.push("listens");
    if (editable) here.editable = !!flags.push("editable");
    if (control || clickable) {
      flags.push(control ? "control" : "clickable");
      describeControl(element, style, node, flags);
    }
    if (control || role === "img" || role === "heading" || role === "columnheader" || tag === "fieldset" || tag === "table" ||
        "aria-label" in attributes || "aria-labelledby" in attributes) {
      const name = nameOf(element, role);
      if (name) node.name = name.slice(0, LONGEST_CONTAINER_TEXT);
    }
    for (const attribute in attributes) {
      const flag = ARIA_FLAGS.get(attribute)?.[attributes[attribute]];
      if (flag && !(tag === "input" && attribute === "aria-checked")) flags.push(flag);
    }
    if (attributes["aria-disabled"] === "true") here.disabled = true;
    if (element.inert) here.inert = true;
    if (hasShadows && element.getRootNode() !== document) flags.push("shadow");
    if (tag === "option" && element.selected) flags.push("selected");
    if (tag === "summary") flags.push(element.parentElement?.open ? "expanded" : "collapsed");
    if (tag === "label" && element.control) node.controls = refOf(element.control);
    if (tag === "dialog" && element.matches(":modal")) flags.push("modal");
    if (element === focused && !isRoot) flags.push("focused");
    if (attributes.draggable === "true" || (/grab|move/.test(cursor) && cursor !== above.cursor)) flags.push("draggable");
    if (unseen || (tiny && isField && rect.height <= 1)) flags.push("hidden");
    if (visibility !== "visible" || offPage) flags.push("invisible");
    if (here.faint) flags.push("faint");
    if (here.disabled) flags.push("disabled");
    if (here.fixed) flags.push("fixed");
    if (here.inert) flags.push("covered");
    if (above.clip && !here.scrolls && !positioned && !tiny && !overlaps(rect, above.clip)) flags.push("clipped");
    if (positioned && !unseen) {
      flags.push("floating");
      if (!here.faint && rect.width * rect.height > 1500) layers.push({ element, rect, fixed: placing === "fixed" });
    }
    if (clips && !isRoot) {
      const overflows = element.scrollHeight > element.clientHeight + 2 || element.scrollWidth > element.clientWidth + 2;
      if (overflows && /auto|scroll/.test(overflow)) {
        here.scrolls = !!flags.push("scrollable");
        attributes[":scroll-height"] = String(element.scrollHeight);
      } else Object.assign(here, { clip: rect, scrolls: above.scrolls || element.scrollTop > 0 });
    } else if (positioned) here.clip = null;
    if (rect.height < 300 && rect.width > 60 && (style.borderBottomWidth !== "0px" || style.boxShadow !== "none")) flags.push("boxed");
    if (SHAPES.has(tag) && style.fill.startsWith("rgb")) node.colour = style.fill;
    // Only a box that is large enough to be called a bar or a panel.
    if (width > 120 && height > 24 && !control && !style.backgroundColor.endsWith(", 0)")) node.ground = style.backgroundColor;
    const inline = boxless || display.startsWith("inline");
    if (inline) flags.push("inline");

    const index = nodes.push(node) - 1;
    if (index >= mostElements) throw new Error("verotui: too many elements");
    drawn.push({ element, rect, flags });
    let text = "";
    let own = "";
    if (element.shadowRoot) {
      watch(element.shadowRoot);
      hasShadows = true;
    }
    const listsOptions = tag === "select" && role === "listbox";
    if ((!NO_TEXT_INSIDE.has(tag) || listsOptions) && style.contentVisibility !== "hidden") {
      const kept = abridge(element, stepWords);
      if (kept) abridged = !!flags.push("abridged");
      // The strokes of an icon are nothing to point at, and a map may have thousands.
      const skipsShapes = tag === "svg" && (Math.max(width, height) <= LARGEST_ICON || element.getElementsByTagName("*").length > MOST_SHAPES);
      let place = 0;
      for (const child of drawnChildren(element)) {
        const { nodeType } = child;
        const isText = nodeType === TEXT_NODE;
        if (!isText && nodeType !== ELEMENT_NODE) continue;
        if (!isText) place++;
        if (tag === "details" && !element.open && child.localName !== "summary") continue;
        if (isText ? unseen : kept && !kept.has(child)) continue;
        if (skipsShapes && !isText && !child.textContent.trim() && !child.hasAttribute("role")) continue;
        const part = isText ? child.data : visit(child, index, here, place);
        own += isText ? part : " ";
        text = text === null || part === null ? null : text + part;
      }
    }
    const isLeaf = own === text;
    own = tidy(own);
    const whole = isLeaf ? own : text === null ? null : tidy(text);
    if (own) {
      node.own = own.slice(0, LONGEST_OWN_TEXT);
      node.colour ??= style.color;
      node.size = Math.round(parseFloat(style.fontSize));
      if (style.fontWeight >= 600) flags.push("bold");
      if (style.textDecorationLine.includes("line-through")) flags.push("struck");
      const { textTransform } = style;
      if (textTransform !== "none") attributes[":transform"] = textTransform;
    }
    const tooLong = whole === null || whole.length > (own || here.editable ? LONGEST_OWN_TEXT : LONGEST_CONTAINER_TEXT);
    if (tooLong) flags.push("long");
    else if (whole) node.text = whole;
    if (editable) node.value = element.innerText.slice(0, LONGEST_OWN_TEXT);

    const pictured = tag === "svg" || tag === "img" || (!whole && nodes.length === index + 1 && rect.width <= 48 && rect.height <= 48 && !tiny);
    if (!unseen && !isField && (pictured || ((control || clickable) && !tooLong && whole.length < 40 && (whole.length < 3 || element.childElementCount || element.className))))
      node.icon = iconHints(element);
    // An invisible element stays only as the parent of something visible.
    if (unseen && !isField && nodes.length === index + 1) {
      nodes.pop();
      drawn.pop();
    }
    if (whole === null) return null;
    // A dot or an icon parts the words on either side, as a space would.
    if ((here.faint && !above.faint) || (!whole && width > 1)) return " ";
    return tooLong && whole.length > LONGEST_OWN_TEXT ? null : boxless || display === "inline" ? text : ` ${text} `;
  }

  if (document.documentElement) visit(document.documentElement, -1, OUTERMOST, 1);
  markCovered(nodes, drawn, layers);
  nodes.forEach((node, index) => (node.flags = drawn[index].flags.join(" ")));
  return toJson({ nodes, abridged, title: document.title, url: location.href, viewport: [innerWidth, innerHeight] });
}

const overlaps = (a, b) => a.right > b.left && a.left < b.right && a.bottom > b.top && a.top < b.bottom;

// Hit tests are costly, so only what lies under some layer gets one.
function markCovered(nodes, drawn, layers) {
  const modals = drawn.filter(({ element }) => element.localName === "dialog" && element.matches(":modal"));
  const centre = hitAt(innerWidth / 2, innerHeight / 2);
  const modal = (modals.findLast(({ element }) => isDrawnIn(centre, element)) ?? modals.at(-1))?.element;
  if (!layers.length && !modal) return;
  const veils = layers.filter(({ rect, fixed }) => fixed && rect.width >= 0.9 * innerWidth && rect.height >= 0.9 * innerHeight);
  const cover = (index, by) => {
    drawn[index].flags.push("covered");
    nodes[index].attributes[":covered-by"] = String(refOf(by));
  };
  const unreached = [];
  let veil = null;
  drawn.forEach(({ element, rect, flags }, index) => {
    if (!nodes[index].own && !nodes[index].icon && !flags.includes("control") && !flags.includes("clickable") && element.localName !== "iframe") return;
    if (modal && !isDrawnIn(element, modal)) return cover(index, modal);
    const [x, y] = [rect.left + rect.width / 2, rect.top + rect.height / 2];
    if (x < 0 || y < 0 || x >= innerWidth || y >= innerHeight || !rect.width) return flags.includes("fixed") || unreached.push(index);
    const over = layers.filter(({ rect: box, element: layer }) =>
      x >= box.left && x <= box.right && y >= box.top && y <= box.bottom && !isDrawnIn(element, layer));
    const hit = over.length && hitAt(x, y);
    const by = hit && !isDrawnIn(hit, element) && over.findLast((layer) => isDrawnIn(hit, layer.element));
    if (!by) return;
    // A field's own floating label or placeholder lies over it without being in the way.
    if (!by.fixed && by.rect.height <= rect.height + 24 && by.rect.width <= Math.max(4 * rect.width, 600)) return;
    cover(index, by.element);
    if (veils.includes(by)) veil = by.element;
  });
  if (veil) for (const index of unreached) cover(index, veil);
}

// Pages replace JSON.stringify, and old frameworks give arrays a toJSON.
const nativeStringify = /\[native code\]/.test(JSON.stringify) ? JSON.stringify : null;
function toJson(data) {
  if (nativeStringify && !Array.prototype.toJSON && !Object.prototype.toJSON && !String.prototype.toJSON) return nativeStringify(data);
  if (typeof data === "string")
    return `"${data.replace(/["\\\u0000-\u001f\ud800-\udfff]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`)}"`;
  if (Array.isArray(data)) return `[${data.map(toJson).join()}]`;
  if (data && typeof data === "object") return `{${Object.keys(data).map((key) => `${toJson(key)}:${toJson(data[key])}`).join()}}`;
  return String(data ?? null);
}
