// The Term screens: finding a student, and the forms for categories and outside scores.

import { searchable } from "./searching.js";
import { noteChange } from "./unsaved.js";

function findStudents(input) {
  const rows = [...document.querySelectorAll("tr[data-about]")].map((row) => [row, searchable(row.dataset.about)]);
  input.addEventListener("input", () => {
    for (const [row, matches] of rows) row.hidden = !matches(input.value);
  });
}

// Only a guide while typing: the program checks the sum exactly.
function showTheSum(form) {
  const weights = [...form.querySelectorAll(".weight")].map((input) => {
    const [above, below = 1] = input.value.replace("%", "").split("/");
    return Number(above) / Number(below) || 0;
  });
  const sum = Number(weights.reduce((total, weight) => total + weight, 0).toFixed(4));
  const badge = form.querySelector("#weights");
  badge.value = `${sum}%`;
  badge.className = `badge ${sum === 100 ? "good" : sum ? "bad" : ""}`;
}

function editCategories(form) {
  const list = form.querySelector("#category-list");
  let rows = Math.max(0, ...[...list.querySelectorAll("[name=row]")].map((row) => Number(row.value)));
  form.addEventListener("click", ({ target }) => {
    if (target.id === "add-category") {
      const added = form.querySelector("template").content.firstElementChild.cloneNode(true);
      added.querySelector("[name=row]").value = ++rows;
      for (const field of added.elements) field.name = field.name.replace("ROW", rows);
      list.appendChild(added).querySelector(".field input").focus();
    }
    if (target.matches(".remove")) {
      noteChange(form);
      target.closest(".category").remove();
    }
    showTheSum(form);
  });
  form.addEventListener("input", ({ target }) => {
    // An assignment belongs in one place.
    for (const box of target.checked ? form.querySelectorAll(":checked[type=checkbox]") : []) {
      if (box !== target && box.value === target.value) box.checked = false;
    }
    showTheSum(form);
  });
  showTheSum(form);
}

function offerColumns(form) {
  form.addEventListener("change", ({ target }) => {
    if (target.type !== "file") return;
    form.querySelector("#columns").replaceChildren();
    if (target.files.length) form.requestSubmit(form.querySelector("#read-columns"));
  });
  // To fill in a row is to choose it.
  form.addEventListener("input", ({ target }) => {
    const box = target.closest("tr")?.querySelector("[name=use]");
    if (box && box !== target) box.checked = true;
  });
}

const parts = { "#finding": findStudents, "#categories": editCategories, "#new-scores": offerColumns };
for (const [selector, setUp] of Object.entries(parts)) document.querySelectorAll(selector).forEach(setUp);
