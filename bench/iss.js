// Times the Interactive Sudoku Solver, whose checkout is the argument, on each line of standard input.
// For each it prints the status and the seconds taken to read the text, set the solver up and decide uniqueness.

import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

/** @param {string} path */
function load(path) {
  return import(pathToFileURL(resolve(process.argv[2], path)).href);
}

(await load("tests/helpers/test_env.js")).ensureGlobalEnvironment();
const { SudokuParser } = await load("js/sudoku_parser.js");
const { SudokuBuilder } = await load("js/solver/sudoku_builder.js");

for await (const line of createInterface({ input: process.stdin })) {
  const start = performance.now();
  const solver = SudokuBuilder.build(SudokuBuilder.resolveConstraint(SudokuParser.parseText(line)));
  const status = !solver.nthSolution(0) ? "inconsistent" : solver.nthSolution(1) ? "multiple" : "unique";
  console.log(status, (performance.now() - start) / 1000);
}
