// The owner of the address and of the browser's history. The views are parts of one page, so each goes on with
// its work while another is shown. A new puzzle or view is a new entry of the history, and an edit is not.

import { byId } from "./dom.js";

/** @typedef {"workbench" | "audit" | "kino"} View */

/** @type {View[]} */
const VIEWS = ["workbench", "audit", "kino"];
/** Browsers allow a page to change its address only so often. */
const ADDRESS_DELAY = 300;

/** @type {View | undefined} */
let shown;
/** @type {Map<View, number>} */
const scrolls = new Map();
/** @type {unknown} The state of an entry for the workbench as it is now. */
let workbenchState = null;
let timer = 0;

/** @param {View} view */
const linkTo = (view) => byId(`to-${view}`, HTMLAnchorElement);

/** @param {View} view */
export function isShown(view) {
  return view === shown;
}

/** @param {View} view */
function reveal(view) {
  if (view === shown) return;
  if (shown) scrolls.set(shown, scrollY);
  shown = view;
  for (const other of VIEWS) {
    byId(other, HTMLElement).hidden = other !== view;
    linkTo(other).ariaCurrent = other === view ? "page" : null;
  }
  document.title = view === "workbench" ? "unica" : `${linkTo(view).text} · unica`;
  scrollTo(0, scrolls.get(view) ?? 0);
}

function writeAddress() {
  clearTimeout(timer);
  if (shown === "workbench" && workbenchState) history.replaceState(workbenchState, "", linkTo(shown).href);
}

/** @param {View} view */
export function go(view) {
  if (view === shown) return;
  writeAddress();
  history.pushState(view === "workbench" ? workbenchState : null, "", linkTo(view).href);
  reveal(view);
}

/**
 * Gives the workbench's puzzle to the address.
 * @param {string} fragment
 * @param {unknown} state that Back and Forward bring to `onArrival`
 * @param {boolean} isNew whether Back should return to the puzzle before
 */
export function record(fragment, state, isNew) {
  const addsEntry = isNew && shown === "workbench" && workbenchState !== null;
  if (addsEntry) writeAddress();
  [linkTo("workbench").href, workbenchState] = [`./${fragment}`, state];
  clearTimeout(timer);
  if (addsEntry) history.pushState(state, "", linkTo("workbench").href);
  else timer = window.setTimeout(writeAddress, ADDRESS_DELAY);
  if (isNew) scrolls.delete("workbench");
}

/**
 * @param {(state: any, isReload: boolean) => void} onArrival for each time that the browser itself brings up the
 *   workbench. The state is null if the address was typed or followed.
 */
export function startNavigation(onArrival) {
  const follow = (isReload = false) => {
    clearTimeout(timer);
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    const isAt = (/** @type {View} */ view) => {
      const { pathname, hash } = linkTo(view);
      return pathname === location.pathname && hash === location.hash;
    };
    reveal(VIEWS.find(isAt) ?? "workbench");
    if (shown === "workbench") onArrival(history.state, isReload);
  };
  for (const view of VIEWS) {
    linkTo(view).addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      go(view);
      if (view === "workbench" && !workbenchState) onArrival(null, false);
    });
  }
  history.scrollRestoration = "manual";
  addEventListener("popstate", () => follow());
  const [arrival] = performance.getEntriesByType("navigation");
  follow(arrival instanceof PerformanceNavigationTiming && arrival.type === "reload");
}
