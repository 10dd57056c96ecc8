// Typing that the server does not have yet, kept in the browser so that closing the page does not lose it.

const randomName = () => [...crypto.getRandomValues(new Uint32Array(2))].map((number) => number.toString(36)).join("");
const pageId = randomName();

export const newVersion = () => `${pageId}.${randomName()}`;

export class Unsent {
  isKept = true; // false if the browser refuses, as it may in a frame or a private window

  constructor(sheet, student) {
    this.prefix = `grader-unsent ${sheet} ${student} `;
  }

  attempt(action) {
    try {
      return action();
    } catch {
      this.isKept = false;
    }
  }

  // Each page has its own entries, so that two tabs do not write over each other's.
  keep(item, edit) {
    const key = `${this.prefix}${item} ${pageId}`;
    this.attempt(() => (edit ? localStorage.setItem(key, JSON.stringify({ ...edit, at: Date.now() })) : localStorage.removeItem(key)));
  }

  // The latest edit of this item that an earlier page left, and that never reached `stored`. It becomes this page's.
  takeOver(item, stored) {
    return this.attempt(() => {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(`${this.prefix}${item} `));
      const left = keys.map((key) => ({ key, edit: JSON.parse(localStorage[key]) })).sort((a, b) => b.edit.at - a.edit.at);
      const hasCome = ({ edit }) => stored && [stored.version, ...stored.earlier].includes(edit.version);
      const latest = left.find((one) => !hasCome(one));
      if (latest) this.keep(item, latest.edit);
      for (const { key } of left.filter((one) => one === latest || hasCome(one))) localStorage.removeItem(key);
      return latest?.edit;
    });
  }
}
