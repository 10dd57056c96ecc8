// Typing in an answer from paper. It is kept only once its read-back has been shown.

import { message } from "../messages.js";
import { takeStep } from "./pane.js";
import { find, frame, ifSeen, post, view, whenDrawn } from "./screen.js";

const PAUSE_MS = 250;
const unkept = new Map(); // by case
let readBackOf = null;
let timer = 0;

const box = () => find("#typing textarea");
const lateSource = () => find("#typing select"); // only where a late file came too
const fieldsFor = (text) => [["answer", text], ["from", lateSource()?.value ?? ""]];
const caseName = () => JSON.stringify(view.stop);

async function readBack() {
  clearTimeout(timer);
  const asked = box();
  const [text, source] = [asked.value, lateSource()?.value];
  const reply = await post("read-back", fieldsFor(text));
  if (box() !== asked || asked.value !== text || lateSource()?.value !== source) return;
  if (reply.error) return find("#read-back").replaceChildren(message("fault", [reply.error]));
  find("#read-back").innerHTML = reply.show;
  readBackOf = text;
}

export function keepTyped() {
  const [name, text] = [caseName(), box().value];
  if (text !== readBackOf) return readBack();
  ifSeen(async () => {
    unkept.delete(name);
    if (!(await takeStep("type-in", fieldsFor(text)))) typeAgain(text);
  });
}

function typeAgain(text) {
  if (!box()) return;
  box().value = text;
  unkept.set(caseName(), text);
}

export const hasUnkeptText = () => Boolean(box()) && box().value !== box().defaultValue;

function noteAnEdit() {
  unkept.set(caseName(), box().value);
  readBackOf = null;
  clearTimeout(timer);
  if (box().value.trim()) timer = setTimeout(readBack, PAUSE_MS);
  else find("#read-back").replaceChildren();
}

frame.addEventListener("input", ({ target }) => target === box() && noteAnEdit());
frame.addEventListener("change", ({ target }) => target === lateSource() && noteAnEdit());

whenDrawn(() => {
  clearTimeout(timer);
  readBackOf = null;
  if (unkept.has(caseName())) typeAgain(unkept.get(caseName()));
});
