// Starts the page, and shows the workbench or the audit as the address says.

import { audit } from "./audit/index.js";
import { byId } from "./dom.js";
import { followLink } from "./workbench/index.js";

function route() {
  const shown = location.hash === "#audit" ? "audit" : "workbench";
  for (const view of ["workbench", "audit"]) {
    byId(view, HTMLElement).hidden = view !== shown;
    byId(`to-${view}`, HTMLElement).ariaCurrent = view === shown ? "page" : null;
  }
  if (shown === "workbench") followLink();
}

addEventListener("hashchange", route);
route();

addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("is-dragging");
});
addEventListener("dragleave", () => document.body.classList.remove("is-dragging"));
addEventListener("drop", (event) => {
  document.body.classList.remove("is-dragging");
  const files = [...(event.dataTransfer?.files ?? [])];
  if (files.length === 0) return;
  event.preventDefault();
  document.querySelector("dialog[open]")?.closest("dialog")?.close();
  location.hash = "#audit";
  audit(files);
});

for (const button of document.querySelectorAll("[data-close]")) {
  button.addEventListener("click", () => button.closest("dialog")?.close());
}
