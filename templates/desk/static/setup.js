// The Set up tab's conveniences. The program checks and saves everything.

import { startPicker } from "./picker.js";
import { withProgress } from "./requests.js";

// A tolerance has a size only if its kind needs one.
function followTheKind(select) {
  const size = select.nextElementSibling;
  size.value = select.selectedOptions[0].dataset.example;
  size.disabled = !size.value;
}

function addUpPoints() {
  const points = [...document.querySelectorAll(".points input")].map((input) => Number(input.value) || 0);
  document.querySelector("#total").textContent = Number(points.reduce((sum, one) => sum + one, 0).toFixed(4));
}

function offerTheBrowsersZone(button) {
  const { due, timezone } = button.form.elements;
  const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const showIfOther = () => (button.hidden = !own || timezone.value === own);
  if (own && !timezone.value && !due.value) timezone.value = own;
  button.textContent = button.dataset.label.replace("{zone}", own);
  button.addEventListener("click", () => {
    timezone.value = own;
    showIfOther();
  });
  timezone.addEventListener("input", showIfOther);
  showIfOther();
}

document.addEventListener("input", ({ target }) => {
  if (target.matches(".tolerance select")) followTheKind(target);
  if (target.matches(".points input")) addUpPoints();
  if (target.name === "versions") target.form.querySelector("[type=checkbox][name=on_paper]").checked = Boolean(target.value);
  if (target.name === "roster" && target.form.elements.same_people) target.form.elements.same_people.checked = false;
});

// Enter would press the form's first button, which only saves.
document.querySelector("[name=count]")?.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  event.target.nextElementSibling.click();
});

// The page has loaded once the preview in its frame has been dealt and typeset.
if (document.readyState !== "complete") withProgress(new Promise((done) => window.addEventListener("load", done)));
document.querySelectorAll("#own-zone").forEach(offerTheBrowsersZone);
document.querySelectorAll("#picker").forEach(startPicker);
