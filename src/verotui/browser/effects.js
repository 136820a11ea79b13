// Reads an action's effect back once the page's own handlers have run, and again when the field is left.

// A field's own list or calendar is drawn within this many pixels of it.
const POPUP_GAP = 24;

// The field that was last typed into, until it has been left and read again.
let entry = null;
let readings = 0;
const textIn = (field) => (field.isContentEditable ? field.innerText : field.value);
const hasFocus = (field) => isDrawnIn(deepFocus() ?? document.documentElement, field);
const decideNow = (elements, check) => checks.decide(elements, { ...check, once: true, run: `effect ${++readings}` });

function guard(field, check) {
  if (field.isContentEditable || field.matches("input, textarea")) entry = { field, check, text: textIn(field), timers: new Set() };
}

async function readBack(elements, { check, guards }) {
  await finishOwnWork();
  if (now() - activity.leavingAt < 500) return { holds: false, actual: "a page that was on its way", undecided: true };
  const answer = await decideNow(elements, check);
  const [field] = elements;
  if (guards && answer.holds) guard(field, check);
  return { ...answer, isGuarded: !!field && entry?.field === field };
}

// Leaving a field may complete what was typed from its list, or make a chip of it.
function isHandedOver({ field, check }) {
  const typed = tidy(check.expected).toLowerCase();
  const text = textIn(field).toLowerCase();
  if (text.trim()) return field.matches("[role=combobox], [aria-autocomplete], [list]") && /\p{L}/u.test(typed) && text.includes(typed);
  let around = field;
  for (let steps = 0; steps < 3 && around.parentElement?.querySelectorAll("input:not([type=hidden]), textarea").length <= 1; steps++) around = around.parentElement;
  return [...around.querySelectorAll("*")].some((one) => !one.closest("[role=option]") && tidy(one.innerText ?? "").toLowerCase().replace(/\s*[×✕]$/, "") === typed);
}

async function judge(judged, { mayBeEmptied } = {}) {
  const { field, check, text } = judged;
  if (judged.loss || !field.isConnected || textIn(field) === text || (mayBeEmptied && !textIn(field)) || isHandedOver(judged)) return;
  const { holds, undecided, actual } = await decideNow([field], check);
  if (!holds && !undecided) judged.loss = { actual: actual.slice(1, -1), name: nameOf(field, roleOf(field)) };
}

// A press on a suggestion, a calendar's day or the like is meant to change the field.
function isOfferedFor(field, pressed) {
  const box = field.getBoundingClientRect();
  const isAtField = ({ top, bottom, left, right }) => Math.max(top - box.bottom, box.top - bottom, left - box.right, box.left - right) < POPUP_GAP;
  for (let node = pressed; node?.matches && !isDrawnIn(field, node); node = drawnParent(node))
    if (node.matches("[role=option], [role=listbox], [role=menu]") || (/absolute|fixed/.test(getComputedStyle(node).position) && isAtField(node.getBoundingClientRect()))) return true;
  return false;
}

onEach(["pointerdown", "keydown"], (event) => {
  if (!entry || entry.isOver) return;
  const isMeantToChange = event.type === "keydown" ? !["Tab", "Shift", "Enter", "End"].includes(event.key) : isOfferedFor(entry.field, originOf(event));
  if (isMeantToChange) return void (entry = entry.loss ? entry : null);
  // Nothing has been done to it, so whatever has changed it was the page.
  if (!entry.hasSeenAction) judge(entry);
  Object.assign(entry, { hasSeenAction: true, isSent: event.key === "Enter" });
});
onEach(["change", "blur"], (event) => {
  if (!entry || entry.isLeft || originOf(event) !== entry.field) return;
  // A stepper's button changes the value as it is pressed, before the field is left.
  if (entry.hasSeenAction && !entry.loss && textIn(entry.field) !== entry.text) entry = null;
  else entry.isLeft = true;
});
// From here on a change may be the next action's doing, as when a form is reset or a total is worked out.
onEach(["pointerup", "beforeinput", "input"], (event) => {
  if (!entry || entry.isOver) return;
  if (event.type !== "pointerup" && isDrawnIn(originOf(event), entry.field)) {
    // More typing makes another value. A mask sends events of its own.
    if (event.isTrusted && !entry.loss && !entry.isSent) entry = null;
    return;
  }
  if (!entry.isLeft) return void (entry.hasSeenAction = true);
  entry.isOver = true;
  judge(entry, { mayBeEmptied: entry.isSent });
});
// Enter hands the value over, and sends the form at once.
addEventListener("change", (event) => entry?.isSent && originOf(event) === entry.field && judge(Object.assign(entry, { isOver: true }), { mayBeEmptied: true }));
// A form must not be sent with a value that the step did not give.
onEach(["click", "submit"], (event) => {
  if (!entry?.loss) return;
  entry.loss.hasStoppedAction = true;
  event.preventDefault();
  event.stopImmediatePropagation();
});

// Leaving a field may bring its error, which pushes the button away between the press and the release.
let press = null;
onEach(["pointerdown"], (event) => {
  const button = entry && originOf(event).closest?.("button:not([aria-haspopup]), [type=submit], a[href]");
  press = button && { button, top: button.getBoundingClientRect().top };
});
onEach(["click"], (event) => press && isDrawnIn(originOf(event), press.button) && (press = null));
const hasMissedClick = () => !!press?.button.isConnected && !press.button.disabled && press.button.getBoundingClientRect().top !== press.top;

// What a timer changes is known to come from the leaving that set it, whatever has been pressed since.
spyOn("setTimeout", (set, callback, delay, ...rest) => {
  const [left, cause] = [entry, window.event];
  const isOfLeaving = left && /^(blur|focusout|change)$/.test(cause?.type) && originOf(cause) === left.field;
  if (!isOfLeaving || typeof callback !== "function" || delay > LONGEST_ANSWER_MS) return set(callback, delay, ...rest);
  const run = (...given) => {
    const before = textIn(left.field);
    // A framework draws the new value in a later task.
    later(async () => {
      if (textIn(left.field) !== before) await judge(left, { mayBeEmptied: left.isSent });
      left.timers.delete(id);
    });
    callback.apply(window, given);
  };
  const id = set(run, delay, ...rest);
  left.timers.add(id);
  return id;
});
spyOn("clearTimeout", (clear, id) => (entry?.timers.delete(id), clear(id)));

// After an action: the loss, if leaving the field brought one, or whether the field has yet to be left.
async function afterLeaving() {
  const left = entry;
  if (!left) return {};
  if (!left.loss && !left.isLeft && !left.isSent && hasFocus(left.field)) {
    if (textIn(left.field) === left.text) return { isOpen: true };
  } else {
    for (const end = now() + LONGEST_ANSWER_MS + 100; left.timers.size && now() < end; ) await new Promise((resolve) => later(resolve, 4));
    if (left.isLeft && !left.isOver && !left.isSent) await finishOwnWork().then(() => judge(left));
  }
  const isClickMissed = hasMissedClick();
  entry = press = null;
  return { loss: left.loss, isClickMissed };
}

// Whether a check is about what the field holds, or about an error.
async function testsALimit({ isOfField, find, state, negated, expected }) {
  if (find === "error" || find === "warning") return !negated;
  if (!find && isOfField && !["visible", "enabled", "disabled", "focused", "required"].includes(state)) return true;
  for (const tone of expected === undefined || negated ? [] : ["error", "warning"])
    if ((await decideNow([document.documentElement], { find: tone, expected, caseless: true })).holds) return true;
  return false;
}

const forgetEntry = () => !(entry = null);
