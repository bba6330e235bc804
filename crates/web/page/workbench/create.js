// The dialog for a new puzzle: an empty grid of some shape, or a generated one.

import { byId, fill, html } from "../dom.js";
import { failure, waiting } from "../messages.js";
import { Latest, ask, firstRow } from "../server.js";
import { isClassic } from "./link.js";

/** @import { Spec } from "./sheet.js" */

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
const RULES = ["none", ...MADE, "diagonal", "windoku", "anti-knight", "anti-king", "non-consecutive"];
const SYMMETRIES = ["central", "none", "mirror", "diagonal", "quarter-turn"];
/** @type {Record<string, string | null>} */
const DIFFICULTIES = {
  any: null,
  "easy, SER to 1.5": "1.0..1.5",
  "medium, SER 1.7 to 2.8": "1.7..2.8",
  "hard, SER 3.0 to 6.0": "3.0..6.0",
  "fiendish, SER 6.5 to 9.0": "6.5..9.0",
};

/**
 * @param {string} name
 * @param {string[]} choices
 */
function menu(name, choices) {
  return fill(
    byId(`create-${name}`, HTMLSelectElement),
    ...choices.map((choice) => html("option", {}, choice)),
  );
}

/**
 * @param {() => Spec | undefined} current the puzzle on the board
 * @param {(puzzle: Spec) => void} load
 */
export function setUpCreation(current, load) {
  const [dialog, form] = [byId("create-dialog", HTMLDialogElement), byId("create-form", HTMLFormElement)];
  const [empty, result] = [byId("create-empty", HTMLButtonElement), byId("create-result", HTMLElement)];
  const [shape, rule] = [menu("shape", Object.keys(SHAPES)), menu("rule", RULES)];
  const [difficulty, symmetry] = [
    menu("difficulty", Object.keys(DIFFICULTIES)),
    menu("symmetry", SYMMETRIES),
  ];
  const work = new Latest();

  const blank = () => {
    const spec = SHAPES[shape.value] ?? current() ?? boxed(3, 3);
    const added = rule.value === "none" || MADE.includes(rule.value) ? [] : [{ type: rule.value }];
    return { ...spec, givens: ".".repeat(spec.givens.length), rules: [...(spec.rules ?? []), ...added] };
  };
  const adjust = () => {
    work.cancel();
    fill(result);
    empty.disabled = MADE.includes(rule.value);
    difficulty.disabled = empty.disabled || !isClassic(blank());
    if (difficulty.disabled) difficulty.value = "any";
  };
  const make = (/** @type {(signal: AbortSignal) => Promise<Spec>} */ making) =>
    work.run(
      async (signal) => {
        fill(result, waiting("Working…"));
        const puzzle = await making(signal);
        dialog.close();
        load(puzzle);
      },
      (cause) => fill(result, failure(cause)),
    );

  form.addEventListener("change", adjust);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const options = {
      columns: "spec",
      seed: crypto.getRandomValues(new Uint32Array(1))[0],
      symmetry: symmetry.value,
      ser: DIFFICULTIES[difficulty.value],
      killer: rule.value === "killer" || null,
      jigsaw: rule.value === "jigsaw",
    };
    make(async (signal) => (await firstRow("generate", blank(), options, signal)).spec);
  });
  // The server may refuse the rule for the shape, which is better said here than after the dialog has gone.
  empty.addEventListener("click", () =>
    make(async (signal) => (await ask("board", { puzzle: blank() }, signal)).puzzle),
  );
  dialog.addEventListener("close", () => work.cancel());
  byId("create", HTMLElement).addEventListener("click", () => {
    adjust();
    dialog.showModal();
  });
}
