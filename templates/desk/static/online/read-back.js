// Under each box, how its text is understood. A page asks about one box at a time, and about once a second at most.

import { pause, request } from "./requests.js";

const PAUSE_MS = 500; // in typing, before asking
const PAUSE_IN_A_DERIVATION_MS = 700; // unless a line has just been ended
const GAP_MS = 1000;
const LONGEST_GAP_MS = 15_000;
const PATIENCE_MS = 10_000;

const waiting = new Set();
let isAsking = false;

// Whatever is being typed in stays where it is on the screen, though something above it changes its height.
export function withoutJumping(change) {
  const anchor = document.activeElement;
  const { top, bottom } = anchor.getBoundingClientRect();
  change();
  const isInView = anchor !== document.body && bottom > 0 && top < innerHeight;
  const moved = anchor.getBoundingClientRect().top - top;
  if (isInView && Math.abs(moved) >= 1) scrollBy({ top: moved, behavior: "instant" });
}

function nextInTurn() {
  const ready = [...waiting].filter((one) => one.isInView || one.hasFocus);
  return ready.find((one) => one.hasFocus) ?? ready[0];
}

async function askInTurn() {
  if (isAsking) return;
  isAsking = true;
  for (let gap = GAP_MS, one; (one = nextInTurn()); ) {
    waiting.delete(one);
    const [isAnswered] = await Promise.all([one.ask(), pause(GAP_MS)]);
    gap = isAnswered ? GAP_MS : Math.min(2 * gap, LONGEST_GAP_MS);
    if (!isAnswered) await pause((gap - GAP_MS) * Math.random());
  }
  isAsking = false;
}

// Only the lines that differ are replaced, so a long derivation is neither laid out nor read aloud again.
function redraw(place, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const [before, after] = [[...place.children], [...template.content.children]];
  while (before.length && before.at(-1).isEqualNode(after.at(-1) ?? null)) before.pop(), after.pop();
  const firstKept = place.children[before.length] ?? null;
  after.forEach((line, number) => {
    if (!before[number]) place.insertBefore(line, firstKept);
    else if (!before[number].isEqualNode(line)) before[number].replaceWith(line);
  });
  for (const line of before.slice(after.length)) line.remove();
}

export class ReadBack {
  constructor(part, box) {
    this.item = part.dataset.item;
    this.box = box;
    this.place = part.querySelector(".read-back");
    this.problem = part.closest("[data-read-back]");
    this.shownFor = "";
    this.isInView = false;
    this.failures = 0; // in a row; one alone is not worth a word
    const pauseMs = part.querySelector(".typing.long") ? PAUSE_IN_A_DERIVATION_MS : PAUSE_MS;
    box.addEventListener("input", ({ inputType }) => this.after(inputType === "insertLineBreak" ? 0 : pauseMs));
    this.place.addEventListener("click", ({ target }) => this.goTo(target.closest("[data-at]")));
    new IntersectionObserver((changes) => this.cameIntoView(changes.at(-1).isIntersecting), { rootMargin: "200px" }).observe(part);
    this.refresh();
  }

  get hasFocus() {
    return document.activeElement === this.box;
  }

  cameIntoView(isInView) {
    this.isInView = isInView;
    askInTurn();
  }

  after(pauseMs) {
    waiting.delete(this);
    clearTimeout(this.timer);
    this.place.classList.add("stale");
    this.timer = setTimeout(() => this.refresh(), pauseMs);
  }

  refresh() {
    const text = this.box.value;
    this.place.classList.toggle("stale", text !== this.shownFor);
    waiting.delete(this);
    if (!text.trim()) this.show("", text);
    if (text === this.shownFor || !this.problem.dataset.readBack) return;
    waiting.add(this);
    askInTurn();
  }

  // Whether the server answered.
  async ask() {
    const text = this.box.value;
    const typing = { item: this.item, text: text.toWellFormed?.() ?? text };
    const reply = await request(this.problem.dataset.readBack, typing, { patience: PATIENCE_MS });
    const isLost = reply.html === undefined && reply.mayPass;
    if (text !== this.box.value) return !isLost;
    this.failures = isLost ? this.failures + 1 : 0;
    if (reply.html !== undefined) this.show(reply.html, text);
    else if (!isLost) this.say(reply.error);
    else if (this.failures > 1) this.say(this.problem.dataset.unreached);
    if (isLost && this.box.isConnected) waiting.add(this);
    return !isLost;
  }

  show(html, text) {
    withoutJumping(() => redraw(this.place, html));
    this.place.classList.remove("stale");
    this.shownFor = text;
  }

  say(words) {
    const line = Object.assign(document.createElement("p"), { className: "aside", textContent: words });
    this.show(line.outerHTML, null);
  }

  // The server counts characters, and a box counts halves of some.
  goTo(mark) {
    if (!mark || this.box.value !== this.shownFor) return;
    const caret = [...this.box.value].slice(0, Number(mark.dataset.at)).join("").length;
    this.box.setSelectionRange(caret, caret);
    this.box.focus();
  }
}
