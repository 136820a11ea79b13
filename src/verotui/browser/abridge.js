// A table of thousands of rows is cut to those that a step could mean, so that a look costs little more than on a small one.

const LONG_RUN = 150;
const KEPT_AT_START = 20;
const KEPT_AT_END = 3;
const KEPT_PER_WORD = 25;

function holdsWholeWord(element, word) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) if (walker.currentNode.data.toLowerCase().split(/[^\p{L}\p{N}]+/u).includes(word)) return true;
  return false;
}

// The children to keep, or null for all of them.
function abridge(parent, stepWords) {
  if (!stepWords || parent.childElementCount < LONG_RUN) return null;
  const rows = [...parent.children];
  if (rows.some((row) => row.localName !== rows[0].localName)) return null;
  const texts = rows.map((row) => row.textContent.toLowerCase());
  const kept = new Set([...rows.slice(0, KEPT_AT_START), ...rows.slice(-KEPT_AT_END)]);
  const weights = new Float32Array(rows.length);
  for (const word of stepWords) {
    let hits = [];
    texts.forEach((text, index) => text.includes(word) && hits.push(index));
    if (hits.length > KEPT_PER_WORD && /\d/.test(word)) hits = hits.filter((index) => holdsWholeWord(rows[index], word));
    for (const index of hits) weights[index] += 1 / hits.length;
    for (const index of hits.slice(0, hits.length > KEPT_PER_WORD ? 2 : KEPT_PER_WORD)) kept.add(rows[index]);
  }
  // Two common words, such as a first and a last name, can be rare together.
  const heaviest = weights.reduce((most, weight) => Math.max(most, weight), 0);
  let room = KEPT_PER_WORD;
  weights.forEach((weight, index) => weight === heaviest && room-- > 0 && kept.add(rows[index]));
  return kept;
}
