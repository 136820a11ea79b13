// What is read of one element: its state, its value, and what it shows.

const hasClassWord = (element, pattern) =>
  [...element.classList].some((name) => !/:|\b(not|no|un|non)[-_]/.test(name) && pattern.test(name.replace(/([a-z])([A-Z])/g, "$1-$2").toLowerCase().replace(/_/g, "-")));
const isNativeToggle = (element) => element.matches("input[type=checkbox], input[type=radio]");

// A label stands for its field.
const controlOf = (element) => (!element.matches(`${FIELD_TAGS}, button, [role]`) && element.closest("label")?.control) || element;

// The element and the wrappers that hold nothing else, on any of which a page may mark its state.
function withWrappers(element) {
  if (element.matches(FIELD_TAGS)) return [element];
  return [...lineage(element, 3)].filter((node) => !node.matches("body, html") && tidy(node.textContent) === tidy(element.textContent) && (node === element || node.childElementCount < 3));
}

// A custom element may keep its ARIA to itself, and say its state by a bare attribute.
const isMarked = (element, markup, pattern) =>
  withWrappers(element).some((node) => node.matches(markup) || hasClassWord(node, pattern) || (node.localName.includes("-") && node.getAttributeNames().some((name) => pattern.test(name) && node.getAttribute(name) === "")));

function isOn(element) {
  if (isNativeToggle(element)) {
    // A page that cancels the click leaves a transparent input unticked behind the tick that it draws.
    const picture = element.parentElement;
    const isDrawnOn = !!picture && hasClassWord(picture, /(^|-)checked$/) && !picture.textContent.trim() && styleOf(element).opacity === "0";
    return element.indeterminate && element.type === "checkbox" ? null : element.checked || isDrawnOn;
  }
  const told = element.ariaChecked ?? element.ariaPressed;
  if (told) return told === "mixed" ? null : told === "true";
  const inner = element.querySelector("input[type=checkbox], input[type=radio]");
  if (inner) return inner.checked;
  if (/^(on|off|checked|unchecked)$/.test(element.dataset.state)) return /^(on|checked)$/.test(element.dataset.state);
  if (hasClassWord(element, /(^|-)(checked|on|active)$/)) return true;
  return /^(switch|checkbox|radio|menuitemcheckbox|menuitemradio)$/.test(roleOf(element)) || /\b(switch|toggle)\b/.test(hintsOf(element)) ? false : null;
}

function isDisabled(element) {
  if (element.matches(":disabled") || nearest(element, "[aria-disabled]")?.ariaDisabled === "true") return true;
  // A link has no attribute for it, so pages use a class.
  return !element.matches(FIELD_TAGS) && isMarked(element, ":disabled", /(^|-)disabled$/);
}

// The boxes around a field that hold no other.
function wrappersOfField(field) {
  const isAlone = (node) => !node.matches("body, html") && [...node.querySelectorAll(FIELD_TAGS)].filter((one) => one.type !== "hidden" && (!one.name || one.name !== field.name || one === field)).length <= 1;
  const wrappers = [field];
  for (const node of [...lineage(field, 5)].slice(1)) if (isAlone(node)) wrappers.push(node); else break;
  return wrappers;
}

// A form may mark every empty field as invalid, and show that only once the field has been visited.
const isInvalid = (element) =>
  element.matches("[aria-invalid=true], :user-invalid") || [...wrappersOfField(element).slice(0, 4), ...(element.labels ?? [])].some((node) => hasClassWord(node, /(^|-)(invalid|errors?)$/) && !hasClassWord(node, /(^|-)untouched$/));

