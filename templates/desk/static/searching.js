// Searching problems by their `searchable` text, as the stand-alone catalogue does.

// Case, dashes and apostrophes do not matter, and nor does Korean spacing, which varies between writers.
const plain = (text) => text.normalize("NFKC").toLowerCase().replace(/['’]/g, "").replace(/[-–—−]/g, " ");

// Gives a function that says whether every word that was typed is in this text.
export function searchable(text) {
  const own = plain(text).replace(/([가-힣]) (?=[가-힣])/g, "$1");
  return (typed) => plain(typed).split(/\s+/).every((word) => own.includes(word));
}

// Hides each element whose `data-search` does not fit what is typed in this form.
export function narrowAsTyped(form) {
  const rows = [...document.querySelectorAll("[data-search]")].map((row) => ({ row, fits: searchable(row.dataset.search) }));
  form.addEventListener("input", ({ target }) => {
    for (const { row, fits } of rows) row.hidden = !fits(target.value);
    document.querySelector("#nobody").hidden = rows.some(({ row }) => !row.hidden);
  });
}
