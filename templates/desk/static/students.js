// The list narrows as a name is typed, and Enter opens the first who is left.

import { searchable } from "./searching.js";

const form = document.querySelector("#find");
const rows = [...document.querySelectorAll("[data-search]")].map((row) => ({ row, fits: searchable(row.dataset.search) }));

form.addEventListener("input", ({ target }) => {
  for (const { row, fits } of rows) row.hidden = !fits(target.value);
  document.querySelector("#nobody").hidden = rows.some(({ row }) => !row.hidden);
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  document.querySelector("[data-search]:not([hidden]) a")?.click();
});
