// The tool for any kind of rule. All that it knows of the kind comes from the server's declaration.

import { button, fill, html } from "../../dom.js";
import { causeOf, failure } from "../../errors.js";
import { focusGrid } from "../../focus.js";
import { capital } from "../../words.js";
import { isSame } from "../sheet.js";
import { argumentOf, textOf } from "./fields.js";

/** @import { Field, Tool } from "../menus.js" */
/** @import { Rule, Sheet } from "../sheet.js" */
/** @import { Selection } from "./selection.js" */

/** @type {Record<string, string>} */
const HOW = {
  pair: "Select its two cells.",
  cells: "Select its cells.",
  line: "Select its cells.",
  sightline: "Pick a place outside the grid, or its first cells.",
  diagonal: "Pick a place outside the grid, or its first cells.",
  enclosing: "Tick the rules that go into it.",
};

export class RuleTool {
  #sheet;
  #selection;
  #tool;
  /** @type {Rule | undefined} The rule that was chosen from the list. It stays chosen while its cells change. */
  #chosen;
  /** @type {Rule | undefined} The rule that Change and Remove are for. */
  #current;
  /** @type {{rule: Rule, box: HTMLInputElement}[]} The rules that this one can enclose. */
  #parts = [];
  #inputs;
  #cells = html("input", { placeholder: "r1c1 r1c2", spellcheck: "false" });
  #ticks = html("div");
  #buttons = html("div", { class: "buttons" });
  #outcome = html("div", { role: "status" });

