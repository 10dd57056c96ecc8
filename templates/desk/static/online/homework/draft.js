// The whole draft, and its exchanges with the server. They go one at a time, so replies come in order.

import { patientRequest, request } from "../requests.js";
import { Answer } from "./answer.js";
import { Unsent } from "./unsent.js";

const AFTER_TYPING_MS = 5000;
const NEAR_THE_DEADLINE_MS = 2000;
const AT_REST_MS = 60_000; // to notice another device, or a new deadline
const PATIENCE_MS = 15_000;
const LONGEST_RETRY_MS = 15_000;

export class Draft {
  failure; // the last exchange's reply, if it failed
  turn = Promise.resolve();
  retryMs = 0;

  constructor(page, boxes, onChange) {
    Object.assign(this, { page, onChange, state: JSON.parse(page.dataset.state) });
    this.unsent = new Unsent(page.dataset.sheet, document.body.dataset.student);
    this.answers = [...boxes].map(([label, box]) => new Answer(label, box, this.unsent, this.state.answers[label], () => this.sync()));
    for (const answer of this.answers) answer.box.element.addEventListener("input", () => this.typedIn(answer));
    this.plan();
  }

  get hasUnsent() {
    return this.answers.some((answer) => answer.edit);
  }

  get inConflict() {
    return this.answers.find((answer) => answer.rival);
  }

  typedIn(answer) {
    answer.typed();
    this.plan();
    this.onChange();
  }

  waitMs() {
    const untilClosing = this.state.secondsLeft > 0 ? this.state.secondsLeft * 1000 : Infinity;
    if (this.failure) return this.retryMs * (0.5 + Math.random());
    const canSend = this.state.takesTyping && this.answers.some((answer) => answer.edit && !answer.rival);
    if (canSend) return untilClosing < AT_REST_MS + 2 * AFTER_TYPING_MS ? NEAR_THE_DEADLINE_MS : AFTER_TYPING_MS;
    return Math.min(AT_REST_MS, untilClosing + 3000 * Math.random());
  }

  // An exchange that is planned is brought forward, and never put off, so steady typing is saved too.
  plan() {
    const due = performance.now() + this.waitMs();
    if (this.due <= due) return;
    clearTimeout(this.timer);
    this.due = due;
    this.timer = setTimeout(() => {
      this.due = undefined;
      if (document.hidden && !this.hasUnsent) this.plan();
      else this.sync();
    }, due - performance.now());
  }

  body() {
    const edits = this.answers.map((answer) => [answer.label, answer.outgoing()]).filter(([, edit]) => edit);
    return { sheet: this.page.dataset.sheet, shows: this.state.shows, edits: Object.fromEntries(edits) };
  }

  take(state) {
    this.state = state;
    for (const answer of this.answers) answer.meet(state.answers[answer.label]);
    for (const [id, html] of Object.entries(state.pieces ?? {})) document.getElementById(id).innerHTML = html;
  }

  inTurn(exchange) {
    return (this.turn = this.turn.then(exchange, exchange));
  }

  sync() {
    return (this.waiting ??= this.inTurn(async () => {
      this.waiting = undefined;
      const reply = await request(this.page.dataset.save, this.body(), { patience: PATIENCE_MS });
      this.failure = reply.error ? reply : undefined;
      this.retryMs = reply.error ? Math.min(2 * this.retryMs || 1000, LONGEST_RETRY_MS) : 0;
      if (!reply.error) this.take(reply);
      this.plan();
      this.onChange();
    }));
  }

  // As the page closes. Nothing waits for the reply.
  sendNow() {
    if (this.hasUnsent) request(this.page.dataset.save, this.body(), { keepalive: true });
  }

  // What is on the screen at this moment, and nothing else. Gives a sentence if it was not handed in.
  async handIn() {
    const versions = this.answers.map((answer) => [answer.label, answer.version]);
    const body = { ...this.body(), seen: Object.fromEntries(versions), files: this.state.files };
    const reply = await this.inTurn(async () => {
      const reply = await patientRequest(this.page.dataset.handIn, body);
      if (!reply.error) this.take(reply);
      return reply;
    });
    if (reply.error) this.sync();
    else this.failure = undefined;
    return reply.error;
  }
}
