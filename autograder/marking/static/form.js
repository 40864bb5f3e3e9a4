// The boxes for one student's marks, overrides and decisions.

import { $, $$, ask, make } from "./base.js";
import { events, markOf } from "./marks.js";

const form = $("#form");
const fields = $$(".mark", form).map((root) => ({
  root,
  item: root.dataset.item,
  row: root.closest("[data-row]"),
  isManual: Boolean(root.closest(".manual")),
  points: $("input", root),
  comment: $("textarea", root),
  reuse: $(".reuse", root),
}));
let view;

const markIn = (field) => markOf(view.row.id, field.item);
const inWords = (row) => row?.filter(Boolean).join(": ") || "nothing";

export function showMarks(newView, askedAt) {
  const isOther = view?.row.id !== newView.row.id;
  view = newView;
  for (const field of fields) {
    const mark = markIn(field);
    mark.follow(view.marks[field.item] ?? [], askedAt);
    if (!isOther) continue;
    field.row.open = mark.isStuck || mark.state === "clash";
    field.reuse.replaceChildren();
    if (field.isManual) suggest(field);
  }
  if (isOther) form.scrollTop = 0;
  fields.forEach(draw);
}

function draw(field) {
  const { root, row, points, comment, item } = field;
  const mark = markIn(field);
  // Setting a value moves the caret, even if it is the same value.
  if (points.value !== mark.shown[0]) points.value = mark.shown[0];
  if (comment.value !== mark.shown[1]) comment.value = mark.shown[1];
  root.dataset.state = mark.state;
  $(".status", root).textContent = statusOf(field, mark);
  $(".clear", root).hidden = !mark.shown.some(Boolean);
  drawClash(field, mark);
  if (field.isManual) return;

  const check = view.items[item];
  const isSet = mark.rows.length > 0 || mark.isUnsaved;
  row.classList.toggle("set", isSet);
  $(".value", row).textContent = check ? `${check.score || "–"} / ${row.dataset.worth}` : ruling(mark);
  if (check) {
    row.dataset.state = check.state;
    $(".reason", row).textContent = check.reason;
  }
  row.hidden = !check && view.offered[item] === false && !isSet;
}

function ruling({ item, rows }) {
  const points = rows[0]?.[0];
  if (item === "days-late") return points === "0" ? "extension" : (points ?? (view.late || "on time"));
  if (item === "excused" || item === "zero") return rows.length ? "yes" : "";
  return item === "adopted-fix" ? `${points} off` : (points ?? "");
}

function statusOf(field, mark) {
  if (mark.state === "refused" || mark.state === "failed") {
    const lacksReason = "needsReason" in field.root.dataset && !mark.shown[1].trim();
    const why = lacksReason && mark.state === "refused" ? "it needs a reason." : mark.message;
    const stands = mark.rows[0]?.[0] ? ` It is still ${mark.rows[0][0]}.` : "";
    return `Not saved: ${why}${stands}`;
  }
  const isDraft = field.isManual && mark.rows.length === 1 && !mark.rows[0][0] && !mark.isUnsaved;
  if (isDraft) return "Saved. The student sees it only once it has points.";
  return { waiting: "Saving…", saved: "Saved" }[mark.state] ?? "";
}

function drawClash(field, mark) {
  const box = $(".clash", field.root);
  const choices = (mark.rows.length ? mark.rows : [["", ""]]).map((row) => ["Use", row]);
  if (mark.isUnsaved) choices.push(["Keep mine", mark.shown]);
  const drawn = JSON.stringify([mark.student, mark.state, choices]);
  box.hidden = mark.state !== "clash";
  if (box.hidden || field.drawn === drawn) return;
  field.drawn = drawn;
  box.replaceChildren(
    mark.isUnsaved
      ? "Not saved: this was changed elsewhere."
      : "manual.csv has more than one row for this. None counts until you choose.",
    ...choices.map(([verb, row]) =>
      make("button", { onclick: () => mark.choose(row, view.work) }, make("b", {}, verb), " ", inWords(row)),
    ),
  );
}

