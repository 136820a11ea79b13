// Finds the things that a check asks for, by their kind and their words, in the part of the page that it names.

const HEADINGS = "h1, h2, h3, h4, h5, h6, [role=heading]";
const ROWS = "tr, [role=row]";
const TABLES = "table, [role=table], [role=grid], [role=treegrid]";
const CHROME = "nav, [role=navigation], [role=menubar], [role=tablist], body > header, body > footer, [role=banner], [role=contentinfo]";
const FIELDS_AND_IMITATIONS = `${FIELD_TAGS}, [contenteditable=true], [role=textbox], [role=combobox], [role=checkbox], [role=radio], [role=switch], [role=slider], [role=spinbutton], [role=listbox]`;

const either = (markup, hints) => (element) => element.matches(markup) || (!element.matches("html, body") && hints.test(hintsOf(element)));
const isPressable = (element) => element.matches(PRESSABLE) || !!element.onclick || (styleOf(element).cursor === "pointer" && !!element.parentElement && styleOf(element.parentElement).cursor !== "pointer");
const isDialog = either("dialog, [role=dialog], [role=alertdialog]", /\b(modal|dialog|popup|popover|drawer|lightbox)\b(?! (open|trigger|toggle|button|btn|root))/);
const isDataRow = (element) => element.matches(ROWS) && !!element.querySelector("td:not([colspan]), [role=cell], [role=gridcell]") && !element.closest("thead, tfoot");
const isSpinner = (element) =>
  element.matches("[aria-busy=true], progress:not([value]), [role=progressbar]:not([aria-valuenow])") ||
  (!element.matches("html, body, input") && !element.querySelector(FIELD_TAGS) && tidy(element.textContent).length < 40 && /\b(spinner|loader|loading|skeleton)\b/.test(hintsOf(element)) && hasLook(element)) ||
  (!element.childElementCount && !nearest(element, `${PRESSABLE}, ${CELLS}, ${HEADINGS}, li, label, option`, 3) && /^\W*(loading|please wait)\W*$|^\W*(\p{L}+ing|please wait)\b[^.!]{0,30}(\.{3}|…)$/iu.test(tidy(element.textContent)));
// An empty box that is only kept for a spinner is none.
const hasLook = (element) =>
  !!tidy(element.textContent) || [element, ...element.querySelectorAll("*")].slice(0, 10).some((one) => one.getAnimations({ subtree: true }).length || styleOf(one).backgroundImage !== "none" || one.matches("img"));

// One of several siblings that are built alike, as the cards of a list are.
function isRepeated(element) {
  const isAlike = (other) => other?.localName === element.localName && other.classList[0] === element.classList[0] && other.firstElementChild?.localName === element.firstElementChild.localName;
  return !!element.firstElementChild && !element.matches("section, fieldset, td, th") && (isAlike(element.previousElementSibling) || isAlike(element.nextElementSibling));
}
// A bare link in a bar is an entry of a menu, though no markup calls it navigation.
const isInMenu = (item) =>
  !!nearest(item, CHROME) || (item.querySelector(":scope > a")?.textContent.trim() === textOf([item]) && !!nearest(item, (node) => /\b(menu|nav|navbar|sidebar|tabs|breadcrumb|pagination|footer)\b/.test(hintsOf(node)), 4));
const isListed = (element) => isDataRow(element) || (element.matches("li, article, [role=listitem], [role=article], [role=option], [role=treeitem]") && !isInMenu(element));

// A link or a tab is not what it leads to, unless it is marked as the one that is open.
function leadsAway(element) {
  const opener = nearest(element, PRESSABLE, 5);
  return !!opener && !STATES.selected(opener) && opener.ariaExpanded !== "true" && !nearest(opener, HEADINGS, 3);
}

