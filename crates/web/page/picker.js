// A dialog in which one of many things is chosen, by a click or by typing a part of its name.

import { button, byId, fill, html } from "./dom.js";
import { capital } from "./words.js";

/**
 * @typedef {object} Choice
 * @property {string} title
 * @property {string} family
 * @property {string} [meaning]
 * @property {string} [words] by which it can be found too
 */

const [dialog, form] = [byId("picker", HTMLDialogElement), byId("picker-form", HTMLFormElement)];
const [search, list] = [byId("picker-search", HTMLInputElement), byId("picker-list", HTMLElement)];

/**
 * @template {Choice} C
 * @param {string} title
 * @param {C[]} choices
 * @param {(choice: C) => void} onChoice
 */
export function pick(title, choices, onChoice) {
  /** @type {C[]} The choices that match, the closest first. */
  let found = [];
  const take = (/** @type {C} */ choice) => {
    dialog.close();
    onChoice(choice);
  };
  const offer = (/** @type {C} */ choice) => {
    const attributes = {
      title: choice.meaning ?? "",
      class: search.value && choice === found[0] ? "primary" : "",
    };
    return button(capital(choice.title), () => take(choice), attributes);
  };
  const section = (/** @type {string} */ family) => {
    const members = found.filter((choice) => choice.family === family);
    return html(
      "section",
      {},
      html("h3", {}, family),
      html("div", { class: "chips" }, ...members.map(offer)),
    );
  };
  const draw = () => {
    found = matching(choices, search.value.trim().toLowerCase());
    const families = [...new Set(found.map(({ family }) => family))];
    fill(
      list,
      ...families.map(section),
      found.length === 0 && html("p", { class: "faint" }, "Nothing has that name."),
    );
  };
  search.oninput = draw;
  form.onsubmit = (event) => {
    event.preventDefault();
    if (search.value && found[0]) take(found[0]);
  };
  search.value = "";
  fill(byId("picker-title", HTMLElement), title);
  draw();
  dialog.showModal();
  // On a phone, a keyboard would cover the list.
  (matchMedia("(pointer: coarse)").matches ? dialog : search).focus();
}

/**
 * @template {Choice} C
 * @param {C[]} choices
 * @param {string} text
 */
function matching(choices, text) {
  const distance = (/** @type {C} */ { title, words = "" }) => {
    const name = title.toLowerCase();
    return [name === text, name.startsWith(text), name.includes(text), words.includes(text)].indexOf(true);
  };
  return choices.filter((choice) => distance(choice) >= 0).sort((a, b) => distance(a) - distance(b));
}
