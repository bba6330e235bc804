// Kino's page: the settings, the deal, the clock and the end of a game.

import { byId, fill, html } from "../dom.js";
import { Latest, firstRow } from "../server.js";
import { counted, sentence } from "../words.js";
import { listen } from "./controls.js";
import { Game } from "./game.js";
import { drawTiles, tiles } from "./tiles.js";
import { addTime, bestTimes, formatTime } from "./times.js";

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

function settings() {
  const fields = new FormData(form);
  const [variant, givens] = [String(fields.get("variant")), Number(fields.get("givens"))];
  return { variant, givens, asDigits: fields.get("symbols") === "digits" };
}

function tick() {
  const time = Math.round(performance.now() - startedAt);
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

function deal() {
  putAway();
  const { variant, givens } = settings();
  dealing.run(
    async (signal) => {
      const [seed] = crypto.getRandomValues(new Uint32Array(1));
      const { puzzle, solution } = await firstRow("generate", null, { size: 4, givens, seed }, signal);
      game = new Game({ givens: puzzle, solution }, variant);
      [startedAt, ticker] = [performance.now(), window.setInterval(tick, 100)];
      cursor = game.cells.findIndex(({ state }) => state === "open");
      draw();
      tiles[cursor]?.focus();
    },
    (cause) => fill(message, sentence(cause)),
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
// A time belongs to one variant and one number of givens, so changing either ends the game.
form.addEventListener("change", ({ target }) =>
  target instanceof HTMLInputElement && target.name === "symbols" ? draw() : putAway(),
);
addEventListener("keydown", (event) => {
  if (event.key.toLowerCase() === "n" && !event.ctrlKey && !event.metaKey && !event.altKey) deal();
});
draw();
