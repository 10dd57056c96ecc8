// A student's photos and PDFs: zoom, pan, rotation and pages. Each student's are remembered until the page is left.

import { message } from "../messages.js";
import { addressOf, fetchAhead, leavesOf, pictureOf } from "./files.js";
import { find, frame, view, whenDrawn } from "./screen.js";

const ZOOM_STEP = 1.25;
const [LEAST_ZOOM, MOST_ZOOM] = [0.25, 8];
const places = new Map(); // by student: the file and the leaf that were open, and the files that they had then
const looks = new Map(); // by file and leaf: zoom, quarter turns and scrolling
let showing = null; // the picture, and its look

const pages = () => find("#viewer .pages");
const paths = () => [...find("#viewer select").options].map((option) => option.value);

// A new file, or another order for another item, starts again from the first.
function placeOf(student, files) {
  if (places.get(student)?.files !== files.join("\n")) places.set(student, { files: files.join("\n"), path: files[0], leaf: 0 });
  return places.get(student);
}

function lookOf({ path, leaf }) {
  const name = `${leaf} ${path}`;
  if (!looks.has(name)) looks.set(name, { zoom: 1, turns: 0, left: 0, top: 0 });
  return looks.get(name);
}

// At a zoom of 1 the page is as wide as the viewer.
function layOut() {
  if (!showing || !pages()) return;
  const { picture, look } = showing;
  const isSideways = look.turns % 2 === 1;
  const shape = picture.naturalHeight / picture.naturalWidth;
  const width = pages().clientWidth * look.zoom;
  const height = isSideways ? width / shape : width * shape;
  Object.assign(picture.parentElement.style, { width: `${width}px`, height: `${height}px` });
  Object.assign(picture.style, { width: `${isSideways ? height : width}px`, rotate: `${look.turns / 4}turn` });
  find("[data-do=fit]").textContent = `${Math.round(look.zoom * 100)}%`;
  pages().scrollTo(look.left, look.top);
}

async function show() {
  const [box, place] = [pages(), placeOf(view.stop.student, paths())];
  const { path, leaf } = place;
  showing = null;
  box.replaceChildren();
  find("#viewer select").value = path;
  find("#viewer a").href = addressOf("/original", { path });
  const leaves = await leavesOf(path);
  const { page, html } = leaves[leaf] ?? {};
  const picture = page && (await pictureOf(path, page));
  if (box !== pages() || place.path !== path || place.leaf !== leaf) return; // the marker has gone on
  find("#viewer output").value = `${leaf + 1} / ${leaves.length}`;
  find("#viewer").classList.toggle("has-picture", Boolean(picture));
  if (picture) {
    box.replaceChildren(document.createElement("figure"));
    box.firstChild.append(picture);
    showing = { picture, look: lookOf(place) };
    layOut();
  } else if (html) box.innerHTML = html;
  else box.replaceChildren(message("note", [find("#viewer").dataset.failed]));
  if (leaf + 1 < leaves.length) fetchAhead(path, leaf + 1);
  else if (paths().at(-1) !== path) fetchAhead(paths()[paths().indexOf(path) + 1], 0);
}

// Past a file's last page comes the next file.
export async function turnPage(step) {
  if (!pages()) return;
  const [place, files] = [placeOf(view.stop.student, paths()), paths()];
  const neighbour = files[files.indexOf(place.path) + step];
  if ((await leavesOf(place.path))[place.leaf + step]) place.leaf += step;
  else if (neighbour) Object.assign(place, { path: neighbour, leaf: step > 0 ? 0 : (await leavesOf(neighbour)).length - 1 });
  if (pages()) show();
}

// The point at `x` and `y` in the viewer stays where it is.
function zoomBy(factor, x = pages()?.clientWidth / 2, y = pages()?.clientHeight / 2) {
  if (!showing) return;
  const { look } = showing;
  const zoom = Math.min(Math.max(look.zoom * factor, LEAST_ZOOM), MOST_ZOOM);
  look.left = ((pages().scrollLeft + x) * zoom) / look.zoom - x;
  look.top = ((pages().scrollTop + y) * zoom) / look.zoom - y;
  look.zoom = zoom;
  layOut();
}

export const zoomIn = () => zoomBy(ZOOM_STEP);
export const zoomOut = () => zoomBy(1 / ZOOM_STEP);
export const fit = () => zoomBy(1 / showing?.look.zoom);

export function rotate() {
  if (!showing) return;
  Object.assign(showing.look, { turns: (showing.look.turns + 1) % 4, left: 0, top: 0 });
  layOut();
}

export function fetchFor({ stop, files }) {
  const place = places.get(stop.student);
  if (place?.files === files.join("\n")) return fetchAhead(place.path, place.leaf);
  return files.length ? fetchAhead(files[0], 0) : null;
}

whenDrawn(() => {
  showing = null;
  return pages() && show();
});
new ResizeObserver(layOut).observe(find("#case"));

frame.addEventListener("change", ({ target }) => {
  if (target !== find("#viewer select")) return;
  Object.assign(placeOf(view.stop.student, paths()), { path: target.value, leaf: 0 });
  target.blur();
  show();
});

frame.addEventListener("scroll", ({ target }) => {
  if (showing && target === pages()) Object.assign(showing.look, { left: target.scrollLeft, top: target.scrollTop });
}, { capture: true });

// A pinch on a trackpad comes as the wheel with Ctrl.
frame.addEventListener("wheel", (event) => {
  if (!(event.ctrlKey && showing && pages().contains(event.target))) return;
  event.preventDefault();
  const corner = pages().getBoundingClientRect();
  zoomBy(ZOOM_STEP ** Math.max(Math.min(-event.deltaY / 25, 1), -1), event.clientX - corner.left, event.clientY - corner.top);
}, { passive: false });

frame.addEventListener("pointerdown", (event) => {
  const figure = event.target.closest("#viewer figure");
  if (!figure || event.pointerType === "touch") return;
  figure.setPointerCapture(event.pointerId);
  figure.onpointermove = (move) => move.buttons && pages().scrollBy(-move.movementX, -move.movementY);
});
