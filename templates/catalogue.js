// The catalogue's search, and the `grader init` command for the problems that are ticked.
"use strict";

const byId = (id) => document.getElementById(id);
const every = (selector) => [...document.querySelectorAll(selector)];
const words = JSON.parse(byId("basket").dataset.words);
const limit = Number(byId("basket").dataset.limit);
const say = (name, values) => words[name].replace(/\{(\w+)\}/g, (_, key) => values[key]);
const problemsText = (count) => say(count === 1 ? "one-problem" : "many-problems", { count });

// Case, dashes and apostrophes do not matter, and nor does Korean spacing, which varies between writers.
function plain(text) {
  return text.normalize("NFKC").toLowerCase().replace(/['’]/g, "").replace(/[-–—−]/g, " ");
}

const problems = every(".problem").map((element) => ({
  element,
  box: element.querySelector("input"),
  name: element.dataset.name,
  points: Number(element.dataset.points),
  kinds: element.dataset.kinds.split(" "),
  topics: JSON.parse(element.dataset.topics),
  text: plain(element.dataset.search).replace(/([가-힣]) (?=[가-힣])/g, "$1"),
}));
const weeks = every(".week").map((element) => ({
  button: element.querySelector("button"),
  name: element.dataset.name,
  problems: element.dataset.problems.split(",").map((name) => problems.find((problem) => problem.name === name)),
}));
let ticked = []; // in the order of ticking, which is the order on the sheet

function showMatches() {
  const terms = plain(byId("search").value).split(/\s+/).filter(Boolean);
  const [topic, kind, onlyTicked] = [byId("topic").value, byId("kind").value, byId("only-ticked").checked];
  const matches = problems.filter(
    (problem) =>
      terms.every((term) => problem.text.includes(term)) &&
      (!topic || problem.topics.includes(topic)) &&
      (!kind || problem.kinds.includes(kind)) &&
      (!onlyTicked || ticked.includes(problem)),
  );
  const isFiltered = Boolean(terms.length || topic || kind || onlyTicked);
  for (const problem of problems) problem.element.hidden = !matches.includes(problem);
  for (const section of every(".topic")) section.hidden = !section.querySelector(".problem:not([hidden])");
  for (const element of every(".browsing")) element.hidden = isFiltered;
  const found = say(matches.length ? "found" : "nothing-found", { count: matches.length, all: problems.length });
  byId("found").textContent = isFiltered ? found : problemsText(problems.length);
}

// As one word that sh, PowerShell and cmd all read alike, or null if there is none.
function folderWord() {
  const name = byId("folder").value.trim().replaceAll("\\", "/");
  if (/^[A-Za-z][\w-]*$/.test(name)) return name;
  return /^(?!-)[\p{L}\p{M}\p{N}_ .:/+()-]+$/u.test(name) ? `"${name}"` : null;
}

// A weekly set that comes first is named with --set, which gives the assignment its title too.
function command(folder) {
  const week = weeks.find((one) => one.problems.every((problem, place) => ticked[place] === problem));
  const others = ticked.slice(week ? week.problems.length : 0).map((problem) => problem.name);
  const options = [week && `--set ${week.name}`, others.length && `--problems "${others.join(",")}"`];
  return ["grader init", folder, ...options, `--lang ${byId("language").value}`].filter(Boolean).join(" ");
}

const withThose = (others) => [...new Set([...ticked, ...others])];

function showBasket() {
  const points = Number(ticked.reduce((sum, problem) => sum + problem.points, 0).toFixed(3));
  const [folder, isFull] = [folderWord(), ticked.length >= limit];
  for (const problem of problems.filter((one) => one.box)) {
    problem.box.checked = ticked.includes(problem);
    problem.box.disabled = isFull && !problem.box.checked;
  }
  for (const week of weeks) {
    const count = withThose(week.problems).length;
    week.button.disabled = count > limit || count === ticked.length;
  }
  byId("basket").hidden = !ticked.length;
  byId("total").textContent = `${problemsText(ticked.length)} · ${say(points === 1 ? "point" : "points", { points })}`;
  byId("warning").textContent = !folder ? words["bad-folder"] : isFull ? say("full", { limit }) : "";
  byId("command").textContent = folder && ticked.length ? command(folder) : "";
  byId("copy").textContent = words.copy;
  byId("copy").disabled = !folder;
}

function tick(chosen) {
  ticked = chosen;
  if (!ticked.length) byId("only-ticked").checked = false;
  showBasket();
  showMatches();
}

async function copyCommand() {
  getSelection().selectAllChildren(byId("command"));
  try {
    await navigator.clipboard.writeText(byId("command").textContent);
    byId("copy").textContent = words.copied;
  } catch {
    byId("warning").textContent = words["copy-by-hand"];
  }
}

for (const problem of problems) {
  problem.box?.addEventListener("change", () =>
    tick(problem.box.checked ? withThose([problem]) : ticked.filter((other) => other !== problem)),
  );
}
for (const week of weeks) week.button.addEventListener("click", () => tick(withThose(week.problems)));
for (const id of ["search", "topic", "kind", "only-ticked"]) {
  byId(id).addEventListener("change", showMatches);
  byId(id).addEventListener("input", () => {
    showMatches();
    byId("found").scrollIntoView({ block: "nearest" }); // or the first matches may be above the screen
  });
}
for (const id of ["folder", "language"]) {
  for (const event of ["input", "change"]) byId(id).addEventListener(event, showBasket);
}
byId("clear").addEventListener("click", () => tick([]));
byId("copy").addEventListener("click", copyCommand);
for (const element of every(".with-script")) element.hidden = false;
for (const element of every(".without-script")) element.hidden = true;
