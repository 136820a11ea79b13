// Decides a check. `checks/data.py` says what a check holds.
//
// The caller finds the subject's elements and calls `decide` until the answer has no `needs`:
//   needs "subject": call again, with the elements as they are now.
//   needs "frames": first give each frame's `survey` to `tell`, in its parent and innermost first.
// An answer that does not hold may be asked for again, with a new `run`, until the time is up.

const MOST_QUOTED = 200;
// Vero lets a scenario ask these of an element that is hidden. One that nobody sees cannot be used, though.
const VERO_STATES = ["checked", "disabled", "enabled", "focused", "empty"];
const reports = new WeakMap();
const running = { run: null, steps: null, other: [] };

const quoted = (text) => `"${tidy(text).slice(0, MOST_QUOTED)}"`;
const verdict = (holds, actual, more) => ({ holds, actual, ...more });

function only(elements) {
  if (elements.length === 1) return elements[0];
  throw new Refusal(elements.length ? `${elements.length} elements that match the selector` : "no such element");
}

// A box that is drawn for a hidden input shows it.
function shown(element) {
  const faces = element.matches("input, select") ? [element, ...(element.labels ?? []), element.parentElement] : [element];
  const isEmptyBox = !tidy(element.textContent) && element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  if (isEmptyBox || faces.some((face) => face && sightOfElement(face) > UNSEEN)) return element;
  throw new Refusal("that it cannot be seen");
}

// What the frames in some drawn part have reported. A frame that has not is not known to lack anything.
function foundInFrames(page, check) {
  for (const frame of page.frames.filter((one) => one.offsetHeight > 4 && sightOfBox(one) >= (check.negated ? OBSCURED : READABLE))) {
    const report = reports.get(frame)?.run === check.run ? reports.get(frame) : null;
    if (report?.found) return { element: frame, text: report.found };
    frame.loading = "eager";
    if (check.negated && (!report || report.refusal)) throw new Refusal(`a frame with ${report?.refusal ?? "nothing loaded yet"}`);
  }
  return null;
}

// Looks for a thing in a region, its frames and the rest of its lists. `rootsOf` gives the region anew after each pause.
async function* search(rootsOf, elements, check) {
  let result = findThing(rootsOf(elements), check);
  if (!result.found && check.negated && !check.once) {
    const changes = activity.changes;
    await catchUp(() => !check.eventually && elements.every((one) => one.isConnected) && findThing(rootsOf(elements), check).found);
    if (activity.changes !== changes) result = findThing(rootsOf((elements = yield "subject")), check);
  }
  const isNews = MESSAGE_KINDS.includes(check.find) || ["dialog", "banner", "tooltip", "spinner"].includes(check.find);
  if (!result.found && !isNews && (check.negated || !check.partial) && !check.once) {
    const around = result.page.roots.flatMap((root) => (root.matches?.(CELLS) ? [root.parentElement.parentElement] : []));
    // What a list has yet to load is not shown, so only a denial loads it.
    const lists = unreadLists([...around, ...result.page.parts.map((part) => part.element)]).filter(([, { isVirtual }]) => isVirtual || check.negated);
    for await (const _ of readingOf(lists)) {
      result = findThing(rootsOf((elements = yield "subject")), check);
      if (result.found) break;
    }
  }
  if (!result.found && result.page.frames.length) {
    yield "frames";
    result.found = foundInFrames(result.page, check);
  }
  if (!result.found && check.negated && !check.once) {
    requireSoundPage();
    requireFullyRead(result.page, check);
    if (check.within && !/\p{L}/u.test(result.page.text) && result.page.parts.filter(({ element }) => isNativeToggle(element)).length > 1)
      throw new Refusal("only boxes to tick there, and no words", "Say which box is unchecked.");
    // What has left a list was on this page of it. Anything else may be on another.
    const isOfList = check.expected !== undefined && ["item", "row", "cell"].includes(check.find);
    if (isOfList && !check.eventually && furtherPages(result.page)) throw new Refusal("a list that has further pages", 'Narrow it with a search first, or say that it "is not shown" if this page of it is meant.');
  }
  return result;
}

