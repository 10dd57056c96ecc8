// The list narrows as a name is typed, and Enter opens the first who is left.

import { narrowAsTyped } from "./searching.js";

const form = document.querySelector("#find");
narrowAsTyped(form);

form.addEventListener("submit", (event) => {
  event.preventDefault();
  document.querySelector("[data-search]:not([hidden]) a")?.click();
});
