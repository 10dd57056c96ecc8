// Sentences from the program. They are only ever put on the page as text.

const KEPT = "grader-said";

// `kind` is "done", "note" or "fault". Text between backticks is set as code.
export function message(kind, sentences) {
  const box = document.createElement("div");
  box.className = `message ${kind}`;
  if (kind === "fault") box.role = "alert";
  for (const sentence of sentences) {
    const line = box.appendChild(document.createElement("p"));
    sentence.split(/`([^`\n]+)`/).forEach((piece, place) => {
      line.appendChild(document.createElement(place % 2 ? "code" : "span")).textContent = piece;
    });
  }
  return box;
}

export function say({ done = "", notes = [], faults = [] }) {
  const kinds = [["done", done ? [done] : []], ["fault", faults], ["note", notes]];
  const boxes = kinds.filter(([, sentences]) => sentences.length).map(([kind, sentences]) => message(kind, sentences));
  document.querySelector("#said").replaceChildren(...boxes);
  boxes[0]?.scrollIntoView({ block: "nearest" });
}

export function sayOnTheNextPage(said) {
  sessionStorage.setItem(KEPT, JSON.stringify(said));
}

export function sayWhatWasKept() {
  const kept = sessionStorage.getItem(KEPT);
  sessionStorage.removeItem(KEPT);
  if (kept) say(JSON.parse(kept));
}
