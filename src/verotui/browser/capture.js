// Reads the words that a person sees in one frame, with their boxes and colours, as one JSON string.
// Each run is [text, x, y, width, height, kind, ink, paper, bold, panel, part].
() => {
  const SCREENS_ABOVE = 2, SCREENS_BELOW = 3, MOST_RUNS = 2500, WIDEST_PLATE = 360, TALLEST_PLATE = 64;
  const SHORTEST_ICON_NAME = 8;
  const SKIPPED = new Set(["SCRIPT", "STYLE", "NOSCRIPT", "TEMPLATE", "IFRAME", "FRAME", "OPTION", "DATALIST"]);
  const BUTTON_TYPES = new Set(["submit", "button", "reset", "image"]);
  const TOGGLE_ROLES = new Set(["checkbox", "radio", "switch"]);
  const runs = [], panels = [], overlays = [], modals = [], labels = new Set(), colours = new Map();
  const range = document.createRange();
  const brush = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const tidy = (text) => (text || "").replace(/\s+/g, " ").trim();

  // Painting a pixel understands every colour syntax that the browser does.
  function rgba(css) {
    if (!colours.has(css)) {
      brush.clearRect(0, 0, 1, 1);
      brush.fillStyle = css;
      brush.fillRect(0, 0, 1, 1);
      colours.set(css, [...brush.getImageData(0, 0, 1, 1).data]);
    }
    return colours.get(css);
  }
  const over = (top, under) => under.map((value, i) => Math.round(value + (top[i] - value) * top[3] / 255));
  const meets = (a, b) => a.right > b.left && a.left < b.right && a.bottom > b.top && a.top < b.bottom;
  const holds = (box, x, y) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;

  function add(text, box, kind, element, style, context) {
    const middle = (box.top + box.bottom) / 2;
    if (box.width < 2 || box.height < 2 || !meets(box, context.clip)) return;
    if (middle < context.clip.top || middle > context.clip.bottom) return;
    const ink = over(rgba(style.color), context.paper);
    runs.push({ text, box, kind, element, ink, paper: context.paper, bold: style.fontWeight >= 600, panel: context.panel, part: context.part });
  }

  function linesOf(node) {
    range.selectNodeContents(node);
    const boxes = range.getClientRects();
    if (boxes.length < 2) return boxes.length ? [[tidy(node.data), boxes[0]]] : [];
    const lines = [];
    for (const word of node.data.slice(0, 6000).matchAll(/[\u3000-\u9fff]|[^\s\u3000-\u9fff]+/g)) {
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      const box = range.getClientRects()[0], line = lines.at(-1);
      if (!box) continue;
      if (line && Math.abs(line.box.top - box.top) < box.height / 2) {
        const left = Math.min(line.box.left, box.left), right = Math.max(line.box.right, box.right);
        line.box = new DOMRect(left, line.box.top, right - left, line.box.height);
        line.end = word.index + word[0].length;
      } else lines.push({ start: word.index, end: word.index + word[0].length, box });
    }
    return lines.map((line) => [tidy(node.data.slice(line.start, line.end)), line.box]);
  }

  function readText(node, element, style, context) {
    if (!/\S/.test(node.data) || style.visibility !== "visible") return;
    const lines = linesOf(node);
    for (let [text, box] of lines) {
      if (style.webkitTextSecurity && style.webkitTextSecurity !== "none") text = "••••••";
      // Icon fonts draw private characters, which a terminal cannot.
      text = text.replace(/[\ue000-\uf8ff]/g, "").trim();
      if (text) add(text, lines.length === 1 && context.plate || box, context.kind, element, style, context);
    }
  }

  function readField(element, style, box, context) {
    const type = element.type, named = tidy(element.getAttribute("aria-label") || element.labels?.[0]?.innerText);
    const label = named || tidy(element.placeholder);
    if (label && element.tagName !== "SELECT" || label.length < 30) labels.add(label.replace(/[:*\s]+$/, ""));
    let text = tidy(element.value).slice(0, 200), kind = "field";
    if (type === "checkbox") [text, kind] = [element.checked ? "[x]" : "[ ]", "toggle"];
    else if (type === "radio") [text, kind] = [element.checked ? "(•)" : "( )", "toggle"];
    else if (BUTTON_TYPES.has(type)) {
      [text, kind] = [text || element.alt || named || type, "button"];
      labels.add(text);
    } else if (type === "file") text = [...element.files].map((file) => file.name).join(", ") || "Choose a file";
    else if (element.tagName === "SELECT") {
      const listed = element.multiple || element.size > 1;
      const shown = listed && !element.selectedOptions.length ? element.options : element.selectedOptions;
      text = [...shown].slice(0, 8).map((option) => tidy(option.label)).join(", ") + (listed ? "" : " ▾");
    } else if (text && (type === "password" || /password/.test(element.autocomplete)
      || style.webkitTextSecurity && style.webkitTextSecurity !== "none")) text = "••••••";
    else if (!text && element.placeholder) [text, style] = [tidy(element.placeholder), { color: "#767676" }];
    // A tall field is drawn at its first line.
    add(text, new DOMRect(box.x, box.y, box.width, Math.min(box.height, 44)), kind, element, style, context);
  }

  function iconName(element) {
    const inner = element.querySelector("[alt], [aria-label], svg title");
    const name = tidy(element.getAttribute("aria-label") || element.title || inner?.alt
      || inner?.getAttribute("aria-label") || inner?.textContent || element.textContent);
    labels.add(name);
    // An icon takes little room on the page, so its name must not push its neighbours about.
    const room = Math.max(SHORTEST_ICON_NAME, Math.round(element.getBoundingClientRect().width / 12));
    return name.length > room ? name.slice(0, room - 1) + "…" : name || "◇";
  }

  function childrenOf(element) {
    if (element.shadowRoot) return element.shadowRoot.childNodes;
    const slotted = element.assignedNodes?.({ flatten: true });
    return slotted?.length ? slotted : element.childNodes;
  }

  const band = { left: 0, right: innerWidth, top: -SCREENS_ABOVE * innerHeight, bottom: (1 + SCREENS_BELOW) * innerHeight };

  // A tall, narrow box at either edge has lines of its own, which have nothing to do with those beside them.
  function isSidePanel(element, box, style) {
    const isAtAnEdge = box.left < 0.15 * innerWidth || box.right > 0.85 * innerWidth;
    const isTall = box.height > (style.position === "absolute" ? 0.6 : 0.3) * innerHeight;
    return isAtAnEdge && isTall && box.width > 30 && box.width < 0.36 * innerWidth && box.right > 0 && box.left < innerWidth && element.childElementCount > 0;
  }

  function visit(element, outer) {
    if (SKIPPED.has(element.tagName) || runs.length > MOST_RUNS) return;
    const box = element.getBoundingClientRect();
    // Leaving out what is far away keeps a table of thousands of rows cheap.
    if (box.height && (box.top > band.bottom || box.bottom < band.top && element.parentElement?.childElementCount > 20)) return;
    const style = getComputedStyle(element), context = { ...outer };
    if (style.display === "none" || style.opacity === "0" && !element.matches("[type=checkbox], [type=radio]")) return;
    if (style.display !== "contents" && !element.checkVisibility()) return;
    if (style.clip !== "auto" && box.width < 3 || style.clipPath.startsWith("inset(50%")) return;
    const floats = style.position === "fixed" || style.position === "absolute", fill = rgba(style.backgroundColor);
    if (style.position === "fixed") context.clip = { ...band, top: 0, bottom: innerHeight };
    if (style.position === "absolute") context.clip = outer.anchorClip;
    if ((floats || style.position === "sticky") && style.visibility === "visible") overlays.push({ element, box });
    if (element.tagName === "DIALOG" && element.matches(":modal")) modals.push(element);
    context.paper = over(fill, outer.paper);
    const role = element.getAttribute("role"), tag = element.tagName;
    if (tag === "TR" || role === "row") context.part = element.childElementCount > 2 ? "cell" : "";
    if (!outer.panel && !context.part && isSidePanel(element, box, style)) context.panel = panels.push([box.x, box.y, box.width, box.height]);
    if (tag === "INPUT" || tag === "SELECT" || tag === "TEXTAREA") {
      if (style.visibility === "visible") readField(element, style, box, context);
      return;
    }
    if (style.overflow !== "visible" && box.height + box.width > 0 && tag !== "BODY" && tag !== "HTML") {
      const clip = context.clip;
      // A pane that fills the window is how the application scrolls, so its rows are kept like a long page's.
      const scrolls = /auto|scroll/.test(style.overflowY) && box.height > 0.8 * innerHeight;
      context.clip = {
        left: Math.max(clip.left, box.left), right: Math.min(clip.right, box.right),
        top: scrolls && box.top <= 0 ? Math.max(band.top, -element.scrollTop) : Math.max(clip.top, box.top),
        bottom: scrolls && box.bottom >= innerHeight - 1 ? band.bottom : Math.min(clip.bottom, box.bottom),
      };
      if (box.width < 3 || box.height < 3) context.clip = { left: 0, right: 0, top: 0, bottom: 0 };
    }
    if (style.position !== "static") context.anchorClip = context.clip;
    const kind = tag === "BUTTON" || role === "button" ? "button" : role === "combobox" ? "field"
      : tag === "A" && element.hasAttribute("href") || role === "link" || role === "tab" ? "link" : null;
    const isPlate = fill[3] > 40 && box.width < WIDEST_PLATE && box.height < TALLEST_PLATE && !element.childElementCount
      && !style.display.startsWith("table");
    if (kind) context.kind = kind;
    context.plate = isPlate ? box : null;
    if (isPlate && context.kind === "text") context.kind = "badge";
    if (TOGGLE_ROLES.has(role) && !element.querySelector("input") && style.visibility === "visible") {
      const mark = element.getAttribute("aria-checked") === "true" ? "[x]" : "[ ]";
      add(mark, new DOMRect(box.x - 1, box.y, 16, box.height), "toggle", element, style, context);
    }
    const before = runs.length;
    const closed = tag === "DETAILS" && !element.open;
    for (const child of childrenOf(element)) {
      if (child.nodeType === Node.ELEMENT_NODE) visit(child, context);
      else if (child.nodeType === Node.TEXT_NODE && !closed) readText(child, element, style, context);
    }
    if (style.visibility !== "visible") return;
    if (runs.length === before) {
      if (kind) add(kind === "field" ? "" : iconName(element), box, kind, element, style, { ...context, part: "icon" });
      else if (tag === "IMG" && element.alt) add(tidy(element.alt).slice(0, 40), box, context.kind, element, style, context);
    }
    if (kind && runs.length > before) labels.add(runs.slice(before).map((run) => run.text).join(" "));
  }

  function isWithin(node, ancestor) {
    for (; node; node = node.assignedSlot || node.parentNode || node.host) if (node === ancestor) return true;
    return false;
  }

  // A hit test is slow, so it is kept for words that lie under something that floats.
  function isCovered({ box, element }) {
    if (modals.length && !modals.some((modal) => isWithin(element, modal))) return true;
    const x = box.left + Math.min(box.width / 2, 24), y = (box.top + box.bottom) / 2;
    if (!overlays.some((overlay) => holds(overlay.box, x, y) && !isWithin(element, overlay.element))) return false;
    for (const hit of element.getRootNode().elementsFromPoint(x, y)) {
      if (isWithin(element, hit) || isWithin(hit, element)) return false;
      if (rgba(getComputedStyle(hit).backgroundColor)[3] > 60) return true;
    }
    return false;
  }

  // What lies above the document, such as a skip link, can never be scrolled to.
  const page = { ...band, top: Math.max(band.top, -scrollY) };
  visit(document.documentElement, { clip: page, anchorClip: page, paper: [255, 255, 255], kind: "text", panel: 0, part: "" });
  return JSON.stringify({
    title: document.title,
    viewport: [innerWidth, innerHeight],
    labels: [...labels].filter((label) => label.length > 1 && label.length < 60 && !label.endsWith("…")),
    runs: runs.filter((run) => !isCovered(run)).map(({ text, box, kind, ink, paper, bold, panel, part }) =>
      [text.toWellFormed(), box.x, box.y, box.width, box.height, kind, ink, paper, bold, panels[panel - 1] ?? null, part]),
  });
}
