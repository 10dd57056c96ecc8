// Moving about the grid and typing in it. One input lies over the selected cell, and takes every key.

import { discardAll, edit, edits, headerOf, isEdited, recall, remember, restore, showTotal } from "./grid-edits.js";
import { message } from "./messages.js";
import { searchable } from "./searching.js";

const form = document.querySelector("#marks");
const sheet = form.querySelector(".sheet");
const editor = form.querySelector("#editor");
const search = form.querySelector("#find");
const rows = [...sheet.querySelector("tbody").rows];
const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1], PageUp: [-10, 0], PageDown: [10, 0] };
let selected = sheet.querySelector("td");
let keepsArrows = false; // after F2 or a double click, left and right move within the text

const shownRows = () => rows.filter((row) => !row.hidden);
const cellsOf = (row) => [...row.querySelectorAll("td")];
const isTyping = () => editor.classList.contains("typing");
const within = (list, place) => list[Math.max(0, Math.min(list.length - 1, place))];

function warn(...sentences) {
  form.querySelector(".message.sent")?.remove();
  form.appendChild(message("fault sent", sentences)).scrollIntoView({ block: "nearest" });
}

function showEdits() {
  const changed = edits();
  form.elements.cells.value = JSON.stringify(changed);
  form.elements.save.disabled = form.elements.discard.disabled = !changed.length;
  form.elements.save.querySelector("output").value = changed.length ? `(${changed.length})` : "";
  remember(changed);
  placeEditor();
}

function placeEditor() {
  const [cell, frame] = [selected.getBoundingClientRect(), sheet.querySelector("table").getBoundingClientRect()];
  const box = { left: cell.left - frame.left, top: cell.top - frame.top, width: cell.width, height: cell.height };
  for (const [side, pixels] of Object.entries(box)) editor.style[side] = `${pixels}px`;
  editor.hidden = selected.parentElement.hidden;
}

function stopTyping() {
  editor.classList.remove("typing");
  editor.value = "";
  keepsArrows = false;
}

function finishTyping() {
  if (!isTyping()) return;
  edit(selected, editor.value);
  stopTyping();
  showEdits();
}

function cancelTyping() {
  stopTyping();
  showEdits();
}

function startTyping() {
  if (editor.readOnly) return;
  editor.value = selected.textContent;
  editor.classList.add("typing");
  keepsArrows = true;
}

function select(cell) {
  finishTyping();
  selected = cell;
  const [header, name] = [headerOf(cell), cell.parentElement.cells[0]];
  for (const one of sheet.querySelectorAll(".current")) one.classList.remove("current");
  for (const one of [header, name]) one.classList.add("current");
  editor.readOnly = cell.matches(".fixed");
  editor.ariaLabel = `${name.textContent}, ${header.textContent}: ${cell.textContent}`;
  sheet.style.scrollPadding = `${header.offsetHeight}px 0 0 ${name.offsetWidth}px`; // clear of what stays in view
  placeEditor();
}

function goTo(cell) {
  select(cell);
  cell.scrollIntoView({ block: "nearest", inline: "nearest" });
  editor.focus({ preventScroll: true });
}

function move(down, across) {
  const shown = shownRows();
  const row = within(shown, shown.indexOf(selected.parentElement) + down);
  goTo(within(cellsOf(row), selected.cellIndex - 1 + across));
}

// Along the row, and on to the next student. False at either end, where Tab leaves the grid.
function step(by) {
  const cells = shownRows().flatMap(cellsOf);
  const next = cells[cells.indexOf(selected) + by];
  if (next) goTo(next);
  return Boolean(next);
}

function clear() {
  if (isEdited(selected)) restore(selected);
  else edit(selected, "");
  showEdits();
}

// Whether the key was the grid's, and not the input's.
function obey({ key, shiftKey }) {
  const isForTheText = keepsArrows && (key === "ArrowLeft" || key === "ArrowRight");
  if (key === "Tab") return step(shiftKey ? -1 : 1);
  if (key in MOVES && !isForTheText) move(...MOVES[key]);
  else if (key === "Enter") move(shiftKey ? -1 : 1, 0);
  else if (key === "Escape" && isTyping()) cancelTyping();
  else if (key === "Escape") form.elements.note.focus();
  else if (isTyping()) return false;
  else if (key === "F2") startTyping();
  else if (key === "Delete" || key === "Backspace") clear();
  else if (key === "Home" || key === "End") move(0, key === "Home" ? -Infinity : Infinity);
  else return false;
  return true;
}

// Blank cells of the block leave their marks alone, as in a table that is dropped in.
function paste(text) {
  const block = text.replace(/\r?\n$/, "").split(/\r\n|\r|\n/).map((line) => line.split("\t"));
  if (block.length > 1 && shownRows().length < rows.length) return warn(form.dataset.filtered);
  const top = rows.indexOf(selected.parentElement);
  const cellAt = (down, across) => rows[top + down] && cellsOf(rows[top + down])[selected.cellIndex - 1 + across];
  const pasted = block.flatMap((line, down) => line.map((points, across) => ({ cell: cellAt(down, across), points })));
  const filled = pasted.filter(({ points }) => points.trim());
  if (filled.some(({ cell }) => !cell)) return warn(form.dataset.tooLarge);
  stopTyping();
  for (const { cell, points } of filled) edit(cell, points);
  showEdits();
}

function findStudents() {
  for (const row of rows) row.hidden = !searchable(row.cells[0].textContent)(search.value);
  const [first] = shownRows();
  select(first ? first.cells[selected.cellIndex] : selected);
}

function listen() {
  editor.addEventListener("input", () => {
    editor.classList.add("typing");
    form.elements.save.disabled = false; // so that a click on it saves this cell too
  });
  editor.addEventListener("blur", finishTyping);
  editor.addEventListener("keydown", (event) => {
    if (!event.isComposing && obey(event)) event.preventDefault();
  });
  editor.addEventListener("paste", (event) => {
    event.preventDefault();
    paste(event.clipboardData.getData("text/plain"));
  });
  sheet.addEventListener("mousedown", (event) => {
    if (!event.target.matches("td")) return;
    event.preventDefault(); // the editor keeps the focus
    goTo(event.target);
  });
  sheet.addEventListener("dblclick", (event) => event.target.matches("td") && startTyping());
  search.addEventListener("input", findStudents);
  search.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault(); // it would send the form
    if (shownRows().length) goTo(selected);
  });
  form.elements.discard.addEventListener("click", () => {
    discardAll();
    showEdits();
  });
  form.addEventListener("saved", () => remember([]));
  new ResizeObserver(placeEditor).observe(sheet.querySelector("table"));
}

if (selected) {
  rows.forEach(showTotal);
  const overtaken = recall().map(({ student, item, points }) => `${student}, ${item}: ${points}`);
  if (overtaken.length) warn(form.dataset.overtaken, ...overtaken);
  listen();
  select(selected);
  showEdits();
  editor.focus({ preventScroll: true });
}