// Null where the element has no such state.
const STATES = {
  checked: (element) => isOn(controlOf(element)),
  disabled: (element) => isDisabled(controlOf(element)),
  enabled: (element) => !isDisabled(controlOf(element)),
  focused: (element) => element.getRootNode().activeElement === element,
  selected: (element) =>
    isNativeToggle(element) ? isOn(element) : isMarked(element, "[aria-selected=true], [aria-pressed=true], [aria-checked=true], [aria-current]:not([aria-current=false]), :checked", /(^|-)(active|selected|current)$/),
  expanded(element) {
    const details = element.matches("summary") ? element.parentElement : element;
    return details.matches("details") ? details.open : element.ariaExpanded ? element.ariaExpanded === "true" : null;
  },
  readonly: (element) => element.matches("[readonly], [aria-readonly=true], :disabled"),
  // A form that checks its fields on the server tells it only by a star on the label.
  required: (element) => element.matches("[required], [aria-required=true]") || [...(element.labels ?? [])].some((label) => /^\s*\*|\*\W*$/.test(textOf([label])) || generatedBy(label).includes('"*"')),
  invalid: isInvalid,
  empty(element) {
    if (element.matches("select")) return [...element.selectedOptions].every((option) => option.value === "");
    if (element.matches("input, textarea")) return !element.value;
    if (element.matches("table, [role=grid], [role=table], [role=treegrid]")) return !element.querySelector("td:not([colspan]):not(thead *, tfoot *), [role=gridcell], [role=cell]");
    const isPicture = (one) => one.matches("img, svg") || (!one.firstChild && !one.matches(FIELD_TAGS) && one.offsetWidth > 4 && (styleOf(one).backgroundImage !== "none" || styleOf(one).maskImage !== "none" || wordsIn(generatedBy(one)[0]).trim()));
    if ([...element.querySelectorAll("*")].some((picture) => isPicture(picture) && picture.checkVisibility() && !picture.closest("button, [role=button]"))) return false;
    // A dash stands in for a value that is missing.
    return /^[-–—]?$/.test(element.checkVisibility() ? textOf([element]) : tidy(element.textContent)) && ![...element.querySelectorAll("input, textarea")].some((field) => field.type !== "hidden" && !isNativeToggle(field) && field.value);
  },
};

const PROMPT = /^(select|choose|pick)\b.*(\.\.\.|…)$|^please (select|choose)\b/i;

// What a list has chosen, whether the browser or the page draws it.
function choicesOf(element) {
  if (element.matches("select")) return [...element.selectedOptions].map((option) => tidy(option.label));
  const page = drawn([element]);
  const elements = page.parts.map((part) => part.element);
  const typed = elements.filter((one) => one.matches("input, textarea") && !isNativeToggle(one) && one.value && sightOfBox(one) > UNSEEN);
  const isChoice = ({ element: holder }) => {
    const option = nearest(holder, "[role=option]");
    if (option && isDrawnIn(option, element) && nearest(option, "[role=listbox]") && option.ariaSelected !== "true" && option.ariaChecked !== "true") return false;
    return !nearest(holder, (node) => node !== element && isDrawnIn(node, element) && (node.matches("label, legend, button:not(:only-child):not([aria-haspopup], [role=combobox])") || /\bplaceholder\b/.test(hintsOf(node))), 4);
  };
  const shown = piecesAt(page, 0, page.text.length).filter((piece) => !piece.isGenerated && isChoice(piece) && sightOfPiece(piece) > UNSEEN);
  const texts = [...Map.groupBy(shown, (piece) => piece.element).values()].map((pieces) => tidy(pieces.map((piece) => page.text.slice(piece.start, piece.end)).join("")));
  return [...typed.map((field) => field.value), ...texts].filter((text) => /[\p{L}\p{N}]/u.test(text) && text !== "x" && !PROMPT.test(text));
}

// A bar's share of its range, to one decimal, and its own number. Nothing for one that only says that it is busy.
function positionsOf(element) {
  const isNative = element.matches("progress, meter") && !element.hasAttribute("aria-valuenow");
  const [told, low, high] = (isNative ? ["value", "min", "max"] : ["aria-valuenow", "aria-valuemin", "aria-valuemax"]).map((name) => element.getAttribute(name));
  if (told === null) return [];
  const share = `${Math.round((1000 * (told - (low ?? 0))) / ((high ?? (isNative ? 1 : 100)) - (low ?? 0))) / 10}%`;
  return element.matches("progress, [role=progressbar]") ? [share, told] : [told, share];
}

const CELLS = "td, th, [role=cell], [role=gridcell], [role=rowheader], [role=columnheader]";

