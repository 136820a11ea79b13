// Small stand-ins for the controls of component libraries, each with the behaviour that makes it hard to drive.
const all = (selector) => [...document.querySelectorAll(selector)];
const make = (tag, properties, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};
const say = (text) => (document.getElementById("said").textContent = text);
const chip = (text, remove) => make("span", {}, make("span", {}, text), make("button", { type: "button", ariaLabel: "Remove", onclick: remove }, "×"));

for (const select of all(".select")) {
  const multiple = "multiple" in select.dataset;
  const labels = select.dataset.options?.split(",") ?? Array.from({ length: select.dataset.virtual }, (_, n) => `Bay ${n + 1}`);
  const face = make("div", { role: "combobox", ariaExpanded: "false", tabIndex: 0, style: "min-height: 22px" });
  let list;
  select.chosen = select.dataset.chosen?.split(",") ?? [];
  const close = () => (list?.remove(), (face.ariaExpanded = "false"));
  const toggle = (label) => {
    const others = select.chosen.filter((one) => one !== label);
    select.chosen = !multiple ? [label] : others.length < select.chosen.length ? others : [...others, label];
    draw();
    if (!multiple) close();
  };
  const draw = () => face.replaceChildren(...select.chosen.map((label) => (multiple ? chip(label, (event) => (event.stopPropagation(), toggle(label))) : label)));
  const option = (label) => make("div", { role: "option", ariaDisabled: label.endsWith("!") || null, onclick: () => label.endsWith("!") || toggle(label) }, label.replace("!", ""));
  face.onclick = () => {
    if (face.ariaExpanded === "true") return close();
    const inner = make("div", { style: `height: ${20 * labels.length}px; box-sizing: border-box` });
    list = make("div", { role: "listbox" }, inner);
    list.onscroll = () => {
      const first = Math.floor(list.scrollTop / 20);
      inner.style.paddingTop = `${20 * first}px`;
      inner.replaceChildren(...labels.slice(first, first + 8).map(option));
    };
    list.onscroll();
    select.append(list);
    face.ariaExpanded = "true";
  };
  addEventListener("keydown", (event) => event.key === "Escape" && close());
  select.append(face);
  draw();
}

for (const input of all("[data-suggest]")) {
  const list = make("ul", { className: "floating" });
  input.oninput = () =>
    setTimeout(() => {
      const fitting = input.dataset.suggest.split(",").filter((label) => label.startsWith(input.value));
      list.replaceChildren(...fitting.map((label) => make("li", { onclick: () => ((input.value = input.chosen = label), list.remove()) }, label)));
      input.after(list);
    }, 80);
}

for (const input of all("[data-chips]"))
  input.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    input.before(chip(input.value, (event) => event.target.parentNode.remove()));
    input.value = "";
  };

for (const input of all("[data-mask]")) {
  input.oninput = (event) => (input.value = event.data?.length > 1 ? "" : input.value.replace(/^(\d{3})(\d)/, "$1-$2"));
}

for (const box of all("#code input")) box.oninput = () => box.nextElementSibling?.focus();

for (const slider of all("[role=slider]"))
  slider.onkeydown = (event) => {
    const now = Number(slider.ariaValueNow);
    slider.ariaValueNow = Math.min(50, { Home: 0, ArrowRight: now + 5, ArrowLeft: now - 5 }[event.key] ?? now);
  };

for (const input of all("[data-calendar]")) {
  const sheet = make("div", { className: "floating" });
  const draw = (year, month) => {
    const first = new Date(year, month, 1);
    const pick = (day) => ((input.value = new Date(year, month, day).toLocaleDateString("sv")), sheet.remove());
    const days = Array.from({ length: new Date(year, month + 1, 0).getDate() }, (_, n) => make("td", { onclick: () => pick(n + 1) }, n + 1));
    sheet.replaceChildren(
      make("button", { onclick: () => draw(year, month - 1) }, "‹"),
      make("span", {}, first.toLocaleDateString("en", { month: "long", year: "numeric" })),
      make("button", { onclick: () => draw(year, month + 1) }, "›"),
      make("table", {}, ...[0, 7, 14, 21, 28].map((start) => make("tr", {}, ...days.slice(start, start + 7)))),
    );
  };
  input.onclick = () => (draw(2031, 0), input.parentNode.after(sheet));
}

for (const button of all("[data-menu]")) {
  const menu = document.querySelector(`[data-for=${button.dataset.menu}]`);
  button.onclick = () => (button.ariaExpanded = !(menu.hidden = !menu.hidden));
}
for (const item of all("[data-submenu]")) item.onmouseenter = () => (item.nextElementSibling.hidden = false);
for (const tab of all("[role=tab]")) tab.onclick = () => all("[role=tab]").forEach((other) => (other.ariaSelected = other === tab));

for (const header of all("[data-sort]"))
  header.onclick = () => {
    const sign = (header.sign = -(header.sign ?? -1));
    const number = (row) => Number(row.cells[header.cellIndex].textContent.replace("$", ""));
    const body = header.closest("table").tBodies[0];
    body.append(...[...body.rows].sort((one, other) => sign * (number(one) - number(other))));
  };

for (const cell of all("[data-edit]"))
  cell.ondblclick = () => {
    const input = make("input", { onkeydown: (event) => event.key === "Enter" && (cell.textContent = `$${Number(input.value).toFixed(2)}`) });
    cell.replaceChildren(input);
    input.focus();
  };

let dragged;
for (const item of all("[draggable]")) {
  item.ondragstart = () => (dragged = item) && undefined;
  item.ondragover = (event) => event.preventDefault();
  item.ondrop = (event) => item[event.offsetY < item.offsetHeight / 2 ? "before" : "after"](dragged);
}
