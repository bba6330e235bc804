// The editor: it has one tool at a time, and gives that the keys, the keypad and the selection.

import { button, byId, fill } from "../../dom.js";
import { focusGrid, isForWorkbench } from "../../focus.js";
import { pick } from "../../picker.js";
import { Kept } from "../../session.js";
import { capital } from "../../words.js";
import { frame, grid, isGridShown } from "../board.js";
import { menus } from "../menus.js";
import { EMPTY, isSame } from "../sheet.js";
import { DigitTool } from "./digits.js";
import { RuleList } from "./list.js";
import { scrollToCursor, showCursor, showSelection } from "./marks.js";
import { listenToPointer } from "./pointer.js";
import { RegionTool } from "./regions.js";
import { RuleTool } from "./rule.js";
import { Selection, nextCell } from "./selection.js";

/** @import { Diagnosis } from "../inquiry.js" */
/** @import { Tool } from "../menus.js" */
/** @import { Cause, Sheet, State } from "../sheet.js" */

const [DIGITS, REGIONS] = ["Digits", "Regions"];
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] };

const [palette, form, keypad] = [
  byId("palette", HTMLElement),
  byId("tool", HTMLElement),
  byId("keypad", HTMLElement),
];

export class Editor {
  #sheet;
  #selection = new Selection();
  #list;
  #kept = new Kept("editor", { tool: DIGITS, cells: /** @type {number[]} */ ([]), cursor: 0 });
  /** @type {Tool[]} */
  #kinds = [];
  #name = DIGITS;
  #turn = new AbortController();
  /** @type {DigitTool | RegionTool | RuleTool | undefined} */
  #tool;

  /** @param {Sheet} sheet */
  constructor(sheet) {
    this.#sheet = sheet;
    this.#list = new RuleList(sheet, (rule) => {
      this.#take(rule.type);
      if (this.#tool instanceof RuleTool) this.#tool.choose(rule);
    });
    this.#selection.addEventListener("change", () => this.#showSelection());
    this.#selection.addEventListener("move", () => this.#showSelection());
    listenToPointer(this.#selection, () => Boolean(this.#tool?.scope));
    addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || !isForWorkbench(event) || !isGridShown()) return;
      if (!this.#press(event)) return;
      event.preventDefault();
      scrollToCursor();
    });
  }

  /**
   * @param {State} state
   * @param {Cause} cause
   */
  adopt({ board }, cause) {
    const [earlier, kept] = [this.#selection.board, this.#kept.value];
    const names = (/** @type {State["board"]} */ { cells }) => cells.map(({ name }) => name);
    this.#selection.board = board;
    if (board !== earlier) this.#list.draw();
    const hasLostItsTool = this.#name === REGIONS && !board.regions;
    if (cause !== "edit" || !earlier || !isSame(names(earlier), names(board)) || hasLostItsTool) {
      const key = (/** @type {string} */ symbol) => () => this.#tool?.press(symbol);
      const digits = [...board.symbols].map((symbol) => button(symbol, key(symbol)));
      fill(keypad, ...digits, button("·", key(EMPTY), { "aria-label": "Empty cell" }));
      this.#selection.moveTo(0);
      this.#take(DIGITS);
    } else {
      this.#refresh();
    }
    if (!earlier) this.#start(cause === "return" ? kept : undefined);
  }

  /** @param {Diagnosis | undefined} diagnosis */
  showFindings(diagnosis) {
    this.#list.flag(diagnosis);
  }

  /** @param {{tool: string, cells: number[], cursor: number} | undefined} kept how the editor was before a reload */
  async #start(kept) {
    const isOnBoard = (/** @type {number} */ cell) => cell < (this.#selection.board?.cells.length ?? 0);
    if (kept && isOnBoard(kept.cursor)) this.#selection.moveTo(kept.cursor);
    this.#kinds = (await menus).tools;
    if (!kept || kept.tool === DIGITS) return this.#refresh();
    this.#take(kept.tool);
    this.#selection.set(kept.cells.filter(isOnBoard));
  }

  /** @param {string} name of a kind of rule, or of one of the two other tools */
  #take(name) {
    this.#turn.abort();
    this.#turn = new AbortController();
    const parts = /** @type {const} */ ([this.#sheet, this.#selection, this.#turn.signal]);
    const kind = this.#kinds.find(({ type }) => type === name);
    const tool = kind
      ? new RuleTool(...parts, kind)
      : name === REGIONS
        ? new RegionTool(...parts)
        : new DigitTool(...parts);
    [this.#name, this.#tool, this.#selection.scope] = [name, tool, tool.scope ?? "cells"];
    fill(form, tool.element);
    keypad.hidden = tool instanceof RuleTool;
    grid.classList.toggle("selecting", tool.scope !== null);
    this.#selection.set([]);
    this.#refresh();
  }

  #refresh() {
    const { board, rays } = this.#selection;
    if (!board) return;
    const used = [...(this.#sheet.state?.puzzle.rules ?? []).map(({ type }) => type), this.#name];
    const chip = (/** @type {string} */ name, title = name) =>
      button(capital(title), () => this.#take(name), { "aria-pressed": String(name === this.#name) });
    fill(
      palette,
      chip(DIGITS),
      board.regions && chip(REGIONS),
      ...this.#kinds.filter(({ type }) => used.includes(type)).map(({ type, title }) => chip(type, title)),
      button(
        "Add a rule…",
        async () => pick("Add a rule", (await menus).tools, ({ type }) => this.#take(type)),
        { class: "quiet" },
      ),
    );
    frame(board, Boolean(rays?.length));
    this.#tool?.refresh();
    this.#showSelection();
  }

  #showSelection() {
    const { cells, cursor } = this.#selection;
    showCursor(this.#selection);
    showSelection(this.#selection, this.#tool?.isOrdered ?? false);
    this.#list.narrow(cells);
    this.#kept.value = { tool: this.#name, cells, cursor };
  }

  /**
   * @param {KeyboardEvent} event
   * @returns whether the key has been dealt with
   */
  #press({ key, shiftKey }) {
    const [selection, tool, arrow] = [this.#selection, this.#tool, ARROWS[key]];
    const { board, cursor, cells } = selection;
    if (
      !board ||
      !tool ||
      !(key.length === 1 || arrow || /^(Home|End|Enter|Escape|Delete|Backspace)$/.test(key))
    )
      return false;
    focusGrid();
    if (arrow) {
      const isSelecting = shiftKey && tool.scope !== null;
      if (isSelecting && !cells.includes(cursor)) selection.toggle(cursor);
      selection.moveTo(nextCell(board, cursor, arrow));
      if (isSelecting) selection.extend(selection.cursor);
    } else if (key === "Home") selection.moveTo(0);
    else if (key === "End") selection.moveTo(board.cells.length - 1);
    else if (key === " " && tool.scope) selection.toggle(cursor);
    else if (key === "Escape" && cells.length > 0) selection.set([]);
    else if (key === "Escape") this.#take(DIGITS);
    else return tool.press(key);
    return true;
  }
}
