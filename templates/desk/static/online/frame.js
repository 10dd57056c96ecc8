// What every page of a student's has.

import { request } from "./requests.js";

const signOut = document.querySelector("#sign-out");
signOut.addEventListener("click", async () => {
  if (!document.dispatchEvent(new Event("signing-out", { cancelable: true }))) return;
  const reply = await request(signOut.dataset.address, {});
  if (reply.mayPass) alert(reply.error);
  else location.reload();
});

// Back can bring a page out of the browser's memory, though it is out of date or its student has signed out.
window.addEventListener("pageshow", (event) => event.persisted && location.reload());
