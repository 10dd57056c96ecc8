// Keeps a draft, previews what is typed, and saves the answer file. Marking is not done here.
(() => {
  const form = document.querySelector("form");
  const notice = document.getElementById("saved");
  const draft = `bayes-grader/${form.dataset.assignment}/${form.dataset.student}`;
  const answers = () => Object.fromEntries(new FormData(form));
  const NAMES = /(?<![\\A-Za-z])(alpha|beta|gamma|lambda|mu|sigma|tau|theta|pi|exp|log|ln|sum|prod|propto)(?![A-Za-z])/g;

  // `^(a+b)` and `sqrt(a)` need braces in LaTeX.
  function braced(text) {
    const closers = [];
    return text.replace(/\^\(|_\(|(?<!\\)sqrt\(|\(|\)/g, (mark) => {
      if (mark === ")") return closers.pop() ?? ")";
      closers.push(mark === "(" ? ")" : "}");
      return { "(": "(", "^(": "^{", "_(": "_{" }[mark] ?? "\\sqrt{";
    });
  }

  function asLatex(line) {
    return braced(line.replace(/\$|\\[()[\]]|&|\\\\\s*$|\\(begin|end)\{.*?\}/g, " ").replaceAll("**", "^"))
      .replace(/\^(-?[\d.]+)/g, "^{$1}")
      .replace(NAMES, "\\$1 ")
      .replace(/(?<![\\A-Za-z{])[A-Za-z]{2,}(?![A-Za-z}])\s?|[가-힣][가-힣 ]*/g, (word) => `\\text{${word}}`)
      .replace(/(?<![\d.^{])(\d+)\/(\d+)(?![\d.^])/g, "\\frac{$1}{$2}")
      .replace(/(?<!\\)%/g, "\\%")
      .replaceAll("*", "\\cdot ")
      .replaceAll("~", "\\sim ");
  }

  function preview(field) {
    const rows = field.value.split("\n").filter((line) => line.trim());
    field.nextElementSibling.replaceChildren(...rows.map((line) => {
      const row = document.createElement("div");
      try {
        katex.render(asLatex(line), row, { strict: false, maxExpand: 100, maxSize: 5 });
      } catch {
        row.textContent = line;
      }
      return row;
    }));
  }

  try {
    for (const [item, answer] of Object.entries(JSON.parse(localStorage.getItem(draft)) ?? {})) {
      form.elements.namedItem(item).value = answer;
    }
  } catch {
    notice.textContent = notice.dataset.noDraft;
  }
  form.querySelectorAll("input[type=text], textarea").forEach(preview);

  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", ({ target }) => {
    if (target.type !== "radio") preview(target);
    try {
      localStorage.setItem(draft, JSON.stringify(answers()));
      notice.textContent = "";
    } catch {
      notice.textContent = notice.dataset.noDraft;
    }
  });

  document.getElementById("save").addEventListener("click", () => {
    const { assignment, title, student, name, file } = form.dataset;
    const content = { format: 1, assignment, title, student_id: student, name, answers: answers() };
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([JSON.stringify(content, null, 1)], { type: "application/json" }));
    link.download = file;
    link.click();
    const items = new Set([...form.elements].map((field) => field.name).filter(Boolean));
    const blank = [...items].filter((item) => !content.answers[item]?.trim());
    notice.textContent = notice.dataset.saved.replace("{file}", () => file)
      + (blank.length ? ` ${notice.dataset.blank.replace("{items}", blank.join(", "))}` : "");
  });
})();
