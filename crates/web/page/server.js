// Questions to the server. Once its signal is aborted, a question never gives an answer.

const BUSY = 429;
/** The milliseconds before a question that found the server busy is asked again. */
const BUSY_PAUSE = 250;
/** The milliseconds between looks for a server that has gone. */
const ABSENCE_PAUSE = 1000;

export const ABSENT = "the server does not answer; is unica serve still running?";

/** @type {Promise<void> | undefined} */
let watch;

/** @param {number} milliseconds */
function pause(milliseconds) {
  return new Promise((resume) => setTimeout(resume, milliseconds));
}

function isThere() {
  return fetch("icon.svg", { method: "HEAD", cache: "no-store" }).then(
    ({ ok }) => ok,
    () => false,
  );
}

/** Resolves when a server that was absent answers again. */
export function whenBack() {
  const wait = async () => {
    do await pause(ABSENCE_PAUSE);
    while (!(await isThere()));
    watch = undefined;
  };
  return (watch ??= wait());
}

/**
 * Finds out why a transfer failed, since a browser does not say.
 * @template T
 * @param {Promise<T>} transfer
 * @param {AbortSignal} [signal]
 */
async function carried(transfer, signal) {
  try {
    return await transfer;
  } catch {
    signal?.throwIfAborted();
    throw new Error((await isThere()) ? "the connection to the server broke; try again" : ABSENT);
  } finally {
    signal?.throwIfAborted();
  }
}

/**
 * Waits its turn if the server is busy. A browser has six connections to the server for all its tabs, so the
 * waiting is done here, where it holds none of them and verdicts can pass.
 * @param {string} path
 * @param {BodyInit} body
 * @param {AbortSignal} [signal]
 * @param {boolean} waits is false for a body that is too large to send again and again
 */
export async function post(path, body, signal, waits = true) {
  for (;;) {
    const response = await carried(fetch(`api/${path}`, { method: "POST", body, signal }), signal);
    if (response.ok) return response;
    const { error } = await answerOf(response, signal);
    if (response.status !== BUSY || !waits) throw new Error(error);
    await pause(BUSY_PAUSE);
  }
}

/**
 * @param {Response} response
 * @param {AbortSignal} [signal]
 */
export function answerOf(response, signal) {
  return carried(response.json(), signal);
}

/**
 * @param {string} path
 * @param {object} question
 * @param {AbortSignal} [signal]
 */
export async function ask(path, question, signal) {
  return answerOf(await post(path, JSON.stringify(question), signal), signal);
}

/**
 * @param {string} path
 * @param {object} question
 * @param {AbortSignal} signal
 */
export async function askForFile(path, question, signal) {
  return carried((await post(path, JSON.stringify(question), signal)).blob(), signal);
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

/**
 * Reads an answer that comes as lines of JSON, and gives its result.
 * @param {Response} response
 * @param {(news: any) => void} onNews
 * @param {AbortSignal} signal
 */
export async function follow({ body }, onNews, signal) {
  const reader = (body ?? new ReadableStream()).pipeThrough(new TextDecoderStream()).getReader();
  let begun = "";
  for (let part; (part = (await carried(reader.read(), signal)).value) !== undefined;) {
    const [first, ...others] = part.split("\n");
    const lines = [begun + first, ...others];
    begun = lines.pop() ?? "";
    for (const { news, result, error } of lines.map((line) => JSON.parse(line))) {
      if (error) throw new Error(error);
      if (result) return result;
      onNews(news);
    }
  }
  throw new Error("the answer ended without a result");
}
