// What the page is still doing because of the last action: timers, animations, DOM changes, leaving.

// Taken before the page's own scripts can replace them.
const { getComputedStyle, Map, Set, WeakMap, WeakRef, Promise, Float32Array } = window;
const now = performance.now.bind(performance);
const later = setTimeout.bind(window);

// A timer set this soon after an input event was started by it.
const CAUSED_WITHIN_MS = 120;
// Longer timers hide toasts and poll; they are not the answer to an action.
const LONGEST_TIMER_MS = 2000;
// A page may take in what was typed only after a pause. Whatever is pressed before then sends the old value.
const LONGEST_DEBOUNCE_MS = 600;
// A timer that keeps setting itself is a clock.
const DEEPEST_TIMER = 3;
// Automation turns the browser's popup blocker off, and tabs without end would bring the machine to a halt.
const MOST_POPUPS = 12;

const activity = { actedAt: now(), changedAt: 0, changes: 0, leavingAt: -1e9, openingAt: -1e9, depth: 0, popups: 0 };
const timers = new Map();

const changes = new MutationObserver(() => {
  activity.changedAt = now();
  activity.changes++;
});
const watched = new WeakSet();
function watch(root) {
  if (watched.has(root)) return;
  watched.add(root);
  changes.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
}
watch(document);

for (const type of ["pointerdown", "pointerover", "click", "keydown", "input", "change", "scroll", "load"])
  addEventListener(type, () => (activity.actedAt = now()), { capture: true, passive: true });
for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (activity.popups = 0), { capture: true });
addEventListener("DOMContentLoaded", () => (activity.actedAt = now()));
addEventListener("beforeunload", () => (activity.leavingAt = now()));

function opensTab(target) {
  return target && !["_self", "_top", "_parent"].includes(target) && !frames[target];
}
addEventListener("click", (event) => {
  const link = event.composedPath().find((node) => node.localName === "a" && node.href);
  if (link && !event.defaultPrevented && !link.download && opensTab(link.target)) activity.openingAt = now();
});
addEventListener("submit", (event) => {
  if (!event.defaultPrevented && opensTab(event.target.getAttribute("target"))) activity.openingAt = now();
});

function spyOn(name, apply) {
  window[name] = new Proxy(window[name], { apply: (native, _, given) => apply(native.bind(window), ...given) });
}
// What listens for a key coming up, which a value that is filled in at once would never reach.
const keyed = new WeakSet();
const { apply } = Reflect;
EventTarget.prototype.addEventListener = new Proxy(EventTarget.prototype.addEventListener, {
  apply(listen, target, given) {
    if (given[0] === "keyup" && target?.localName === "input") keyed.add(target);
    return apply(listen, target, given);
  },
});
spyOn("open", (open, ...given) => {
  if (!opensTab(given[1] || "_blank")) return open(...given);
  if (++activity.popups > MOST_POPUPS) return null;
  activity.openingAt = now();
  return open(...given);
});
spyOn("setTimeout", (set, callback, delay, ...rest) => {
  const caused = activity.depth ? activity.depth < DEEPEST_TIMER : now() - activity.actedAt < CAUSED_WITHIN_MS;
  if (!caused || typeof callback !== "function" || delay > LONGEST_TIMER_MS) return set(callback, delay, ...rest);
  const depth = activity.depth + 1;
  const run = (...given) => {
    timers.delete(id);
    activity.depth = depth;
    try {
      callback.apply(window, given);
    } finally {
      activity.depth = 0;
    }
  };
  const id = set(run, delay, ...rest);
  const holdsTyping = window.event?.type === "input" && delay <= LONGEST_DEBOUNCE_MS;
  timers.set(id, { holdsTyping, delay: Number(delay) || 0, due: now() + (Number(delay) || 0) });
  return id;
});
for (const name of ["clearTimeout", "clearInterval"])
  spyOn(name, (clear, id) => {
    timers.delete(id);
    return clear(id);
  });

const MOVES = /opacity|transform|translate|scale|height|width|top|left|right|bottom|margin|visibility|grid/;

// Ripples, focus rings and spinners change nothing that a next step could need.
function rearranges(animation) {
  const target = animation.effect?.target;
  if (!target || animation.playState !== "running" || animation.effect.pseudoElement) return false;
  if (!(animation.effect.getComputedTiming().endTime <= 1000)) return false;
  if (animation.transitionProperty && !MOVES.test(animation.transitionProperty)) return false;
  if (target.closest("button, a, label, legend, [role=button], [role=tab]")) return false;
  // A backdrop has no words, but a dialog follows it.
  return target.textContent.trim() !== "" || (target.offsetWidth >= 0.9 * innerWidth && target.offsetHeight >= 0.9 * innerHeight);
}

function isBusy({ longestTimer, silence, motion }) {
  for (const [id, timer] of timers) {
    if (now() > timer.due + 1000) timers.delete(id);
    else if (timer.delay <= longestTimer) return true;
  }
  if (now() - activity.changedAt < silence) return true;
  return motion && document.getAnimations().some(rearranges);
}

const isTypingHeld = () => [...timers.values()].some((timer) => timer.holdsTyping && timer.delay > 20);

// A click on a button leaves the field, on which many pages take the value in at once.
async function letTypingIn(pressed) {
  if (pressed?.closest("button, input[type=submit]") && isTypingHeld()) deepFocus()?.blur();
  for (const end = now() + LONGEST_DEBOUNCE_MS + 100; isTypingHeld() && now() < end; ) await new Promise((resolve) => later(resolve, 4));
  await new Promise((resolve) => later(resolve));
}

// Resolves when the page has gone quiet, or after `bound` milliseconds. With `look`, a snapshot follows on a second line.
async function settle(patience) {
  const start = now();
  // One task's delay lets a form's submission and a framework's batched render begin.
  await new Promise((resolve) => later(resolve));
  const leaving = () => now() - activity.leavingAt < 500;
  while (!leaving() && now() - start < patience.bound && isBusy(patience))
    await new Promise((resolve) => later(resolve, 4));
  const opening = now() - activity.openingAt < 5000;
  activity.openingAt = -1e9;
  const reached = patience.further.filter((stricter) => !isBusy(stricter)).length;
  const isWorthALook = patience.look && !leaving() && !opening && document.readyState === "complete";
  return `${[leaving(), opening, document.readyState, reached, isTypingHeld()].join()}\n${isWorthALook ? snapshot(patience.look) : ""}`;
}
