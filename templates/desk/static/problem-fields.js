// Ties the controls of templates/desk/writing/ to the draft's form, which they change in place.

const HANGUL = /[가-힣]/;

const copyOf = (templateId) => document.getElementById(templateId).content.firstElementChild.cloneNode(true);

export function fitToText(box) {
  if (!box.offsetParent) return;
  box.style.height = "auto";
  box.style.height = `${box.scrollHeight + 2}px`;
}

// One object of the form, such as a part, and the element that holds its controls.
// `editor` gives the blank rows and the languages, and is told of each change and removal.
export class Fields {
  constructor(element, data, editor) {
    Object.assign(this, { element, data, editor, places: new Map(), inner: new Map(), textBoxes: [] });
    // All are found before any rows are made, so that those of a row are not taken for this object's own.
    const [fields, texts, lists, groups, adders, abouts, conditional] = ["field", "words", "rows", "group", "add", "about", "when"].map(
      (name) => [...element.querySelectorAll(`[data-${name}]`)],
    );
    this.conditional = conditional;
    for (const control of fields) this.bindField(control);
    for (const boxes of texts) this.bindWords(boxes);
    for (const list of lists) this.bindRows(list, adders.find((button) => button.dataset.add === list.dataset.rows));
    for (const group of groups) this.bindGroup(group);
    for (const place of abouts) this.places.set(place.dataset.about, place);
  }

  bindField(control) {
    const [name, property] = [control.dataset.field, control.type === "checkbox" ? "checked" : "value"];
    const isUnlisted = control.options && ![...control.options].some((option) => option.value === this.data[name]);
    if (isUnlisted) control.add(new Option(this.data[name]));
    control[property] = this.data[name];
    control.addEventListener(control.options ? "change" : "input", () => {
      this.data[name] = control[property];
      if (control.options) this.refresh();
      this.editor.changed();
    });
    this.places.set(name, control.closest(".field") ?? this.element);
  }

  // One plain text, under "", serves every language. It stays plain until a second language is written.
  bindWords(element) {
    const words = this.data[element.dataset.words];
    const boxes = [...element.querySelectorAll("textarea")];
    const languageOfPlainText = () => {
      const { languages } = this.editor;
      return HANGUL.test(words[""]) && languages.includes("ko") ? "ko" : languages[0];
    };
    let plainIn;
    this.textBoxes.push(() => {
      plainIn = "" in words ? languageOfPlainText() : undefined;
      for (const box of boxes) {
        box.value = words[box.lang] ?? (box.lang === plainIn ? words[""] : "");
        box.parentElement.hidden = !this.editor.languages.includes(box.lang);
      }
    });
    element.addEventListener("input", ({ target: box }) => {
      if ("" in words && box.lang !== plainIn) {
        words[plainIn] ??= words[""];
        delete words[""];
      }
      words["" in words ? "" : box.lang] = box.value;
      this.editor.changed();
    });
    this.places.set(element.dataset.words, element.closest(".field") ?? this.element);
  }

  bindGroup(place) {
    const fields = new Fields(copyOf(place.dataset.template), this.data[place.dataset.group], this.editor);
    place.append(fields.element);
    this.inner.set(place.dataset.group, fields);
    this.places.set(place.dataset.group, place);
  }

  bindRows(list, adder) {
    const rows = new Rows(list, this.data[list.dataset.rows], this.editor);
    adder.addEventListener("click", () => rows.add());
    this.inner.set(list.dataset.rows, rows);
    this.places.set(list.dataset.rows, list.closest(".field"));
  }

  refresh() {
    for (const element of this.conditional) {
      const [name, values] = element.dataset.when.split(": ");
      element.hidden = !values.split(" ").includes(this.data[name]);
    }
    for (const show of this.textBoxes) show();
    for (const inner of this.inner.values()) inner.refresh();
  }

  // The element for a place such as ["parts", 0, "ask"], or the nearest around it that has one.
  find([name, ...rest]) {
    return this.inner.get(name)?.find(rest) ?? this.places.get(name);
  }
}

class Rows {
  constructor(element, data, editor) {
    Object.assign(this, { element, data, editor });
    this.rows = data.map((one) => this.rowFor(one));
    element.append(...this.rows.map((row) => row.element));
  }

  rowFor(data) {
    const element = copyOf(this.element.dataset.template);
    const buttons = [...element.querySelectorAll("[data-move], [data-remove]")];
    const row = new Fields(element, data, this.editor);
    for (const button of buttons) {
      button.addEventListener("click", () => {
        if (button.dataset.move) this.move(row, Number(button.dataset.move));
        else this.remove(row);
        button.focus();
      });
    }
    return row;
  }

  insert(row, place) {
    this.element.insertBefore(row.element, this.rows[place]?.element ?? null);
    this.rows.splice(place, 0, row);
    this.data.splice(place, 0, row.data);
    row.refresh();
    this.editor.changed();
  }

  takeOut(row) {
    const place = this.rows.indexOf(row);
    row.element.remove();
    this.rows.splice(place, 1);
    this.data.splice(place, 1);
    return place;
  }

  add() {
    const row = this.rowFor(structuredClone(this.editor.blanks[this.element.dataset.blank]));
    this.insert(row, this.rows.length);
    [...row.element.querySelectorAll("textarea, input, select")].find((control) => control.offsetParent)?.focus();
  }

  move(row, by) {
    this.insert(row, Math.max(this.takeOut(row) + by, 0));
  }

  remove(row) {
    const place = this.takeOut(row);
    this.editor.removed(() => this.insert(row, place));
    this.editor.changed();
  }

  refresh() {
    for (const row of this.rows) row.refresh();
  }

  find([place, ...rest]) {
    return this.rows[place]?.find(rest) ?? this.rows[place]?.element;
  }
}