  /**
   * @param {Sheet} sheet
   * @param {Selection} selection
   * @param {AbortSignal} signal which ends the tool's turn
   * @param {Tool} tool
   */
  constructor(sheet, selection, signal, tool) {
    this.#sheet = sheet;
    this.#selection = selection;
    this.#tool = tool;
    this.scope = tool.scope === "grid" || tool.scope === "enclosing" ? null : tool.scope;
    this.isOrdered = tool.isOrdered;
    this.#inputs = tool.fields
      .filter(({ entry }) => entry !== "rules")
      .map((field) => ({ field, input: inputFor(field) }));
    const how = tool.isOrdered ? HOW[tool.scope]?.replace(".", " in order.") : HOW[tool.scope];
    const labels = this.#inputs.map(({ field, input }) =>
      html("label", { class: field.entry }, capital(field.label), input),
    );
    this.element = html(
      "form",
      { autocomplete: "off" },
      html("p", { class: "faint" }, [tool.meaning, how].filter(Boolean).join(" ")),
      html(
        "div",
        { class: "arguments" },
        ...labels,
        this.scope && html("label", {}, "Cells", this.#cells),
        this.#buttons,
      ),
      this.#ticks,
      this.#outcome,
    );
    this.element.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#save(this.#current);
    });
    this.element.addEventListener("keydown", ({ key }) => key === "Escape" && focusGrid());
    this.#cells.addEventListener("change", () => this.#readCells());
    selection.addEventListener("change", () => this.#followSelection(), { signal });
  }

  /** @param {Rule} rule of this tool's kind */
  choose(rule) {
    this.#chosen = rule;
    this.#selection.set(this.#placesOf(rule.cells ?? []));
  }

  refresh() {
    this.#followSelection();
    if (this.#tool.scope === "enclosing") this.#listParts();
  }

  /**
   * @param {string} key
   * @returns whether the key has been dealt with
   */
  press(key) {
    const input = this.#inputs[0]?.input;
    if (key === "Enter") this.element.requestSubmit();
    else if ((key === "Delete" || key === "Backspace") && this.#current) this.#replace([this.#current], []);
    else if (key === "Backspace") this.#selection.set(this.#selection.cells.slice(0, -1));
    else {
      // The browser types the key into the field that has just got the focus.
      if (key.length === 1) input?.focus();
      return false;
    }
    return true;
  }

  /** @param {string[]} names */
  #placesOf(names) {
    return names.map((name) => this.#selection.board?.cells.findIndex((cell) => cell.name === name) ?? -1);
  }

  get #names() {
    return this.#selection.cells.map((cell) => this.#selection.board?.cells[cell]?.name ?? "");
  }

  #readCells() {
    const names = this.#cells.value
      .toLowerCase()
      .split(/[\s,]+/)
      .filter(Boolean);
    const places = this.#placesOf(names);
    const unknown = names[places.indexOf(-1)];
    if (unknown) this.#cells.setCustomValidity(`${unknown} is not a cell of the grid.`);
    else this.#selection.set(places);
  }

  /** Finds the rule that the selection stands for, and offers what can be done. */
  #followSelection() {
    const [names, rules] = [this.#names, this.#sheet.state?.puzzle.rules ?? []];
    const sorted = (/** @type {string[]} */ cells) => (this.#selection.rays ? cells : cells.toSorted());
    const hasTheCells = (/** @type {Rule} */ { type, cells = [], rules }) =>
      type === this.#tool.type && !rules && isSame(sorted(cells), sorted(names));
    if (this.scope && names.length === 0) this.#chosen = undefined;
    const current = rules.find((rule) => isSame(rule, this.#chosen)) ?? rules.find(hasTheCells);
    const isOther = !isSame(current, this.#current);
    this.#current = current;
    this.#cells.value = names.join(" ");
    this.#cells.setCustomValidity("");
    if (isOther && current)
      for (const { field, input } of this.#inputs) input.value = textOf(current[field.name]);
    if (isOther && this.#tool.scope === "enclosing") this.#listParts();
    // A button that is drawn anew while it is being pressed loses the click.
    if (isOther || !this.#buttons.hasChildNodes()) this.#drawButtons();
  }

  #drawButtons() {
    const current = this.#current;
    const canChange = this.#tool.scope !== "grid";
    fill(
      this.#buttons,
      (!current || canChange) && html("button", { class: "primary" }, current ? "Change" : "Add"),
      current &&
        canChange &&
        button("Add as new", () => this.element.reportValidity() && this.#save(undefined)),
      current && button("Remove", () => this.#replace([current], [])),
    );
  }

  #listParts() {
    const { puzzle: { rules = [] } = {}, board } = this.#sheet.state ?? {};
    const own = this.#current ? rules.indexOf(this.#current) : -1;
    const inside = (this.#current?.rules ?? []).map((rule, place) => ({
      rule,
      text: board?.rules[own]?.enclosed[place],
    }));
    const outside = rules.flatMap((rule, place) =>
      place !== own && (rule.cells || rule.rules) ? [{ rule, text: board?.rules[place]?.text }] : [],
    );
    const parts = [...inside, ...outside].map(({ rule, text }, place) => {
      const box = html("input", { type: "checkbox", ...(place < inside.length && { checked: "" }) });
      return { rule, box, label: html("label", { class: "tick" }, box, capital(text ?? "")) };
    });
    this.#parts = parts;
    fill(this.#ticks, ...parts.map(({ label }) => label));
  }

  /** @param {Rule | undefined} old */
  #save(old) {
    /** @type {Rule} */
    const rule = { type: this.#tool.type, ...(this.scope && { cells: this.#names }) };
    for (const { field, input } of this.#inputs)
      rule[field.name] = argumentOf(field, input.value, this.#selection.board?.symbols ?? "");
    // A rule that is ticked leaves the puzzle's own list, and one that is unticked returns to it.
    const moved = (/** @type {boolean} */ isTicked) =>
      this.#parts
        .filter(({ box }) => box.checked === isTicked && box.defaultChecked !== isTicked)
        .map(({ rule }) => rule);
    if (this.#tool.scope === "enclosing")
      rule.rules = this.#parts.filter(({ box }) => box.checked).map(({ rule }) => rule);
    this.#replace([...(old ? [old] : []), ...moved(true)], [rule, ...(old ? moved(false) : [])]);
  }

  /**
   * The selection is free at once for the next rule, and comes back if this one is refused.
   * @param {Rule[]} old
   * @param {Rule[]} added
   */
  async #replace(old, added) {
    const [{ cells }, chosen, texts] = [
      this.#selection,
      this.#chosen,
      this.#inputs.map(({ input }) => input.value),
    ];
    fill(this.#outcome);
    this.#selection.set([]);
    try {
      await this.#sheet.replaceRules(old, added);
    } catch (error) {
      // The server numbers the rule in a list that the user never saw.
      fill(this.#outcome, failure(causeOf(error).replace(/^rule \d+ \([^)]*\): /, "")));
      if (this.#selection.cells.length > 0) return;
      this.#chosen = chosen;
      this.#selection.set(cells);
      this.#inputs.forEach(({ input }, place) => (input.value = texts[place] ?? ""));
    }
  }
}

/** @param {Field} field */
function inputFor({ entry, example }) {
  const isNumber = entry === "count" || entry === "number";
  const input = html("input", {
    placeholder: example,
    spellcheck: "false",
    ...(entry === "count" && { inputmode: "numeric" }),
    ...((isNumber || entry === "values") && { required: "" }),
  });
  // What is typed replaces the argument of the rule before.
  input.addEventListener("focus", () => input.select());
  return input;
}
