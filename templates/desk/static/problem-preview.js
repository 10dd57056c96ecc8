// The variants and lint's findings, a moment after each change. The program drops older work when newer comes.

import { message } from "./messages.js";
import { request } from "./requests.js";

const PAUSE_MS = 600;
const MOST_WAITING = 3; // a browser has few connections, and keeping the draft needs one
const BADGES = { previewing: "", linting: "info", ready: "good", faulty: "bad" };
const [beside, state, findings, variants, outdated] = ["beside", "state", "findings", "variants", "outdated"].map((id) =>
  document.getElementById(id),
);

function unfold(element) {
  for (let details = element.closest("details"); details; details = details.parentElement.closest("details")) {
    details.open = true;
  }
}

// A sentence may be followed by a formula with a ^ under it, which lines up only in a font of fixed width.
function findingBox(kind, text) {
  const [sentence, ...pointer] = text.split("\n");
  const box = message(kind, [sentence]);
  if (pointer.length) box.append(Object.assign(document.createElement("div"), { className: "pointer", textContent: pointer.join("\n") }));
  return box;
}

function goTo(field) {
  field.scrollIntoView({ block: "center" });
  [...field.querySelectorAll("textarea, input, select")].find((control) => control.offsetParent)?.focus({ preventScroll: true });
}

export class Preview {
  // `fieldsToSend` gives the request's body, and `fieldAt` the element for a finding's place.
  constructor(fieldsToSend, fieldAt) {
    Object.assign(this, { fieldsToSend, fieldAt, newest: 0, waiting: 0 });
    window.addEventListener("focus", () => this.resume());
  }

  resume() {
    if (this.wasDropped) this.update(0);
  }

  update(pause = PAUSE_MS) {
    const number = ++this.newest;
    this.wasDropped = false;
    this.setState("previewing");
    clearTimeout(this.timer);
    this.timer = setTimeout(() => (this.waiting < MOST_WAITING ? this.run(number) : this.update()), pause);
  }

  // Gives nothing if the reply is for an older form, or if work for another tab took its place.
  async ask(address, number) {
    this.waiting += 1;
    const reply = await request(address, this.fieldsToSend());
    this.waiting -= 1;
    if (number !== this.newest) return undefined;
    this.wasDropped = Boolean(reply.superseded);
    if (this.wasDropped) return undefined;
    return reply.error ? { faults: [{ place: [], text: reply.error }] } : reply;
  }

  async run(number) {
    const drawn = await this.ask(beside.dataset.preview, number);
    if (!drawn) return;
    outdated.hidden = !(drawn.faults && variants.querySelector(".variant"));
    this.showFindings(drawn);
    if (drawn.faults) return this.setState("faulty");
    this.showVariants(drawn.show);
    this.setState("linting");
    const linted = await this.ask(beside.dataset.lint, number);
    if (!linted) return;
    this.showFindings(linted);
    this.setState(linted.faults ? "faulty" : "ready");
  }

  setState(name) {
    state.textContent = state.dataset[name];
    state.className = `badge ${BADGES[name]}`;
    beside.dataset.state = name;
  }

  showVariants(html) {
    const wereOpen = [...variants.querySelectorAll(".variant")].map((variant) => variant.open);
    variants.innerHTML = html;
    variants.querySelectorAll(".variant").forEach((variant, place) => (variant.open = wereOpen[place] ?? variant.open));
  }

  showFindings({ passed, faults = [], notes = [] }) {
    for (const old of document.querySelectorAll("#fields .message")) old.remove();
    findings.replaceChildren(...(passed ? [message("done", [passed])] : []));
    for (const fault of faults) this.showFinding("fault", fault);
    for (const note of notes) this.showFinding("note", note);
  }

  showFinding(kind, { place, text }) {
    const [listed, field] = [findings.appendChild(findingBox(kind, text)), this.fieldAt(place)];
    if (!field) return;
    const atTheField = field.appendChild(findingBox(kind, text));
    atTheField.role = null; // the list has announced it
    unfold(field);
    const button = listed.appendChild(document.createElement("button"));
    Object.assign(button, { type: "button", className: "quiet small", textContent: findings.dataset.go });
    button.addEventListener("click", () => {
      unfold(field);
      goTo(field);
    });
  }
}
