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
    if (this.box) return text.replace(/\r\n?|\n/g, this.box.type === "text" ? " " : "\n");
    return this.choices.find(({ value }) => value === text.trim().toUpperCase())?.value ?? null;
  }

  show() {
    if (!this.box) {
      this.clear.disabled = this.isBlank;
      return;
    }
    // A box prints only what fits in it, so paper gets this copy.
    this.part.querySelector(".on-paper").textContent = this.answer;
    // Laying out a long proof again at each key would be slow, so only the lines that changed are replaced.
    const place = this.part.querySelector(".preview");
    const lines = preview(this.answer, this.words);
    while (place.children.length > lines.length) place.lastChild.remove();
    lines.forEach((line, number) => {
      const before = place.children[number];
      if (!before) place.append(line);
      else if (!before.isEqualNode(line)) before.replaceWith(line);
    });
  }
}
