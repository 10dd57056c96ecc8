// Keeps what is typed: in the course folder after a moment, and in this tab until that is done.

import { request } from "./requests.js";

const PAUSE_MS = 400;
const RETRY_MS = 5000;
const storedAs = (id) => `grader-draft-${id}`;

export class Keeper {
  // `fresh` is the draft that came with the page. `report` is given the error, if any, of each attempt.
  constructor(fresh, address, report) {
    Object.assign(this, { draft: fresh, address, report, keptRevision: 0 });
    // A reload can overtake the last change on its way to the folder.
    const earlier = storedAs(new URLSearchParams(location.search).get("draft"));
    const unsent = JSON.parse(sessionStorage.getItem(earlier));
    if (unsent) {
      const continues = [{ id: unsent.id, revision: unsent.revision }, ...unsent.continues];
      this.draft = { ...unsent, id: fresh.id, continues };
      this.changed();
      sessionStorage.removeItem(earlier);
    }
    window.addEventListener("pagehide", () => this.isBehind && navigator.sendBeacon(address, this.asFields()));
    window.addEventListener("beforeunload", (event) => this.isBehind && this.hasFailed && event.preventDefault());
  }

  get isBehind() {
    return this.keptRevision < this.draft.revision;
  }

  asFields(others = {}) {
    const fields = new FormData();
    for (const [name, value] of Object.entries({ ...others, draft: JSON.stringify(this.draft) })) fields.set(name, value);
    return fields;
  }

  changed() {
    if (!this.isInTheAddress) this.putInTheAddress();
    this.draft.revision += 1;
    this.keepIn(PAUSE_MS);
    sessionStorage.setItem(storedAs(this.draft.id), JSON.stringify(this.draft));
  }

  // The earlier drafts stay in it too, since one of them is all that the folder has until this one is kept.
  putInTheAddress() {
    const address = new URL(location.href);
    address.searchParams.delete("draft");
    for (const { id } of [this.draft, ...this.draft.continues]) address.searchParams.append("draft", id);
    history.replaceState(null, "", address);
    this.isInTheAddress = true;
  }

  keepIn(milliseconds) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.keep(), milliseconds);
  }

  async keep() {
    const { revision } = this.draft;
    const { error } = await request(this.address, this.asFields());
    this.hasFailed = Boolean(error);
    this.report(error);
    if (error) this.keepIn(RETRY_MS);
    else this.wasKept(revision);
  }

  wasKept(revision) {
    this.keptRevision = Math.max(this.keptRevision, revision);
    if (this.isBehind) return;
    clearTimeout(this.timer);
    sessionStorage.removeItem(storedAs(this.draft.id));
  }
}
