// What a selector finds, in just enough detail to tell that it is still the recorded element.

function glance(elements, { reach, words }) {
  if (elements.length !== 1) return toJson({ count: elements.length });
  const [element] = elements;
  const role = roleOf(element);
  let holder = element;
  for (let level = 0; level < reach; level++) holder = drawnParent(holder) ?? holder;
  const around = words.length ? holder.innerText.toLowerCase().split(/[^\p{L}\p{N}]+/u) : [];
  return toJson({
    count: 1,
    role,
    tag: element.localName,
    name: nameOf(element, role).slice(0, LONGEST_CONTAINER_TEXT),
    text: element.matches("input, select, textarea") ? "" : tidy(element.textContent.slice(0, 2000)),
    code: `${element.getAttribute("name") ?? ""} ${element.getAttribute("id") ?? ""}`,
    visible: [...element.getClientRects()].some((box) => box.width > 0 && box.height > 0),
    inPlace: words.every((word) => around.includes(word)),
  });
}