// These are known by their markup, and may be named by their words, their label or their class.
const ELEMENT_KINDS = {
  button: isPressable,
  link: isPressable,
  field: (element) => element.matches(FIELDS_AND_IMITATIONS),
  option: (element) => element.matches("option, label, [role=option], [role^=menuitem]"),
  heading: (element) => element.matches(HEADINGS),
  column: (element) => element.matches("th, thead td, [role=columnheader]"),
  cell: (element) => element.matches("td, [role=cell], [role=gridcell]"),
  row: (element) => (isListed(element) && !isNotice(element)) || (isRepeated(element) && /\b(card|tile|item|product|result|entry)\b/.test(hintsOf(element)) && !nearest(element, CHROME) && !element.querySelector(`${TABLES}, form, h1`)),
  table: (element) => element.matches(TABLES),
  form: (element) => element.matches("form, [role=form], [role=search]"),
  image: (element) => element.matches("img, svg, [role=img]"),
  dialog: isDialog,
  tooltip: either("[role=tooltip]", /\btooltip\b(?! (trigger|toggle|wrapper))/),
  banner: (element) => isDialog(element) || either("aside, [role=alert], [role=region]", /\b(banner|consent)\b/)(element) || isFloating(element),
  spinner: isSpinner,
};

const isNotice = (element) =>
  element.matches("h1") ||
  ((element.matches("[role=alert], [role=status]") || (isListed(element) ? /\b(success|toast)\b/ : /\b(toast|flash|snackbar|alert|notice)\b/).test(hintsOf(element))) &&
    element.textContent.length <= LONGEST_MESSAGE && !element.querySelector(`${TABLES}, li ~ li`) && !nearest(element, ROWS));

