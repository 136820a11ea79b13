// The status filter: a dropdown made of plain elements, as most component libraries make theirs.
const box = document.querySelector("[role=combobox]");
if (box) {
  const list = document.getElementById(box.getAttribute("aria-controls"));
  const show = (open) => {
    list.hidden = !open;
    box.setAttribute("aria-expanded", open);
  };
  document.addEventListener("click", (event) => show(event.target === box && list.hidden));
  for (const option of list.children) {
    option.tabIndex = 0;
    option.addEventListener("click", () => {
      location.search = new URLSearchParams({ status: option.textContent });
    });
  }
  box.parentElement.addEventListener("keydown", (event) => {
    if (event.key === "Enter") event.target.click();
    if (event.key === "Escape") show(false);
  });
}
