// Asking the program, with a progress bar when it takes a while.

const PATIENCE_MS = 400;
let waiting = 0;

const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

function draw({ doing, done, total }) {
  const box = document.querySelector("#working");
  const bar = box.querySelector("progress");
  box.querySelector("b").textContent = `${doing ?? box.dataset.doing}…`;
  box.querySelector("small").textContent = total ? `${done} / ${total}` : "";
  if (total) bar.value = done / total;
  else bar.removeAttribute("value");
  box.hidden = false;
}

async function watch() {
  await pause(PATIENCE_MS);
  while (waiting) {
    const now = await fetch("/progress").then((reply) => reply.json()).catch(() => ({}));
    if (waiting) draw(now);
    await pause(PATIENCE_MS);
  }
}

export async function withProgress(promise) {
  if (++waiting === 1) watch();
  try {
    return await promise;
  } finally {
    if (--waiting === 0) document.querySelector("#working").hidden = true;
  }
}

// Posts `body` if there is one. Gives the program's JSON, in which `error` is a sentence if something went wrong.
export async function request(address, body) {
  try {
    const reply = await fetch(address, { method: body ? "POST" : "GET", body, headers: { Accept: "application/json" } });
    return await reply.json();
  } catch {
    return { error: document.body.dataset.gone };
  }
}
