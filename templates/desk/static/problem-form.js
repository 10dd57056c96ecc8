// The page on which a problem is written: its fields, its draft and its preview.

import { say } from "./messages.js";
import { Keeper } from "./problem-draft.js";
import { Fields, fitToText } from "./problem-fields.js";
import { Preview } from "./problem-preview.js";

const [root, save, kept, restore, shownIn] = ["fields", "save", "kept", "restore", "shown-in"].map((id) => document.getElementById(id));
const ticks = [...document.querySelectorAll("#languages input")];
const removals = []; // for each removed row, how to put it back
let turn = 0; // each has other numbers

function sayHowKeepingWent(error) {
  if (error || kept.dataset.failed) say({ faults: error ? [error] : [] });
  kept.dataset.failed = error ?? "";
  kept.textContent = error ? "" : kept.dataset.kept;
}

const keeper = new Keeper(JSON.parse(root.dataset.draft), root.dataset.keep, sayHowKeepingWent);
const { form } = keeper.draft;
const fields = new Fields(root, form, {
  blanks: JSON.parse(root.dataset.blanks),
  get languages() {
    return form.languages;
  },
  changed,
  removed(putBack) {
    removals.push(putBack);
    restore.hidden = false;
  },
});
const preview = new Preview(
  () => keeper.asFields({ language: shownIn.value, turn }),
  (place) => fields.find(place),
);

function changed() {
  for (const said of document.querySelectorAll("#save .message, #said .done")) said.remove(); // of an earlier save
  preview.update();
  keeper.changed();
}

function showLanguages() {
  for (const tick of ticks) tick.checked = form.languages.includes(tick.value);
  if (form.languages.length && !form.languages.includes(shownIn.value)) [shownIn.value] = form.languages;
  shownIn.hidden = form.languages.length < 2;
  root.classList.toggle("in-one-language", form.languages.length < 2);
  fields.refresh();
}

function fitEveryBox() {
  const { scrollX, scrollY } = window; // the page is shorter for an instant
  root.querySelectorAll("textarea").forEach(fitToText);
  window.scrollTo(scrollX, scrollY);
}

document.querySelector("#languages").addEventListener("input", () => {
  form.languages = ticks.filter((tick) => tick.checked).map((tick) => tick.value);
  showLanguages();
  changed();
});
root.addEventListener("input", ({ target }) => target.matches("textarea") && fitToText(target));
root.addEventListener("change", ({ target }) => target.matches("select, [type=checkbox]") && fitEveryBox()); // others may show now
root.addEventListener("toggle", fitEveryBox, true);
window.addEventListener("resize", fitEveryBox);
document.fonts.ready.then(fitEveryBox);

restore.addEventListener("click", () => {
  removals.pop()();
  restore.hidden = !removals.length;
});
shownIn.addEventListener("change", () => preview.update(0));
document.querySelector("#again").addEventListener("click", () => {
  turn += 1;
  preview.update(0);
});

// desk.js sends this form. Saving takes lint's turn, so after a refusal the findings are asked for again.
let sentRevision;
save.addEventListener("formdata", ({ formData }) => {
  sentRevision = keeper.draft.revision;
  formData.set("draft", JSON.stringify(keeper.draft));
});
save.addEventListener("saved", () => keeper.wasKept(sentRevision));
new MutationObserver(() => save.ariaBusy === "false" && preview.resume()).observe(save, { attributeFilter: ["aria-busy"] });

showLanguages();
fitEveryBox();
preview.update(0);
