// Questioning a mark.

import { patientRequest } from "./requests.js";

const forms = [...document.querySelectorAll(".questioning form")];
const fieldsOf = (form) => Object.fromEntries(new FormData(form));

// Sending one question reloads the page, which must not lose what is written under another item.
const unsent = new Map(history.state?.unsent);

async function send(form) {
  const [button, fault] = [form.querySelector("button"), form.querySelector(".fault")];
  button.disabled = true;
  const { item } = fieldsOf(form);
  const reply = await patientRequest(form.action, fieldsOf(form));
  fault.textContent = reply.error ?? "";
  fault.hidden = !reply.error;
  button.disabled = !reply.error;
  if (reply.error) return;
  history.replaceState(history.state, "", `#item-${item}`);
  location.reload();
}

for (const form of forms) {
  const { item } = fieldsOf(form);
  const folder = form.closest("details");
  document.getElementById(`item-${item}`).querySelector(".verdict").after(folder);
  form.elements.words.value = unsent.get(item) ?? "";
  folder.open = Boolean(unsent.get(item));
  folder.hidden = false;
  form.addEventListener("change", () => {
    unsent.set(item, form.elements.words.value);
    history.replaceState({ unsent: [...unsent] }, "");
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send(form);
  });
}
