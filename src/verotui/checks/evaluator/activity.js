// What the page is still doing because of the last action: timers, requests, DOM changes, leaving.

// Taken before the page's own scripts can replace them.
const { getComputedStyle, Map, Set, WeakMap, WeakRef, WeakSet, Promise, Float32Array, URL, CSS } = window;
const { apply } = Reflect;
const now = performance.now.bind(performance);
const later = setTimeout.bind(window);

// A timer set this soon after an input event was started by it.
const CAUSED_WITHIN_MS = 120;
// Longer timers poll or end a session; they are not the answer to an action.
const LONGEST_TIMER_MS = 5000;
// A page that has only loaded or been pointed at sets many timers that answer nothing.
const LONGEST_IDLE_TIMER_MS = 2000;
// A page may take in what was typed only after a pause. Whatever is pressed before then sends the old value.
const LONGEST_DEBOUNCE_MS = 600;
// A timer that keeps setting itself is a clock.
const DEEPEST_TIMER = 3;
// Only a request that begins this soon after an action, or from one of its timers, is its work.
const REQUESTED_WITHIN_MS = 1000;

const activity = { actedAt: now(), inputAt: -1e9, answeredAt: -1e9, changedAt: 0, changes: 0, leavingAt: -1e9, depth: 0 };
const timers = new Map();
const requests = new Set();
const changeListeners = [];

const changes = new MutationObserver((records) => {
  activity.changedAt = now();
  activity.changes++;
  for (const listener of changeListeners) listener(records);
});
const watched = new WeakSet();
function watch(root) {
  if (watched.has(root)) return;
  watched.add(root);
  changes.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
}
watch(document);

const INPUT_EVENTS = ["pointerdown", "click", "keydown", "input", "change"];
for (const type of [...INPUT_EVENTS, "pointerover", "scroll", "load"])
  addEventListener(type, () => (activity.actedAt = now()), { capture: true, passive: true });
for (const type of INPUT_EVENTS) addEventListener(type, () => (activity.inputAt = now()), { capture: true });
addEventListener("DOMContentLoaded", () => (activity.actedAt = now()));
addEventListener("beforeunload", () => (activity.leavingAt = now()));

function spyOn(name, spy) {
  window[name] = new Proxy(window[name], { apply: (native, _, given) => spy(native.bind(window), ...given) });
}
function afterEach(prototype, name, note) {
  prototype[name] = new Proxy(prototype[name], {
    apply(native, target, given) {
      const result = apply(native, target, given);
      note(target, given, result);
      return result;
    },
  });
}

// What listens for a key coming up, which a value that is filled in at once would never reach.
const keyed = new WeakSet();
// What listens to the wheel may scroll by script, where its style says that it only clips.
const wheeled = new WeakSet();
afterEach(EventTarget.prototype, "addEventListener", (target, [type]) => {
  if (type === "keyup" && target?.localName === "input") keyed.add(target);
  if (type === "wheel" && target?.localName) wheeled.add(target);
});

// A closed root is drawn like any other, but can be reached only as it is made.
const closedRoots = new WeakMap();
afterEach(Element.prototype, "attachShadow", (host, _, root) => root.mode === "closed" && closedRoots.set(host, root));

spyOn("setTimeout", (set, callback, delay, ...rest) => {
  const followsAction = activity.depth ? activity.depth < DEEPEST_TIMER : now() - activity.actedAt < CAUSED_WITHIN_MS;
  const followsAnswer = !followsAction && !activity.depth && now() - activity.answeredAt < CAUSED_WITHIN_MS;
  const longest = now() - activity.inputAt < REQUESTED_WITHIN_MS ? LONGEST_TIMER_MS : LONGEST_IDLE_TIMER_MS;
  if (!(followsAction || followsAnswer) || typeof callback !== "function" || delay > longest) return set(callback, delay, ...rest);
  const depth = followsAnswer ? DEEPEST_TIMER : activity.depth + 1;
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
  timers.set(id, { holdsTyping, followsAnswer, delay: Number(delay) || 0, due: now() + (Number(delay) || 0) });
  return id;
});
for (const name of ["clearTimeout", "clearInterval"])
  spyOn(name, (clear, id) => {
    timers.delete(id);
    return clear(id);
  });

// Returns what to call when the answer has come.
function requested(method = "GET") {
  const request = { sentAt: now(), isWrite: !/^get$/i.test(method) };
  if (now() - activity.actedAt < REQUESTED_WITHIN_MS || (activity.depth && activity.depth < DEEPEST_TIMER)) requests.add(request);
  return () => requests.delete(request) && (activity.answeredAt = now());
}
// `finally` gives the page a promise of its own, so a failure that it ignores is still reported as unhandled.
spyOn("fetch", (fetch, ...given) => fetch(...given).finally(requested(given[1]?.method ?? given[0]?.method)));
const methods = new WeakMap();
afterEach(XMLHttpRequest.prototype, "open", (request, [method]) => methods.set(request, method));
afterEach(XMLHttpRequest.prototype, "send", (request) => request.readyState !== 4 && request.addEventListener("loadend", requested(methods.get(request))));

// A longer timer puts a message away or saves a draft. It is not the page's answer to the input.
const LONGEST_ANSWER_MS = 1000;
const LONGEST_OWN_REQUEST_MS = 2500;
// What a page does with a server's answer takes a few tasks.
const AFTER_ANSWER_MS = 30;
const LONGEST_OWN_WORK_MS = 4000;

const originOf = (event) => event.composedPath()[0];
const onEach = (types, listener) => types.forEach((type) => addEventListener(type, (event) => listener(event), { capture: true }));

let inputBeganAt = 0;
onEach(["pointerup", "drop", "click", "keydown", "input"], (event) => {
  // A click on a box brings an `input` after its own handlers, and a page's handlers may send further events.
  const isNew = event.isTrusted ? event.type !== "input" || !/^(checkbox|radio)$/.test(originOf(event).type) : now() - inputBeganAt > 50;
  if (isNew) inputBeganAt = now();
});

// A timer that lasts exactly as long as a ripple, a wordless flourish that no pointer can hit, only takes that away.
const endsARipple = (delay) =>
  document.getAnimations().some(({ animationName, effect }) =>
    animationName && effect.getComputedTiming().endTime === delay && !effect.target.textContent && getComputedStyle(effect.target).pointerEvents === "none");

// Waits for the timers and requests that the last input started, and for no others.
async function finishOwnWork() {
  const [start, since] = [now(), inputBeganAt - 1];
  const isAnAnswer = ({ due, delay, followsAnswer }) =>
    !followsAnswer && delay <= LONGEST_ANSWER_MS && due - delay >= since && due > now() - 1000 && !endsARipple(delay);
  const isAtWork = () =>
    [...timers.values()].some(isAnAnswer) ||
    [...requests].some(({ sentAt }) => sentAt >= since && now() - sentAt < LONGEST_OWN_REQUEST_MS) ||
    (activity.answeredAt > since && now() - activity.answeredAt < AFTER_ANSWER_MS);
  do await new Promise((resolve) => later(resolve, now() - start > 1 ? 4 : 0));
  while (isAtWork() && now() - start < LONGEST_OWN_WORK_MS);
}