async function* decideThing(elements, check) {
  if (check.expected !== undefined && !tidy(check.expected)) throw new Refusal("that there are no words to look for", "Give the variable a value.");
  // An absence from a row, a card or a table that has itself gone would prove nothing.
  const rootsOf = (now) => regionOf(check.within ? shown(only(now)) : only(now), check);
  const { found, obscured, page } = yield* search(rootsOf, elements, check);
  if (found && !check.negated && !check.once && (check.expected !== undefined || check.find === "error")) expectThisPage(found.element);
  if (found) return verdict(!check.negated, found.text ? quoted(found.text) : "one", { matched: found.text, advice: found.since && "That message has gone by now. If it is meant to, say that it disappears." });
  if (check.negated) return verdict(true, "none");
  if (obscured) return verdict(false, "it covered or cut off");
  const others = check.find in ELEMENT_KINDS && check.test ? [...elementsFor(page, { find: check.find })].filter((one) => one.sight === READABLE) : [];
  const messages = (MESSAGE_KINDS.includes(check.find) ? [...messagesIn(page), ...pastMessages(page.roots)].filter((one) => one.isMessage || one.tone) : others).map((one) => one.text);
  if (check.test === "says" && check.find in WORD_KINDS) messages.push(textOf(page.roots));
  const isOtherTone = check.find in TONE_HINTS && check.expected !== undefined && messages.some((text) => bearsOut(text, check));
  const advice = isOtherTone ? `The words are there, but neither their look nor their markup says "${check.find}".` : undefined;
  return verdict(false, messages.length ? messages.slice(0, 3).map(quoted).join(", ") : "", { messages, advice });
}

// What `read` gives for each of the elements that can be seen, to the end of their list.
async function* members(elements, read) {
  await catchUp();
  elements = yield "subject";
  const seen = (some) => some.filter((one) => (one.matches("option") ? sightOfElement(one) : sightOfBox(one) || sightOfElement(one)) > UNSEEN);
  const holders = [...new Set(elements.flatMap((one) => [...lineage(one, 4)].slice(1)))];
  const passed = new Map();
  for await (const isVirtual of readingOf(elements[0]?.matches("option") ? [] : unreadLists(holders))) {
    elements = yield "subject";
    for (const element of isVirtual ? seen(elements) : []) {
      const { key, top } = placeInList(element);
      if (!passed.has(key)) passed.set(key, { top, value: read(element) });
    }
  }
  const values = passed.size ? [...passed.values()].sort((a, b) => a.top - b.top).map(({ value }) => value) : seen(elements).map(read);
  const list = nearest(elements[0] ?? null, TABLES) ?? elements[0]?.parentElement;
  if (!values.length) requireSoundPage();
  const roots = [list?.isConnected ? list : document.documentElement];
  requireFullyRead(Object.assign(drawn(roots), { roots }), {});
  return values;
}

async function* decideEach(elements, check) {
  const lacking = yield* members(elements, (one) => (!findThing([one], check).found === !!check.negated ? null : textOf([one])));
  const odd = lacking.find((text) => text !== null);
  return verdict(lacking.length > 0 && odd === undefined, odd === undefined ? "none" : quoted(odd));
}

async function* decideCount(elements, { test, expected }) {
  const counted = yield* members(elements, (one) => one);
  const limit = amountIn(expected);
  if (!limit) throw new Refusal(`that ${quoted(expected)} is not one number`, "Compare with a single number.");
  const advice = counted.length ? `The first that was counted says ${quoted(counted[0].innerText ?? counted[0].textContent)}. If those are the things meant, change the number.` : undefined;
  return verdict(compares(counted.length, test, limit.value), String(counted.length || "none"), { advice });
}

async function* decideSorted(elements, { test }) {
  const texts = yield* members(elements, (one) => textsOf(one, { test })[0] || (one.querySelector("input")?.value ?? ""));
  return verdict(isSorted(texts, test === "descending"), texts.slice(0, 8).map(tidy).join(", ") || "nothing");
}

