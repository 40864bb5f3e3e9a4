// Try a fix: an editor for a copy of the code, its new score, and adopting it.

import { $, $$, ask, make, numberIn, round, same } from "./base.js";

const dialog = $("#fix");
const text = $("#fix-text");
const adoption = $("#fix-adopt");
// By student, so that closing the editor loses no edit.
const copies = new Map();
let copy;

export const hasEdits = () => [...copies.values()].some((each) => !same([...each.files], each.from.files));

export async function openFix(student, file) {
  const from = await ask(`students/${student.id}/files`);
  if (!from.files.length) throw new Error("The files are too large to edit here.");
  if (!same(copies.get(student.id)?.from, from)) {
    copies.set(student.id, { id: student.id, from, files: new Map(from.files) });
  }
  copy = copies.get(student.id);
  $("#fix-title").textContent = `Try a fix: ${$("#name").textContent}`;
  adoption.reset();
  dialog.showModal();
  drawTrial();
  const notes = $$("#code .note[data-line]").filter((note) => copy.files.has(note.dataset.file));
  const note = notes.find((each) => !file || each.dataset.file === file);
  edit(note?.dataset.file ?? (copy.files.has(file) ? file : from.files[0][0]), note?.dataset.line);
}

function edit(file, line = 1) {
  copy.file = file;
  $("#fix-files").replaceChildren(
    ...[...copy.files.keys()].map((name) =>
      make("button", { role: "tab", ariaSelected: name === file, onclick: () => edit(name) }, name),
    ),
  );
  text.value = copy.files.get(file);
  const lines = text.value.split("\n").slice(0, line);
  const caret = lines.join("\n").length - lines.at(-1).trimStart().length;
  text.setSelectionRange(caret, caret);
  text.focus();
  text.scrollTop = (line - 1) * parseFloat(getComputedStyle(text).lineHeight) - text.clientHeight / 3;
  drawNumbers();
  shadeLine();
}

function drawNumbers() {
  $("#fix-numbers").textContent = text.value.split("\n").map((_, i) => i + 1).join("\n");
  $("#fix-numbers").scrollTop = text.scrollTop;
}

// The stylesheet shades the line that the caret is on.
function shadeLine() {
  text.style.setProperty("--above", text.value.slice(0, text.selectionStart).split("\n").length - 1);
}

function drawTrial() {
  const { trial, error, isRunning } = copy;
  const isCurrent = trial && same(trial.files, [...copy.files]);
  const status = $("#fix-status");
  status.className = error ? "failed" : "quiet";
  if (isRunning) status.textContent = "Grading in the sandbox…";
  else if (error) status.textContent = error;
  else if (!trial) status.textContent = "Nothing changes for the student until you adopt the copy.";
  else status.textContent = isCurrent ? "" : "You have edited the copy since this score.";
  $("#fix-try").disabled = Boolean(isRunning);
  if (trial) $("#fix-result").innerHTML = trial.html; // the server has escaped it
  else $("#fix-result").replaceChildren(...$$("#code .note").map(withLine));
  adoption.hidden = !(isCurrent && trial.can_adopt) || Boolean(isRunning);
  drawTotal();
}

function withLine(note) {
  const { file, line } = note.dataset;
  const clone = note.cloneNode(true);
  const onclick = () => edit(file, line);
  if (copy.files.has(file)) clone.append(make("button", { className: "link", onclick }, `Go to line ${line}`));
  return clone;
}

function drawTotal() {
  if (adoption.hidden) return;
  const { before, after } = copy.trial;
  const total = round(Math.max(0, after - Math.abs(numberIn(adoption.deduction.value) || 0)));
  $("#fix-total").textContent = `Total: ${before} → ${total}${total < before ? ", which is lower" : ""}`;
  $("#fix-total").className = total < before ? "failed" : "quiet";
}

async function tryFix() {
  const tried = copy;
  const files = [...tried.files];
  if (tried.isRunning) return;
  Object.assign(tried, { isRunning: true, error: "" });
  drawTrial();
  try {
    const edited = { files: Object.fromEntries(files), work: tried.from.work };
    tried.trial = { files, ...(await ask(`students/${tried.id}/trial`, edited)) };
  } catch (error) {
    tried.error = error.message;
  }
  tried.isRunning = false;
  drawTrial();
}

adoption.oninput = drawTotal;
adoption.onsubmit = async (event) => {
  event.preventDefault();
  const { id, trial } = copy;
  try {
    const row = [adoption.deduction.value, adoption.reason.value];
    await ask(`students/${id}/fix`, { trial: trial.id, new: row, seen: trial.seen });
    copies.delete(id);
    dialog.close();
  } catch (error) {
    copy.error = error.message;
    drawTrial();
  }
};

document.addEventListener("selectionchange", shadeLine);
text.onscroll = () => ($("#fix-numbers").scrollTop = text.scrollTop);
text.oninput = () => {
  copy.files.set(copy.file, text.value);
  drawNumbers();
  if (copy.trial) drawTrial();
};
// Tab indents as the file does, and a new line keeps its indent. Shift-Tab leaves the editor.
text.onkeydown = (event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.isComposing) return;
  const indent = text.value.slice(0, text.selectionStart).split("\n").at(-1).match(/^\s*/)[0];
  const typed = { Tab: /^\t/m.test(text.value) ? "\t" : "    ", Enter: `\n${indent}` }[event.key];
  if (!typed) return;
  event.preventDefault();
  document.execCommand("insertText", false, typed); // the only way that keeps undo working
};
dialog.onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) tryFix();
};
$("#fix-try").onclick = tryFix;
$("#fix-reset").onclick = () => {
  Object.assign(copy, { files: new Map(copy.from.files), trial: null, error: "" });
  drawTrial();
  edit(copy.file);
};