// The whole text of an element, and then each part that a person would also call its value.
function textsOf(element, { test, label }) {
  if (element.matches("option")) return [tidy(element.label)];
  // A sum that is struck out is no longer in force, though the element still contains it.
  const keeps = (piece, said) => test === "contains" || !/\d/.test(said) || !amountIn(said) || amountIn(said).words > 1 || !isStruck(piece.element);
  const nameIn = (holder) => [holder, ...holder.querySelectorAll("*")].slice(0, 20).map((one) => one.matches(`${PICTURES}, i, span, [role=img]`) && sightOfBox(one) && nameOf(one, "img")).find(Boolean) ?? "";
  let whole = textOf([element], keeps) || (tidy(element.textContent) ? "" : nameIn(element));
  if (label !== undefined) {
    const [start, end] = placesOf(label, plain(whole), { caseless: true })[0] ?? [];
    if (start === undefined) return null;
    whole = `${whole.slice(0, start)} ${whole.slice(end)}`.replace(/^[\s:=]*(?:[-–] (?!\p{Sc}?\d)|(?:is|are)\b)?/u, "").trim().replace(/^\((\d+)\)$/, "$1");
  }
  if (element.matches("tr, [role=row]")) return [whole, ...[...element.querySelectorAll(CELLS)].map((cell) => textOf([cell], keeps))];
  // A second line, a button or an icon may stand beside the value.
  const apart = textOf([element], (piece, said) => keeps(piece, said) && !piece.isGenerated && !nearest(piece.element, (node) => node !== element && isDrawnIn(node, element) && node.matches("button, [role=button], [aria-hidden=true]"), 4));
  const [line, ...rest] = (label === undefined ? apart : whole).split("\n");
  const isLink = [...element.querySelectorAll("a[href]")].some((link) => line.endsWith(` ${tidy(link.textContent)}`));
  const own = isLink ? tidy(childrenOf(element).filter((node) => node.nodeType === TEXT_NODE).map((node) => node.data).join("")) : "";
  return test === "is" ? [whole, ...[label === undefined && apart, rest.length && line, own].filter(Boolean)] : [whole];
}

// A date or a time that is typed part by part is one value.
function valuesOf(element, { expected }) {
  const field = controlOf(element);
  if (field.matches(FIELD_TAGS)) return [field.value];
  const parts = [...element.querySelectorAll("[role=spinbutton]")].map((part) => tidy(part.textContent));
  if (parts.length < 2) return element.isContentEditable ? [textOf([element])] : null;
  const bare = (pieces) => pieces.map((piece) => piece.replace(/^0+/, "").toLowerCase()).join();
  return [bare(expected.match(/\d+|\p{L}+/gu) ?? []) === bare(parts) ? expected : parts.join(" ")];
}

// A mask may put a country code before what was typed.
const LONGEST_PREFIX = 3;
const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const MOMENT = /^\d+([/.-])\d+\1\d+\b|^\d\d?:\d\d|^(\p{L}+,? )?(\d\d?\w* \p{L}{3,}\.?|\p{L}{3,}\.? \d\d?\w*),? \d{4}/u;

// "2031-03-02" is "March 2, 2031" and "9:30" is "09:30:00", but "03/04/2031" is not "04/03/2031".
function isSameMoment(typed, shown) {
  const partsOf = (text) => (text.match(/\d+|\p{L}+/gu) ?? []).flatMap((part) => (/\d/.test(part) ? Number(part) : MONTHS.indexOf(part.slice(0, 3)) + 1 || (part === "pm" ? -1 : [])));
  const mayReorder = /\p{L}{3}/u.test(typed + shown) || /^\d{4}/.test(typed) !== /^\d{4}/.test(shown);
  const [one, other] = [typed, shown].map((text) => partsOf(text).map((part) => (part >= 2000 && part < 2100 ? part - 2000 : part)));
  const spelled = (parts) => (mayReorder ? parts.filter(Boolean).sort() : parts).join().replace(/(,0)+$/, "");
  // Where both say which part is the month, it must be the same one.
  const monthOf = (text) => MONTHS.findIndex((name) => text.includes(name)) + 1 || Number(text.match(/^\d{4}\D(\d\d?)/)?.[1] ?? 0);
  const isOtherMonth = monthOf(typed) && monthOf(shown) && monthOf(typed) !== monthOf(shown);
  return MOMENT.test(shown) && !isOtherMonth && spelled(one) === spelled(other);
}

