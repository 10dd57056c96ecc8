// Adding and editing rubric comments, in their place in the list.

import { isAgreed } from "../desk.js";
import { message } from "../messages.js";
import { withProgress } from "../requests.js";
import { boxes, tick } from "./pane.js";
import { findAll, post, showReply, view } from "./screen.js";
import { remember } from "./undo.js";

// Returns whether one was open.
export function closeEditor() {
  const open = findAll(".editor:not([hidden])");
  for (const editor of open) {
    editor.reset();
    editor.hidden = true;
  }
  return open.length > 0;
}

export function openEditor(comment) {
  const editor = comment?.querySelector(".editor");
  if (!editor) return;
  closeEditor();
  editor.hidden = false;
  editor.elements.text.focus();
  editor.scrollIntoView({ block: "nearest" });
}

export async function saveComment(editor, button) {
  if (!editor.isConnected) return; // a second Enter
  // Only what was edited is sent, so that a colleague's change to the rest stands.
  const edited = [editor.elements.text, editor.elements.worth].filter((input) => input.value !== input.defaultValue);
  const fields = [editor.elements.name, ...edited].map((input) => [input.name, input.value]);
  if (button?.name) fields.push([button.name, ""]);
  let reply = await withProgress(post("comment", fields));
  while (reply.ask !== undefined) {
    if (!(await isAgreed(reply))) return;
    reply = await withProgress(post("comment", [...fields, ["confirmed", reply.confirmed]]));
  }
  editor.querySelector(".message")?.remove();
  if (reply.error) return editor.append(message("fault", [reply.error]));
  const isAsItWas = reply.view.seen === view.seen;
  remember(reply);
  showReply(reply);
  const added = boxes().find((box) => reply.added.includes(box.value));
  if (added && isAsItWas) tick(added, true); // it was written for this answer
}
