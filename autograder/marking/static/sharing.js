// Overrides checks for everyone who shares a mistake. Each is an ordinary save, so none can
// replace a mark that the dialog did not show.

import { $, ask, make, numberIn, round } from "./base.js";
import { nameOf } from "./queue.js";

const form = $("#sharing form");
let mistake;
let items = [];
let students = [];
// What would put back the last override.
let undoing = [];

const typedItems = () => items.filter((item) => item.box.value.trim());
const chosen = () => students.filter((student) => student.tick.checked);
const pointsFor = (student, { id, box }) => Math.min(numberIn(box.value), student.most[id] ?? Infinity);
const counted = (count) => `${count} student${count === 1 ? "" : "s"}`;

export async function openSharing(id) {
  mistake = id;
  form.reset();
  await load();
  $("#sharing-title").textContent = `Override for all who share “${mistake}”`;
  $("#sharing-status").textContent = "";
  $("#sharing-undo").hidden = true;
  $("#sharing").showModal();
  items[0]?.box.focus();
}

async function load() {
  ({ items, students } = await ask(`sharing?${new URLSearchParams({ mistake })}`));
  $("#sharing-items").replaceChildren(
    ...items.map((item) => {
      item.box = make("input", { type: "number", min: 0, max: item.worth, step: "any" });
      const worth = make("span", { className: "quiet" }, `of ${item.worth}`);
      return make("label", { title: item.title }, make("span", {}, item.id), item.box, worth);
    }),
  );
  $("#sharing-students").replaceChildren(
    ...students.map((student) => {
      const others = student.mistakes.filter((other) => other !== mistake);
      const isMarked = items.some((item) => student.marks[item.id]);
      const notes = [isMarked && "has an override", others.length && `also ${others.join(", ")}`];
      student.tick = make("input", { type: "checkbox", checked: !isMarked });
      student.change = make("span", {});
      const note = make("small", { className: "doubtful" }, notes.filter(Boolean).join("; "));
      return make("label", {}, student.tick, make("span", {}, nameOf(student), " ", note), student.change);
    }),
  );
  draw();
}

function draw() {
  const sum = (pointsOf) => round(items.reduce((total, item) => total + pointsOf(item), 0));
  for (const student of students) {
    const { scores, tick, change } = student;
    const before = sum(({ id }) => scores[id] ?? 0);
    const after = sum((item) => (item.box.value ? pointsFor(student, item) : (scores[item.id] ?? 0)));
    const changes = tick.checked && typedItems().length;
    change.textContent = changes ? `${before} → ${after}` : before;
    change.className = changes && after < before ? "failed" : "";
  }
  $("#sharing-apply").textContent = `Override for ${counted(chosen().length)}`;
  $("#sharing-apply").disabled = !chosen().length || !typedItems().length;
}

// Sends each [student, change], and gives those that would undo them.
async function send(changes, verb) {
  const done = [];
  const problems = [];
  form.inert = true;
  for (const [student, change] of changes) {
    $("#sharing-status").textContent = `Saving ${done.length + 1} of ${changes.length}…`;
    try {
      const { rows } = await ask(`students/${student.id}/marks`, change);
      done.push([student, { ...change, new: change.seen[0] ?? ["", ""], seen: rows }]);
    } catch (error) {
      problems.push(`Not saved for ${nameOf(student)}, ${change.item}: ${error.message}`);
    }
  }
  await load().catch((error) => problems.push(error.message));
  form.inert = false;
  const count = new Set(done.map(([student]) => student)).size;
  $("#sharing-status").textContent = [`${verb} for ${counted(count)}.`, ...problems].join(" ");
  $("#sharing-status").className = problems.length ? "failed" : "passed";
  return done;
}

form.oninput = draw;
form.onsubmit = async (event) => {
  event.preventDefault();
  const changes = chosen().flatMap((student) =>
    typedItems().map((item) => {
      const { id } = item;
      const row = [String(pointsFor(student, item)), form.reason.value];
      return [student, { item: id, new: row, seen: student.marks[id] ?? [], work: student.work }];
    }),
  );
  undoing = await send(changes, "Saved");
  $("#sharing-undo").hidden = !undoing.length;
};
$("#sharing-undo").onclick = async () => {
  await send(undoing, "Undone");
  $("#sharing-undo").hidden = true;
};
$("#sharing-full").onclick = () => {
  for (const item of items) item.box.value = item.worth;
  draw();
};
