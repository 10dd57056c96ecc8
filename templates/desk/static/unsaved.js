// A form marked data-settings keeps what was typed: when another form of its page is saved, it is carried over the
// reload, and leaving the page asks first. Its hidden fields go along, so it still cannot write over newer settings.

import { message } from "./messages.js";

const CARRIED = "grader-unsaved";
const unsaved = new Set();
const addressOf = (form) => `${location.pathname} ${form.getAttribute("action")}`;

function asTyped(form) {
  for (const field of form.querySelectorAll("input:not([type=file]), textarea")) {
    field.defaultValue = field.value;
    if (field.type === "checkbox") field.defaultChecked = field.checked;
  }
  for (const option of form.querySelectorAll("option")) option.defaultSelected = option.selected;
  for (const box of form.querySelectorAll(".message.sent")) box.remove();
  return form.innerHTML;
}

export function carryOver(saved, staysHere) {
  unsaved.delete(saved);
  if (!staysHere || !saved.closest("main")) return;
  sessionStorage.setItem(CARRIED, JSON.stringify(Object.fromEntries([...unsaved].map((form) => [addressOf(form), asTyped(form)]))));
  unsaved.clear();
}

// The browser will ask before leaving, and tells no script the answer.
export const mayStay = () => unsaved.size > 0;

export function noteChange(element) {
  const form = element.closest("form[data-settings]");
  if (form && !element.closest("dialog") && element.type !== "file") unsaved.add(form);
}

export function keepUnsaved() {
  const carried = JSON.parse(sessionStorage.getItem(CARRIED) ?? "{}");
  sessionStorage.removeItem(CARRIED);
  for (const form of document.querySelectorAll("form[data-settings]")) {
    if (!(addressOf(form) in carried)) continue;
    form.innerHTML = carried[addressOf(form)];
    form.append(message("note sent", [document.body.dataset.unsaved]));
    unsaved.add(form);
  }
  document.addEventListener("input", ({ target }) => noteChange(target));
  window.addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());
}
