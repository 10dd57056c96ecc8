// Files and whole folders that are dropped on a `.drop`.

async function filesIn(entry) {
  if (entry.isFile) {
    const file = await new Promise((found, failed) => entry.file(found, failed));
    return [new File([file], entry.fullPath.slice(1))]; // a folder's name may say whose the file is
  }
  const reader = entry.createReader();
  const files = [];
  for (;;) {
    const batch = await new Promise((found, failed) => reader.readEntries(found, failed));
    if (!batch.length) return files;
    for (const inner of batch) files.push(...(await filesIn(inner)));
  }
}

async function take(event, input) {
  const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
  const found = items.map((item) => (item.webkitGetAsEntry() ? filesIn(item.webkitGetAsEntry()) : [item.getAsFile()]));
  const chosen = new DataTransfer();
  for (const file of (await Promise.all(found)).flat().slice(0, input.multiple ? undefined : 1)) chosen.items.add(file);
  input.files = chosen.files;
  input.dispatchEvent(new Event("change", { bubbles: true }));
}

export function acceptDrops() {
  for (const kind of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(kind, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault(); // the browser would open a file that misses its place
      const place = event.target.closest?.(".drop");
      place?.classList.toggle("over", kind === "dragover");
      if (place && kind === "drop") take(event, place.querySelector("input"));
    });
  }
  document.addEventListener("change", ({ target }) => {
    const names = target.closest(".drop")?.querySelector("output");
    if (!names) return;
    const shown = [...target.files].slice(0, 5).map((file) => file.name);
    names.value = shown.join(", ") + (target.files.length > shown.length ? ", …" : "");
    if (target.files.length && "atOnce" in target.dataset) target.form.requestSubmit();
  });
}
