// Sends each form without leaving the page, so that a refusal keeps what was typed. See grader/web/replies.py.

import { acceptDrops } from "./dropping.js";
import { message, sayOnTheNextPage, sayWhatWasKept } from "./messages.js";
import { request, withProgress } from "./requests.js";
import { carryOver, keepUnsaved, mayStay, noteChange } from "./unsaved.js";

export function isAgreed({ title, ask, button }) {
  const dialog = document.querySelector("#question");
  dialog.querySelector("h2").textContent = title;
  dialog.querySelector(".content").innerHTML = ask;
  dialog.querySelector("[value=yes]").textContent = button;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((answer) => dialog.addEventListener("close", () => answer(dialog.returnValue === "yes"), { once: true }));
}

function leaveFor(address, saved) {
  const next = new URL(address || location.href, location.href);
  const isThisPage = next.pathname + next.search === location.pathname + location.search;
  carryOver(saved, isThisPage);
  if (isThisPage) {
    history.replaceState(null, "", next);
    location.reload();
  } else {
    location.assign(next);
  }
  if (!mayStay()) withProgress(new Promise(() => {}));
}

// True if the page is being left.
async function send(form, button) {
  const address = button?.getAttribute("formaction") ?? form.getAttribute("action") ?? location.href;
  const fields = new FormData(form, button);
  const target = () => document.querySelector(button?.dataset.target ?? form.dataset.target);
  for (const place of [form, target()]) place?.querySelector(".message.sent")?.remove();
  let reply = await withProgress(request(address, fields));
  while (reply.ask !== undefined) {
    if (!(await isAgreed(reply))) return;
    fields.set("confirmed", reply.confirmed);
    reply = await withProgress(request(address, fields));
  }
  if (reply.error) {
    const box = (button?.dataset.target ? target() : form).appendChild(message("fault sent", [reply.error]));
    box.role = "alert";
    box.scrollIntoView({ block: "nearest" });
  } else if (reply.show !== undefined) {
    target().innerHTML = reply.show;
    noteChange(target());
  } else {
    form.dispatchEvent(new Event("saved", { bubbles: true }));
    sayOnTheNextPage(reply);
    leaveFor(reply.go, form);
    return !mayStay();
  }
}

// On the window, so that a screen's own script can take a form over with preventDefault.
window.addEventListener("submit", async (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  event.preventDefault();
  if (form.ariaBusy === "true") return; // a second click
  form.ariaBusy = "true";
  const isLeaving = await send(form, event.submitter);
  if (isLeaving && form.closest("main")) return; // the next page may be slow, and another click must not repeat this
  form.ariaBusy = "false";
  for (const input of form.querySelectorAll("[data-at-once]")) input.value = ""; // so that it can be dropped again
});

// A page can take a while too, as when a class is marked for the first time.
window.addEventListener("click", (event) => {
  const link = event.target.closest?.("a[href^='/']:not([download], [target], [href*='#'])");
  const opensHere = !(event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey);
  if (link && opensHere && !mayStay()) withProgress(new Promise((stop) => window.addEventListener("pagehide", stop)));
});

// Back can bring a page out of the browser's memory as it was left: busy, and out of date.
window.addEventListener("pageshow", (event) => event.persisted && location.reload());

// A part of a page that is slow to work out comes after the rest.
async function loadParts() {
  for (const place of document.querySelectorAll("[data-load]")) {
    const reply = await request(place.dataset.load);
    if (reply.error) place.replaceChildren(message("fault", [reply.error]));
    else place.innerHTML = reply.show;
  }
}

// The secret is in a cookie by now, and should not be seen over a shoulder or on a projector.
if (new URLSearchParams(location.search).has("key")) history.replaceState(null, "", location.pathname);
keepUnsaved();
acceptDrops();
sayWhatWasKept();
loadParts();