// Lists what other students were told, narrowed to the words that are being typed.
async function suggest(field, words = "") {
  const turn = (field.turn = Symbol());
  const query = new URLSearchParams({ item: field.item, words: words.slice(0, 200) });
  const found = await ask(`students/${view.row.id}/comments?${query}`).catch(() => []);
  if (turn !== field.turn) return;
  const hadFocus = field.reuse.contains(document.activeElement);
  const place = found.findIndex(([row]) => row[1] === document.activeElement.title);
  field.reuse.replaceChildren(
    ...found.map(([row, count]) =>
      make(
        "button",
        { tabIndex: -1, title: row[1], onclick: () => reuse(field, row) },
        make("b", {}, row[0]),
        make("span", {}, row[1]),
        make("small", {}, `×${count}`),
      ),
    ),
  );
  // Narrowing the list must not move the boxes below it.
  if (!words) field.reuse.style.minHeight = "";
  field.reuse.style.minHeight = `${field.reuse.offsetHeight}px`;
  if (hadFocus) (field.reuse.children[place] ?? field.comment).focus();
}

function reuse(field, [points, comment]) {
  const mark = markIn(field);
  // Points that the TA typed stay. Those that came with an earlier choice from the list do not.
  const own = mark.shown[0] === mark.reusedPoints ? "" : mark.shown[0];
  if (!own) mark.reusedPoints = points || mark.shown[0];
  mark.type([own || mark.reusedPoints, comment], view.work);
  mark.save();
  field.comment.focus();
  suggest(field);
}

function onKey(field, event) {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return;
  const isListed = target.parentNode === field.reuse;
  const isAtEnd = target === field.points || target.selectionStart === field.comment.value.length;
  let next;
  if (key === "Enter" && target === field.points) next = field.comment;
  if (key === "ArrowDown") next = isListed ? target.nextSibling : isAtEnd && field.reuse.firstChild;
  if (key === "ArrowUp" && isListed) next = target.previousSibling ?? field.comment;
  if (!next) return;
  event.preventDefault();
  next.focus();
}

// Goes to a mark that could not be saved, or else to the first empty one.
export function focusMark() {
  const manual = fields.filter((field) => field.isManual);
  const stuck = fields.find((field) => markIn(field).isStuck);
  const field = stuck ?? manual.find(({ points }) => !points.value) ?? manual[0];
  if (stuck) stuck.row.open = true;
  field?.points.focus();
}

// Saving a mark again ties it to the work that is shown now.
export function confirmMarks() {
  const marks = fields.map(markIn).filter((mark) => mark.rows.length === 1 && !mark.isUnsaved);
  marks.forEach((mark) => mark.choose(mark.rows[0], view.work));
}

export function clearMark(item) {
  return markOf(view.row.id, item).choose(["", ""], view.work);
}

for (const field of fields) {
  const { root, points, comment } = field;
  root.oninput = ({ target }) => {
    // The box for "yes" is not shown, so it must go with the reason.
    if (points.parentNode.hidden) points.value = "";
    if (target === points) markIn(field).reusedPoints = null;
    markIn(field).type([points.value, comment.value], view.work, target === points);
    if (target === comment) suggest(field, comment.value);
  };
  root.onchange = () => {
    markIn(field).save();
    if (!field.reuse.firstChild) suggest(field);
  };
  root.onkeydown = (event) => onKey(field, event);
  points.onfocus = () => {
    markIn(field).beforePoints = null;
    points.select();
  };
  $(".clear", root).onclick = () => {
    clearMark(field.item);
    suggest(field);
  };
  field.row.ontoggle = () => {
    if (!field.row.open) return;
    suggest(field);
    if (field.row.contains(document.activeElement)) (points.offsetParent ? points : comment).focus();
    field.row.scrollIntoView({ block: "nearest" });
  };
}

$("#all-checks").onclick = ({ target }) => {
  const showsAll = $("#checks").classList.toggle("all");
  target.ariaPressed = showsAll;
  target.textContent = showsAll ? "Hide those passed" : "Show all";
};
events.addEventListener("change", () => view && fields.forEach(draw));
