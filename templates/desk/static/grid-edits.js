// The cells that were changed and not yet saved. They outlast a reload, so a refusal loses no typing.

const table = document.querySelector(".sheet table");
const storageKey = `grader-grid-${table.closest("form").dataset.assignment}`;
const stored = new Map(); // each edited cell, with the text that it had

export const headerOf = (cell) => table.tHead.rows[0].cells[cell.cellIndex];
export const isEdited = (cell) => stored.has(cell);

// Only for colours and totals while typing: the program reads each mark again when it is saved.
const numberIn = (text) => Number(text.replace(",", "."));

export function showTotal(row) {
  const texts = [...row.querySelectorAll("td:not(.invalid)")].map((cell) => cell.textContent).filter(Boolean);
  const total = texts.reduce((sum, text) => sum + (numberIn(text) || 0), 0);
  row.lastElementChild.textContent = texts.length ? Number(total.toFixed(4)) : "";
}

// An empty text takes back a person's mark, and otherwise leaves the cell as it is stored.
export function edit(cell, typed) {
  if (cell.matches(".fixed")) return;
  const before = stored.get(cell) ?? cell.textContent;
  const text = typed.normalize("NFC").trim();
  const points = numberIn(text);
  const isChanged = text ? !(before && points === Number(before)) : cell.matches(".person");
  if (isChanged) stored.set(cell, before);
  else stored.delete(cell);
  cell.textContent = isChanged ? text : before;
  cell.classList.toggle("edited", isChanged);
  cell.classList.toggle("invalid", isChanged && !(points >= 0 && points <= Number(headerOf(cell).dataset.most)));
  showTotal(cell.parentElement);
}

export function restore(cell) {
  edit(cell, stored.get(cell));
}

export function discardAll() {
  [...stored.keys()].forEach(restore);
}

// As the program takes them.
export function edits() {
  return [...stored.keys()].map((cell) => ({
    student: cell.parentElement.dataset.student,
    item: headerOf(cell).dataset.item,
    points: cell.textContent,
    seen: cell.dataset.stamp,
  }));
}

export function remember(kept = edits()) {
  sessionStorage.setItem(storageKey, JSON.stringify(kept));
}

// Puts back what was remembered. Gives the edits that it left out, because their marks have changed since.
export function recall() {
  const rows = new Map([...table.tBodies[0].rows].map((row) => [row.dataset.student, row]));
  const columns = [...table.tHead.rows[0].cells].map((header) => header.dataset.item);
  const overtaken = [];
  for (const one of JSON.parse(sessionStorage.getItem(storageKey) ?? "[]")) {
    const cell = rows.get(one.student)?.cells[columns.indexOf(one.item)];
    if (cell?.dataset.stamp === one.seen) edit(cell, one.points);
    else if (cell?.textContent !== one.points) overtaken.push(one);
  }
  return overtaken;
}
