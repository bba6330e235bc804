// The dialog for a new puzzle: an empty grid of some shape, or a generated one.

import { byId, fill, html, waiting } from "../dom.js";
import { Latest, failure } from "../errors.js";
import { firstRow } from "../server.js";
import { menus } from "./menus.js";
import { withoutGivens } from "./sheet.js";

/** @import { Sheet, Spec } from "./sheet.js" */

/**
 * @param {number} height of a box
 * @param {number} width
 * @returns {Spec}
 */
function boxed(height, width, cells = (height * width) ** 2) {
  return { size: height * width, box: [height, width], givens: ".".repeat(cells) };
}

/** @type {Record<string, Spec | null>} */
const SHAPES = {
  "9×9": boxed(3, 3),
  "4×4": boxed(2, 2),
  "6×6": boxed(2, 3),
  "8×8": boxed(2, 4),
  "12×12": boxed(3, 4),
  "16×16": boxed(4, 4),
  "25×25": boxed(5, 5),
  "Latin square 7×7": { size: 7, givens: ".".repeat(49) },
  Twin: { ...boxed(3, 3, 126), layout: ["r1c1", "r4c4"] },
  Samurai: { ...boxed(3, 3, 369), layout: "samurai" },
  "Cube 4×4×4": { ...boxed(2, 2, 64), layout: "cube" },
  "As on the board": null,
};
/** The generator makes these anew for each puzzle, so an empty grid cannot have them. */
const MADE = ["killer", "jigsaw"];
const SYMMETRIES = ["central", "none", "mirror", "diagonal", "quarter-turn"];

const [dialog, form] = [byId("create-dialog", HTMLDialogElement), byId("create-form", HTMLFormElement)];
const [empty, result] = [byId("create-empty", HTMLButtonElement), byId("create-result", HTMLElement)];
const [shape, rule] = [menu("shape", Object.keys(SHAPES)), menu("rule", ["none", ...MADE])];
const [difficulty, symmetry] = [menu("difficulty", ["any"]), menu("symmetry", SYMMETRIES)];
const work = new Latest();

/**
 * @param {string} name
 * @param {string[]} choices
 */
function menu(name, choices) {
  return fill(byId(`create-${name}`, HTMLSelectElement), ...choices.map((choice) => new Option(choice)));
}

/**
 * A rule on cells is a clue of one puzzle, as a given is. So only those of the whole grid pass to the next.
 * @param {Spec | undefined} current
 * @returns {Spec}
 */
function blank(current) {
  const spec = SHAPES[shape.value] ?? current ?? boxed(3, 3);
  const kept = spec.rules?.filter(({ cells, rules }) => !cells && !rules) ?? [];
  const added = rule.value === "none" || MADE.includes(rule.value) ? [] : [{ type: rule.value }];
  return { ...withoutGivens(spec), rules: [...kept, ...added] };
}

function adjust() {
  const note =
    "It keeps the shape and the rules of the whole grid, and none of the cages, lines and other clues.";
  work.cancel();
  fill(result, !SHAPES[shape.value] && html("p", { class: "faint" }, note));
  empty.disabled = MADE.includes(rule.value);
}

async function completeMenus() {
  const { tools, difficulties } = await menus;
  rule.append(
    ...tools.filter(({ scope }) => scope === "grid").map(({ title, type }) => new Option(title, type)),
  );
  difficulty.append(...difficulties.map((word) => new Option(word)));
}

/** @param {Sheet} sheet */
export function setUpCreation(sheet) {
  const make = (/** @type {(board: Spec, signal: AbortSignal) => Promise<Spec>} */ making) =>
    work.run(
      async (signal) => {
        fill(result, waiting("Working…"));
        // The server may refuse the rule for the shape, which is better said here than after the dialog has gone.
        await sheet.load({ puzzle: await making(blank(sheet.state?.puzzle), signal) }, "load");
        dialog.close();
      },
      (cause) => fill(result, failure(cause)),
    );

  form.addEventListener("change", ({ target }) => {
    const isKiller = sheet.state?.puzzle.rules?.some(({ type }) => type === "cage");
    if (target === shape && !SHAPES[shape.value] && isKiller) rule.value = "killer";
    adjust();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const options = {
      columns: "spec",
      seed: crypto.getRandomValues(new Uint32Array(1))[0],
      symmetry: symmetry.value,
      difficulty: difficulty.value === "any" ? null : difficulty.value,
      killer: rule.value === "killer" || null,
      jigsaw: rule.value === "jigsaw",
    };
    make(async (board, signal) => (await firstRow("generate", board, options, signal)).spec);
  });
  empty.addEventListener("click", () => make(async (board) => board));
  dialog.addEventListener("close", () => work.cancel());
  byId("create", HTMLElement).addEventListener("click", () => {
    adjust();
    dialog.showModal();
  });
  completeMenus();
}
