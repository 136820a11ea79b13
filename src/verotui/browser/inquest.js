// What a page shows, and hides, after a step has failed. `witness.py` reads it.
() => {
  const MOST = 2000;
  const CONTROLS = "a, button, input:not([type=hidden]), select, textarea, summary, [role=button], [role=link], [role=tab], [role^=menuitem], [role=option], [role=checkbox], [role=combobox]";
  const all = (selector, within = document) => [...within.querySelectorAll(selector)].slice(0, MOST);
  const tidy = (text) => (text ?? "").replace(/\s+/g, " ").trim().slice(0, 1000);
  const shown = (one) => one.checkVisibility({ visibilityProperty: true }) && one.getClientRects().length > 0;
  const named = (ids) => (ids ?? "").split(/\s+/).map((id) => document.getElementById(id)).filter(Boolean);
  const textOf = (elements) => tidy(elements.map((one) => one.textContent).join(" "));
  // A label may hold its control, whose options are no part of the name.
  const wordsBeside = (control, node) =>
    node === control ? " " : node.contains(control) ? [...node.childNodes].map((child) => wordsBeside(control, child)).join("") : node.textContent;
  const nameOf = (one) =>
    tidy(one.getAttribute("aria-label")) || textOf(named(one.getAttribute("aria-labelledby"))) ||
    (one.matches("input, select, textarea")
      ? tidy([...(one.labels ?? [])].map((label) => wordsBeside(one, label)).join(" ")) || tidy(/^(submit|button)$/.test(one.type) ? one.value : one.placeholder)
      : tidy(one.textContent));

  const openers = new Map(all("[aria-controls], [popovertarget]").filter(shown).flatMap((one) =>
    named(one.getAttribute("aria-controls") ?? one.getAttribute("popovertarget")).map((held) => [held, one])));
  function openerOf(element) {
    for (let up = element.parentElement; up && up !== document.body; up = up.parentElement) {
      const opener = [
        openers.get(up),
        up.matches("details:not([open])") && up.querySelector("summary"),
        up.matches("[role=tabpanel], [role=menu]") && named(up.getAttribute("aria-labelledby"))[0],
        !shown(up) && up.previousElementSibling?.matches("button, [aria-expanded=false], [aria-haspopup]") && up.previousElementSibling,
      ].find((one) => one && shown(one));
      if (opener) return nameOf(opener);
    }
    return "";
  }

  // A summary of a form's errors may stand just before it.
  const isOfAForm = (one) => one.closest("form") || (!one.matches("[role=alert]") && one.nextElementSibling?.matches("form"));
  const messages = new Map();
  for (const field of all("[aria-invalid=true], :is(input, select, textarea):user-invalid").filter(shown)) {
    const notes = named(field.getAttribute("aria-errormessage") ?? field.getAttribute("aria-describedby")).filter(shown);
    const said = textOf(notes) || tidy(field.validationMessage) || "marked as invalid";
    messages.set(notes[0] ?? field, `${nameOf(field) || "A field"}: ${said}`);
  }
  for (const note of all("[role=alert], [class*=error i], [class*=invalid i], [id*=error i]").filter(isOfAForm).filter(shown)) {
    const isKnown = [...messages.keys()].some((one) => one.contains(note) || note.contains(one));
    // A form may mark the label of a refused field in the same way as its message.
    const label = note.closest("label");
    if (label && tidy(label.innerText).startsWith(tidy(note.innerText).slice(0, 20)) || /^\W*$/.test(note.innerText)) continue;
    if (!isKnown && !note.matches(CONTROLS) && !note.querySelector(CONTROLS) && tidy(note.innerText)) messages.set(note, tidy(note.innerText));
  }

  const controls = all(CONTROLS);
  const onTop = (one) => {
    const box = one.getBoundingClientRect();
    return one.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
  };
  const floats = (one) => one && (one.matches("dialog, [role$=dialog]") || getComputedStyle(one).position === "fixed" || floats(one.parentElement));
  const visible = controls.filter(shown);
  const waiting = all("[aria-busy=true], [role=progressbar]:not([aria-valuenow]), progress:indeterminate").find(shown);
  return JSON.stringify({
    visible: visible.map(nameOf),
    hidden: controls.filter((one) => !shown(one)).map((one) => [nameOf(one), openerOf(one)]),
    overlaid: visible.filter((one) => onTop(one) && floats(one)).map(nameOf),
    messages: [...messages.values()],
    workers: window[Symbol.for("vero.page")]?.scriptsOfWorkers() ?? [],
    passwords: all("input[type=password]").filter(shown).length,
    busy: waiting ? nameOf(waiting) || "a progress indicator" : (document.body?.innerText.match(/^\s*(loading|please wait)\b[^\n]{0,30}(…|\.\.\.)\s*$/im)?.[0].trim() ?? ""),
  });
}
