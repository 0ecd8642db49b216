// Asking the service, which runs in a server or, on the site, in a worker.

import { connection } from "./connection.js";
import { send } from "./host.js";
import { Trouble } from "./trouble.js";

export { Trouble };

export const GONE = "the studio is not answering. Start it again, and this page will go on";

export class Outage extends Trouble {
  constructor() {
    super(GONE);
    connection.regained();
  }
}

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
    send(path, String(search), {
      method: method ?? (body ? "POST" : "GET"),
      body: body ? JSON.stringify(body) : undefined,
      ...rest,
    }),
  );
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({ error: "the studio could not do that" }));
  throw new Trouble(error, response.status);
}

/**
 * A question with a signal waits out an outage, since it is called off if its answer is no longer
 * wanted. Any other fails, so that nothing is done long after its click.
 * @param {string} path
 * @param {Asking} asking
 * @returns {Promise<any>}
 */
export function ask(path, asking = {}) {
  const attempt = async () => reaching((await request(path, asking)).json());
  return asking.signal ? patiently(attempt, asking.signal) : attempt();
}

/**
 * Tries again after each outage.
 * @template Result
 * @param {() => Promise<Result>} attempt
 * @param {AbortSignal} [signal]
 */
export async function patiently(attempt, signal) {
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof Outage)) throw error;
    }
    await connection.regained();
    signal?.throwIfAborted();
  }
}

/** @param {Response} response */
export async function* chunksOf(response) {
  const reader = /** @type {NonNullable<Response["body"]>} */ (response.body).getReader();
  for (let part; !(part = await reaching(reader.read())).done;) yield part.value;
}

/**
 * The latest status of some work, whenever new lines come.
 * @param {string} path
 * @param {Asking} asking
 */
export async function* statusesOf(path, asking) {
  const decoder = new TextDecoder();
  let unfinished = "";
  for await (const chunk of chunksOf(await request(path, asking))) {
    asking.signal?.throwIfAborted();
    const whole = (unfinished + decoder.decode(chunk, { stream: true })).split("\n");
    unfinished = whole.pop() ?? "";
    if (whole.length) yield JSON.parse(whole[whole.length - 1]);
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
    throw error instanceof TypeError ? new Outage() : error;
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
