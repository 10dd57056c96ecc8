// What is on the screen, and the line of steps that change it.
//
// Steps run one after another, each with the reply to the one before. So a mark that was given is always sent,
// whatever is pressed next. A key that gives a mark counts only once its case has been on the screen for a moment.

import { message } from "../messages.js";
import { request, withProgress } from "../requests.js";

const TIME_TO_SEE_MS = 250; // a key pressed sooner than this was meant for the case before

export const frame = document.querySelector("#marking");
export const find = (selector) => frame.querySelector(selector);
export const findAll = (selector) => [...frame.querySelectorAll(selector)];
export let view = null; // see grader/web/marking_view.py

const painters = [];
let line = Promise.resolve();
let steps = 0;
let refusals = 0;
let isSeen = false;
let upcoming = {}; // the `next` case, as it stood while the view `after` was on the screen

const nextFrame = () => new Promise((resume) => requestAnimationFrame(resume));
const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

function showReadiness() {
  frame.ariaBusy = String(!isReady());
}

export const isBusy = () => steps > 0;
export const isReady = () => isSeen && !isBusy();

// `paint` is called with each new view. If it gives a promise, the case is not seen until that is done.
export function whenDrawn(paint) {
  painters.push(paint);
}

export async function draw(next) {
  const isTheSameCase = isSeen && next.address === view.address && next.seen === view.seen;
  view = next;
  isSeen = isTheSameCase;
  find("#tools").innerHTML = next.tools;
  find("#case").innerHTML = next.case;
  history.replaceState(null, "", next.address);
  showReadiness();
  await Promise.all(painters.map((paint) => paint()));
  await nextFrame();
  if (view === next) frame.dispatchEvent(new Event("drawn"));
  await pause(TIME_TO_SEE_MS);
  isSeen ||= view === next;
  showReadiness();
}

export async function fetchUpcoming(stop) {
  const after = view;
  upcoming = { after, next: (await request(address("upcoming", { ...view.way, ...stop }))).view };
}

// For the moment in which a mark is stored. No key counts until the reply has been drawn over it, and seen.
export function drawUpcoming() {
  if (upcoming.after === view && upcoming.next) draw(upcoming.next);
}

// A refusal drops the steps behind it, which would take it off the screen unread.
export function inTurn(step) {
  const refusalsBefore = refusals;
  steps += 1;
  showReadiness();
  line = line.then(() => refusals === refusalsBefore && step()).catch(reportError).finally(() => {
    steps -= 1;
    showReadiness();
  });
}

// For a step that must be about the case that the marker is looking at.
export function ifSeen(step) {
  if (isReady()) inTurn(step);
  else tell(frame.dataset.tooSoon, "ignored");
}

export function tell(sentence, kind = "") {
  const status = find("#status");
  status.textContent = sentence;
  status.className = kind;
}

export function refuse(sentence) {
  if (sentence) refusals += 1;
  find("#refusal").replaceChildren(...(sentence ? [message("fault", [sentence])] : []));
}

export const address = (action, fields) => `${frame.dataset.base}/${action}?${new URLSearchParams(fields)}`;

// About the case on the screen. `fields` are pairs of a name and a value.
export function post(action, fields, stop = view.stop) {
  const known = Object.entries({ ...view.way, ...stop, seen: view.seen });
  return request(`${frame.dataset.base}/${action}`, new URLSearchParams([...known, ...fields]));
}

// Shows what the program answered. Returns whether all went well.
export function showReply(reply) {
  refuse(reply.error);
  if (reply.done) tell(reply.done, "done");
  if (reply.view) draw(reply.view);
  return !reply.error;
}

export async function load(fields) {
  showReply(await withProgress(request(address("case", { ...view.way, ...fields }))));
}
