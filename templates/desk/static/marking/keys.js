// Keys by their place on the keyboard, so that they work with the Korean layout on.

const PLAIN = {
  KeyF: "full", KeyH: "half", KeyZ: "zero", KeyP: "points", KeyN: "note", KeyO: "alone", KeyT: "typeIn", KeyA: "addComment",
  Enter: "confirm", NumpadEnter: "confirm", KeyK: "keep", KeyU: "undo", Slash: "help",
  ArrowLeft: "previous", ArrowRight: "next", ArrowUp: "itemBack", ArrowDown: "itemOn", KeyG: "goTo", KeyB: "otherOrder", KeyW: "otherAnswers",
  PageUp: "solutionUp", PageDown: "solutionDown",
  Equal: "zoomIn", NumpadAdd: "zoomIn", Minus: "zoomOut", NumpadSubtract: "zoomOut", Digit0: "fit", Numpad0: "fit",
  KeyR: "rotate", BracketLeft: "pageBack", BracketRight: "pageOn", KeyD: "download",
};
const WITH_SHIFT = { ArrowLeft: "panLeft", ArrowRight: "panRight", ArrowUp: "panUp", ArrowDown: "panDown", Equal: "zoomIn", Slash: "help" };
const MAY_BE_HELD = /^(pan|zoom|solution)/;
const COMPOSING = 229; // Safari's key code for the Enter that ends a Hangul syllable

const isEnter = (event) => event.code === "Enter" || event.code === "NumpadEnter";
const isAField = (element) => element.matches("textarea, select, input:not([type=checkbox])");

// The name of an action, and the place in the rubric that it is for.
function actionOf(event) {
  if (event.ctrlKey || event.metaKey) return event.code === "KeyZ" && !event.shiftKey ? ["undo"] : [];
  const digit = event.code.match(/^(?:Digit|Numpad)([1-9])$/)?.[1];
  if (digit) return [event.shiftKey ? "editComment" : "comment", digit - 1];
  return [(event.shiftKey ? WITH_SHIFT : PLAIN)[event.code]];
}

// Enter sends a box of several lines too. In one for a derivation it starts a line, and Ctrl+Enter sends.
function inAField(event) {
  if (!isEnter(event)) return;
  const { target } = event;
  const startsALine = event.shiftKey || (target.form && "long" in target.form.dataset && !(event.ctrlKey || event.metaKey));
  if (target.matches("textarea") && startsALine) return;
  if (event.repeat || target.matches("textarea")) event.preventDefault();
  if (!event.repeat && target.matches("textarea") && event.keyCode !== COMPOSING) target.form.requestSubmit();
}

export function listenForKeys(actions) {
  document.addEventListener("keydown", (event) => {
    if (event.isComposing || event.altKey || document.querySelector("dialog[open]")) return;
    if (event.code === "Escape") return event.repeat || actions.escape();
    if (isAField(event.target)) return inAField(event);
    if (isEnter(event) && event.target.matches("a, button, summary") && !event.repeat) return;
    const [name, place] = actionOf(event);
    if (!name) return;
    event.preventDefault();
    if (!event.repeat || MAY_BE_HELD.test(name)) actions[name](place);
  });
}
