// What was typed for each student and item, and whether the server has it. It outlives the form,
// so moving to another student loses nothing. A row is [points, comment].

import { ask, same } from "./base.js";

const PAUSE_MS = 350;
// Longer, since 1 may be the start of 15. Leaving the box saves at once.
const POINTS_PAUSE_MS = 2000;
const BLANK = ["", ""];
const all = new Map();

// Sends "change" whenever a mark's state does, and "saved" once one is on the disk.
export const events = new EventTarget();

class Mark {
  shown = BLANK;
  // The item's rows in manual.csv, as last heard. More than one is a clash.
  rows = [];
  // One of "", "waiting", "saved", "refused", "failed" and "clash".
  state = "";
  message = "";
  isUnsaved = false;
  savedAt = 0;
  // The row from before the TA began to type in the points box, while they are still in it.
  beforePoints = null;

  constructor(student, item) {
    Object.assign(this, { student, item });
  }

  get isStuck() {
    return this.isUnsaved && this.state !== "waiting";
  }

  set(state, message = "") {
    Object.assign(this, { state, message });
    events.dispatchEvent(new Event("change"));
  }

  // `work` is the version of the work that the TA is looking at.
  type(row, work, isPoints = false) {
    Object.assign(this, { shown: row, work, isUnsaved: true });
    this.beforePoints = isPoints ? (this.beforePoints ?? this.rows[0] ?? BLANK) : null;
    if (this.state === "clash") return this.set("clash");
    this.set("waiting");
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.save(), isPoints ? POINTS_PAUSE_MS : PAUSE_MS);
  }

  // Saves this row now, in place of whatever the page showed as clashing.
  choose(row, work) {
    this.state = "";
    this.type(row, work);
    return this.save();
  }

  // One request at a time, since each must know what the last one left.
  save() {
    clearTimeout(this.timer);
    return (this.saving = Promise.resolve(this.saving).then(() => this.send()));
  }

  async send() {
    if (!this.isUnsaved || ["clash", "refused"].includes(this.state)) return;
    const { item, shown, rows, work } = this;
    try {
      const change = { item, new: shown, seen: rows, work };
      this.rows = (await ask(`students/${this.student}/marks`, change)).rows;
      this.savedAt = performance.now();
      if (this.shown === shown) {
        this.isUnsaved = false;
        this.set("saved");
      }
      events.dispatchEvent(new Event("saved"));
    } catch (error) {
      if (error.status === 409) {
        this.rows = error.rows;
        this.set("clash");
      } else if (this.shown === shown) {
        if (error.status === 422) await this.takeBackHalfTyped();
        if (this.shown !== shown) return;
        this.set(error.status === 422 ? "refused" : "failed", error.message);
      }
    }
  }

  // The start of what is now refused may have been saved during a pause. It must not count.
  async takeBackHalfTyped() {
    const { item, rows, work, beforePoints } = this;
    if (!beforePoints || same(rows[0] ?? BLANK, beforePoints)) return;
    const change = { item, new: beforePoints, seen: rows, work };
    this.rows = (await ask(`students/${this.student}/marks`, change).catch(() => this)).rows;
    this.savedAt = performance.now();
    events.dispatchEvent(new Event("saved"));
  }

  // Takes in the server's rows, unless they may be older than what was typed here.
  follow(rows, askedAt) {
    if (this.isUnsaved || askedAt < this.savedAt || same(rows, this.rows)) return;
    Object.assign(this, { rows, shown: rows.length === 1 ? rows[0] : BLANK });
    this.state = rows.length > 1 ? "clash" : "";
  }
}

export function markOf(student, item) {
  const name = `${student} ${item}`;
  if (!all.has(name)) all.set(name, new Mark(student, item));
  return all.get(name);
}

export const unsaved = () => [...all.values()].filter((mark) => mark.isUnsaved);
export const saveAll = () => Promise.all(unsaved().map((mark) => mark.save()));
