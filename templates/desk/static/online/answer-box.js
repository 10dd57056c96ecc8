// The boxes and choices that answer_box.html draws.

import { equipPalette } from "./palette.js";
import { ReadBack, withoutJumping } from "./read-back.js";

class Choices {
  constructor(part) {
    this.element = part;
    this.buttons = [...part.querySelectorAll("input[type=radio]")];
    this.clear = part.querySelector(".clear");
    this.clear.addEventListener("click", () => {
      this.value = "";
      this.buttons[0].focus();
      this.buttons[0].dispatchEvent(new Event("input", { bubbles: true }));
    });
    part.addEventListener("input", () => this.offerToClear());
    this.offerToClear();
  }

  get value() {
    return this.buttons.find((button) => button.checked)?.value ?? "";
  }

  set value(letter) {
    for (const button of this.buttons) button.checked = button.value === letter;
    this.offerToClear();
  }

  offerToClear() {
    this.clear.disabled = !this.value || this.buttons[0].disabled;
  }

  lock() {
    for (const button of this.buttons) button.disabled = true;
    this.offerToClear();
  }
}

class TypedAnswer {
  constructor(part) {
    this.element = part;
    this.box = part.querySelector("textarea");
    this.palette = part.querySelector(".palette");
    this.readBack = new ReadBack(part, this.box);
    if (this.palette) equipPalette(this.palette, this.box);
    this.box.addEventListener("input", () => this.fit());
    if (!part.querySelector(".typing.long")) this.box.addEventListener("keydown", (event) => this.stayOnOneLine(event));
    if (!CSS.supports("field-sizing", "content")) window.addEventListener("resize", () => this.fit());
    this.fit();
  }

  get value() {
    return this.box.value;
  }

  set value(text) {
    if (text === this.box.value) return;
    withoutJumping(() => {
      this.box.value = text;
      this.fit();
    });
    this.readBack.refresh();
  }

  // Enter also ends a Korean syllable. Safari then says that the composition is over, but gives the key's code as 229.
  stayOnOneLine(event) {
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing && event.keyCode !== 229) event.preventDefault();
  }

  // For browsers in which a box does not grow by itself. Its frame keeps the page's height while it is measured.
  fit() {
    if (CSS.supports("field-sizing", "content")) return;
    const frame = this.box.parentElement;
    frame.style.minHeight = `${frame.offsetHeight}px`;
    this.box.style.height = "";
    this.box.style.height = `${this.box.scrollHeight + this.box.offsetHeight - this.box.clientHeight}px`;
    frame.style.minHeight = "";
  }

  lock() {
    this.box.readOnly = true;
  }
}

const made = new WeakMap();

// By label: each has a `value`, its `.part` as `element`, and `lock()`.
export function answerBoxes(root) {
  const parts = [...root.querySelectorAll(".part[data-item]")];
  for (const part of parts) {
    if (!made.has(part)) made.set(part, part.querySelector(".typing") ? new TypedAnswer(part) : new Choices(part));
  }
  return new Map(parts.map((part) => [part.dataset.item, made.get(part)]));
}
