// The parts that are only read: the score, the flags, and the tabs.

import { $, $$, make } from "./base.js";
import { nameOf } from "./queue.js";

const frame = $("#feedback iframe");
let tab = $("#tabs button").dataset.tab;
let view;
// What the frame holds, and whether the code has been scrolled to its first note.
let framed;
let isScrolled;
let pdfAddress;

export function showPanes(newView) {
  const old = view?.row.id === newView.row.id ? view : null;
  view = newView;
  $("#name").textContent = nameOf(view.row);
  $("#name").title = `students/${view.row.label}`;
  $("#about").textContent = $("#about").title = view.row.late;
  for (const [part, html] of Object.entries(view.parts)) {
    if (old?.parts[part] === html) continue;
    $(`#${part}`).innerHTML = html; // the server has escaped it
    if (part === "write-up") linkCitations();
    if (part === "write-up") showPdf();
    if (part === "code") isScrolled = false;
  }
  const hasAttempts = Boolean(view.parts.attempts.trim());
  $('[data-tab="attempts"]').hidden = !hasAttempts;
  showTab(tab === "attempts" && !hasAttempts ? "code" : tab);
}

// The browser's own viewer shows it. It is given a blob, so that the file never learns the token.
async function showPdf() {
  const viewer = $("#write-up [data-pdf]");
  if (!viewer) return;
  const reply = await fetch(viewer.dataset.pdf).catch(() => null);
  const content = reply?.ok && (await reply.arrayBuffer());
  if (!content || !viewer.isConnected) return;
  URL.revokeObjectURL(pdfAddress);
  pdfAddress = URL.createObjectURL(new Blob([content], { type: "application/pdf" }));
  viewer.src = `${pdfAddress}#navpanes=0&view=FitH`;
}

export function showTab(name) {
  if (!view || !$(`[data-tab="${name}"]`)) return;
  tab = name;
  for (const button of $$("#tabs button")) {
    button.ariaSelected = button.dataset.tab === tab;
    $(`#${button.dataset.tab}`).hidden = button.dataset.tab !== tab;
  }
  if (tab === "feedback" && framed?.stamp !== view.stamp) loadFeedback();
  if (tab === "code" && !isScrolled) {
    isScrolled = true;
    $("#code").scrollTop = 0;
    $("#code .note")?.scrollIntoView({ block: "center" });
  }
}

function loadFeedback() {
  const top = framed?.row.id === view.row.id ? frame.contentWindow.scrollY : 0;
  framed = view;
  frame.onload = () => {
    frame.contentWindow.scrollTo(0, top);
    // The page's keys must still work after a click in the frame.
    frame.contentDocument?.addEventListener("keydown", (event) => {
      if (!document.body.dispatchEvent(new KeyboardEvent("keydown", event))) event.preventDefault();
    });
  };
  frame.contentWindow.location.replace(new URL(`students/${view.row.id}/feedback`, location.href));
}

// Where the write-up names something that stands beside it, a click brings that into view.
function linkCitations() {
  const cited = new Map($$("#write-up [data-cited]").map((each) => [each.dataset.cited, each]));
  const prose = $("#write-up .prose");
  if (!cited.size) return;
  const words = prose.textContent.split(/(\w+(?:\.\w+)*)/);
  prose.replaceChildren();
  for (const word of words) {
    const target = word.split(".").map((part) => cited.get(part)).find(Boolean);
    const onclick = () => {
      cited.forEach((each) => each.classList.toggle("chosen", each === target));
      target.scrollIntoView({ block: "nearest" });
    };
    prose.append(target ? make("button", { className: "link", tabIndex: -1, onclick }, word) : word);
  }
  prose.normalize();
}

for (const button of $$("#tabs button")) button.onclick = () => showTab(button.dataset.tab);
