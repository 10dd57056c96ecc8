// Students' files as the program shows them. The latest are kept, so that the next case's can be fetched ahead.

import { request } from "../requests.js";
import { frame } from "./screen.js";

const MOST_KEPT = 30;
const kept = new Map();

function remembered(address, fetchIt) {
  const found = kept.get(address) ?? fetchIt();
  kept.delete(address);
  kept.set(address, found);
  if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value);
  return found;
}

export const addressOf = (what, fields) => `${frame.dataset.files}${what}?${new URLSearchParams(fields)}`;

// A file's leaves: its text as `html`, if it has any, and then each `page` that is a picture.
export function leavesOf(path) {
  const address = addressOf("", { path });
  return remembered(address, async () => {
    const { error, html, pages = 0 } = await request(address);
    if (error) kept.delete(address);
    const pictures = Array.from({ length: pages }, (_, place) => ({ page: place + 1 }));
    return html || !pages ? [{ html }, ...pictures] : pictures;
  });
}

// Gives null if it cannot be drawn.
export function pictureOf(path, page) {
  const address = addressOf("/page", { path, page });
  return remembered(address, () => {
    const picture = Object.assign(new Image(), { src: address, alt: "", draggable: false });
    return picture.decode().then(() => picture, () => kept.delete(address) && null);
  });
}

export async function fetchAhead(path, place) {
  const leaf = (await leavesOf(path))[place];
  if (leaf?.page) await pictureOf(path, leaf.page);
}
