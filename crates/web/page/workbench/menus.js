// What the server has to choose from. It is asked once.

import { notify, pursue } from "../errors.js";
import { ask } from "../server.js";

/** @import { Spec } from "./sheet.js" */

/** @typedef {{title: string, family: string, puzzle: Spec}} Sample */
/** @typedef {{name: string, label: string, entry: string, example: string}} Field The entry says how to read it. */
/**
 * @typedef {object} Tool What the editor knows of a kind of rule.
 * @property {string} type
 * @property {string} title
 * @property {string} family
 * @property {string} meaning
 * @property {string} words
 * @property {"grid" | "enclosing" | "pair" | "cells" | "line" | "sightline" | "diagonal"} scope
 * @property {boolean} isOrdered whether the order of its cells counts
 * @property {Field[]} fields
 */

/** @type {Promise<{samples: Sample[], tools: Tool[], difficulties: string[]}>} */
export const menus = new Promise((resolve) => {
  pursue(async (signal) => resolve(await ask("menus", {}, signal)), notify, new AbortController().signal);
});
