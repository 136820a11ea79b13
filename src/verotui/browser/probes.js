// Small questions about single elements.

const refsOf = (elements) => elements.slice(0, 200).map(refOf).join();

const changesSoFar = () => activity.changes;

// Puts a check to the evaluator, about one element or, with no ref, about the page.
const decideOf = ({ ref, check }) => checks.decide([ref ? byRef(ref) : document.documentElement].filter((element) => element?.isConnected), check);

// Null if the page has drawn the element anew.
const readBackOf = ({ ref, ...asked }) => (byRef(ref)?.isConnected ? readBack([byRef(ref)], asked) : null);

// The value of a field, or the text of an editor, which the snapshot does not carry for a password.
function valueOf(ref) {
  const element = byRef(ref);
  if (!element?.isConnected) return null;
  return element.matches("input, textarea, select") ? element.value : element.innerText;
}

function chosenIn(ref) {
  const element = byRef(ref);
  return element?.isConnected ? [...element.selectedOptions].map((option) => tidy(option.label)) : null;
}

// Whether a click at its centre, once it is in view, would reach the element itself.
function isHittable(ref) {
  const element = byRef(ref);
  if (!element?.isConnected) return false;
  const test = () => {
    const rect = element.getBoundingClientRect();
    return rect.width > 1 && isDrawnIn(hitAt(rect.left + rect.width / 2, rect.top + rect.height / 2), element);
  };
  return test() || (element.scrollIntoView({ block: "center", behavior: "instant" }), test());
}

// Moves a list by most of its height, or to its start. False if it would go no further.
async function scrollList(element, toStart) {
  const scrolls = (node) => node.scrollHeight > node.clientHeight + 2 && getComputedStyle(node).overflowY !== "visible";
  let list = scrolls(element) ? element : [...element.querySelectorAll("*")].find((node) => node.clientHeight > 40 && scrolls(node));
  for (let node = element; node && !list; node = drawnParent(node)) if (scrolls(node)) list = node;
  list ??= document.scrollingElement;
  const before = list.scrollTop;
  list.scrollTo({ top: toStart ? 0 : before + 0.9 * list.clientHeight, behavior: "instant" });
  if (list.scrollTop === before) return false;
  // The scroll event comes with the next frame, and the list draws its new items in that or the one after.
  await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  return true;
}
