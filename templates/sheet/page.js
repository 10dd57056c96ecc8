// Ties the items to the draft and the answer file, and says how things stand. Marking is not done here.
const form = document.querySelector("form");
const identity = JSON.parse(form.dataset.identity);
const words = JSON.parse(form.dataset.words);
const items = [...form.querySelectorAll("[data-item]")].map((part) => new Item(part, words));
const draft = new Draft(identity);
const byId = (id) => document.getElementById(id);
const labels = (some) => some.map((item) => item.label).join(", ");
const say = (key, details = {}) => words[key].replace(/\{(\w+)\}/g, (_, name) => details[name]);

// For each item, its answer in the file that was last saved or opened.
const inFile = new Map(items.map((item) => [item, ""]));
const unsaved = () => items.filter((item) => item.answer.trim() !== inFile.get(item).trim());

const earlier = new Map(earlierDraft(identity).flatMap(([label, text]) => {
  const item = items.find((one) => one.label === label);
  return item?.fitted(text) ? [[item, item.fitted(text)]] : [];
}));

function noteInFile(item, answer) {
  inFile.set(item, answer);
  draft.write(`${item.label}/saved`, answer);
}

function fileState() {
  const changed = unsaved();
  if (![...inFile.values()].some((answer) => answer.trim())) return changed.length ? "not-saved" : "empty";
  return changed.length ? "out-of-date" : "up-to-date";
}

// A screen reader speaks each change, so text that stays the same is left alone.
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function showState() {
  const state = fileState();
  setText(byId("progress"), say("progress", { done: items.filter((item) => !item.isBlank).length, all: items.length }));
  setText(byId("file-state"), state === "empty" ? "" : say(state, { items: labels(unsaved()) }));
  byId("file-state").className = state;
  byId("no-draft").hidden = draft.isKept;
  byId("earlier").hidden = ![...earlier.keys()].some((item) => item.isBlank);
}

function announce(sentences, tone = "") {
  byId("notice").textContent = sentences.filter(Boolean).join(" ");
  byId("notice").className = tone;
  showState();
}

// Take over what another tab, or an earlier visit, has written.
function catchUp() {
  for (const item of items) {
    const typed = draft.news(item.label, item.answer);
    if (typed !== null) item.answer = typed;
    inFile.set(item, draft.news(`${item.label}/saved`, inFile.get(item)) ?? inFile.get(item));
  }
  if (unsaved().length && byId("notice").className === "saved") announce([]);
  showState();
}

function save() {
  catchUp();
  saveAnswerFile(identity, Object.fromEntries(items.map((item) => [item.label, item.answer])));
  for (const item of items) noteInFile(item, item.answer);
  const blank = items.filter((item) => item.isBlank);
  announce([say("saved", identity), blank.length && say("blank", { items: labels(blank) })], "saved");
}

// Shows both answers to each item. Gives "file", "page", or "" if the student backs out.
function askWhichToKeep(differing, answers) {
  const dialog = byId("differences");
  dialog.querySelector(".compared").replaceChildren(...differing.map((item) => {
    const pair = dialog.querySelector("template").content.cloneNode(true);
    pair.querySelector(".label").textContent = item.label;
    pair.querySelector(".on-page").textContent = item.answer;
    pair.querySelector(".in-file").textContent = answers.get(item);
    return pair;
  }));
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}

async function answersIn(file) {
  const answers = new Map();
  for (const [label, text] of await readAnswerFile(file, identity)) {
    const item = items.find((one) => one.label === label);
    if (!item?.fitted(text)) throw new RefusedFile("damaged");
    answers.set(item, item.fitted(text));
  }
  return answers;
}

// Blank items are filled. Typing is replaced only if the student says so, and is never replaced by a blank.
// Gives false if they back out.
async function takeIn(answers) {
  catchUp();
  const differing = [...answers.keys()]
    .filter((item) => !item.isBlank && item.answer.trim() !== answers.get(item).trim());
  const choice = differing.length ? await askWhichToKeep(differing, answers) : "page";
  if (!choice) return false;
  for (const [item, answer] of answers) {
    if (item.isBlank || (choice === "file" && differing.includes(item))) {
      item.answer = answer;
      draft.write(item.label, answer);
    }
  }
  return true;
}

async function openFile(file) {
  const answers = await answersIn(file);
  if (!(await takeIn(answers))) return;
  for (const item of items) noteInFile(item, answers.get(item) ?? "");
  const garbled = [...answers.keys()].filter((item) => item.answer.includes("\ufffd"));
  const warning = garbled.length && say("garbled", { items: labels(garbled) });
  announce([say(answers.size ? "opened" : "opened-blank", { file: file.name }), warning], warning ? "warning" : "");
}

for (const item of items) {
  item.part.addEventListener("input", () => {
    draft.write(item.label, item.answer);
    announce([]);
    item.show();
  });
}
form.addEventListener("submit", (event) => event.preventDefault());
byId("save").addEventListener("click", save);
byId("bring-back").addEventListener("click", async () => {
  if (await takeIn(earlier)) announce([say("brought-back")]);
});
byId("open").addEventListener("click", () => byId("file").click());
byId("file").addEventListener("change", async ({ target }) => {
  const [file] = target.files;
  announce([]);
  try {
    if (file) await openFile(file);
  } catch (error) {
    if (!(error instanceof RefusedFile)) throw error;
    announce([say(error.message, error.details), say("unchanged")], "warning");
  }
  target.value = ""; // so that the same file can be chosen again
});
// A tab that was asleep misses storage events.
for (const event of ["storage", "focus", "focusin", "pageshow"]) addEventListener(event, catchUp);
addEventListener("beforeunload", (event) => {
  if (!draft.isKept && unsaved().length) event.preventDefault();
});

// Until here the page is as it stays when scripts are blocked.
byId("no-scripts").hidden = true;
byId("bar").hidden = false;
for (const field of form.querySelectorAll("input, textarea")) field.disabled = false;
catchUp();
