// The list of problems: its search, and an example for each problem that is opened.

import { message } from "./messages.js";
import { request } from "./requests.js";
import { searchable } from "./searching.js";

const [search, topic, kind] = ["#search", "#topic", "#kind"].map((id) => document.querySelector(id));
const problems = [...document.querySelectorAll(".problem")].map((element) => ({
  element,
  has: searchable(element.dataset.search),
  topics: JSON.parse(element.dataset.topics),
  kinds: element.dataset.kinds.split(" "),
}));

function showMatches() {
  const isFiltered = Boolean(search.value.trim() || topic.value || kind.value);
  for (const { element, has, topics, kinds } of problems) {
    const isOfTheTopic = !topic.value || topics.includes(topic.value);
    element.hidden = !(has(search.value) && isOfTheTopic && (!kind.value || kinds.includes(kind.value)));
  }
  for (const group of document.querySelectorAll(".group")) {
    const count = group.querySelectorAll(".problem:not([hidden])").length;
    group.hidden = isFiltered && !count;
    group.querySelector(".count")?.replaceChildren(count || "");
  }
  document.querySelector("#nothing").hidden = problems.some(({ element }) => !element.hidden);
}

async function showExample({ target: details }) {
  if (!details.open || details.dataset.asked) return;
  details.dataset.asked = "yes";
  const [place, reply] = [details.querySelector(".statement"), await request(details.dataset.example)];
  if (reply.error) {
    place.replaceChildren(message("fault", [reply.error]));
    delete details.dataset.asked;
  } else {
    place.innerHTML = reply.show;
  }
}

for (const details of document.querySelectorAll("[data-example]")) details.addEventListener("toggle", showExample);
search.addEventListener("input", showMatches);
for (const select of [topic, kind]) select.addEventListener("change", showMatches);
window.addEventListener("pageshow", showMatches); // going back restores the filters
