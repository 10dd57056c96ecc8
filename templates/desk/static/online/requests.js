// Asking the server, as the student for whom this page was made.

const PATIENCE_MS = 60_000;

export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

// Posts `body` if there is one: a FormData as it is, and anything else as JSON. Gives the server's JSON. If something
// went wrong, `error` is a sentence, and `mayPass` says whether asking again may help.
export async function request(address, body, { patience = PATIENCE_MS, keepalive = false } = {}) {
  const headers = { Accept: "application/json", "X-Grader-Student": encodeURIComponent(document.body.dataset.student) };
  if (body && !(body instanceof FormData)) {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(body);
  }
  try {
    const signal = AbortSignal.timeout(patience);
    const reply = await fetch(address, { method: body ? "POST" : "GET", body, headers, signal, keepalive });
    return { ...(await reply.json()), mayPass: reply.status === 429 || reply.status >= 500 };
  } catch {
    return { error: document.body.dataset.gone, mayPass: true };
  }
}

// As `request`, but it asks a few more times while the server is busy or out of reach.
export async function patientRequest(address, body, options) {
  for (let wait = 500; ; wait *= 2) {
    const reply = await request(address, body, options);
    if (!reply.mayPass || wait > 4000) return reply;
    await pause(wait * (0.5 + Math.random()));
  }
}
