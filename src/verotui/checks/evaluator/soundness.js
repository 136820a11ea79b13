// Whether the absence of something from this page would prove anything.

// Thrown where a check can be neither confirmed nor refuted.
class Refusal {
  constructor(actual, advice) {
    Object.assign(this, { actual, advice });
  }
}

// A request that is older than this is a long poll or a stream.
const LONGEST_REQUEST_MS = 4000;
// What sends data is no poll, and its failure may take a while.
const LONGEST_WRITE_MS = 10000;
const SMALL_FRAME = 200 * 200;
const STILL_MS = 60;
const LONGEST_WAIT_MS = 11000;
const ERROR_PAGE = /^(\w+ )?(was )?not found\b|^(error |http )?(40[0-9]|50[0-9])\b\W*($|\p{L}*( \p{L}+)? ?(not found|error|forbidden|unauthori[sz]ed|gateway|unavailable|request))|^(internal server error|application error|server error|bad gateway|service unavailable|forbidden|access denied|something went wrong)\b/iu;
const NOT_LOADED = /\bsomething went wrong\b|\b(failed to|could not|couldn't|unable to|cannot|error( while)?) (be )?(load|fetch|retriev)/i;
const IF_MEANT = "An absence from it proves nothing. If this page is meant, first check the words that it shows.";
// The faults that the page had when a check found its words, which shows that the scenario means to be on it.
const expectedFaults = new Set();
const faultAt = (fault) => `${location.href} ${fault}`;

function expectThisPage(element) {
  if (element && nearest(element, `${CHROME}, header, footer`)) return;
  const said = element && NOT_LOADED.exec(element.textContent)?.[0];
  for (const fault of [errorOfPage(), said]) if (fault) expectedFaults.add(faultAt(fault));
}

function hasWorkPending() {
  if (now() - activity.leavingAt < 500 || now() - activity.answeredAt < STILL_MS) return true;
  if ([...requests].some(({ sentAt, isWrite }) => now() - sentAt < (isWrite ? LONGEST_WRITE_MS : LONGEST_REQUEST_MS))) return true;
  const toasts = [...news.shown.values()].filter(({ isToast }) => isToast);
  // A timer that was set as a toast came up is there to put it away.
  return [...timers.values()].some(({ due, delay }) => due > now() - 1000 && (delay <= LONGEST_IDLE_TIMER_MS || !toasts.some(({ since }) => Math.abs(due - delay - since) < 150)));
}

// What an action's own timer or request brings later was not absent.
async function catchUp(isSettled) {
  if (isInert) return;
  const [start, changes] = [now(), activity.changes];
  await pause(0);
  while (now() - start < LONGEST_WAIT_MS && (hasWorkPending() || (now() - activity.changedAt < STILL_MS && now() - start < 500))) {
    await pause(20);
    if (activity.changes !== changes && isSettled?.()) break;
  }
}

function errorOfPage() {
  const [navigation] = performance.getEntriesByType("navigation");
  // An application may move on from the address that it was loaded at.
  const isSameAddress = navigation?.name.split("#")[0] === location.href.split("#")[0];
  if (location.protocol === "chrome-error:") return "a page that did not load";
  if (isSameAddress && navigation.responseStatus >= 400) return `a page that was answered with status ${navigation.responseStatus}`;
  const heading = [...document.querySelectorAll("h1")].map((one) => textOf([one])).find(Boolean) ?? "";
  return ERROR_PAGE.test(heading) ? `an error page ("${heading}")` : "";
}

// Nothing can be seen in it, though it takes room: it has a closed shadow root that was made before this script ran.
function isSealed(element) {
  if (element.firstChild || element.shadowRoot || closedRoots.has(element) || !(element.localName.includes("-") || element.matches("div, span, p, section"))) return false;
  const style = styleOf(element);
  if (element.offsetWidth < 50 || element.offsetHeight < 10 || isPainted(style) || getComputedStyle(element, "::before").content !== "none" || getComputedStyle(element, "::after").content !== "none") return false;
  const isStretched = style.position !== "static" || /flex|grid/.test(styleOf(drawnParent(element)).display) || style.display.startsWith("table") || style.minHeight !== "0px" || style.aspectRatio !== "auto" || element.isContentEditable;
  const inner = element.offsetHeight - ["paddingTop", "paddingBottom", "borderTopWidth", "borderBottomWidth"].reduce((sum, side) => sum + parseFloat(style[side]), 0);
  return !isStretched && style.display !== "inline" && inner > 8 && String(element.computedStyleMap().get("height")) === "auto";
}

function requireSoundPage() {
  if (document.readyState === "loading") throw new Refusal("a page that is still loading", "Wait for something that shows it is ready.");
  const error = errorOfPage();
  // A small frame, or one that could not be reached at all, is more likely another site's than a part of this one.
  const isForeign = window !== top && (innerWidth * innerHeight < SMALL_FRAME || location.protocol === "chrome-error:");
  if (error && !isForeign && !expectedFaults.has(faultAt(error))) throw new Refusal(error, IF_MEANT);
  if (window !== top) return;
  // A menu around nothing is as blank as no page at all.
  const isContent = (element) => !nearest(element, `${CHROME}, header, footer`);
  const walker = document.createTreeWalker(document.querySelector("main") ?? document.documentElement, NodeFilter.SHOW_TEXT);
  for (let node, tries = 0; (node = walker.nextNode()) && tries < 30; )
    if (node.data.trim() && ++tries && isContent(node.parentElement) && sightOfText(node) > UNSEEN) return;
  const page = drawn([document.documentElement]);
  const isFilled =
    piecesAt(page, 0, page.text.length).some((piece) => isContent(piece.element) && sightOfPiece(piece) > UNSEEN) ||
    page.parts.some(({ element }) => element.matches(`${PICTURES}, ${FIELD_TAGS}, button, iframe, progress[value], meter`) && isContent(element) && sightOfBox(element) > UNSEEN);
  if (!isFilled) throw new Refusal("a blank page", "An absence from it proves nothing. Check that the page has loaded.");
}

// Of the part of the page that a check has read.
function requireFullyRead(page, check) {
  const elements = page.parts.map((part) => part.element);
  const sealed = elements.find((element) => isSealed(element) && sightOfBox(element) > UNSEEN);
  if (sealed) throw new Refusal(`a <${sealed.localName}> that cannot be seen into`, "Name the part of the page that the check is about.");
  if (check.find === "spinner") return;
  const failure = page.text.match(NOT_LOADED);
  const isRead = failure && !expectedFaults.has(faultAt(failure[0])) && piecesAt(page, failure.index, failure.index + 1).some((piece) => !nearest(piece.element, `${CELLS}, li, a`, 4) && sightOfPiece(piece) > UNSEEN);
  if (isRead) throw new Refusal(`a page that says ${quoted(lineAt(page.text, failure.index, failure.index))}`, IF_MEANT);
  const outer = page.roots.filter((root) => root.nodeType === ELEMENT_NODE).slice(0, 1).flatMap((root) => [...lineage(root)].filter((node) => node.ariaBusy === "true"));
  const candidates = elements.filter((element) => element.attributes.length || (!element.childElementCount && /loading|wait|…|\.{3}/i.test(element.textContent)));
  const spinner = outer[0] ?? candidates.find((element) => isSpinner(element) && sightOfElement(element) > UNSEEN);
  if (spinner) throw new Refusal("a page that is still loading", "Wait for it to finish, or name the part of the page that the check is about.");
}

// For an absence that is given by a selector, and so could be anywhere.
function requireLoadedPage() {
  const roots = [document.documentElement];
  requireSoundPage();
  requireFullyRead(Object.assign(drawn(roots), { roots }), {});
}
