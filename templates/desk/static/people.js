// Copying a link, and finding a student.

import { narrowAsTyped } from "./searching.js";

const SHOWN_MS = 1500;

// A browser keeps its clipboard from a page in plain HTTP, so there the link is shown, ready to be copied.
function showSelected(button) {
  const box = Object.assign(document.createElement("input"), { value: button.dataset.copy, readOnly: true, ariaLabel: button.textContent });
  box.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  button.replaceWith(box);
  box.select();
}

async function copy(button) {
  try {
    await navigator.clipboard.writeText(button.dataset.copy);
  } catch {
    return showSelected(button);
  }
  button.dataset.label ??= button.textContent;
  button.textContent = button.dataset.copied;
  setTimeout(() => (button.textContent = button.dataset.label), SHOWN_MS);
}

for (const button of document.querySelectorAll("[data-copy]")) button.addEventListener("click", () => copy(button));

const search = document.querySelector("#find");
if (search) {
  narrowAsTyped(search);
  search.addEventListener("submit", (event) => event.preventDefault());
}
