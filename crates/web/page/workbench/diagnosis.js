// The panel that says what is wrong with a puzzle, and offers the repairs. Each part shows as it is found.

import { button, fill, html, waiting } from "../dom.js";
import { causeOf, failure, notify } from "../errors.js";
import { capital, counted, grouped } from "../words.js";
import { point } from "./board.js";
import { solutionPager, solutionSwitch } from "./solutions.js";

/** @import { Child } from "../dom.js" */
/** @import { Removal, Repair } from "./inquiry.js" */
/** @import { Context } from "./panels.js" */

/** @typedef {{text: string, cells: number[], apply: () => Promise<void>}} Offer */

const OFFERS_AT_FIRST = 6;

/** @param {Context} context */
export async function showDiagnosis(context) {
  const { panel, inquiry, verdict, signal } = context;
  const { status } = verdict;
  if (status === "unknown") {
    fill(panel, html("p", { class: "faint" }, "Without a verdict there is nothing to diagnose."));
    return;
  }
  const parts = [
    part(
      () => inquiry.diagnosis?.repairs,
      (repairs) => repairList(repairs, context),
    ),
    part(
      () => inquiry.diagnosis?.mendingRules,
      (removals) => mendingList(removals, context),
    ),
    part(
      () => inquiry.diagnosis?.sentences.slice(1),
      (sentences) => [
        status === "inconsistent" && sentences.length > 0 && html("h3", {}, "Why"),
        ...paragraphs(sentences),
      ],
    ),
    part(
      () => inquiry.diagnosis?.spareRules,
      (removals) => spareList(removals, context),
    ),
    part(
      () => inquiry.failures.diagnosis,
      (cause) => [failure(cause)],
    ),
    part(
      () =>
        !inquiry.failures.diagnosis && (inquiry.diagnosis ? inquiry.diagnosis.next : "what there is to say"),
      (sought) => [waiting(`Looking for ${sought}…`)],
    ),
    part(
      () => inquiry.diagnosis && keyEntries(context),
      (entries) => [key(entries)],
    ),
  ];
  const update = () => parts.forEach(({ update }) => update());
  fill(
    panel,
    status === "unique" && solutionSwitch(context),
    status === "multiple" && solutionPager(context),
    ...parts.map(({ element }) => element),
  );
  inquiry.addEventListener("change", update, { signal });
  update();
}

/**
 * A part is drawn again only if its own data change, so that it keeps its focus while others arrive.
 * @template T
 * @param {() => T | null | undefined | false} data
 * @param {(data: T) => Child[]} draw
 */
function part(data, draw) {
  const element = html("section");
  let drawn = "";
  const update = () => {
    const now = data() || null;
    if (JSON.stringify(now) !== drawn) fill(element, ...(now ? draw(now) : []));
    drawn = JSON.stringify(now);
  };
  return { element, update };
}

/** @param {string[]} sentences */
function paragraphs(sentences) {
  /** @type {HTMLElement[]} */
  const blocks = [];
  for (const text of sentences) {
    const [, bullet, item] = text.match(/^ +(-|\d+\.) (.*)/) ?? [];
    if (!item) {
      blocks.push(html("p", {}, text));
      continue;
    }
    if (blocks.at(-1)?.tagName === "P") blocks.push(html(bullet === "-" ? "ul" : "ol"));
    blocks.at(-1)?.append(html("li", {}, item));
  }
  return blocks;
}

/**
 * @param {Repair[]} repairs
 * @param {Context} context
 */
function repairList(repairs, { sheet }) {
  const offer = (/** @type {Repair} */ { text, edits }) => ({
    text,
    cells: edits.map(({ cell }) => cell),
    apply: () => sheet.write(edits),
  });
  const lead = repairs.some(({ edits }) => edits.length === 1)
    ? repairs.length === 1
      ? "One repair makes it unique."
      : `Each of ${counted(repairs.length, "repair")} makes it unique. The likely slips come first.`
    : `No change of one given makes it unique${["", ", but this does"][repairs.length] ?? ", but each of these does"}.`;
  return [html("h3", {}, "Repairs"), html("p", {}, lead), offers(repairs.map(offer))];
}

/**
 * @param {Removal[]} removals
 * @param {Context} context
 */
function mendingList(removals, context) {
  if (removals.length === 0) return [];
  const offer = (/** @type {Removal} */ { rule, isUnique }) =>
    removal(rule, context, isUnique ? " (it is then unique)" : "");
  const lead = `It has a solution without ${removals.length === 1 ? "this rule" : "any one of these"}.`;
  return [html("h3", {}, "Rules that conflict"), html("p", {}, lead), offers(removals.map(offer))];
}

/**
 * @param {Removal[]} removals
 * @param {Context} context
 */
function spareList(removals, context) {
  const ruleCount = context.inquiry.state.board.rules.length;
  if (removals.length === 0) {
    return [
      ruleCount > 0 &&
        html("p", {}, ruleCount === 1 ? "It needs its one rule." : "It needs each of its rules."),
    ];
  }
  const lead = `It stays unique without ${removals.length === 1 ? "this rule" : "any one of these"}.`;
  const list = offers(removals.map(({ rule }) => removal(rule, context, "")));
  return [html("h3", {}, "Rules that can go"), html("p", {}, lead), list];
}

/**
 * @param {number} place of the rule
 * @param {Context} context
 * @param {string} note
 * @returns {Offer}
 */
function removal(place, { sheet, inquiry, puzzle }, note) {
  const { text = "", cells = [] } = inquiry.state.board.rules[place] ?? {};
  const apply = () => sheet.replaceRules(puzzle.rules?.slice(place, place + 1) ?? [], []);
  return { text: `remove ${text}${note}`, cells, apply };
}

/** @param {Offer[]} all */
function offers(all) {
  const draw = (/** @type {Offer} */ { text, cells, apply }) => {
    const element = button(capital(text), () => apply().catch((error) => notify(causeOf(error))));
    for (const type of ["pointerenter", "focus"]) element.addEventListener(type, () => point(cells));
    for (const type of ["pointerleave", "blur"]) element.addEventListener(type, () => point([]));
    return element;
  };
  const list = html("div", { class: "choices offers" }, ...all.slice(0, OFFERS_AT_FIRST).map(draw));
  const showRest = () => {
    const rest = all.slice(OFFERS_AT_FIRST).map(draw);
    list.lastElementChild?.replaceWith(...rest);
    rest[0]?.focus();
  };
  if (all.length > OFFERS_AT_FIRST) {
    list.append(button(`${grouped(all.length - OFFERS_AT_FIRST)} more…`, showRest, { class: "quiet" }));
  }
  return list;
}

/**
 * Lists the marks that are on the board, each with its class and its meaning.
 * @param {Context} context
 */
function keyEntries({ verdict: { status }, inquiry: { diagnosis } }) {
  if (status === "multiple") {
    const pencil = "a cell's true candidates; a blank cell has them all";
    return diagnosis?.possible && { pencil, solved: "the same in every solution" };
  }
  return {
    ...(diagnosis?.notes.length && { note: status === "unique" ? "can be spared" : "in the core" }),
    ...(diagnosis?.faults.length && {
      fault: status === "contradictory" ? "clashes" : "one edit here repairs it",
    }),
  };
}

/** @param {object} entries */
function key(entries) {
  const entry = (/** @type {[string, string]} */ [mark, text]) => html("span", { class: mark }, text);
  return html("p", { class: "key" }, ...Object.entries(entries).map(entry));
}
