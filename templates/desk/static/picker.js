// The dialog in which problems are searched for, read and ticked.

import { message } from "./messages.js";
import { request } from "./requests.js";
import { searchable } from "./searching.js";

export function startPicker(dialog) {
  const [search, topic, add, example] = ["#search", "#topic", "#add", "#example"].map((id) => dialog.querySelector(id));
  const offers = [...dialog.querySelectorAll(".offer")].map((row) => ({
    row,
    tick: row.querySelector("input"),
    topics: JSON.parse(row.dataset.topics),
    matches: searchable(row.dataset.text),
  }));
  let current;

  function filter() {
    for (const { row, topics, matches } of offers) {
      row.hidden = !(matches(search.value) && (!topic.value || topics.includes(topic.value)));
    }
    dialog.querySelector("#no-match").hidden = offers.some(({ row }) => !row.hidden);
  }

  function countTicks() {
    const count = offers.filter(({ tick }) => tick.checked).length;
    add.disabled = !count;
    add.querySelector("span").textContent = count ? `(${count})` : "";
  }

  async function read(row) {
    if (row === current) return;
    current?.removeAttribute("aria-current");
    current = row;
    row.ariaCurrent = "true";
    example.ariaBusy = "true";
    const query = new URLSearchParams({ source: row.dataset.source, language: add.form.elements.language.value });
    const reply = await request(`${dialog.dataset.example}?${query}`);
    if (row !== current) return; // another was clicked meanwhile
    example.ariaBusy = "false";
    example.previousElementSibling.textContent = row.querySelector("b").textContent;
    if (reply.error) example.replaceChildren(message("fault", [reply.error]));
    else example.innerHTML = reply.show;
    example.parentElement.scrollTop = 0;
  }

  function open(source) {
    search.value = topic.value = "";
    filter();
    dialog.showModal();
    const row = offers.find((offer) => offer.row.dataset.source === source)?.row;
    row?.scrollIntoView({ block: "center" });
    if (row) read(row);
  }

  for (const button of document.querySelectorAll("[data-opens=picker]")) {
    button.addEventListener("click", () => open(button.dataset.source));
  }
  for (const { row } of offers) row.addEventListener("click", () => read(row));
  search.addEventListener("input", filter);
  topic.addEventListener("input", filter);
  dialog.addEventListener("change", countTicks);
  dialog.addEventListener("keydown", (event) => event.key === "Enter" && event.target === search && event.preventDefault());
  dialog.querySelector("#close-picker").addEventListener("click", () => dialog.close());
  // The form has been read by the time of `close`, so a later button does not send the ticks again.
  add.form.addEventListener("submit", () => dialog.close());
  dialog.addEventListener("close", () => {
    for (const { tick } of offers) tick.checked = false;
    countTicks();
  });
}
