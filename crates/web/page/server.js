// Questions to the server. Once its signal is aborted, a question never gives an answer.

/**
 * @param {string} path
 * @param {BodyInit} body
 * @param {AbortSignal} signal
 */
export async function post(path, body, signal) {
  const response = await fetch(`api/${path}`, { method: "POST", body, signal }).catch(() => {
    signal.throwIfAborted();
    throw new Error("the server does not answer; is unica serve still running?");
  });
  if (!response.ok) throw new Error((await answerOf(response, signal)).error);
  return response;
}

/**
 * @param {Response} response
 * @param {AbortSignal} signal
 */
export function answerOf(response, signal) {
  return response.json().finally(() => signal.throwIfAborted());
}

/**
 * @param {string} path
 * @param {object} question
 * @param {AbortSignal} signal
 */
export async function ask(path, question, signal) {
  return answerOf(await post(path, JSON.stringify(question), signal), signal);
}

/**
 * Runs one of the command line's jobs, and gives the first row of its table.
 * @param {string} job
 * @param {object | null} puzzle
 * @param {object} options as the command line names them
 * @param {AbortSignal} signal
 */
export async function firstRow(job, puzzle, options, signal) {
  return (await ask("rows", { job, puzzle, options }, signal))[0];
}

/** A line of work in which only the latest piece counts. */
export class Latest {
  #controller = new AbortController();

  cancel() {
    this.#controller.abort();
  }

  /**
   * Cancels the piece before, whose failure is then of no interest either.
   * @param {(signal: AbortSignal) => Promise<unknown>} work
   * @param {(cause: string) => void} onFailure
   */
  run(work, onFailure) {
    this.cancel();
    const { signal } = (this.#controller = new AbortController());
    work(signal).catch((error) => signal.aborted || onFailure(causeOf(error)));
  }
}

/** @param {unknown} error */
export function causeOf(error) {
  return error instanceof Error ? error.message : String(error);
}
