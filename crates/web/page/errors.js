// The owner of failures. Each is told where its work would have shown, and one that comes from an absent server
// lasts only until the server is back.

import { button, byId, fill, html } from "./dom.js";
import { ABSENT, whenBack } from "./server.js";
import { sentence } from "./words.js";

/** @param {unknown} error */
export function causeOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {string} cause */
export function failure(cause) {
  const element = html("p", { class: "failure" }, sentence(cause));
  if (cause === ABSENT) whenBack().then(() => element.remove());
  return element;
}

/**
 * Shows a notice, for what has no place of its own. An empty text takes it away.
 * @param {string} text
 */
export function notify(text) {
  const words = html("span", {}, sentence(text));
  const close = button("×", () => notify(""), { class: "quiet", "aria-label": "Dismiss" });
  fill(byId("notice", HTMLElement), ...(text ? [words, close] : []));
  if (text === ABSENT) whenBack().then(() => words.isConnected && notify(""));
}

/**
 * Does the work, and does it again when a server that was absent is back. Once the signal is aborted, a failure
 * is of no interest.
 * @param {(signal: AbortSignal) => Promise<unknown>} work
 * @param {(cause: string) => void} onFailure
 * @param {AbortSignal} signal
 */
export async function pursue(work, onFailure, signal) {
  while (!signal.aborted) {
    try {
      return void (await work(signal));
    } catch (error) {
      if (signal.aborted) return;
      onFailure(causeOf(error));
      if (causeOf(error) !== ABSENT) return;
    }
    await whenBack();
  }
}

/** A line of work in which only the latest piece counts. */
export class Latest {
  #controller = new AbortController();

  /** @param {AbortSignal} [end] cancels the work too */
  constructor(end) {
    end?.addEventListener("abort", () => this.cancel());
  }

  cancel() {
    this.#controller.abort();
  }

  /**
   * @param {(signal: AbortSignal) => Promise<unknown>} work
   * @param {(cause: string) => void} onFailure
   */
  run(work, onFailure) {
    this.cancel();
    this.#controller = new AbortController();
    pursue(work, onFailure, this.#controller.signal);
  }
}
