// Tells the program that this window still has its case, so that nobody else is handed it. See grader/services/claims.py.

import { request } from "../requests.js";
import { find, frame, view, whenDrawn } from "./screen.js";

const EVERY_MS = 20_000;
const AWAY_AFTER_MS = 10 * 60_000; // with no key or mouse, so that a window left open over lunch holds nothing

let usedAt = Date.now();

const thisWindow = () => new URLSearchParams({ window: view.way.window });
const isAway = () => Date.now() - usedAt > AWAY_AFTER_MS;

function showHolder(sentence) {
  find("#holder").textContent = sentence;
  find("#holder").hidden = !sentence;
}

async function renew() {
  const asked = view;
  if (isAway() || !asked.stop.student) return;
  const reply = await request(`${frame.dataset.base}/still-here`, thisWindow());
  if (view === asked && !reply.error) showHolder(reply.holder);
}

function noteUse() {
  const wasAway = isAway();
  usedAt = Date.now();
  if (wasAway) renew();
}

whenDrawn(() => showHolder(view.holder));
for (const kind of ["keydown", "pointermove", "pointerdown", "wheel"]) window.addEventListener(kind, noteUse, { passive: true });
window.addEventListener("pagehide", () => navigator.sendBeacon(`${frame.dataset.base}/leave`, thisWindow()));
setInterval(renew, EVERY_MS);
