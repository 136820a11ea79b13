// What stands under a heading, a column's header, a group's title or a field, where no one element holds it.

const rankOf = (heading) => (heading.matches(HEADINGS) ? Number(heading.ariaLevel ?? heading.localName[1]) || 2 : 7);
const rowsOf = (table) => [...table.querySelectorAll(ROWS)].filter((row) => nearest(row, TABLES) === table);
const cellsOf = (row) => [...row.querySelectorAll(CELLS)].filter((cell) => nearest(cell, ROWS) === row);

function isAbove(header, cell) {
  const [top, box] = [header.getBoundingClientRect(), cell.getBoundingClientRect()];
  const middle = box.left + box.width / 2;
  return top.left <= middle && middle <= top.right && top.width >= 0.6 * box.width;
}

// A fixed head may be a table of its own, beside the one with the rows.
function tablesAround(table) {
  const outer = nearest(table, (node) => [...node.querySelectorAll(ROWS)].some(isDataRow) && node.querySelector("th, thead, [role=columnheader]"), 5);
  return !outer || outer === table ? [table] : [table, ...outer.querySelectorAll(TABLES)];
}

function cellsUnder(header) {
  const rows = [...new Set(tablesAround(nearest(header, TABLES)))].flatMap(rowsOf);
  return rows.filter((row) => !row.contains(header) && isDataRow(row)).flatMap(cellsOf).filter((cell) => isAbove(header, cell));
}

function headersOver(cell) {
  const table = nearest(cell, TABLES);
  const rows = table ? tablesAround(table).flatMap(rowsOf) : [];
  const heads = rows.filter((row, place) => !row.contains(cell) && (!place || !isDataRow(row)));
  return heads.flatMap(cellsOf).filter((header) => isAbove(header, cell));
}

function following(node, until) {
  const nodes = [];
  for (let next = node.nextSibling; next && !(next.nodeType === ELEMENT_NODE && until(next)); next = next.nextSibling) nodes.push(next);
  return nodes;
}
const holding = (markup) => (node) => node.matches(markup) || !!node.querySelector(markup);

// A field's messages are in its own box, between that and the next field, or where it points.
function besideField(field) {
  const box = wrappersOfField(field).at(-1);
  const pointed = ["aria-describedby", "aria-errormessage"].flatMap((attribute) => referenced(field, attribute));
  return [box, ...following(box, holding(`${FIELD_TAGS}, label[for], button`)), ...pointed];
}

// The title of one item among several, such as a product's name, begins no section.
function isSubheading(heading, section) {
  return !nearest(heading, (node) => node !== section && !node.contains(section) && (isListed(node) || isRepeated(node) || node.matches(ROWS)), 4);
}

// Where only bold type makes a title, the next one is whatever is set the same way, at the same margin.
function isSetLike(one, title) {
  if (one.localName !== title.localName || ![one, title].every((each) => styleOf(each).fontWeight >= 600)) return false;
  const isAligned = Math.abs(one.getBoundingClientRect().left - title.getBoundingClientRect().left) < 3;
  return isAligned && styleOf(one).fontSize === styleOf(title).fontSize && !nearest(one, (node) => node.matches(`li, ${ROWS}`) && !node.contains(title));
}

// From a heading to the next of its rank, or to the end of what holds it.
function sectionOf(heading) {
  const titles = `${HEADINGS}, ${heading.localName}`;
  const outranks = (one) => (one.matches(HEADINGS) ? rankOf(one) <= rankOf(heading) && isSubheading(one, heading) : isSetLike(one, heading));
  const isEnd = (node) => [node, ...node.querySelectorAll(titles)].some((one) => one.checkVisibility() && outranks(one));
  const nodes = [];
  // A heading may be wrapped up with its icon and buttons, and the content then follows the wrapper.
  for (const start of lineage(heading, 4)) {
    if (start.matches("body, main, section, article, aside, fieldset, dialog, li, [role=dialog], [role=region]") || (start !== heading && isRepeated(start))) break;
    const after = following(start, (node) => isEnd(node) || node.matches(`${CHROME}, footer`));
    nodes.push(...after);
    const isFilled = textOf(after, ({ element }) => !nearest(element, PRESSABLE, 3)).length > 3 || after.some((node) => node.nodeType === ELEMENT_NODE && holding("ul, ol, table")(node));
    const isLast = (after.at(-1) ?? start) === start.parentNode.lastChild;
    if (!isLast || (isFilled && !/\b(header|head|title|heading)\b/.test(hintsOf(start.parentElement)) && !start.parentElement.matches("header"))) break;
  }
  return nodes;
}

// What is "in the cart" stands under its heading, and not under "You may also like" further down.
function withoutSubsections(nodes, title, negated) {
  const page = drawn(nodes);
  const subheadings = page.parts.map((part) => part.element).filter((one) => one.matches(HEADINGS) && !isDrawnIn(one, title) && isSubheading(one, title));
  const before = (limit) => {
    const cut = (node) => (node === limit ? [] : isDrawnIn(limit, node) ? childrenOf(node).flatMap(cut) : node.compareDocumentPosition(limit) & Node.DOCUMENT_POSITION_FOLLOWING ? [node] : []);
    return limit ? nodes.flatMap(cut) : nodes;
  };
  const own = before(subheadings[0]);
  const isComplete = drawn(own).parts.some(({ element }) => isListed(element) || isRepeated(element)) || /\b(empty|no|nothing|none)\b/i.test(textOf(own));
  if (isComplete || negated) return isComplete ? own : nodes;
  // With nothing of its own, its content may be in any of its parts. Only one that says so is sure to hold it.
  const named = textOf([title]).match(/\p{L}{4,}/gu) ?? [];
  const isItsOwn = (one) => /\b(items?|products?|summary|details|contents?|results|list)\b/i.test(textOf([one])) || named.some((word) => hasWords(word, textOf([one]), { caseless: true }));
  return before(subheadings.find((one, place) => place > 0 || !isItsOwn(one) || /related|similar|other|more|recommend|suggest|viewed|saved/i.test(textOf([one]))));
}

// The nodes in which a check looks.
function regionOf(subject, { within, negated }) {
  if (within !== "under" && within !== "directly") return [subject];
  const field = controlOf(subject);
  if (field.matches(FIELDS_AND_IMITATIONS)) return besideField(field);
  const cell = nearest(subject, CELLS, 4);
  const row = cell && nearest(cell, ROWS);
  const isGroupTitle = (one) => one.children.length === 1 && one.firstElementChild.hasAttribute("colspan");
  if (row && isGroupTitle(row)) {
    const rows = rowsOf(nearest(row, TABLES));
    const rest = rows.slice(rows.indexOf(row) + 1);
    return rest.some(isGroupTitle) ? rest.slice(0, rest.findIndex(isGroupTitle)) : rest;
  }
  if (row) return cellsUnder(cell);
  const heading = nearest(subject, `${HEADINGS}, legend, caption`, 4);
  const nodes = heading || within === "under" ? sectionOf(heading ?? subject) : [subject];
  if (within === "under") return nodes;
  const first = subject.querySelector(HEADINGS);
  return withoutSubsections(nodes, heading ?? (first && textOf([subject]).startsWith(textOf([first])) ? first : document.head), negated);
}
