// Roles and accessible names, close to what Playwright's role selectors compute.

const words = (list) => new Set(list.split(" "));
const tidy = (text) => (UNTIDY.test(text) ? text.replace(/[\u200b\u00ad]/g, "").replace(/\s+/g, " ") : text).trim();
const UNTIDY = /[^ -~]|  /;
const { TEXT_NODE, ELEMENT_NODE } = Node;
const FIRST_CHILD = Object.getOwnPropertyDescriptor(Node.prototype, "firstChild").get;

const TAG_ROLES = {
  button: "button", textarea: "textbox", option: "option", table: "table", tr: "row", td: "cell", li: "listitem",
  ul: "list", ol: "list", menu: "list", nav: "navigation", main: "main", aside: "complementary", dialog: "dialog",
  fieldset: "group", details: "group", article: "article", form: "form", img: "img", progress: "progressbar",
  output: "status", h1: "heading", h2: "heading", h3: "heading", h4: "heading", h5: "heading", h6: "heading",
};
const INPUT_ROLES = {
  button: "button", submit: "button", reset: "button", image: "button", file: "button", checkbox: "checkbox",
  radio: "radio", range: "slider", number: "spinbutton", search: "searchbox",
};
const NAMED_BY_CONTENT = words(
  "button link checkbox radio switch tab option menuitem menuitemcheckbox menuitemradio treeitem heading columnheader tooltip",
);
const CONTROL_ROLES = words(
  "button link checkbox radio switch tab option menuitem menuitemcheckbox menuitemradio treeitem textbox searchbox " +
    "combobox listbox slider spinbutton",
);
const UNRENDERED = words("script style template noscript head meta link title defs desc datalist");

function roleOf(element) {
  const given = element.getAttribute("role")?.trim().split(" ")[0];
  if (given && given !== "presentation" && given !== "none") return given;
  const tag = element.localName;
  if (tag === "input") return element.list ? "combobox" : (INPUT_ROLES[element.type] ?? "textbox");
  if (tag === "select") return element.multiple || element.size > 1 ? "listbox" : "combobox";
  if (tag === "a" || tag === "area") return element.hasAttribute("href") ? "link" : "";
  if (tag === "th") return element.scope === "row" || element.parentElement.querySelector(":scope > td") && !element.closest("thead") ? "rowheader" : "columnheader";
  return given && tag !== "button" ? "" : (TAG_ROLES[tag] ?? "");
}

// The children as they are drawn: through shadow roots and slots.
function drawnChildren(element) {
  const assigned = element.localName === "slot" && element.assignedNodes?.();
  if (assigned?.length) return assigned;
  // Several times as fast as iterating over childNodes.
  const children = [];
  // A custom element that imitates slots may lie about its children.
  const first = element.shadowRoot ? element.shadowRoot.firstChild : FIRST_CHILD.call(element);
  for (let child = first; child; child = child.nextSibling) children.push(child);
  return children;
}

const drawnParent = (element) => element.assignedSlot ?? element.parentElement ?? element.parentNode?.host ?? null;

function isDrawnIn(element, container) {
  for (let node = element; node; node = drawnParent(node)) if (node === container) return true;
  return false;
}

function deepFocus() {
  let element = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element;
}

const wordsIn = (content) => (content[0] === '"' && !content.includes('" /') ? content.slice(1, -1) : "");

// The content of its ::before and ::after. That is slow to read, and a name and an icon both ask for it.
const generated = new Map();
function generatedBy(element) {
  if (element.ownerSVGElement !== undefined) return ["", ""];
  if (!generated.size) Promise.resolve().then(() => generated.clear());
  if (!generated.has(element))
    generated.set(element, [getComputedStyle(element, "::before").content, getComputedStyle(element, "::after").content]);
  return generated.get(element);
}

