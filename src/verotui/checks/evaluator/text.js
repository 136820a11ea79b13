// The text of a part of the page as it is drawn, through shadow roots, with the way back from any place in it to its node.

const NO_TEXT_INSIDE = words("input select textarea iframe frame img canvas video audio object");
// What a style sheet generates is slow to read, so on a larger page only empty elements are asked for it.
const MOST_ASKED_FOR_GENERATED = 1500;

function childrenOf(element) {
  const root = element.shadowRoot ?? closedRoots.get(element);
  if (root) watch(root);
  if (root && !element.shadowRoot) return [...root.childNodes];
  const children = drawnChildren(element);
  return element.localName === "details" && !element.open ? children.filter((child) => child.localName === "summary") : children;
}

// `roots` are nodes. A line break stands for the edge of a block.
function drawn(roots) {
  const page = { text: "", pieces: [], parts: [], frames: [] };
  const add = (text, piece) => {
    page.pieces.push({ start: page.text.length, end: page.text.length + text.length, ...piece });
    page.text += plain(text).replace(/\s/g, " ");
  };
  const generated = (element, part) => {
    const text = wordsIn(getComputedStyle(element, part).content);
    if (/[\p{L}\p{Sc}%]|^[-−]$/u.test(text)) add(text, { element, isGenerated: true });
  };
  function visit(node, parent) {
    if (node.nodeType === TEXT_NODE) return node.data && add(node.data, { node, element: parent });
    if (node.nodeType !== ELEMENT_NODE || UNRENDERED.has(node.localName)) return;
    const { display, position } = styleOf(node);
    if (display === "none") return;
    const edge = node.localName === "br" || !/^(inline|contents|ruby)/.test(display) ? "\n" : display === "inline" || display === "contents" ? "" : " ";
    // Words that are only for screen readers must not part those on either side.
    if (position === "absolute" && node.offsetWidth <= 1 && styleOf(node).overflow !== "visible" && !node.matches(FIELD_TAGS)) return;
    page.text += edge;
    const part = { element: node, start: page.text.length };
    page.parts.push(part);
    if (node.matches("iframe, frame")) page.frames.push(node);
    else if (node.localName === "input" && /^(submit|button|reset)$/.test(node.type)) add(nameOf(node, "button") && (node.value || nameOf(node, "button")), { element: node });
    else if (!NO_TEXT_INSIDE.has(node.localName)) {
      const asks = page.parts.length < MOST_ASKED_FOR_GENERATED || (!node.firstChild && node.className);
      if (asks) generated(node, "::before");
      for (const child of childrenOf(node)) visit(child, node);
      if (asks) generated(node, "::after");
    }
    part.end = page.text.length;
    // An icon parts the words on either side, as a space would.
    page.text += edge || (part.end === part.start && node.getBoundingClientRect().width > 1 ? " " : "");
  }
  for (const root of roots) visit(root, parentOf(root));
  return page;
}

// The pieces with words in them that lie between two places.
function piecesAt(page, start, end) {
  let [low, high] = [0, page.pieces.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (page.pieces[middle].end <= start) low = middle + 1;
    else high = middle;
  }
  const found = [];
  for (let piece; (piece = page.pieces[low++]) && piece.start < end; )
    if (page.text.slice(Math.max(start, piece.start), Math.min(end, piece.end)).trim()) found.push(piece);
  return found;
}

function sightOfPiece(piece, start = piece.start, end = piece.end) {
  if (!piece.node) return sightOfBox(piece.element);
  return sightOfText(piece.node, Math.max(start, piece.start) - piece.start, Math.min(end, piece.end) - piece.start);
}

// Each place where the words stand and can be seen at all. Where a style changes the capitals, they prove nothing.
function* sightingsOf(expected, page, manner) {
  for (const [start, end] of placesOf(expected, page.text, { ...manner, caseless: true })) {
    const pieces = piecesAt(page, start, end);
    const isRestyled = pieces.some((piece) => styleOf(piece.element).textTransform !== "none");
    if (!manner.caseless && !isRestyled && !hasWords(expected, page.text.slice(start, end), { partial: true })) continue;
    const sight = Math.min(...pieces.map((piece) => sightOfPiece(piece, start, end)));
    if (pieces.length && sight > UNSEEN) yield { start, end, sight, element: pieces[0].element };
  }
}

const isStruck = (element) => !!nearest(element, (node) => styleOf(node).textDecorationLine.includes("line-through"), 4);

// The text that a person reads in some nodes, a line for each block. `keeps` may leave further pieces out.
function textOf(roots, keeps = () => true) {
  const page = drawn(roots);
  let text = "";
  let reached = 0;
  for (const piece of page.pieces) {
    const said = page.text.slice(piece.start, piece.end);
    text += page.text.slice(reached, piece.start) + (!said.trim() || (sightOfPiece(piece) > UNSEEN && keeps(piece, said)) ? said : " ");
    reached = piece.end;
  }
  return text.split("\n").map(tidy).filter(Boolean).join("\n");
}

// An element that has only words in it is seen by those. A field may be transparent over the box that is drawn for it.
function sightOfElement(element) {
  if (element.matches("option, optgroup")) return sightOfElement(element.closest("select") ?? element.parentElement);
  const { width, height } = element.getBoundingClientRect();
  const own = sightOfBox(element);
  const isDrawnFor = element.matches("select, [type=checkbox], [type=radio], [type=file], [type=range], [role=combobox]") && element.checkVisibility({ visibilityProperty: true });
  if (isDrawnFor && width && height && element.parentElement) return Math.max(own, sightOfBox(element.parentElement));
  if (!element.checkVisibility() && styleOf(element).display !== "contents") return UNSEEN;
  if (own === READABLE && element.childElementCount > 20) return own;
  const page = drawn([element]);
  const pieces = piecesAt(page, 0, page.text.length);
  let best = UNSEEN;
  for (const piece of pieces) if ((best = Math.max(best, sightOfPiece(piece))) === READABLE) return best;
  const others = page.parts.map((part) => part.element).filter((one) => one.matches(`${PICTURES}, ${FIELD_TAGS}, iframe`) || styleOf(one).backgroundImage !== "none");
  return Math.max(best, pieces.length ? UNSEEN : own, ...others.slice(0, 20).map(sightOfBox));
}
