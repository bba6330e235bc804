// Kino's view: the settings, the deal, the clock and the end of a game.

import { byId, fill, html } from "../dom.js";
import { Latest, notify } from "../errors.js";
import { isShown } from "../navigation.js";
import { firstRow } from "../server.js";
import { Kept } from "../session.js";
import { counted } from "../words.js";
import { listen } from "./controls.js";
import { Game, dealt } from "./game.js";
import { drawTiles, tiles } from "./tiles.js";
import { addTime, bestTimes, formatTime } from "./times.js";

/** @import { Cell } from "./game.js" */

/** @type {Record<string, string>} */
const VARIANTS = {
  A: "A wrong confirmation loses at once.",
  B: "A wrong confirmation stands, but unlocking one cell releases them all.",
};

const [form, clock, message] = [
  byId("settings", HTMLFormElement),
  byId("clock", HTMLElement),
  byId("message", HTMLElement),
];
const [start, confirm] = [byId("start", HTMLButtonElement), byId("confirm", HTMLButtonElement)];
const dealing = new Latest();
/** @type {Game | null} */
let game = null;
let [cursor, startedAt, ticker, isBest] = [0, 0, 0, false];
/** The form only shows these, so a browser that refills it cannot put it out of step. */
const chosen = new Kept("kino-settings", { variant: "A", givens: "6", symbols: "shapes" });
const unfinished = new Kept("kino-game", /** @type {{cells: Cell[], startedAt: number} | null} */ (null));

function settings() {
  const { variant, givens, symbols } = chosen.value;
  return { variant, givens: Number(givens), asDigits: symbols === "digits" };
}

function tick() {
  const time = Date.now() - startedAt;
  fill(clock, formatTime(time));
  return time;
}

function news() {
  if (!game) return "Ready when you are.";
  if (game.outcome === "won") return isBest ? "You won, in your best time!" : "You won!";
  if (game.outcome === "lost") return "You lost: that one was wrong.";
  return game.unconfirmed
    ? `${counted(game.unconfirmed, "cell")} to confirm`
    : "Something is wrong. Unlock a cell.";
}

function draw() {
  const { variant, asDigits } = settings();
  for (const radio of form.querySelectorAll("input"))
    radio.checked = Object.values(chosen.value).includes(radio.value);
  unfinished.value = game?.outcome === "playing" ? { cells: game.cells, startedAt } : null;
  drawTiles(game, cursor, asDigits);
  if (message.textContent !== news()) fill(message, news());
  fill(byId("variant-rule", HTMLElement), VARIANTS[variant]);
  fill(byId("times", HTMLElement), ...bestTimes(settings()).map((time) => html("li", {}, formatTime(time))));
  const [cell, isPlaying] = [game?.cells[cursor], game?.outcome === "playing"];
  const canUnlock = cell?.state === "confirmed" && variant === "B";
  fill(confirm, canUnlock ? "Unlock" : "Confirm");
  confirm.disabled = !isPlaying || !(canUnlock || (cell?.state === "open" && cell.value > 0));
  fill(start, game ? "New game" : "Start");
  start.classList.toggle("primary", !isPlaying);
}

function putAway() {
  dealing.cancel();
  clearInterval(ticker);
  game = null;
  fill(clock, formatTime(0));
  draw();
}

/**
 * @param {Cell[]} cells
 * @param {number} start
 */
function begin(cells, start) {
  game = new Game(cells, settings().variant);
  [startedAt, ticker] = [start, window.setInterval(tick, 100)];
  cursor = Math.max(
    0,
    cells.findIndex(({ state }) => state === "open"),
  );
  draw();
}

function deal() {
  putAway();
  dealing.run(
    async (signal) => {
      const [seed] = crypto.getRandomValues(new Uint32Array(1));
      const { puzzle, solution } = await firstRow(
        "generate",
        null,
        { size: 4, givens: settings().givens, seed },
        signal,
      );
      begin(dealt(puzzle, solution), Date.now());
      tiles[cursor]?.focus();
    },
    (cause) => {
      // The clock must not start by itself at some later time.
      dealing.cancel();
      notify(cause);
    },
  );
}

/**
 * @param {number} place
 * @param {(game: Game) => void} move
 */
function play(place, move) {
  if (game?.outcome !== "playing") return;
  cursor = place;
  move(game);
  if (game.outcome !== "playing") {
    clearInterval(ticker);
    const time = tick();
    isBest = game.outcome === "won" && addTime(settings(), time);
  }
  draw();
}

listen({
  select: (place) => play(place, () => {}),
  cycle: (place) => play(place, (game) => game.cycle(place)),
  confirm: (place) => play(place, (game) => game.confirm(place)),
  write: (place, value) => play(place, (game) => game.write(place, value)),
});
start.addEventListener("click", deal);
confirm.addEventListener("click", () => play(cursor, (game) => game.confirm(cursor)));
form.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement)) return;
  chosen.update({ [target.name]: target.value });
  // A time belongs to one variant and one number of givens, so changing either ends the game.
  if (target.name === "symbols") draw();
  else putAway();
});
addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey }) => {
  if (isShown("kino") && key.toLowerCase() === "n" && !ctrlKey && !metaKey && !altKey) deal();
});
if (unfinished.value) begin(unfinished.value.cells, unfinished.value.startedAt);
else draw();
