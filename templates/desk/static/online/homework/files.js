// Attaching photos and PDFs to the draft, and removing them.

import { patientRequest } from "../requests.js";

const UPLOAD_MS = 600_000;

function say(kind, sentence) {
  const box = Object.assign(document.createElement("div"), { className: kind });
  box.append(Object.assign(document.createElement("p"), { textContent: sentence }));
  return document.querySelector("#attaching").appendChild(box);
}

export class Files {
  onTheirWay = 0;

  constructor(page, draft, onChange) {
    Object.assign(this, { page, draft, onChange, input: page.querySelector("#files input") });
    this.input.addEventListener("change", () => this.whileBusy(() => this.attach([...this.input.files])));
    page.querySelector("#attached").addEventListener("click", ({ target }) => {
      if (target.dataset.remove) this.whileBusy(() => this.remove(target.dataset.remove));
    });
  }

  async whileBusy(work) {
    if (!this.onTheirWay++) document.querySelector("#attaching").replaceChildren();
    this.onChange();
    await work();
    this.onTheirWay--;
    this.onChange();
  }

  async attach(files) {
    this.input.value = ""; // so that the same file can be chosen again
    for (const file of files) {
      const progress = say("hint", `${this.input.dataset.sending}: ${file.name}…`);
      const { error } = file.size > this.input.dataset.mostBytes ? { error: this.input.dataset.tooLarge } : await this.send(file);
      progress.remove();
      if (error) say("message fault", error.includes(file.name) ? error : `${file.name}: ${error}`);
      await this.draft.sync();
    }
  }

  send(file) {
    const form = new FormData();
    form.set("sheet", this.page.dataset.sheet);
    form.set("file", file);
    return patientRequest(this.page.dataset.attach, form, { patience: UPLOAD_MS });
  }

  async remove(digest) {
    const { error } = await patientRequest(this.page.dataset.detach, { sheet: this.page.dataset.sheet, remove: digest });
    if (error) say("message fault", error);
    await this.draft.sync();
  }
}