// `forPeople` leaves out what CSS generates and the options of a select inside a label.
function contentName(element, skipped, forPeople) {
  let name = forPeople ? "" : wordsIn(generatedBy(element)[0]);
  for (const node of drawnChildren(element)) {
    if (node.nodeType === TEXT_NODE) name += node.data;
    if (node.nodeType !== ELEMENT_NODE || node === skipped) continue;
    if (node.localName === "title") name += node.textContent;
    if (UNRENDERED.has(node.localName) || node.getAttribute("aria-hidden") === "true") continue;
    if (["select", "textarea"].includes(node.localName)) continue;
    // A link in the label of a text field, such as "Lost password", is no part of what the field is called.
    if (forPeople && node.matches("a[href]") && skipped?.matches("input:not([type=checkbox], [type=radio])") && node.textContent.trim() !== element.textContent.trim()) continue;
    const style = getComputedStyle(node);
    if (style.display === "none" || style.visibility === "hidden") continue;
    const part = node.getAttribute("aria-label") || node.getAttribute("alt") || contentName(node, skipped, forPeople);
    const inline = (style.display === "inline" || style.display === "contents") && node.localName !== "br";
    name += inline ? part || node.getAttribute("title") || "" : ` ${part} `;
  }
  return forPeople ? name : name + wordsIn(generatedBy(element)[1]);
}

function labelText(element, forPeople) {
  // A custom element's label is that of the input within it.
  const host = forPeople && element.localName === "input" && element.getRootNode().host;
  if (host && host.parentElement?.localName === "label") return tidy(contentName(host.parentElement, host, true));
  // Asking for its labels searches the whole document.
  if (element.localName === "form" || !(element.id || element.closest("label"))) return "";
  return tidy([...(element.labels ?? [])].map((label) => contentName(label, element, forPeople)).join(" "));
}

function referenced(element, attribute) {
  const ids = element.getAttribute(attribute)?.split(/\s+/) ?? [];
  return ids.map((id) => element.getRootNode().getElementById(id)).filter(Boolean);
}

function nameOf(element, role) {
  const labelledBy = referenced(element, "aria-labelledby");
  const spoken = (label) => label.getAttribute("aria-label") || contentName(label);
  const given = tidy(labelledBy.map(spoken).join(" ")) || tidy(element.getAttribute("aria-label") ?? "");
  if (given) return given;
  const tag = element.localName;
  if (tag === "input" && ["submit", "reset", "button"].includes(element.type))
    return tidy(element.value) || { submit: "Submit", reset: "Reset" }[element.type] || element.title;
  const caption = { fieldset: "legend", table: "caption" }[tag];
  const title = caption && element.querySelector(`:scope > ${caption}`);
  const name =
    labelText(element) ||
    element.getAttribute("alt") ||
    (title ? contentName(title) : "") ||
    (NAMED_BY_CONTENT.has(role) ? tidy(contentName(element)) : "");
  return tidy(name || element.getAttribute("title") || element.getAttribute("placeholder") || "");
}

// Class names, file names and glyphs: all that says what a picture shows.
function iconHints(element, hints = [], depth = 0) {
  for (const attribute of ["class", "data-icon", "data-testid", "icon", "name", "alt", "aria-label", "title"])
    if (depth || attribute === "class" || attribute.endsWith("icon")) hints.push(element.getAttribute(attribute));
  const [before, after] = generatedBy(element);
  const source = element.getAttribute("src") ?? (element.localName === "use" ? element.href.baseVal : null);
  const style = element.ownerSVGElement ? {} : getComputedStyle(element);
  for (const address of [source, style.backgroundImage, style.maskImage, before])
    if (address && !address.includes("data:") && /[/#.]/.test(address)) hints.push(address.split(/[/#]/).pop().slice(0, 60));
  hints.push(wordsIn(before), wordsIn(after));
  if (element.localName === "title") hints.push(element.textContent);
  if (depth < 3)
    for (const child of drawnChildren(element).filter((node) => node.nodeType === ELEMENT_NODE).slice(0, 4))
      iconHints(child, hints, depth + 1);
  return depth ? "" : hints.filter(Boolean).join(" ").slice(0, 400);
}
