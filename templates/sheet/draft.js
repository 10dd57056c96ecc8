// What a sheet of version 0.1.0 kept, by item. Two of its assignments could share this, so it is only offered.
function earlierDraft({ assignment, ids }) {
  try {
    const kept = ids.map((id) => JSON.parse(localStorage.getItem(`bayes-grader/${assignment}/${id}`))).find(Boolean);
    return Object.entries(kept ?? {}).filter(([, answer]) => typeof answer === "string" && answer.trim());
  } catch {
    return [];
  }
}

// What is typed, kept in the browser. Each entry has a key of its own, so that a tab writes only what it changed.
class Draft {
  #prefix;
  #seen = new Map(); // each entry as this tab last read or wrote it
  #unkept = new Set(); // the entries whose last change could not be written

  constructor({ sheet, ids }) {
    this.#prefix = `bayes-grader/${sheet}/${ids[0]}/`;
  }

  get isKept() {
    return this.#unkept.size === 0;
  }

  write(name, text) {
    try {
      localStorage.setItem(this.#prefix + name, text);
      this.#seen.set(name, text);
      this.#unkept.delete(name);
    } catch {
      this.#unkept.add(name); // storage is blocked, or full
    }
  }

  // The entry, if it has changed since this tab last saw it. `own` is what this tab has.
  news(name, own) {
    let stored = null;
    try {
      stored = localStorage.getItem(this.#prefix + name);
    } catch {
      // The write below finds that out too.
    }
    if (stored === null || this.#unkept.has(name)) {
      this.write(name, own);
      return null;
    }
    const isNew = stored !== this.#seen.get(name);
    this.#seen.set(name, stored);
    return isNew ? stored : null;
  }
}