async function* decideState(elements, check) {
  const { state, negated } = check;
  if (state === "visible") {
    const isThere = (some) => some.some((one) => sightOfElement(one) >= (negated || check.once ? OBSCURED : READABLE));
    if (negated && !isThere(elements) && !check.once) {
      await catchUp();
      elements = yield "subject";
      requireLoadedPage();
    }
    const holds = isThere(elements) !== !!negated;
    return verdict(holds, negated ? "that it is visible" : elements.length ? "that it cannot be seen" : "no such element");
  }
  const element = state === "enabled" || !VERO_STATES.includes(state) ? shown(only(elements)) : only(elements);
  const holds = STATES[state](element);
  if (holds === null) throw new Refusal(`that it does not say whether it is ${state}`);
  const content = state === "empty" && !holds && (element.matches("select") ? choicesOf(element).join(", ") : (element.value ?? textOf([element])));
  return verdict(holds !== !!negated, content && element.type !== "password" ? quoted(content) : `that it is ${holds ? "" : "not "}${state}`);
}

function decoded(address, decode) {
  try {
    return decode(address.replace(/\+/g, " "));
  } catch {
    return address;
  }
}

// An address may be cut anywhere but within a number, and is the same with its last slash or without.
function addressAgrees(address, { test, expected, negated, base }) {
  // "/login?next=%2Fhome" is not at "/home".
  const folded = (text) => (negated ? decoded(text, decodeURIComponent).toLowerCase() : decoded(text.replace(/%40/g, "@").replace(/%2C/gi, ","), decodeURI));
  const [url, part] = [folded(address), folded(expected)];
  if (test === "is") return url.replace(/\/$/, "") === folded(URL.parse(expected, base ?? location.href)?.href ?? expected).replace(/\/$/, "");
  const before = test === "starts" ? (part.startsWith("/") ? "^[a-z]+://[^/]*" : "^") : /^\d/.test(part) ? "(?<!\\d)" : "";
  return new RegExp(before + escaped(part) + (test === "ends" ? "$" : /\d$/.test(part) ? "(?!\\d)" : "")).test(url);
}

