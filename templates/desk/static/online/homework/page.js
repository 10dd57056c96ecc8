// A sheet online: what its bar says, and handing in.

import { answerBoxes } from "../answer-box.js";
import { patientRequest } from "../requests.js";
import { Draft } from "./draft.js";
import { Files } from "./files.js";
import { Unsent } from "./unsent.js";

const page = document.querySelector("#homework");
const [status, fault, button] = ["#status", "#fault", "#hand-in"].map((id) => document.querySelector(id));
const boxes = answerBoxes(page);
let draft, files, refusal;
let isHandingIn = false;

// One of the names under which #status has a sentence.
function standing() {
  const { state, failure, hasUnsent } = draft;
  if (state.window === "closed") return hasUnsent ? "tooLate" : state.isHandedIn ? "handedIn" : "closed";
  if (draft.inConflict) return "conflict";
  if (hasUnsent && failure) return !failure.mayPass ? "unsaved" : draft.unsent.isKept ? "offline" : "offlineHere";
  if (hasUnsent || files.onTheirWay) return "saving";
  if (state.isHandedIn) return "handedIn";
  if (state.hasReceipt) return "changed";
  return state.files.length || Object.values(state.answers).some(({ text }) => text.trim()) ? "draft" : "empty";
}

function draw() {
  const now = standing();
  if (status.className !== now) Object.assign(status, { className: now, textContent: status.dataset[now] });
  const sentence = refusal ?? (draft.failure?.mayPass ? undefined : draft.failure?.error);
  Object.assign(fault, { hidden: !sentence, textContent: sentence ?? "" });
  const isClosed = draft.state.window === "closed";
  button.disabled = isClosed || isHandingIn || files.onTheirWay > 0 || ["handedIn", "empty"].includes(now);
  if (isClosed) {
    for (const box of boxes.values()) box.lock();
    files.input.parentElement.hidden = true;
  }
}

function isSure() {
  const dialog = document.querySelector("#sure");
  const labels = (holds) => [...boxes].filter(([, box]) => holds(box)).map(([label]) => label);
  const blanks = labels((box) => !box.value.trim());
  const unread = labels((box) => box.element.querySelector(".read-back:not(.stale) :is(.warning, .unfinished)"));
  const isLate = draft.state.window === "late";
  if (!blanks.length && !unread.length && !isLate) return true;
  for (const [id, listed] of Object.entries({ blanks, unread })) {
    dialog.querySelector(`#${id}`).hidden = !listed.length;
    dialog.querySelector(`#${id} b`).textContent = listed.join(", ");
  }
  dialog.querySelector("#by-files").hidden = !(blanks.length && draft.state.files.length);
  dialog.querySelector("#is-late").hidden = !isLate;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((answer) => dialog.addEventListener("close", () => answer(dialog.returnValue === "yes"), { once: true }));
}

async function handIn() {
  if (draft.inConflict) return draft.inConflict.box.element.scrollIntoView({ block: "center" });
  if (!(await isSure())) return;
  isHandingIn = true;
  refusal = undefined;
  draw();
  refusal = await draft.handIn();
  isHandingIn = false;
  draw();
  if (!refusal) document.querySelector("#receipt").focus();
}

function start() {
  draft = new Draft(page, boxes, draw);
  files = new Files(page, draft, draw);
  button.addEventListener("click", handIn);
  page.addEventListener("input", () => (refusal = undefined), { capture: true });
  for (const event of ["online", "focus"]) window.addEventListener(event, () => draft.sync());
  document.addEventListener("visibilitychange", () => (document.hidden ? draft.sendNow() : draft.sync()));
  window.addEventListener("beforeunload", (event) => {
    const mayBeLost = draft.hasUnsent && (draft.failure || !draft.unsent.isKept);
    if (mayBeLost || isHandingIn || files.onTheirWay) event.preventDefault();
  });
  document.addEventListener("signing-out", (event) => {
    if (draft.hasUnsent && !confirm(button.dataset.leaving)) event.preventDefault();
  });
  draw();
}

// Typing that a lost connection kept on this device until the homework had closed. The instructor can still see it.
async function sendWhatWasLeft({ answers, takesTyping }) {
  const { sheet, save } = page.dataset;
  const unsent = new Unsent(sheet, document.body.dataset.student);
  const left = [...boxes.keys()].map((label) => [label, unsent.takeOver(label, answers[label])]).filter(([, edit]) => edit);
  if (!left.length || !takesTyping) return;
  const reply = await patientRequest(save, { sheet, edits: Object.fromEntries(left) });
  if (reply.error) return;
  document.querySelector("#standing").innerHTML = reply.pieces.standing;
  for (const [label] of reply.hasReceipt ? [] : left) boxes.get(label).value = reply.answers[label].text;
}

const state = JSON.parse(page.dataset.state);
if (state.window === "closed") sendWhatWasLeft(state);
else start();
