// Reads a list to its end where it draws only the items in view, or loads more as it is scrolled.

// A list that takes longer than this is refused.
const LONGEST_READING_MS = 20000;
// Fewer items than this are not a first batch of more.
const LEAST_BATCH = 5;

// A frame that is sandboxed against scripts runs no timers, and nothing in it changes.
const isInert = matchMedia("(scripting: none)").matches;
const pause = (milliseconds) => new Promise((resolve) => later(resolve, milliseconds));
// A scroll event comes with the next frame, and a list draws its new items in that or the one after. A hidden tab has no frames.
const twoFrames = () => Promise.race([new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))), pause(100)]);

function scrolls(element) {
  if (element.scrollHeight <= element.clientHeight + 2 || element.clientHeight < 40) return false;
  if (element === document.scrollingElement) return ![element, document.body].some((root) => root && styleOf(root).overflowY === "hidden");
  return !element.matches(`html, ${FIELD_TAGS}`) && (/auto|scroll/.test(styleOf(element).overflowY) || (wheeled.has(element) && styleOf(element).overflowY === "hidden"));
}

// The lists among some elements that have more than they draw, or may have.
function unreadLists(elements) {
  const lists = new Map();
  if (isInert) return [];
  for (const holder of new Set(elements.filter((element) => element.childElementCount >= 3))) {
    const items = elementsIn(holder).filter((item, _, all) => item.localName === all[1]?.localName && item.textContent.trim());
    const scroller = items.length >= 3 && !holder.matches(ROWS) && nearest(holder, scrolls);
    if (!scroller || nearest(holder, CHROME)) continue;
    const boxes = (items.length > 200 ? [items[0], items.at(-1)] : items).map((item) => item.getBoundingClientRect());
    const [top, bottom] = [Math.min(...boxes.map((box) => box.top)), Math.max(...boxes.map((box) => box.bottom))];
    const isPage = scroller === document.scrollingElement;
    const [start, end] = isPage ? [0, innerHeight] : [scroller.getBoundingClientRect().top, scroller.getBoundingClientRect().bottom];
    // Room that is kept for the items not drawn is the holder's own, or all that its scroller has.
    const isOnlyContent = !isPage && tidy(scroller.textContent).length < 1.3 * tidy(holder.textContent).length + 100;
    const room = isOnlyContent ? scroller.scrollHeight : Math.max(...[...lineage(holder, 2)].filter((node) => node !== scroller && node.textContent === holder.textContent).map((node) => node.offsetHeight ?? 0), 0);
    const isFull = bottom - top >= 0.8 * Math.min(end - start, room);
    if (isFull && room > bottom - top + Math.max(100, (end - start) / 3)) lists.set(scroller, { isVirtual: true });
    else if (items.length >= LEAST_BATCH && bottom > end && !lists.has(scroller) && !holder.matches("form, body, main, fieldset")) lists.set(scroller, { isVirtual: false });
  }
  return [...lists].filter(([scroller]) => scroller === document.scrollingElement || sightOfBox(scroller) === READABLE);
}

// The control that would bring further items of a list in this part of the page: a pager's, or "Load more".
function furtherPages(page) {
  const isLive = (one) => one.matches(PRESSABLE) && !STATES.disabled(one) && !STATES.selected(one) && sightOfElement(one) > UNSEEN;
  const isInPager = (one) => nearest(one, (node) => /\bpag(er|ing|inat)/.test(`${hintsOf(node)} ${node.ariaLabel ?? ""}`.toLowerCase()) && tidy(node.textContent).length < 200, 4);
  const leadsOn = (one, name) =>
    /^\W*((load|show) more|next page|go to (the )?next page)\b/i.test(name) ? !nearest(one.parentElement, (node) => isDataRow(node) || node.matches("article, p"), 4) : /\b(next|prev)\b/.test(one.rel ?? "") || (/^\d+$|^\W*(next|prev(ious)?|older|newer)\b|^[‹›«»<>]$/i.test(name) && isInPager(one));
  // A pager stands beside the table or list that a step names, and not in it.
  const beside = page.roots.filter((root) => root.matches?.(`${TABLES}, ul, ol`)).flatMap((root) => [...lineage(root, 3)].flatMap((node) => following(node, holding(`${TABLES}, ${HEADINGS}`))));
  const controls = [...page.parts, ...drawn(beside).parts].map((part) => part.element).filter((one) => one.matches(PRESSABLE));
  return controls.find((one) => leadsOn(one, nameOf(one, "link")) && isLive(one));
}

// Scrolls through the lists, and yields wherever there may be new items to read. Puts them back afterwards.
async function* readingOf(lists) {
  const deadline = now() + LONGEST_READING_MS;
  for (const [scroller, { isVirtual }] of lists) {
    const start = scroller.scrollTop;
    const moveTo = async (top) => {
      const before = activity.changes;
      activity.actedAt = now();
      scroller.scrollTo({ top, behavior: "instant" });
      await twoFrames();
      // A list that is being scrolled may draw blanks until it has been still for a moment.
      const since = activity.actedAt;
      const isAtEnd = scroller.scrollTop + scroller.clientHeight >= scroller.scrollHeight - 2;
      const isLoading = () => requests.size > 0 && [...requests].some(({ sentAt }) => sentAt >= since - 100);
      const isDue = () => (isAtEnd || activity.changes === before) && [...timers.values()].some(({ due, delay }) => due - delay >= since - 100 && due > now() - 50 && delay <= LONGEST_IDLE_TIMER_MS);
      while (now() < deadline && (isLoading() || isDue() || now() - activity.answeredAt < 60)) await pause(10);
      if (now() > deadline) throw new Refusal("a list that is too long to read to its end", "Narrow the list with a search or a filter first.");
    };
    try {
      if (isVirtual && start) await moveTo(0);
      if (isVirtual) yield true;
      while (scroller.scrollTop + scroller.clientHeight < scroller.scrollHeight - 2) {
        const [from, changes] = [scroller.scrollTop, activity.changes];
        await moveTo(isVirtual ? from + 0.8 * scroller.clientHeight : scroller.scrollHeight);
        if (activity.changes !== changes) yield isVirtual;
        if (scroller.scrollTop <= from) break;
      }
    } finally {
      scroller.scrollTo({ top: start, behavior: "instant" });
      await twoFrames();
    }
  }
}

// Tells an item from the others of its list, though the same element is used for each in turn.
function placeInList(element) {
  const numbered = nearest(element, "[aria-rowindex], [aria-posinset], [data-index]", 3);
  const box = element.getBoundingClientRect();
  const scroller = nearest(element, scrolls);
  const offset = box.top + (scroller?.scrollTop ?? 0) - (scroller && scroller !== document.scrollingElement ? scroller.getBoundingClientRect().top : 0);
  return { top: offset, key: `${numbered ? (numbered.ariaRowIndex ?? numbered.ariaPosInSet ?? numbered.dataset.index) : Math.round(offset / Math.max(box.height, 1))} ${Math.round(box.left)} ${element.textContent}` };
}
