// One problem in practice: it keeps what is typed, has each line of a derivation checked, and asks for marks and help.

import { answerBoxes } from "./answer-box.js";
import { patientRequest, request } from "./requests.js";

const PAUSE_MS = 700;
const RETRY_MS = 5000;
const root = document.querySelector("#attempt");
const [checkButton, solutionButton, againButton] = ["check", "solution", "again"].map((id) => document.getElementById(id));

let attempt = "";
let boxes = new Map();
let isSolved = false;
let timer;
let turn = Promise.resolve();
const unsaved = new Set(); // labels, as in the next
const unchecked = new Set(); // of derivations whose lines have changed

// The server takes one job at a time from each student, and an older text must not overtake a newer one.
const inTurn = (job) => (turn = turn.then(job).catch(reportError));
const answersTo = (labels) => Object.fromEntries([...labels].map((label) => [label, boxes.get(label).value]));
const inPart = (label, selector) => boxes.get(label).element.querySelector(selector);
const byLabel = (list) => [...boxes.keys()].slice(0, list.length).map((label, place) => [label, list[place]]);

function sayFault(sentence) {
  const fault = document.querySelector("#fault");
  fault.hidden = !sentence;
  fault.firstElementChild.textContent = sentence ?? "";
}

// Null if it failed, and the page then says why.
async function ask(step, body) {
  const reply = await patientRequest(root.dataset[step], { attempt, ...body });
  sayFault(reply.error);
  if (reply.mayPass && unsaved.size) catchUpIn(RETRY_MS);
  return reply.error ? null : reply;
}

// Each step carries all that is not yet stored.
async function askWithAnswers(step, labels, more) {
  const answers = answersTo(labels);
  const reply = await ask(step, { answers, ...more });
  const isCurrent = (label) => boxes.get(label).value === answers[label];
  if (reply) Object.keys(answers).filter(isCurrent).forEach((label) => unsaved.delete(label));
  return reply && { ...reply, isCurrent };
}

function showVerdict(label, html, status) {
  const verdict = inPart(label, ".verdict");
  verdict.innerHTML = html;
  verdict.classList.remove("stale");
  if (status) verdict.dataset.status = status;
  else delete verdict.dataset.status;
}

function showSolved(how) {
  isSolved = Boolean(how);
  for (const message of document.querySelectorAll("[data-solved]")) message.hidden = message.dataset.solved !== how;
  checkButton.classList.toggle("quiet", isSolved);
  againButton.classList.toggle("quiet", !isSolved);
}

function showSolution(parts) {
  for (const [label, html] of byLabel(parts)) {
    inPart(label, ".solution > div").innerHTML = html;
    inPart(label, ".solution").hidden = false;
  }
  solutionButton.hidden = parts.length > 0;
}

// Counted from 1. It is null once the student has left the box.
function lineBeingWritten(label) {
  const box = inPart(label, "textarea");
  return document.activeElement === box ? box.value.slice(0, box.selectionStart).split("\n").length : null;
}

async function catchUp() {
  if (unsaved.size && !(await askWithAnswers("keep", unsaved))) return;
  for (const label of [...unchecked]) {
    const text = boxes.get(label).value;
    unchecked.delete(label);
    const reply = await ask("lines", { item: label, text, writing: lineBeingWritten(label) });
    if (boxes.get(label).value === text) showVerdict(label, reply?.html ?? "");
  }
}

function catchUpIn(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(() => inTurn(catchUp), milliseconds);
}

async function whileBusy(job) {
  if (root.ariaBusy === "true" && attempt) return; // a second click
  root.ariaBusy = "true";
  await inTurn(job);
  root.ariaBusy = "false";
}

