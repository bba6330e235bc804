// Questions to the server. Once its signal is aborted, a question never gives an answer.

const BUSY = 429;
/** The milliseconds before a question that found the server busy is asked again. */
const PAUSE = 250;

/**
 * Waits its turn if the server is busy. A browser has six connections to the server for all its tabs, so the
 * waiting is done here, where it holds none of them and verdicts can pass.
 * @param {string} path
 * @param {BodyInit} body
 * @param {AbortSignal} signal
 */
export async function post(path, body, signal) {
  for (;;) {
    const response = await send(path, body, signal);
    if (response.status !== BUSY) return accepted(response, signal);
    await answerOf(response, signal);
    await new Promise((resume) => setTimeout(resume, PAUSE));
  }
}

/**
 * Fails if the server is busy, for a body that is too large to send again and again.
 * @param {string} path
 * @param {BodyInit} body
 * @param {AbortSignal} signal
 */
export async function postOnce(path, body, signal) {
  return accepted(await send(path, body, signal), signal);
}

/**
 * @param {string} path
 * @param {BodyInit} body
 * @param {AbortSignal} signal
 */
function send(path, body, signal) {
  return fetch(`api/${path}`, { method: "POST", body, signal }).catch(() => {
    signal.throwIfAborted();
    throw new Error("the server does not answer; is unica serve still running?");
  });
}

/**
 * @param {Response} response
 * @param {AbortSignal} signal
 */
async function accepted(response, signal) {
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