// Whether a field that was given `typed` and now shows `shown` took it: another format is the same value.
function isKept(...texts) {
  const [typed, shown] = texts.map((text) => squeezed(text).toLowerCase());
  if (typed === shown || isSameMoment(typed, shown) || shown.replace(/^https?:\/\/|\/$/g, "") === typed.replace(/^https?:\/\/|\/$/g, "")) return true;
  const [given, taken] = [amountIn(typed), amountIn(shown)];
  if (isAmount(typed) && given?.value === (taken?.value ?? NaN)) return !given.signs || !taken.signs || given.signs === taken.signs;
  // A moved point or a lost sign makes another number.
  if (/^(-?\d+[.,]\d+|-\d+)$/.test(typed) || /^\D{0,3}(\d+|\d{1,3}([., ]\d{3})+)[.,]\d\d?\D{0,4}$/.test(shown) || (/^\d+$/.test(typed) && /^-[\d.,]+$/.test(shown))) return false;
  const [one, other] = [typed, shown].map((text) => text.replace(/[^\p{L}\p{N}•●*]/gu, ""));
  const isFormatted = (shown.length >= typed.length && /[\d•●*]/.test(shown)) || /^\d+$/.test(one) || /^\w*\d\w*( \w*\d\w*)+$/.test(typed);
  const hasPrefix = shown.startsWith("+") && other.endsWith(one) && other.length - one.length <= LONGEST_PREFIX;
  // A card's number may be shown as dots, but for its end.
  const isVeiled = one.length === other.length && other.split("").every((character, place) => character === one[place] || "•●*".includes(character));
  return !!one && isFormatted && (isVeiled || hasPrefix);
}

// What a control shows, and then the expected value if that is the same one.
function entriesOf(element, { expected, test }) {
  const field = controlOf(element);
  if (field.matches("select")) return [choicesOf(field).join(", "), ...[...field.selectedOptions].flatMap((option) => [option.label, option.value])];
  // A code may have a box for each character, and a list that the page draws has its choice as text.
  const boxes = field.matches(FIELD_TAGS) ? [field] : [...field.querySelectorAll("input:not([type=hidden])")];
  const text = field.isContentEditable ? field.innerText : boxes.map((box) => box.value).join("") || textOf([field]);
  const isChosen = !field.matches(FIELD_TAGS) && !field.isContentEditable && choicesOf(field).includes(expected);
  const holds = test === "ends" ? squeezed(text).endsWith(squeezed(expected)) : isKept(expected, text) || isChosen;
  return [boxes[0]?.type === "password" ? "•".repeat(text.length) : text, ...(holds ? [expected] : [])];
}

const MOST_COMPARED = 200;

const READINGS = {
  text: textsOf,
  value: valuesOf,
  entry: entriesOf,
  position: positionsOf,
  choice: (element) => ((choices) => [choices.join(", "), ...choices])(choicesOf(element)),
  href: (element) => (element.hasAttribute("href") ? [element.href] : null),
  placeholder: (element) => [element.getAttribute("placeholder") ?? ""],
  type: (element) => [element.type ?? ""],
  // Of a column, by its header. Text may be sorted by a key that is not shown, so only numbers can belie the header.
  order(element) {
    const header = nearest(element, CELLS);
    if (!header || !nearest(header, TABLES)) return null;
    const cells = cellsUnder(header).sort((one, other) => one.getBoundingClientRect().top - other.getBoundingClientRect().top);
    const texts = cells.slice(0, MOST_COMPARED).map((cell) => textOf([cell]) || (cell.querySelector("input")?.value ?? ""));
    const shown = ["ascending", "descending"].filter((order) => isSorted(texts, order === "descending"));
    const told = header.ariaSort && [header.ariaSort].filter((order) => /scending/.test(order) && (shown.includes(order) || texts.length < 2 || !texts.every(isAmount)));
    return (told || shown).length ? [...(told || shown), "sorted"] : ["unsorted"];
  },
  mark(element) {
    const box = element.querySelector("[type=checkbox], [role=checkbox], [role=switch]");
    if (box) return isOn(box) === null ? null : [isOn(box) ? "yes" : "no"];
    const said = textOf([element]) || [...element.querySelectorAll("*")].filter(sightOfBox).map((one) => nameOf(one, "img") || hintsOf(one)).join(" ");
    if (/[✗✘✕❌]|\b(no|not|off|false|blank|times|xmark|cross|x|unchecked|disabled)\b/iu.test(said)) return ["no"];
    return /[✓✔✅]|\b(yes|on|true|check|checked|checkmark|tick|ticked|enabled)\b/iu.test(said) ? ["yes"] : null;
  },
};
