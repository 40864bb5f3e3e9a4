// The list of students: search, filters, a TA's share, and who comes next.

import { $, $$, ask, make, same, setAlert } from "./base.js";

const FILTERS = {
  all: () => true,
  flagged: (row) => row.state === "flagged",
  unmarked: (row) => row.unmarked,
};
const STATES = { flagged: "Needs you", unmarked: "Unmarked", done: "Done" };
const isLeft = (row) => row.state !== "done";
const lines = new Map();
let rows = [];
let filter = "all";
let current;
// Whether more than one student has the name.
let isShared = new Map();

export const nameOf = (row) => (isShared.get(row.name) ? row.label : row.name);
export const rowOf = (id) => rows.find((row) => row.id === id);

export function showQueue(queue) {
  const notices = $("#notices");
  notices.hidden = !queue.notices.length;
  if (!same(queue.notices, $$("li", notices).map((line) => line.textContent))) {
    $("summary", notices).textContent = `About the class (${queue.notices.length})`;
    $("ul", notices).replaceChildren(...queue.notices.map((text) => make("li", {}, text)));
  }
  rows = queue.rows;
  isShared = new Map();
  for (const { name } of rows) isShared.set(name, isShared.has(name));
  draw();
}

// The open student's own view is newer than the queue.
export function showCurrent(row) {
  const isOther = current?.id !== row.id;
  current = row;
  draw();
  if (isOther) $("#queue [aria-current]")?.scrollIntoView({ block: "nearest" });
}

const chosenPart = () => $("#share").value.split("/").map(Number);

// The students in this TA's part of the class.
function share() {
  const [part, parts] = chosenPart();
  return rows.filter((row) => Math.floor(row.position * parts) + 1 === part);
}

function listed() {
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const words = plain($("#search").value).split(/\s+/).filter(Boolean);
  const text = ({ name, label, number, late, mistakes, titles, why, total }) =>
    plain([name, label, number, late, mistakes, titles, why, total === "excused" ? total : ""].join(" "));
  return share().filter((row) => FILTERS[filter](row) && words.every((word) => text(row).includes(word)));
}

function draw() {
  rows = rows.map((row) => (row.id === current?.id ? current : row));
  const mine = share();
  const left = mine.filter(isLeft).length;
  Object.assign($("#progress"), { max: mine.length || 1, value: mine.length - left });
  $("#left").textContent = left ? `${left} of ${mine.length} left` : `All ${mine.length} are done`;
  for (const button of $$("#filters button")) {
    $("b", button).textContent = mine.filter(FILTERS[button.dataset.filter]).length;
    button.ariaPressed = button.dataset.filter === filter;
  }
  const wanted = listed().map(lineOf);
  const list = $("#queue");
  if (wanted.length !== list.children.length || wanted.some((line, i) => line !== list.children[i])) {
    list.replaceChildren(...wanted);
  }
}

// A line is kept and changed in place, so that a click on it is never lost to a redraw.
function lineOf(row) {
  if (!lines.has(row.id)) {
    const parts = [make("span", {}), make("b", {}), make("small", {})];
    lines.set(row.id, make("li", {}, make("a", { href: `#${row.id}`, tabIndex: -1 }, ...parts)));
  }
  const line = lines.get(row.id);
  const link = line.firstChild;
  link.className = row.state;
  link.title = [STATES[row.state], ...row.why].join("\n");
  link.ariaCurrent = row.id === current?.id ? "true" : null;
  [nameOf(row), row.total, row.why[0] ?? ""].forEach((text, i) => {
    if (link.children[i].textContent !== text) link.children[i].textContent = text;
  });
  return line;
}

// The listed students before and after this one, who may have left the list.
function around(id) {
  const shown = new Set(listed());
  const place = rows.findIndex((row) => row.id === id);
  const parts = [rows.slice(0, Math.max(place, 0)), rows.slice(place + 1)];
  return parts.map((part) => part.filter((row) => shown.has(row)));
}

export const previous = (id) => around(id)[0].at(-1);
export const next = (id) => around(id)[1][0];
export const nextToDo = (id) => around(id).reverse().flat().find(isLeft);
export const first = () => listed()[0];

// What to tell a TA who has come to the end of the list.
export function whatIsLeft() {
  const left = rows.filter(isLeft).length;
  if (share().some(isLeft)) return "Nobody else in this list has anything to do.";
  if (!left) return "Everyone is done. Next: make handback, or autograder canvas push.";
  return `Your part is done. The rest of the class has ${left} left. Next: make merge, once those are marked.`;
}

$("#search").oninput = draw;
// A tab keeps its own part, in case two TAs use one server.
$("#share").value = sessionStorage.share ?? $("#share").value;
$("#share").onchange = ({ target }) => {
  sessionStorage.share = target.value;
  const [number, of] = chosenPart();
  ask("part", { number, of }).catch((error) => setAlert("news", error.message));
  target.blur();
  draw();
};
for (const button of $$("#filters button")) {
  button.onclick = () => {
    filter = button.dataset.filter;
    draw();
  };
}
