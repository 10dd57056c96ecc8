// One item on the page: a box to type in, or a set of choices.
class Item {
  constructor(part, words) {
    this.part = part;
    this.words = words;
    this.label = part.dataset.item;
    this.box = part.querySelector("input[type=text], textarea");
    this.choices = [...part.querySelectorAll("input[type=radio]")];
    this.clear = part.querySelector(".clear");
    this.clear?.addEventListener("click", () => {
      this.answer = "";
      this.choices[0].focus();
      part.dispatchEvent(new Event("input"));
    });
  }

  get answer() {
    return this.box?.value ?? this.choices.find((choice) => choice.checked)?.value ?? "";
  }

  set answer(text) {
    if (this.box) this.box.value = text;
    for (const choice of this.choices) choice.checked = choice.value === text;
    this.show();
  }

  get isBlank() {
    return !this.answer.trim();
  }

  // The text as this item would hold it, or null if it is none of the choices.
  fitted(text) {
    if (!this.box) return this.choices.find(({ value }) => value.toLowerCase() === text.trim().toLowerCase())?.value ?? null;
    return text.replace(/\r\n?|\n/g, this.box.type === "text" ? " " : "\n");
  }

  show() {
    if (!this.box) {
      this.clear.disabled = this.isBlank;
      return;
    }
    // A box prints only what fits in it, so paper gets this copy.
    this.part.querySelector(".on-paper").textContent = this.answer;
    this.part.querySelector(".preview").replaceChildren(...preview(this.answer, this.words));
  }
}
