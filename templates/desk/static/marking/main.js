// The marking screen: what each key and button does.

import { request } from "../requests.js";
import { searchable } from "../searching.js";
import "./claim.js";
import { listenForKeys } from "./keys.js";
import { boxes, dropChanges, isChanged, isToBeSaved, keep, save, takeStep, tick } from "./pane.js";
import { closeEditor, openEditor, saveComment } from "./rubric.js";
import { address, draw, fetchUpcoming, find, findAll, frame, ifSeen, inTurn, isBusy, isReady, load, refuse, tell, view } from "./screen.js";
import { hasUnkeptText, keepTyped } from "./typing.js";
import { undo } from "./undo.js";
import { fetchFor, fit, rotate, turnPage, zoomIn, zoomOut } from "./viewer.js";

const SCROLL_PIXELS = 90;

// `where` is asked only when the step's turn comes. A mark that was chosen is saved first.
function go(where) {
  inTurn(async () => {
    if (isToBeSaved() && !(await save({ stay: true }))) return;
    const fields = where();
    if (fields) await load(fields);
  });
}

const goTheOtherWay = (name, one, other) => go(() => ({ ...view.stop, [name]: view.way[name] === one ? other : one }));

function goToItem(item) {
  go(() => (view.way.by === "student" && view.stop.student ? { ...view.stop, item } : { item }));
}

function goToStudent(student) {
  go(() => (view.way.by === "item" && view.stop.item ? { ...view.stop, student } : { student }));
}

function goToNeighbour(step) {
  go(() => {
    const labels = findAll(".items button").map((button) => button.dataset.item);
    const item = labels[labels.indexOf(view.stop.item) + step];
    return item && { ...view.stop, item };
  });
}

function goToTyped(typed) {
  const all = [...document.querySelector("#destinations").options];
  const exact = all.find((one) => [one.value, one.dataset.student].includes(typed.trim()));
  const found = exact ?? all.find((one) => typed.trim() && searchable(one.value)(typed));
  if (!found) return refuse(frame.dataset.noMatch);
  if (found.dataset.item) goToItem(found.dataset.item);
  else goToStudent(found.dataset.student);
}

// Choosing is as much a mark as saving is, since going on saves it.
function choose(change) {
  if (isReady()) change();
  else tell(frame.dataset.tooSoon, "ignored");
}

function give(name) {
  const button = find(`[data-do=${name}]`);
  if (button) ifSeen(() => save({ points: button.value, isFull: name === "full" }));
}

function focusOn(selector) {
  find(selector)?.focus();
  if (find(selector)?.matches("input")) find(selector).select();
}

function confirm() {
  if (find("[data-on-enter]")) return choose(() => find("[data-on-enter]").click());
  const stillWaits = find("#mark") && find("#total").value === "–";
  ifSeen(() => (isChanged() || stillWaits ? save() : view.next && load(view.next)));
}

function escape() {
  refuse("");
  if (closeEditor()) return;
  if (document.activeElement.matches("input, textarea, select")) document.activeElement.blur();
  else dropChanges();
}

const pan = (x, y) => (find("#viewer .pages") ?? find(".typed-work"))?.scrollBy(x * SCROLL_PIXELS, y * SCROLL_PIXELS);

const actions = {
  full: () => give("full"),
  half: () => give("half"),
  zero: () => give("zero"),
  keep: () => find("[data-do=keep]") && ifSeen(keep),
  comment: (place) => boxes()[place] && choose(() => tick(boxes()[place])),
  points: () => choose(() => focusOn("[name=points]")),
  note: () => choose(() => focusOn("[name=note]")),
  alone: () => choose(() => find("[name=alone]")?.click()),
  typeIn: () => choose(() => focusOn("#typing textarea")),
  addComment: () => choose(() => openEditor(find(".comment.new"))),
  editComment: (place) => choose(() => openEditor(boxes()[place]?.closest(".comment"))),
  edit: (button) => openEditor(button.closest(".comment")),
  takeBackMark: () => ifSeen(() => takeStep("take-back", [["what", "mark"], ["stay", ""]])),
  takeBackAnswer: () => ifSeen(() => takeStep("take-back", [["what", "answer"], ["stay", ""]])),
  takeBackReply: () => ifSeen(() => takeStep("take-back", [["what", "reply"], ["stay", ""]])),
  noteAsSeen: () => ifSeen(async () => {
    if (isToBeSaved() && !(await save({ stay: true }))) return;
    await takeStep("seen", view.stop.item ? [["stay", ""]] : []);
  }),
  undo: () => inTurn(() => (isToBeSaved() ? dropChanges() : undo())),
  previous: () => go(() => view.previous),
  next: () => go(() => view.next),
  itemBack: () => goToNeighbour(-1),
  itemOn: () => goToNeighbour(1),
  goTo: () => focusOn("#go input"),
  otherOrder: () => goTheOtherWay("by", "item", "student"),
  otherAnswers: () => goTheOtherWay("show", "waiting", "all"),
  solutionUp: () => find(".solution")?.scrollBy(0, -2 * SCROLL_PIXELS),
  solutionDown: () => find(".solution")?.scrollBy(0, 2 * SCROLL_PIXELS),
  panLeft: () => pan(-1, 0),
  panRight: () => pan(1, 0),
  panUp: () => pan(0, -1),
  panDown: () => pan(0, 1),
  pageBack: () => turnPage(-1),
  pageOn: () => turnPage(1),
  download: () => find("#viewer a")?.click(),
  help: () => document.querySelector("#keys").showModal(),
  confirm, escape, fit, rotate, zoomIn, zoomOut,
};

frame.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  const { do: action, way, item } = button?.dataset ?? {};
  if (action) actions[action](button);
  if (way) go(() => ({ ...view.stop, [way]: button.value }));
  if (item) go(() => ({ ...view.stop, item }));
  if (event.target.matches("[name=comment]") && !isReady()) event.preventDefault();
  // After a click with the mouse, Enter should save the mark and not press that button again.
  if (event.detail && document.activeElement.matches("a, button, summary")) document.activeElement.blur();
});

frame.addEventListener("submit", (event) => {
  const form = event.target;
  event.preventDefault();
  if (form.id === "mark") confirm();
  else if (form.id === "typing") keepTyped();
  else if (form.id === "go") goToTyped(form.elements[0].value);
  else inTurn(() => saveComment(form, event.submitter));
});

frame.addEventListener("input", (event) => {
  const { target } = event;
  const wasPickedFromTheList = [undefined, "insertReplacementText"].includes(event.inputType);
  if (target.id === "item" && target.value) goToItem(target.value);
  if (target.form?.id === "go" && wasPickedFromTheList) goToTyped(target.value);
});

// While the marker reads this case, the next few are typeset and their pictures fetched.
frame.addEventListener("drawn", async () => {
  const drawn = view;
  for (const [place, next] of drawn.ahead.entries()) {
    if (view !== drawn || isBusy()) return;
    await Promise.all([place ? request(address("ahead", next.stop)) : fetchUpcoming(next.stop), fetchFor(next)]);
  }
});

const hasUnsavedWork = () => isBusy() || isChanged() || hasUnkeptText();

// A link to another screen waits for the mark to be saved. For anything else that would be lost, the browser asks.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([download])");
  if (!link || !hasUnsavedWork() || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(() => void setTimeout(() => location.assign(link.href)));
});
window.addEventListener("beforeunload", (event) => hasUnsavedWork() && event.preventDefault());

listenForKeys(actions);
draw(JSON.parse(frame.dataset.view));
