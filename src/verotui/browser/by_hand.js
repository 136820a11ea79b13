// Tells verotui what a person does in the browser's window, each with a snapshot of the page from just before.
(() => {
  const own = () => window[Symbol.for("vero.page")];
  const look = () => own().snapshot({ stepWords: null, mostElements: 20000 });
  const path = (event) => event.composedPath().filter((node) => node.nodeType === Node.ELEMENT_NODE);
  const tell = (act, elements = [], value = "", seen = elements.length ? look() : "") =>
    window.verotuiByHand({ act, refs: own().refsOf(elements), value, seen });
  const on = (type, listener) => addEventListener(type, (event) => event.isTrusted && listener(event, ...path(event)), { capture: true });
  const NOT_TYPED = "[type=checkbox], [type=radio], [type=range], [type=file], [type=button], [type=submit], [type=reset], [type=image]";
  const takesText = (element) => element.isContentEditable || element.matches(`textarea, input:not(${NOT_TYPED})`);
  const PRESSED = "a, button, summary, [type=button], [type=submit], [role=button], [role=link], [role=tab], [role=menuitem]";

  let pressed = "";
  let typing = null;
  function finishTyping() {
    const { element, seen } = typing ?? {};
    typing = null;
    if (element) tell("type", [element], element.value ?? element.innerText.trim(), seen);
  }

  on("beforeinput", (_, element) => takesText(element) && (typing ??= { element, seen: look() }));
  // A date's picker and a colour's give a value with no key.
  on("input", (_, element) => takesText(element) && (typing ??= { element, seen: look() }));
  on("focusout", finishTyping);
  on("pointerdown", (_, element) => {
    if (element !== typing?.element) finishTyping();
    pressed = look();
  });
  on("click", (event, ...elements) => {
    const [element] = elements;
    // A field is told of once it has its value. Enter in a form sends a click to a button that was never pressed.
    const isForAValue = element.matches("select, option") || element.matches(NOT_TYPED) && !element.matches(PRESSED) || elements.some((one) => one.control)
      || takesText(element) && !element.readOnly && element.role !== "combobox";
    if (isForAValue || (!event.detail && !element.matches(":focus")) || event.detail > 2) return;
    tell(event.detail === 2 ? "double" : "click", elements, "", event.detail ? pressed : look());
  });
  on("contextmenu", (_, ...elements) => tell("right", elements, "", pressed));
  on("change", (_, element) => {
    if (element.matches("select")) tell("choose", [element], element.selectedOptions[0]?.label ?? "");
    else if (element.matches("[type=checkbox]")) tell(element.checked ? "tick" : "untick", [element]);
    else if (element.matches("[type=radio]")) tell("pick", [element]);
    else if (element.matches("[type=range]")) tell("set", [element], element.value);
    else if (element.matches("[type=file]") && element.files.length) tell("upload", [element], element.files[0].name);
  });
  on("keydown", ({ key }, element) => {
    const isText = key === "Enter" && (element.isContentEditable || element.matches(`textarea, select, ${PRESSED}`));
    if (!["Enter", "Escape"].includes(key) || isText) return;
    finishTyping();
    tell("key", [], key);
  });
  // A page that no link has led to came from the address bar, or from the browser's own buttons.
  if (window === top)
    addEventListener("DOMContentLoaded", () => {
      const way = performance.getEntriesByType("navigation")[0]?.type;
      if (way === "reload") tell("reload");
      else if (way === "back_forward" || !(document.referrer || opener)) tell("visit", [], location.href);
    });
})();
