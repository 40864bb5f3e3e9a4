// Shows each mark that was given out of an older worth, before and after scaling, and scales them.

import { $, ask, make } from "./base.js";

// The marks that the dialog lists. The server scales nothing unless they are still the ones.
let listed = [];

export async function openRescale() {
  listed = await ask("rescale");
  $("#rescale ul").replaceChildren(...listed.map((line) => make("li", {}, line)));
  $("#rescale-status").textContent = listed.length ? "" : "No mark is out of an older worth.";
  $("#rescale-apply").disabled = !listed.length;
  $("#rescale").showModal();
}

$("#rescale-apply").onclick = async () => {
  try {
    await ask("rescale", listed);
    $("#rescale").close();
  } catch (error) {
    $("#rescale-status").textContent = error.message;
  }
};
