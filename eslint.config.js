import js from "@eslint/js";
import globals from "globals";

const AS_MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  { ignores: ["**/target/", "**/.venv/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": ["error", { destructuring: "all" }] } },
  {
    files: ["crates/web/page/**"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-restricted-properties": [
        "error",
        ...AS_MARKUP.map((property) => ({ property, message: "Users' text must stay text; use dom.js." })),
      ],
    },
  },
  { files: ["bench/**"], languageOptions: { globals: globals.node } },
  // Some of a test's functions run in the page.
  { files: ["tests/web/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
