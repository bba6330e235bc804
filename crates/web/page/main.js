// Starts the page, and takes files that are dropped anywhere on it.

import { auditDropped } from "./audit/index.js";
import "./kino/index.js";
import { go, startNavigation } from "./navigation.js";
import { arrive } from "./workbench/index.js";

startNavigation(arrive);

addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("is-dragging");
});
addEventListener("dragleave", () => document.body.classList.remove("is-dragging"));
addEventListener("drop", (event) => {
  document.body.classList.remove("is-dragging");
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  go("audit");
  auditDropped(event.dataTransfer);
});

for (const button of document.querySelectorAll("[data-close]")) {
  button.addEventListener("click", () => button.closest("dialog")?.close());
}
