// Asking the server.

/** A failure with a message for the user. */
export class Trouble extends Error {
  /**
   * @param {string} message
   * @param {number} status
   */
  constructor(message, status = 0) {
    super(message);
    this.status = status;
  }
}

const GONE = "the studio is not answering; start it again with “tilefit studio”";

/**
 * @typedef {object} Asking
 * @property {Record<string, string | number | boolean>} [query]
 * @property {unknown} [body]
 * @property {string} [method]
 * @property {AbortSignal} [signal]
 * @property {boolean} [keepalive]
 */

/**
 * @param {string} path
 * @param {Asking} asking
 */
export async function request(path, { query = {}, body, method, ...rest } = {}) {
  const search = new URLSearchParams(Object.entries(query).map(([k, v]) => [k, String(v)]));
  const response = await reaching(
    fetch(`/api/${path}?${search}`, {
      method: method ?? (body ? "POST" : "GET"),
      ...(body
        ? { body: JSON.stringify(body), headers: { "content-type": "application/json" } }
        : {}),
      ...rest,
    }),
  );
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({ error: "the studio could not do that" }));
  throw new Trouble(error, response.status);
}

/**
 * @param {string} path
 * @param {Asking} [asking]
 * @returns {Promise<any>}
 */
export async function ask(path, asking) {
  return reaching((await request(path, asking)).json());
}

/**
 * The values of a response that has one on each line, as they come.
 * @param {Response} response
 * @returns {AsyncGenerator<any>}
 */
export async function* lines(response) {
  const body = /** @type {NonNullable<Response["body"]>} */ (response.body);
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let part; !(part = await reaching(reader.read())).done;) {
    const whole = (unfinished + part.value).split("\n");
    unfinished = whole.pop() ?? "";
    for (const line of whole) yield JSON.parse(line);
  }
}

/**
 * @template Result
 * @param {Promise<Result>} promise
 */
async function reaching(promise) {
  try {
    return await promise;
  } catch (error) {
    throw error instanceof TypeError ? new Trouble(GONE) : error;
  }
}

/** @param {unknown} error */
export const wasAborted = (error) => error instanceof DOMException && error.name === "AbortError";

/** Gives signals of which only the latest is not aborted, so a late answer is never used. */
export class Latest {
  #controller = new AbortController();

  next() {
    this.#controller.abort();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }
}