// A page is known by its main heading, its title, or the end of its address.
function decidePageName({ expected, negated }) {
  const visible = (markup) => drawn([document.documentElement]).parts.filter(({ element }) => element.matches(markup)).map(({ element }) => textOf([element])).filter(Boolean);
  const headings = ((main) => (main.length ? main : visible(HEADINGS).slice(0, 1)))(visible("h1"));
  const slug = expected.toLowerCase().split(/[^\p{L}\p{N}]+/u).join("[-_]?");
  // /order/17 is the order page, but /orders/17 is not the list of orders, and /login?next=/orders is the login page.
  const address = new RegExp(`(^|#)[^?]*/${slug}([.][a-z]+${expected.endsWith("s") ? "" : "|/[0-9]+"})?/?([?#].*)?$`);
  const isHome = slug === "home" && location.pathname === "/" && /^(#\/?)?$/.test(location.hash);
  const isNamed = [document.title, ...headings].some((text) => hasWords(expected, text, { caseless: true })) || address.test(location.href) || isHome;
  // A page that is missing keeps its address, and "Checkout complete" is what comes after the checkout.
  const isOver = new RegExp(`^${escaped(expected)} (was |is )?(successful|succeeded|completed?)\\W*$`, "i").test(headings[0] ?? "");
  // A form that was refused is shown again, often at the address of its list.
  const isItsForm = !/^(new|add|create|edit)\b/i.test(expected) && new RegExp(`^(new|add|create|edit):? ${escaped(expected.replace(/s$/, ""))}s?$`, "i").test(headings[0] ?? "");
  const isBroken = errorOfPage() && !/not found|error|[45]0\d|forbidden|denied/i.test(expected) && !(headings[0] && hasWords(expected, headings[0], { caseless: true }) && !ERROR_PAGE.test(headings[0]));
  return verdict(negated ? !isNamed : isNamed && !isOver && !isItsForm && !isBroken, `${quoted(headings[0] ?? document.title)} at ${location.href}`);
}

async function* decideReading(elements, check) {
  const { read, test, negated } = check;
  if (negated || test === "!=") {
    await catchUp();
    elements = yield "subject";
    if (read !== "dialog") requireSoundPage();
  }
  if (read === "name") return decidePageName(check);
  const ofPage = { url: () => [location.href], title: () => [document.title], dialog: () => (check.said === null ? null : [check.said]) }[read];
  const element = ofPage ? null : read === "value" && only(elements).type === "hidden" ? elements[0] : shown(only(elements));
  if (read === "text" && !negated && sightOfElement(element) === OBSCURED) throw new Refusal("it covered or cut off");
  const texts = ofPage ? ofPage() : READINGS[read](element, check);
  if (!texts?.length) throw new Refusal(read === "dialog" ? "no dialog" : check.label ? `no ${quoted(check.label)} there` : `no ${read} to read`);
  const isRestyled = read === "text" && [element, ...element.querySelectorAll("*")].slice(0, 30).some((one) => styleOf(one).textTransform !== "none");
  // "Equatorial Guinea" does not show Guinea, where that is a choice of its own.
  const isOneOfSeveral = read === "choice" && test === "shows" && (texts.length > 2 || [...(element.options ?? [])].some((option) => tidy(option.label) === check.expected));
  const asked = { ...check, caseless: check.caseless || isRestyled, test: isOneOfSeveral ? "is" : test };
  const matched = (test in COMPARISONS ? texts.slice(0, 1) : texts).find((text) => (read === "url" || read === "href" ? addressAgrees : agrees)(text, asked));
  const actual = element?.type === "password" && read === "value" ? "another value" : quoted(texts[0]);
  // `whole` is how Vero's own checks would read it, which tells whether they can say this one.
  const whole = read === "text" ? tidy(element.textContent) : read === "href" ? element.getAttribute(read) : texts[0];
  if (matched !== undefined && !negated && !check.once && (read === "text" || read === "title")) expectThisPage(element);
  const native = read === "value" ? element.matches(FIELD_TAGS) : read === "text" && (element.matches("option") || squeezed(whole) === squeezed(textOf([element])));
  return verdict((matched === undefined) === !!negated, actual, element?.type === "password" ? {} : { matched: matched && tidy(plain(matched)), whole, native });
}

function isPattern(text) {
  try {
    return !!new RegExp(text);
  } catch {
    return false;
  }
}

// Vero's own checks, which compare exactly, or by a part or a pattern.
async function* decideExact(elements, check) {
  const { read, test, expected } = check;
  if (test === "matches" && !isPattern(expected)) throw new Refusal(`that ${quoted(expected)} is not a regular expression`, "Put each special character in brackets, as in [?].");
  const count = amountIn(expected)?.value;
  if (read === "count" && count === 0 && !elements.length) {
    await catchUp();
    elements = yield "subject";
    requireLoadedPage();
  }
  if (read === "count") return verdict(elements.length === count, String(elements.length));
  const element = read === "url" || read === "title" ? null : only(elements);
  if (read === "text" && sightOfElement(element) !== READABLE && tidy(element.textContent)) throw new Refusal("that it cannot be seen");
  const visible = read === "text" && (element.matches("option, textarea") ? element.textContent : textOf([element], (piece) => !piece.isGenerated));
  const isAllDrawn = read === "text" && [...element.querySelectorAll("*")].every((one) => !one.textContent.trim() || one.checkVisibility({ visibilityProperty: true, opacityProperty: true }));
  const page = isAllDrawn && drawn([element]);
  const isAllRead = page && piecesAt(page, 0, page.text.length).every((piece) => sightOfPiece(piece) > UNSEEN);
  const texts = {
    url: () => [location.href],
    title: () => [tidy(document.title)],
    value: () => [controlOf(element).value],
    attribute: () => [element.getAttribute(check.attribute)],
    // Markup may have no space between two blocks, and may have words that are only for screen readers.
    text: () => [visible, visible.replace(/\n/g, ""), ...(isAllRead ? [element.textContent] : [])].map(squeezed),
  }[read]();
  const wanted = read === "text" ? squeezed(expected) : read === "title" ? tidy(expected) : read === "url" && test === "equals" ? (URL.parse(expected, check.base ?? location.href)?.href ?? expected) : expected;
  const fits = { equals: (text) => text === wanted, includes: (text) => text.includes(wanted), matches: (text) => new RegExp(expected).test(text) }[test];
  const isTold = typeof texts[0] === "string";
  if (isTold && (read === "text" || read === "title") && !check.once && texts.some(fits)) expectThisPage(element);
  return verdict(isTold && texts.some(fits), !isTold ? `no ${check.attribute ?? read}` : element?.type === "password" && read === "value" ? "another value" : quoted(texts[0]));
}

function decideOrder(elements, { test }) {
  const [first, second] = [elements, running.other].map((some) => shown(only(some)).getBoundingClientRect());
  const [x, y] = [first.x + first.width / 2, first.y + first.height / 2];
  if (test === "on") return verdict(x >= second.left && x <= second.right && y >= second.top && y <= second.bottom, "it elsewhere");
  const isBeside = Math.min(first.bottom, second.bottom) - Math.max(first.top, second.top) > 0.4 * Math.min(first.height, second.height);
  return isBeside && test === "above" ? verdict(false, "them on one line") : verdict(isBeside ? first.left < second.left : first.top < second.top, "the opposite order");
}

// A count or a sorting arrow may come and go beside a header's words.
function decideColumn(elements, { expected }) {
  const bare = (text) => squeezed(text).replace(/\s*\(\d+\)|[^\p{L}\p{N})%]+$/gu, "").toLowerCase();
  const cell = nearest(elements[0] ?? null, CELLS);
  if (!cell) throw new Refusal(elements.length ? "it outside any table" : "no such element");
  const headers = headersOver(cell).map((header) => drawn([header]).text.split("\n").map(tidy).filter(Boolean));
  const holds = headers.some((lines) => [lines.join(" "), ...lines].some((text) => bare(text) === bare(expected)));
  return verdict(holds, headers.length ? `it under ${quoted(headers.at(-1).join(" "))}` : "no header above it");
}

