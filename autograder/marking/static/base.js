// Talking to the server, and making elements. Text is only ever added as text.

export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];
export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
export const round = (number) => Math.round(number * 100) / 100;
export const numberIn = (text) => Number(text.replace(",", ".").replace(/^[\u2212\u2010-\u2014] ?/, "-"));

export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const STOPPED = "The server has stopped. Run make mark again, and open its new link.";

// A GET, or a POST if there is a body. An error has the reply's `status`, and maybe its `rows`.
export async function ask(path, body) {
  const options = body && { method: "POST", body: JSON.stringify(body) };
  const response = await fetch(path, options).catch(() => null);
  if (!response || response.status === 403) throw new Error(STOPPED);
  const reply = await response.json().catch(() => null);
  if (response.ok && reply) return reply;
  const message = reply?.error ?? `The server failed (${response.status}). See its terminal.`;
  throw Object.assign(new Error(message), { status: response.status, rows: reply?.rows });
}

// Shows a bar at the top of the page, in place of the last one of that name. Empty, it goes.
export function setAlert(name, ...content) {
  const old = $(`#alert-${name}`);
  const bar = make("p", { id: `alert-${name}` }, ...content);
  if (old?.textContent === bar.textContent) return;
  old?.remove();
  if (bar.textContent) $("#alerts").append(bar);
}
