// The frame's words as one text, and where a part of it is drawn. Secrets are sought in Python, so no page learns them.
() => {
  const pieces = [];
  let text = '';
  const add = (node, words) => {
    pieces.push({ node, start: text.length, end: text.length + words.length });
    text += words;
  };
  const visit = node => {
    if (node.nodeType === Node.TEXT_NODE) return add(node, node.data);
    if (node.nodeType !== Node.ELEMENT_NODE) return;
    const { display } = getComputedStyle(node);
    if (display === 'none') return;
    if (node.matches('input, textarea, select')) {
      const shown = node.localName === 'select' ? [...node.options].map(one => one.label).join('\n') : node.value;
      // A code may be spread over boxes of one character each.
      const previous = pieces.findLast(one => text.slice(one.start, one.end).trim());
      if (node.maxLength === 1 && previous?.node.maxLength === 1) {
        text = text.slice(0, previous.end);
        pieces.length = pieces.indexOf(previous) + 1;
      } else text += '\n';
      if (node.type !== 'password') add(node, shown || node.placeholder || '');
      text += '\n';
      return;
    }
    const gap = display === 'inline' || display === 'contents' ? '' : '\n';
    text += node.localName === 'br' ? '\n' : gap;
    const { root = node.shadowRoot, words } = window[Symbol.for('vero.page')]?.concealedIn(node) ?? {};
    if (words) add(node, words);
    for (const child of [...(root?.childNodes ?? []), ...node.childNodes]) visit(child);
    text += gap;
  };
  if (document.documentElement) visit(document.documentElement);

  const boxesOf = (piece, start, end) => {
    if (piece.node.nodeType !== Node.TEXT_NODE) return [piece.node.getBoundingClientRect()];
    const range = document.createRange();
    const within = place => Math.max(0, Math.min(place - piece.start, piece.node.length));
    range.setStart(piece.node, within(start));
    range.setEnd(piece.node, within(end));
    return [...range.getClientRects()];
  };
  const boxes = spans =>
    spans
      .flatMap(([start, end]) =>
        pieces.filter(one => one.start < end && start < one.end).flatMap(one => boxesOf(one, start, end)),
      )
      .map(box => [box.x, box.y, box.width, box.height]);
  return { text, boxes };
}
