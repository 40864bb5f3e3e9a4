// Opens students, follows the folder, and gives the keys and buttons their work.

import { $, $$, ask, make, same, setAlert } from "./base.js";
import { hasEdits, openFix } from "./fix.js";
import { clearMark, confirmMarks, focusMark, showMarks } from "./form.js";
import { events, saveAll, unsaved } from "./marks.js";
import { showPanes, showTab } from "./panes.js";
import * as queue from "./queue.js";
import { openRescale } from "./rescale.js";
import { openSharing } from "./sharing.js";

const POLL_MS = 2000;
// The student who was asked for, and the one who is on the screen.
let wanted;
let view;
let shownAt = 0;
let wantsFocus = false;
let isLeaving = false;

const complain = (error) => setAlert("problem", error.message);
// Unlike a problem, it stays until the TA moves on.
const refuse = (error) => setAlert("news", error.message);

async function load() {
  const [id, askedAt] = [wanted, performance.now()];
  if (!id) return;
  const isOther = view?.row.id !== id;
  const reply = await ask(`students/${id}?known=${isOther ? "" : view.stamp}`);
  if (id !== wanted || askedAt < shownAt) return;
  if (reply.row) {
    if (!isOther && !same(reply.work, view.work)) setAlert("news", "This student's work has just changed.");
    [view, shownAt] = [reply, askedAt];
    showPanes(view);
    showMarks(view, askedAt);
    queue.showCurrent(view.row);
  }
  if (isLeaving) return;
  $("#form").inert = false;
  if (wantsFocus) focusMark();
  wantsFocus = false;
}

function open(row) {
  if (!row) return;
  saveAll();
  // Until they are on the screen, a key press would land in the last student's marks.
  $("#form").inert = true;
  wanted = row.id;
  if (location.hash !== `#${wanted}`) history[view ? "pushState" : "replaceState"](null, "", `#${wanted}`);
  setAlert("news");
  listStuck();
  return load().catch(stay);
}

// What was typed must stay within reach when the next student cannot be had.
function stay(error) {
  wanted = view?.row.id ?? wanted;
  $("#form").inert = !view;
  complain(error);
}

async function onward() {
  if ($("#form").inert) return;
  $("#form").inert = isLeaving = true;
  await saveAll();
  await load().catch(complain);
  isLeaving = false;
  const isStuck = unsaved().some((mark) => mark.student === wanted);
  const row = !isStuck && queue.nextToDo(wanted);
  wantsFocus = true;
  if (row) return open(row);
  await load().catch(stay);
  if (isStuck) return;
  setAlert("news", queue.whatIsLeft());
}

async function poll() {
  try {
    unsaved().forEach((mark) => mark.state === "failed" && mark.save());
    const reply = await ask("queue");
    const isBusy = unsaved().length || hasEdits() || $("dialog[open]");
    if (reply.rubric !== document.body.dataset.rubric && !isBusy) return location.reload();
    queue.showQueue(reply);
    if (wanted) await load();
    else await open(queue.rowOf(location.hash.slice(1)) ?? queue.nextToDo() ?? queue.first());
    if (view) setAlert("problem", reply.problem);
  } catch (error) {
    complain(error);
  }
  setTimeout(poll, POLL_MS);
}

function listStuck() {
  const stuck = unsaved().filter((mark) => mark.isStuck && mark.student !== wanted);
  const links = stuck.map(({ student, item }) =>
    make("a", { href: `#${student}` }, `${queue.rowOf(student)?.name} (${item})`),
  );
  setAlert("unsaved", ...(links.length ? ["Not saved:", ...links] : []));
}

async function settle(flags) {
  const item = "dealt-with";
  const change = { item, new: ["", flags.join("\n")], seen: view.marks[item] ?? [], work: view.work };
  await ask(`students/${view.row.id}/marks`, change);
  await load();
}

const ACTIONS = {
  settle: () => settle(view.flags),
  reopen: () => settle([]),
  confirm: confirmMarks,
  dropFix: () => clearMark("adopted-fix"),
  rescale: () => saveAll().then(openRescale),
  fix: ({ file }) => openFix(view.row, file),
  sharing: ({ mistake }) => saveAll().then(() => openSharing(mistake)),
};
const KEYS = {
  j: () => open(queue.next(wanted)),
  k: () => open(queue.previous(wanted)),
  w: () => showTab("write-up"),
  c: () => showTab("code"),
  f: () => showTab("feedback"),
  m: focusMark,
  x: () => $("#form").inert || $("[data-action=settle]")?.click(),
  t: () => ACTIONS.fix({}).catch(refuse),
  "/": () => $("#search").select(),
  "?": () => $("#keys").showModal(),
};

document.onkeydown = (event) => {
  const { key, target } = event;
  if (!view || $("dialog[open]") || event.altKey || event.isComposing) return;
  let action;
  if (event.ctrlKey || event.metaKey) action = key === "Enter" && onward;
  else if (key === "Escape") return target.blur();
  else if (target.id === "search") action = key === "Enter" && (() => (target.blur(), open(queue.first())));
  else if (!target.matches("input, textarea, select")) action = KEYS[key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action();
};
document.onclick = ({ target }) => {
  const { dataset } = target.closest("[data-action]") ?? {};
  if (dataset) Promise.resolve(ACTIONS[dataset.action](dataset)).catch(refuse);
  target.closest("[data-close]")?.closest("dialog").close();
};
$("#next").onclick = KEYS.j;
$("#previous").onclick = KEYS.k;
$("#onward").onclick = onward;
$("#show-keys").onclick = KEYS["?"];
for (const dialog of $$("dialog")) dialog.onclose = () => load().catch(complain);
events.addEventListener("saved", () => isLeaving || load().catch(complain));
events.addEventListener("change", listStuck);
window.onhashchange = () => open(queue.rowOf(location.hash.slice(1)));
window.onbeforeunload = (event) => {
  saveAll();
  if (unsaved().length || hasEdits()) event.preventDefault();
};
poll();
