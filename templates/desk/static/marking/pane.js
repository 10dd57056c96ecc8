// The marking pane: comments, points and a note are chosen here, and saved by Enter or by going on.

import { withProgress } from "../requests.js";
import { draw, drawUpcoming, find, findAll, frame, post, refuse, showReply, view, whenDrawn } from "./screen.js";
import { remember } from "./undo.js";

const unsaved = new Map(); // by case: what was chosen there, and could not be saved yet
let asDrawn = "";

const caseName = () => JSON.stringify(view.stop);
const field = (name) => find("#mark")?.elements[name];
export const boxes = () => findAll("[name=comment]");
const ticked = () => boxes().filter((box) => box.checked);

function choice() {
  const comments = ticked().map((box) => box.value);
  return { comments, points: field("points")?.value.trim(), note: field("note")?.value, alone: field("alone")?.checked };
}

const gist = () => JSON.stringify({ ...choice(), alone: undefined });
export const isChanged = () => gist() !== asDrawn;
export const isAMark = () => Boolean(choice().points || choice().comments.length);

// Only a preview: the program works out the mark that is saved.
function total() {
  if (choice().points) return choice().points;
  if (!isAMark()) return "–";
  const outOf = Number(find("#mark").dataset.outOf);
  const sum = ticked().reduce((points, box) => points + Number(box.dataset.worth), outOf);
  return String(Number(Math.min(Math.max(sum, 0), outOf).toFixed(4)));
}

function showChoice() {
  find("#total").value = total();
  find("#marks").classList.toggle("changed", isChanged());
}

function noteChange() {
  if (isChanged() || choice().alone) unsaved.set(caseName(), { ...choice(), seen: view.seen });
  else unsaved.delete(caseName());
  showChoice();
}

export function dropChanges() {
  unsaved.delete(caseName());
  if (!find("#mark")) return;
  find("#mark").reset();
  showChoice();
}

export function tick(box, isOn = !box.checked) {
  box.checked = isOn;
  box.scrollIntoView({ block: "nearest" });
  field("points").value = "";
  noteChange();
}

// Takes a step about the case on the screen. What was chosen there is kept if the step is refused.
export async function takeStep(action, fields, { goesOn = false } = {}) {
  const [here, name, sent] = [view, caseName(), post(action, fields)];
  if (goesOn) drawUpcoming();
  const reply = await withProgress(sent);
  remember(reply, here.stop);
  if (action === "mark" && !reply.error) unsaved.delete(name);
  if (!reply.view && view !== here) draw(here);
  return showReply(reply);
}

// `points` are those of Full, Half or Zero. Full marks leave no room for a comment that costs points.
export function save({ points, isFull = false, stay = false } = {}) {
  if (!points && !isAMark()) return refuse(frame.dataset.noMark);
  const fields = [["points", points ?? choice().points], ["note", choice().note]];
  for (const box of ticked().filter((box) => !(isFull && Number(box.dataset.worth)))) {
    fields.push(["comment", box.value], [`worth-${box.value}`, box.dataset.worth]);
  }
  if (choice().alone) fields.push(["alone", ""]);
  if (stay) fields.push(["stay", ""]);
  return takeStep("mark", fields, { goesOn: !stay });
}

// A mark that the student has questioned.
export const keep = () => takeStep("mark", [["keep", ""], ["note", choice().note]], { goesOn: true });

// Going on saves a mark, but never one that was chosen before the case changed.
export const isToBeSaved = () => isChanged() && isAMark() && unsaved.get(caseName())?.seen === view.seen;

whenDrawn(() => {
  asDrawn = gist();
  const earlier = find("#mark") && unsaved.get(caseName());
  if (!earlier) return;
  field("note").value = earlier.note;
  if (earlier.seen === view.seen) {
    for (const box of boxes()) box.checked = earlier.comments.includes(box.value);
    field("points").value = earlier.points;
    if (field("alone")) field("alone").checked = earlier.alone;
  }
  showChoice();
});

frame.addEventListener("input", ({ target }) => {
  if (target.form?.id !== "mark") return;
  if (target.name === "comment") tick(target, target.checked);
  else noteChange();
});
