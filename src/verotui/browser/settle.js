// Waits until the page has done what the last action started, and notices the tabs that it opens.

// Automation turns the browser's popup blocker off, and tabs without end would bring the machine to a halt.
const MOST_POPUPS = 12;

Object.assign(activity, { openingAt: -1e9, popups: 0 });
for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (activity.popups = 0), { capture: true });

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
spyOn("open", (open, ...given) => {
  if (!opensTab(given[1] || "_blank")) return open(...given);
  if (++activity.popups > MOST_POPUPS) return null;
  activity.openingAt = now();
  return open(...given);
});

// A shared worker outlives its page, so the browser never tells the page that the worker's script has come.
const workerScripts = [];
const scriptsOfWorkers = () => workerScripts;
if (window.SharedWorker)
  window.SharedWorker = new Proxy(SharedWorker, {
    construct(native, given, derived) {
      const worker = Reflect.construct(native, given, derived);
      workerScripts.push(new URL(given[0], document.baseURI).href);
      return worker;
    },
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
    else if (timer.delay <= longestTimer && !timer.followsAnswer) return true;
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
