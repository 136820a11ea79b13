// Messages: what is one, whether it tells of an error, a warning or a success, and which came and went since the last action.

// The words of an element's class, id and tag, and of the attributes that pages use like a class.
function hintsOf(element) {
  const names = element.getAttributeNames().filter((name) => /^(data-)?(class|id|type|kind|variant|severity|status|state|level|color|icon|testid)$/.test(name));
  const code = [element.localName.includes("-") ? element.localName : "", ...names.map((name) => element.getAttribute(name))].join(" ");
  // A class with a condition in it, such as "invalid:border-red", says nothing about now.
  return code.replace(/\S*:\S*/g, "").replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase().replace(/[^a-z0-9]+/g, " ");
}

const LONGEST_MESSAGE = 400;
const LIVE_REGIONS = "[role=alert], [role=status], [role=log], output, [aria-live]:not([aria-live=off])";
const PRESSABLE = "a[href], button, summary, [type=submit], [type=button], [type=reset], [role=button], [role=link], [role=tab], [role^=menuitem]";
const MESSAGE_HINTS = /\b(message|msg|toast|alert|notification|snackbar|notice|flash|feedback)/;
const TONE_HINTS = {
  error: /\b(error|danger|invalid|negative|fail|critical|destructive)/,
  warning: /\b(warn|caution)/,
  success: /\b(success|positive|ok\b|valid feedback)/,
};
const TONE_ICONS = { error: /[❌⛔🚫❗✗✘]/u, warning: /⚠/u, success: /[✓✔✅]/u };
// These tell of a failure wherever they stand. The further ones do so only in what is a message by its look or role.
const FAILED = /\b(errors?|failed|failure|invalid|incorrect|declined|denied|refused|rejected|unsuccessful|unable to|could not|couldn't|went wrong|not found|timed out|exception|traceback|is required|(can't|cannot) be (blank|empty))\b/i;
const REFUSED = /\b(cannot|can't|must|wrong|missing|required|sorry|oops|problem|expired|unavailable|already|try again|too \w+)\b|\bnot\b|n't\b/i;
const DONE = /\b(success|successful|successfully|thanks?|welcome|saved|created|updated|added|deleted|removed|sent|completed?|done|confirmed|(was|were|been|are|is) (now )?\w+ed)\b/i;
const NOT_DONE = /(\bnot|n't)( (be|been|yet))* (\w+ed|sent|done)\b/i;
const NO_FAILURE = /\b(no|0|zero|without)( \w+)? (errors?|failures?|failed|warnings?)\b|\b(errors?|failed|failures?|warnings?):? 0\b|\b(if|in case|report (a|an|any|this))\b.*|^when\b.*/gi;
const IN_PROGRESS = /^\W*(loading|please wait)\b[^.!]{0,30}(\.{3}|…)?$|^\p{L}+ing\b[^.!]{0,30}(\.{3}|…)$/iu;

function toneOfColour(spelled, leastChroma) {
  const [red, green, blue, alpha] = colourOf(spelled);
  const [high, low] = [Math.max(red, green, blue), Math.min(red, green, blue)];
  if (alpha < 0.05 || high - low < leastChroma) return "";
  const turn = high === red ? (green - blue) / (high - low) : high === green ? 2 + (blue - red) / (high - low) : 4 + (red - green) / (high - low);
  const hue = (turn * 60 + 360) % 360;
  return hue < 18 || hue > 335 ? "error" : hue < 62 ? "warning" : hue > 80 && hue < 170 ? "success" : hue > 180 && hue < 260 ? "info" : "";
}

function toneOfWords(text, isMessage) {
  const said = text.replace(NO_FAILURE, "");
  if (/^\W*(warning|caution)\b/i.test(said)) return "warning";
  if (FAILED.test(said)) return "error";
  if (isMessage && REFUSED.test(said)) return "refusal";
  return DONE.test(said) && (isMessage || /success|^thank/i.test(said)) && !/\b(no|not|nothing|never|will)\b|n't\b/i.test(said) ? "success" : "";
}

const isFloating = (element) => styleOf(element).position === "fixed" && !element.matches("header, nav, footer, aside, dialog, [role=dialog]");

// A label may hold its field's error: a sentence in red, where the label's own words are not.
function isErrorInLabel(holder) {
  const label = nearest(holder, "label", 4);
  const isRed = (node) => toneOfColour(styleOf(node).color, 50) === "error";
  return !!label && isRed(holder) && !isRed(label) && /\p{L}\s+\p{L}/u.test(holder.textContent) && !nearest(holder, PRESSABLE, 3);
}

// The message that the words in `holder` belong to, or null if they are ordinary content.
function messageAt(holder) {
  const holders = [];
  for (const node of lineage(holder, 5)) {
    const isTooWide = node.matches("body, html, main, form, table, tr") || node.textContent.length > 4 * LONGEST_MESSAGE || node.querySelector(`${FIELD_TAGS}, h1`);
    if (isTooWide && holders.length) break;
    holders.push(node);
  }
  const isMarked = (node) => node.matches(LIVE_REGIONS) || [MESSAGE_HINTS, ...Object.values(TONE_HINTS)].some((pattern) => pattern.test(hintsOf(node)));
  const control = nearest(holder, `${PRESSABLE}, option, [role=option], [contenteditable=true]`, 5);
  const marked = holders.find((node) => isMarked(node) && !(control && isDrawnIn(node, control))) ?? (holder.localName !== "body" && holders.find(isFloating));
  if (!marked && !isErrorInLabel(holder) && (control || nearest(holder, "label, legend, nav, th, td, code, [role=cell], [role=gridcell], [role=columnheader]"))) return null;
  const element = marked || (isErrorInLabel(holder) && holder) || nearest(holder, (node) => styleOf(node).display !== "inline" || node.parentElement?.querySelector(FIELD_TAGS) || !holders.includes(node.parentElement)) || holder;
  const isContainer = element.matches("body, form") || element.querySelector(FIELD_TAGS);
  const text = textOf(isContainer ? childrenOf(holder).filter((node) => node.nodeType === TEXT_NODE) : [element], (piece) => !nearest(piece.element, "button, [role=button]", 3));
  if (!/\p{L}{2}/u.test(text) || (!marked && text.length > LONGEST_MESSAGE)) return null;

  const isRole = holders.some((node) => node.matches(LIVE_REGIONS) || MESSAGE_HINTS.test(hintsOf(node))) || (marked && isFloating(marked));
  const around = holders.filter((node) => tidy(node.textContent).length <= text.length + 60 || node === element);
  const icons = [...element.querySelectorAll("*")].slice(0, 20).filter((node) => !/\p{L}/u.test(node.textContent) && !nearest(node, PRESSABLE, 3));
  const first = (tones) => tones.find(Boolean) ?? "";
  const hinted = (code) => Object.keys(TONE_HINTS).find((tone) => TONE_HINTS[tone].test(code));
  const byMarkup = first([...holders, ...icons].map((node) => hinted(`${hintsOf(node)} ${icons.includes(node) ? (node.getAttribute("alt") ?? node.ariaLabel ?? "").toLowerCase() : ""}`)));
  const byIcon = Object.keys(TONE_ICONS).find((tone) => TONE_ICONS[tone].test(text)) ?? "";
  const borders = around.map(styleOf).filter((style) => parseFloat(style.borderLeftWidth) > 0);
  const byColour = first([
    control ? "" : toneOfColour(styleOf(holder).color, 50),
    ...around.map((node) => (node.matches("body") ? "" : toneOfColour(styleOf(node).backgroundColor, 10))),
    ...borders.map((style) => toneOfColour(style.borderLeftColor, 50)),
    ...(marked ? icons.map((node) => (node.matches("svg, i") ? toneOfColour(styleOf(node).color, 50) : "")) : []),
  ]);
  // A red price or a green title is no news. A sentence in red is.
  const isTitle = !!nearest(holder, "h1, h2, h3, h4, h5, h6, header, footer, li, article");
  const isProse = !isTitle && !/\p{Sc}|%/u.test(text);
  const byWords = toneOfWords(text, isRole);
  const described = holders.some((node) => node.id && node.getRootNode().querySelector(`[aria-invalid=true]:is([aria-describedby~="${CSS.escape(node.id)}"], [aria-errormessage~="${CSS.escape(node.id)}"])`));
  const byLook = byMarkup || byIcon || (described ? "error" : marked || isProse || byWords ? byColour : "");
  const isNews = byWords === "error" && (!nearest(holder, "li, article, footer") || marked) && text.length < 200;
  // Words outweigh a look only where they tell of a failure: "Deleted" is good news in any colour, "Not saved" never is.
  const isContradicted = byLook === "success" && byWords === "error";
  let tone = isContradicted || (isNews && byLook === "info") ? "error" : byLook || (isNews || byWords === "refusal" ? "error" : byWords === "error" ? "" : byWords);
  if (byLook === "success" && byWords === "refusal" && (!byMarkup || NOT_DONE.test(text))) tone = "";
  if (!marked && (!tone || tone === "info")) return null;
  // A card may be green or yellow only for decoration.
  if (["success", "warning"].includes(tone) && !isRole && byWords !== tone && /\b(card|tile|widget)\b/.test(hintsOf(element))) return null;
  // A badge, or a word or two in green, is the state of something: "Active", "closed".
  const isOnlyGreen = tone === "success" && !byMarkup && !byIcon && text.split(" ").length < 3 && !DONE.test(text);
  if (!isRole && !byWords && (isOnlyGreen || /\b(badge|chip|pill)\b/.test(hintsOf(element)))) return null;
  // A green badge in a table is the state of a record.
  if (tone === "success" && !isRole && nearest(holder, ROWS, 5)?.closest(TABLES)?.querySelector("th, [role=columnheader]")) return null;
  // An alert that nothing marks as harmless may well be an error, in words that we do not know.
  const mayBeError = tone === "error" || (tone === "warning" && byWords === "error") || (!tone && !IN_PROGRESS.test(text) && holders.some((node) => node.matches("[role=alert]")));
  return { element, text, tone, mayBeError, isMessage: !!isRole || !!marked };
}

// The messages among some drawn text. Most of a large page is cells and links, which cost no closer look.
function messagesIn(page) {
  const found = new Map();
  const asked = new Set();
  for (const piece of page.pieces) {
    const { element } = piece;
    if (asked.has(element) || !/\p{L}/u.test(page.text.slice(piece.start, piece.end))) continue;
    asked.add(element);
    if (element.matches("td, th") && !element.attributes.length) continue;
    const message = messageAt(element);
    const sight = message ? sightOfPiece(piece) : UNSEEN;
    if (sight > (found.get(message?.element)?.sight ?? UNSEEN)) found.set(message.element, { ...message, sight });
  }
  return [...found.values()];
}

// What has appeared since the last action. A toast that came and went was shown.
const SAMPLE_MS = 100;
// Time for what has been added to fade or slide in.
const ARRIVING_MS = 700;
const MOST_ARRIVING = 40;
const news = { arriving: new Map(), shown: new Map(), before: new WeakMap(), sampler: 0 };

function sampleNews() {
  for (const [element, since] of news.arriving) {
    if (!element.isConnected || now() - since > ARRIVING_MS) news.arriving.delete(element);
    if (!element.isConnected || element.textContent.length > LONGEST_MESSAGE || nearest(element, `${PRESSABLE}, tr, [role=row], [role=listbox], [role=menu], nav`)) continue;
    const page = drawn([element]);
    const messages = messagesIn(page).filter(({ sight }) => sight === READABLE);
    const isPlain = !messages.length && !element.childElementCount && !nearest(element, "li, label");
    const text = isPlain ? textOf([element]) : "";
    // Plain words are news if they tell of a deed, as "Copied" does. An item that the page took back again is not.
    for (const message of DONE.test(text) || /\p{L}{3}ed\b/u.test(text) ? [{ element, text, tone: "" }] : messages) {
      if (IN_PROGRESS.test(message.text) || news.before.get(message.element) === message.text) continue;
      // What took the place of other words corrects them, as "Could not save" does "Saved".
      const known = news.shown.get(message.element);
      if (known?.text !== message.text) news.shown.set(message.element, { ...message, since, isToast: !!nearest(message.element, isFloating, 4), holders: [...lineage(message.element)] });
      news.arriving.delete(element);
    }
  }
  news.sampler = news.arriving.size ? later(sampleNews, SAMPLE_MS) : 0;
}

function expectNews(element) {
  if (element?.nodeType !== ELEMENT_NODE || news.arriving.size >= MOST_ARRIVING || element.matches("html, head, body, script, style")) return;
  news.arriving.set(element, now());
  news.sampler ||= later(sampleNews, SAMPLE_MS);
}

const NEWS_MARKUP = `${LIVE_REGIONS}, [class*=toast], [class*=flash], [class*=alert], [class*=notif], [class*=snack]`;
changeListeners.push((records) => {
  if (document.readyState === "loading") return;
  for (const { type, target, addedNodes, attributeName } of records.slice(0, 200)) {
    if (type === "attributes" && !/^(class|style|hidden|open)$/.test(attributeName)) continue;
    // A change of class may only restyle what was there, so it is news only of what is marked as a message.
    if (type === "attributes") (attributeName === "hidden" || target.matches(NEWS_MARKUP) || !target.childElementCount) && expectNews(target);
    else if (type === "characterData") expectNews(target.parentElement);
    else for (const node of addedNodes) expectNews(node.nodeType === TEXT_NODE ? target : node);
  }
});
addEventListener("DOMContentLoaded", () => document.querySelectorAll(NEWS_MARKUP).forEach(expectNews));
for (const type of ["pointerdown", "keydown", "input"])
  addEventListener(type, () => {
    // A message that this action sends away is restyled as it fades, and must not be taken for a new one.
    news.before = new WeakMap([...news.shown].filter(([element]) => element.isConnected && element.checkVisibility({ opacityProperty: true, visibilityProperty: true })).map(([element, { text }]) => [element, text]));
    news.shown.clear();
    news.arriving.clear();
  }, { capture: true });

// Those within some nodes that can no longer be read.
function pastMessages(roots) {
  const within = [...news.shown.values()].filter(({ holders }) => roots.some((root) => holders.includes(root)));
  return within.filter(({ element, text }) => !element.isConnected || (textOf([element]) !== text && !textOf([element])));
}
