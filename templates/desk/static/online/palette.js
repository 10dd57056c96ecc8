// Buttons that type what a keyboard lacks.

// The browser's own command keeps Undo working, and fires `input`.
function type(box, text) {
  if (document.execCommand("insertText", false, text)) return;
  box.setRangeText(text, box.selectionStart, box.selectionEnd, "end");
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

// In a pattern such as `sqrt(|)`, the bar is where the selected text goes, or else the caret.
function insert(box, pattern) {
  box.focus({ preventScroll: true });
  if (!pattern.includes("(|)")) return type(box, pattern);
  const start = box.selectionStart;
  const selected = box.value.slice(start, box.selectionEnd);
  const [before, after] = pattern.split("|");
  const text = selected && before === "^(" ? `(${selected})^()` : before + selected + after;
  type(box, text);
  const caret = start + (selected ? text.length - text.endsWith("()") : before.length);
  box.setSelectionRange(caret, caret);
}

function moveAmong(palette, event) {
  const keys = [...palette.querySelectorAll("button")].filter((key) => !key.closest("[hidden]"));
  const place = keys.indexOf(event.target);
  const next = { ArrowLeft: place - 1, ArrowRight: (place + 1) % keys.length, Home: 0, End: -1 }[event.key];
  if (next === undefined) return;
  event.preventDefault();
  keys.at(next).focus();
}

export function equipPalette(palette, box) {
  let isComposing = false;
  box.addEventListener("compositionstart", () => (isComposing = true));
  box.addEventListener("compositionend", () => (isComposing = false));

  // The box keeps the focus, so a phone's keyboard stays open.
  palette.addEventListener("mousedown", (event) => event.preventDefault());
  palette.addEventListener("keydown", (event) => (event.key === "Escape" ? box.focus() : moveAmong(palette, event)));
  palette.addEventListener("click", ({ target }) => {
    if (target.matches(".more")) {
      const rest = palette.querySelector(".rest");
      rest.hidden = !rest.hidden;
      target.setAttribute("aria-expanded", !rest.hidden);
    } else if (target.dataset.types && !box.readOnly) {
      if (isComposing) box.blur(); // that ends the syllable, which the symbol would otherwise replace
      insert(box, target.dataset.types);
    }
  });
}