async function* steps(elements, check) {
  // A page may show what it was given for a moment, and then take it back.
  const isEffect = ["entry", "choice"].includes(check.read) || ["checked", "expanded"].includes(check.state);
  if (isEffect && !check.once && !isInert) {
    await finishOwnWork();
    elements = yield "subject";
  }
  if (check.find) return yield* (check.within === "each" ? decideEach : decideThing)(elements, check);
  if (check.state) return yield* decideState(elements, check);
  if (["before", "above", "on"].includes(check.test)) return decideOrder(elements, check);
  if (check.test === "ascending" || check.test === "descending") return yield* decideSorted(elements, check);
  if (["equals", "includes", "matches"].includes(check.test)) return yield* decideExact(elements, check);
  if (check.read === "column") return decideColumn(elements, check);
  return yield* (check.read === "count" ? decideCount : decideReading)(elements, check);
}

async function decide(elements, check) {
  if (running.run !== check.run || !running.steps) Object.assign(running, { run: check.run, steps: steps(elements, check) });
  try {
    const { value, done } = await running.steps.next(elements);
    if (done) running.steps = null;
    return done ? value : { needs: value };
  } catch (refusal) {
    running.steps = null;
    if (!(refusal instanceof Refusal)) throw refusal;
    return verdict(false, refusal.actual, { advice: refusal.advice, undecided: true });
  }
}

// In a frame: whether it has the thing that a check of the page around it looks for.
async function survey(check) {
  const root = [document.documentElement];
  const looking = search(() => root, root, check);
  try {
    for (let step; ; ) if ((step = await looking.next(root)).done) return { run: check.run, found: step.value.found && (step.value.found.text || "one") };
  } catch (refusal) {
    if (!(refusal instanceof Refusal)) throw refusal;
    return { run: check.run, refusal: refusal.actual };
  }
}

const tell = ([frame, report]) => !!reports.set(frame, report);
// The second subject of a check that has two.
const hold = (elements) => !!(running.other = elements);
