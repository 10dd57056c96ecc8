// The steps taken in this window, which can be taken back one by one. They outlast a reload.

import { withProgress } from "../requests.js";
import { frame, post, showReply, tell } from "./screen.js";

const KEPT = `grader-steps ${frame.dataset.base}`;
const DEEPEST = 500;

const steps = () => JSON.parse(sessionStorage.getItem(KEPT) ?? "[]");
const keep = (list) => sessionStorage.setItem(KEPT, JSON.stringify(list.slice(-DEEPEST)));

export function remember(reply, stop) {
  if (reply.step) keep([...steps(), { name: reply.step, stop }]);
}

export async function undo() {
  const last = steps().at(-1);
  if (!last) return tell(frame.dataset.nothingToUndo, "ignored");
  const reply = await withProgress(post("undo", [["step", last.name]], last.stop));
  if (reply.error !== document.body.dataset.gone) keep(steps().slice(0, -1)); // a refused one would bar the rest
  showReply(reply);
}