// These are words, which must stand in a certain kind of place.
const WORD_KINDS = {
  words: () => true,
  text: (element) => !leadsAway(element),
  title: (element, line, { expected }) =>
    !leadsAway(element) && (!!nearest(element, `${HEADINGS}, legend, caption`, 4) || line.split(" ").length <= expected.split(" ").length + 3),
  // A message or a title that names someone does not list them, nor does any other text where there is a list.
  item(element, line, { negated }, page) {
    const isEcho = /^\W*(no|0|nothing)\b.* (for|match\w*)\b|\b(results|search) for\b/i.test(line) && !nearest(element, isListed, 4);
    if (isEcho || nearest(element, isNotice, 5)) return false;
    if (negated || nearest(element, (node) => node.matches("li, [role=listitem]") || isListed(node) || isRepeated(node), 8)) return true;
    return !nearest(element, `${CHROME}, header`) && !page.parts.some((part) => isListed(part.element));
  },
};
const FAREWELL = /^['"]? +(was|has been) ([a-z]+ly )?(removed|deleted)/;
const MESSAGE_KINDS = ["message", "error", "warning", "success"];

// What an element is called, apart from the words in it.
function namesOf(element, kind) {
  const names = [nameOf(element, roleOf(element)), element.getAttribute("placeholder"), element.getAttribute("title")];
  if (kind === "option") names.push(element.label);
  if (kind === "field" && !names[0]) names.push(wrappersOfField(element).map((node) => textOf([node])).find(Boolean), element.previousElementSibling?.textContent);
  const isPictured = (kind === "button" || kind === "link" || kind === "image") && !/\p{L}/u.test(element.textContent);
  if (isPictured) names.push(...[element, ...element.querySelectorAll("*")].slice(0, 6).map(hintsOf));
  if (kind === "dialog" || kind === "banner" || kind === "form" || kind === "table") names.push(hintsOf(element));
  return names.filter(Boolean);
}

const lineAt = (text, start, end) => text.slice(text.lastIndexOf("\n", start) + 1, (text.indexOf("\n", end) + 1 || text.length + 1) - 1).trim();

function bearsOut(text, check) {
  if (check.test === "says") return says(check.expected, text, check.find === "error");
  // A message may have a title above what it says.
  if (check.test) return [text, ...text.split("\n")].some((part) => agrees(part, check));
  return placesOf(check.expected, plain(text), check).some(([start]) => check.negated || !isDenied(plain(text), start));
}

function* messagesFor(page, check) {
  const { find, expected, negated } = check;
  const fits = (message) => (find === "message" ? message.isMessage || message.tone : message.tone === find || (negated && find === "error" && message.mayBeError));
  for (const message of messagesIn(page)) if (fits(message) && (expected === undefined || bearsOut(message.text, check))) yield message;
  // Good news is often plain text, so its words prove it unless they are marked as something else.
  if (find === "success" && expected !== undefined && !negated && !check.test)
    for (const { start, element, sight } of sightingsOf(expected, page, check))
      if (!isDenied(page.text, start) && !leadsAway(element) && !["error", "warning"].includes(messageAt(element)?.tone)) yield { element, text: expected, sight };
  if (find !== "error" && find !== "message") return;
  for (const { element } of page.parts) {
    if (!element.matches(FIELDS_AND_IMITATIONS) || !(check.within ? isInvalid(element) : element.matches("[aria-invalid=true], :user-invalid"))) continue;
    // The browser's own bubble is not in the page. It shows while its field has the focus.
    const bubble = element.matches(":user-invalid:focus") ? element.validationMessage : "";
    const isTold = expected === undefined ? bubble || (find === "error" && (negated || check.within)) : bearsOut(bubble, check);
    if (isTold) yield { element, text: bubble || `${nameOf(element, roleOf(element)) || "a field"}, marked as invalid`, sight: sightOfElement(element) };
  }
}

// A list that has "Blue Mug XL" does not list Blue Mug. A single word may well be a first name.
function isLongerName(page, end, { expected, negated }) {
  const [piece] = piecesAt(page, end - 1, end);
  return !negated && /^\p{Lu}\S*( \p{Lu}\S*)+$/u.test(expected) && /^ \p{Lu}/u.test(page.text.slice(end, piece?.end ?? end));
}

// A name may stand in several cells of a row, as "Bug #4" does under Tracker and Number.
function* rowsSpelling(page, name) {
  const wordsOf = (text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const [wanted, all] = [new Set(wordsOf(name)), page.text.toLowerCase()];
  if (wanted.size < 2 || ![...wanted].every((word) => all.includes(word))) return;
  const spelled = new Map();
  for (const { element, start, end } of page.parts) {
    const said = element.matches("td, [role=cell], [role=gridcell]") ? wordsOf(page.text.slice(start, end)) : [];
    if (!said.length || said.length >= wanted.size || !said.every((word) => wanted.has(word))) continue;
    const row = nearest(element, ROWS);
    spelled.set(row, new Set([...(spelled.get(row) ?? []), ...said]));
    if (row && spelled.get(row).size === wanted.size) yield { element: row, text: textOf([row]), sight: sightOfElement(row) };
  }
}

function* wordsFor(page, check) {
  const { find, expected, negated } = check;
  if (check.test === "says") {
    for (const line of textOf(page.roots).split("\n")) if (says(expected, line)) yield { element: document.body, text: line, sight: READABLE };
    return;
  }
  for (const { start, end, sight, element } of sightingsOf(expected, page, check)) {
    const text = lineAt(page.text, start, end);
    // "Ada was deleted" is where a page that no longer lists Ada still names her. Only a quotation means that too.
    if (check.caseless && !check.partial && FAREWELL.test(page.text.slice(end, end + 40))) continue;
    // In a row or a card, a sum that is struck out is no longer in force.
    const isAnother = !negated && !check.partial && isAmount(expected) && (isNegated(page.text, start) || (check.within && (isStruck(element) || isScale(page.text, start))));
    if ((isAnother && !/^[-(]/.test(expected)) || (find === "item" && isLongerName(page, end, check))) continue;
    if ((negated || check.partial || !isDenied(page.text, start)) && WORD_KINDS[find](element, text, check, page)) yield { element, text, sight };
  }
  if ((negated || check.once) && !check.partial) yield* rowsSpelling(page, expected);
  if (find !== "words" || check.partial) return;
  for (const { element } of page.parts) {
    const bubble = element.matches(":user-invalid:focus") && element.validationMessage;
    if (bubble && bearsOut(bubble, check)) yield { element, text: bubble, sight: READABLE };
    // An icon that is called "Delete" does not show that word, but "Delete" is hardly absent.
    const name = negated && element.matches(`${PRESSABLE}, ${FIELD_TAGS}, img`) && !tidy(element.textContent) && (element.getAttribute("placeholder") || nameOf(element, "img"));
    if (name && agrees(name, { ...check, test: "is" })) yield { element, text: name, sight: sightOfElement(element) };
  }
}

function* elementsFor(page, check) {
  const { find, expected, negated } = check;
  const fits = find === "part" ? (element) => !element.matches("html, body") : ELEMENT_KINDS[find];
  // "The cookie banner" describes one that speaks of cookies.
  const manner = { caseless: check.caseless, partial: check.caseless && ["dialog", "banner", "form", "table"].includes(find) };
  const places = expected === undefined || check.test ? [] : [...sightingsOf(expected, page, manner)].filter(({ start, end }) => negated || !(isDenied(page.text, start) || (find === "row" && isLongerName(page, end, check))));
  // A closed list draws none of its options.
  const options = find === "option" ? page.parts.flatMap(({ element }) => [...(element.matches("select") ? element.options : [])].map((option) => ({ element: option }))) : [];
  for (const { element, start, end } of [...page.parts, ...options]) {
    const place = places.find((one) => one.start >= start && one.end <= end);
    if ((find !== "part" || !place) && !fits(element)) continue;
    const text = start === undefined ? element.label : tidy(page.text.slice(start, end));
    if (expected === undefined) yield { element, text, sight: sightOfElement(element) };
    else if (check.test) {
      if (bearsOut(textOf([element]), check)) yield { element, text, sight: sightOfElement(element) };
    } else if (find === "cell" || find === "option" ? agrees(text, { ...check, test: "is" }) : place) yield { element, text, sight: place?.sight ?? sightOfElement(element) };
    else if (find !== "cell" && find !== "option" && find !== "row") {
      const name = (find === "part" ? [hintsOf(element), element.ariaLabel ?? ""] : namesOf(element, find)).find((one) => hasWords(expected, one, { ...manner, caseless: check.caseless || one === one.toLowerCase() }));
      if (name) yield { element, text: text || name, sight: sightOfElement(element) };
    }
  }
}

// The first thing in some nodes that settles the check: for a denial, even one that is obscured.
function findThing(roots, check) {
  const page = Object.assign(drawn(roots), { roots });
  const { find, expected, negated } = check;
  const least = negated ? OBSCURED : READABLE;
  const things = MESSAGE_KINDS.includes(find) ? messagesFor(page, check) : find in WORD_KINDS ? wordsFor(page, check) : elementsFor(page, check);
  let [found, obscured] = [null, null];
  for (const thing of things) {
    if (thing.sight >= least) found = thing;
    else if (thing.sight === OBSCURED) obscured ??= thing;
    if (found) break;
  }
  const isNews = MESSAGE_KINDS.includes(find) || (find in WORD_KINDS && find !== "item" && !(negated && check.partial));
  if (!found && isNews && !check.eventually && !check.once)
    found = pastMessages(roots).find((past) => {
      const isMessage = past.isMessage || past.tone;
      // Good news that only names a thing, as "Cy was archived" does, is not that thing.
      const isAboutIt = () => past.mayBeError || DONE.test(expected) || 2 * expected.length >= past.text.length;
      const fits = find in WORD_KINDS ? !negated || (isMessage && isAboutIt()) : find === "message" ? isMessage : past.tone === find || (negated && find === "error" && past.mayBeError);
      // Once a check has asked for a message, a later one may ask that it has gone.
      return fits && !(negated && past.isChecked) && (expected === undefined || bearsOut(past.text, check));
    });
  if (found && !negated) for (const past of news.shown.values()) if (past.holders.includes(found.element) || isDrawnIn(found.element, past.element)) past.isChecked = true;
  return { page, found, obscured };
}