async function begin() {
  const reply = await ask("begin", {});
  againButton.disabled = false;
  if (!reply) return attempt || root.replaceChildren();
  attempt = reply.attempt;
  root.innerHTML = reply.html;
  boxes = answerBoxes(root);
  unsaved.clear();
  unchecked.clear();
  for (const [label, html] of byLabel(reply.hints)) {
    boxes.get(label).element.append(document.querySelector("#help").content.cloneNode(true));
    inPart(label, ".hints").innerHTML = html;
    inPart(label, ".help button").addEventListener("click", () => whileBusy(() => hint(label)));
    if (!inPart(label, ".long")) continue;
    inPart(label, ".read-back").before(inPart(label, ".verdict")); // so that the lines stay put as it comes and goes
    if (boxes.get(label).value) unchecked.add(label);
  }
  for (const [label, told] of byLabel(reply.verdicts).filter(([, told]) => told)) {
    showVerdict(label, told.html, told.status);
    unchecked.delete(label);
  }
  showSolution(reply.solution);
  showSolved(reply.solved);
  checkButton.disabled = solutionButton.disabled = false;
  catchUpIn(0);
}

async function check() {
  const reply = await askWithAnswers("check", boxes.keys());
  if (!reply) return;
  for (const [label, told] of byLabel(reply.verdicts).filter(([label]) => reply.isCurrent(label))) {
    showVerdict(label, told.html, told.status);
    unchecked.delete(label);
  }
  showSolved(reply.solved);
  root.querySelector("[data-status]:not([data-status=correct])")?.scrollIntoView({ block: "center" });
}

async function hint(label) {
  const reply = await askWithAnswers("hint", new Set([label, ...unsaved]), { item: label });
  if (reply) inPart(label, ".hints").innerHTML = reply.html;
}

async function solution() {
  const reply = await ask("solution", {});
  if (!reply) return;
  showSolution(reply.solution);
  root.querySelector(".solution").scrollIntoView({ block: "nearest" });
}

// The browser's own `confirm` is blocked inside an LMS's frame.
function isAgreed(button) {
  const dialog = document.querySelector("#question");
  dialog.querySelector("p").textContent = button.dataset.sure;
  dialog.querySelector("[value=yes]").textContent = button.textContent;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((answer) => dialog.addEventListener("close", () => answer(dialog.returnValue === "yes"), { once: true }));
}

root.addEventListener("input", (event) => {
  const label = event.target.closest(".part").dataset.item;
  unsaved.add(label);
  if (inPart(label, ".long")) {
    unchecked.add(label);
    inPart(label, ".verdict").classList.add("stale");
  } else {
    showVerdict(label, "");
  }
  catchUpIn(event.inputType === "insertLineBreak" ? 0 : PAUSE_MS);
});

// A line is finished once the caret has left it.
for (const type of ["focusout", "keyup", "click"]) {
  root.addEventListener(type, (event) => {
    const part = event.target.matches("textarea") && event.target.closest(".part");
    if (!part || !part.querySelector(".lines .writing") || unchecked.has(part.dataset.item)) return;
    unchecked.add(part.dataset.item);
    catchUpIn(PAUSE_MS);
  });
}

root.addEventListener("keydown", (event) => {
  const isInAShortBox = event.target.matches(".typing:not(.long) textarea") && event.defaultPrevented;
  if (event.key === "Enter" && (isInAShortBox || event.ctrlKey || event.metaKey)) whileBusy(check);
});

checkButton.addEventListener("click", () => whileBusy(check));
solutionButton.addEventListener("click", async () => {
  if (isSolved || (await isAgreed(solutionButton))) whileBusy(solution);
});
againButton.addEventListener("click", async () => {
  const losesWork = !isSolved && !solutionButton.hidden && [...boxes.values()].some((box) => box.value.trim());
  if (losesWork && !(await isAgreed(againButton))) return;
  await whileBusy(begin);
  window.scrollTo(0, 0);
});

// The last keystrokes before a reload, or before a phone puts the page away.
function keepAtOnce() {
  if (unsaved.size) request(root.dataset.keep, { attempt, answers: answersTo(unsaved) }, { keepalive: true });
}
window.addEventListener("beforeunload", keepAtOnce);
document.addEventListener("visibilitychange", keepAtOnce);

whileBusy(begin);
