// One answer, kept in step with the server's copy. Each text has a random version. The server takes an edit only if
// it `follows` the version that is stored there, so nothing is written over unseen.

import { newVersion } from "./unsent.js";

const MOST_FOLLOWED = 100;

export class Answer {
  known; // the server's text, with its version and revision, as this page last had it
  edit; // what the server does not have yet
  rival; // the server's text, if it was written elsewhere while this one was edited here

  constructor(label, box, unsent, stored, onChosen) {
    Object.assign(this, { label, box, unsent, onChosen, known: stored });
    const wasTypedWhileLoading = box.value !== (stored?.text ?? "");
    const left = wasTypedWhileLoading ? undefined : unsent.takeOver(label, stored);
    if (wasTypedWhileLoading) this.typed();
    if (left) {
      this.edit = { ...left, wasSent: true };
      box.value = left.text;
      this.meet(stored);
    }
  }

  get version() {
    return this.edit?.version ?? this.known?.version;
  }

  setEdit(edit) {
    this.edit = edit;
    this.unsent.keep(this.label, edit);
  }

  // An edit whose reply was lost may be on the server, so the next one follows that too.
  typed(follows) {
    const last = this.edit;
    follows ??= last ? [...last.follows, ...(last.wasSent ? [last.version] : [])] : [this.known?.version ?? ""];
    if (follows.length > MOST_FOLLOWED) follows.splice(MOST_FOLLOWED / 2, 1);
    const text = this.box.value.toWellFormed?.() ?? this.box.value;
    this.setEdit({ text, version: newVersion(), follows });
  }

  // What to send, if anything.
  outgoing() {
    if (!this.edit || this.rival) return undefined;
    this.edit.wasSent = true;
    const { text, version, follows } = this.edit;
    return { text, version, follows };
  }

  // `stored` is the server's text and version, if it has any.
  meet(stored) {
    const hasGoneBack = (stored?.revision ?? 0) < (this.known?.revision ?? 0);
    if (hasGoneBack) {
      // As after a restored backup. What is on this page is the newer.
      this.known = stored;
      this.typed([stored?.version ?? ""]);
    } else if (!stored) {
      return;
    } else if (!this.edit) {
      if (stored.version !== this.known?.version) this.box.value = stored.text;
      this.known = stored;
    } else if (stored.version === this.edit.version || (stored.text === this.edit.text && !this.isOwn(stored))) {
      this.known = stored;
      this.setEdit(undefined);
      this.showRival(undefined);
    } else if (this.isOwn(stored)) {
      this.known = stored;
      this.setEdit({ ...this.edit, follows: this.edit.follows.slice(this.edit.follows.indexOf(stored.version)) });
    } else if (stored.version !== this.rival?.version) {
      this.showRival(stored);
    }
  }

  isOwn(stored) {
    return this.edit.follows.includes(stored.version);
  }

  showRival(stored) {
    this.rival = stored;
    const place = this.box.element.querySelector(".verdict");
    place.replaceChildren(...(stored ? [document.querySelector("#conflict").content.cloneNode(true)] : []));
    if (!stored) return;
    const text = place.querySelector("pre");
    text.textContent = stored.text.trim() ? stored.text : text.dataset.blank;
    for (const button of place.querySelectorAll("button")) button.addEventListener("click", () => this.choose(button.value));
  }

  choose(which) {
    const { text, version } = (this.known = this.rival);
    this.showRival(undefined);
    if (which === "mine") {
      this.typed([version]);
    } else {
      this.box.value = text;
      this.setEdit(undefined);
    }
    this.onChosen();
  }
}
