// What outlasts a reload. It is kept for each tab of the browser, so tabs do not overwrite each other's work.

/** The number is the version of all that is stored. */
const PREFIX = "unica-session-1:";
/** The most characters that one value may take. Some browsers have room for only two and a half million. */
export const ROOM = 1_000_000;

/** @template T plain data */
export class Kept {
  #key;
  #value;

  /**
   * @param {string} name
   * @param {T} initial
   */
  constructor(name, initial) {
    this.#key = PREFIX + name;
    try {
      this.#value = /** @type {T} */ (JSON.parse(sessionStorage.getItem(this.#key) ?? "null") ?? initial);
    } catch {
      this.#value = initial;
    }
  }

  get value() {
    return this.#value;
  }

  set value(value) {
    const text = JSON.stringify((this.#value = value));
    try {
      sessionStorage.removeItem(this.#key);
      if (text.length <= ROOM) sessionStorage.setItem(this.#key, text);
    } catch {
      // Storage is full or turned off, so the value lasts only as long as the page.
    }
  }

  /** @param {Partial<T>} part */
  update(part) {
    this.value = { ...this.#value, ...part };
  }
}
