// The server's API, and the player's account. The token is sent only in a header, and only this
// site's scripts can read it. So a page on another site cannot act for the player.

/**
 * @typedef {{by: number, square: string, result: string, ship?: string}} Shot
 * @typedef {{rows: number, cols: number, fleet: {name: string, length: number}[]}} Rules
 * @typedef {{rows: string[], wrecks: string[]}} KnownBoard
 * @typedef {object} State as /openapi.json describes it
 * @property {string} id
 * @property {number} version
 * @property {string} phase
 * @property {number} you
 * @property {number} turn
 * @property {number} move
 * @property {number} due
 * @property {number} seconds
 * @property {Rules} rules
 * @property {string[]} players
 * @property {string[]} fleet
 * @property {Shot[]} shots
 * @property {KnownBoard[]} charts
 * @property {string[]} [draft]
 * @property {string[]} [enemy_fleet]
 * @property {string} [level]
 * @property {string} [invite]
 * @property {string} [deadline]
 * @property {string} [reason]
 * @property {number} [winner]
 * @property {number} [rematch]
 * @property {number[]} [score]
 * @property {boolean[]} [away]
 * @property {{by: number, phrase: string}[]} [said]
 */

/** A request that the server has refused. */
export class Refusal extends Error {
  /** @param {{code: string, detail: string}} problem */
  constructor({ code, detail }) {
    super(detail[0].toUpperCase() + detail.slice(1) + ".");
    this.code = code;
  }
}

/** @param {string} id */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

export function randomKey() {
  return [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

let ahead = 0;

/** The time on the server's clock. */
export function now() {
  return Date.now() - ahead;
}

/**
 * Asks until the server answers. A request that is repeated takes effect only once.
 * @template [Answer=State]
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answer>}
 */
export async function call(method, path, body, signal) {
  /** @type {Record<string, string>} */
  const headers = { "Idempotency-Key": randomKey() };
  if (localStorage.token && path !== "/v1/players") headers.Authorization = `Bearer ${localStorage.token}`;
  for (;;) {
    const attempt = new AbortController();
    const giveUp = () => attempt.abort();
    const timer = setTimeout(giveUp, path.includes("after=") ? 35000 : 15000);
    signal?.addEventListener("abort", giveUp);
    try {
      const response = await fetch(path, { method, headers, body: body && JSON.stringify(body), signal: attempt.signal });
      if (response.status < 500 && response.status !== 429) {
        const answer = await response.json();
        const difference = Date.now() - Date.parse(response.headers.get("Date") ?? "");
        ahead = Math.abs(difference) > 3000 ? difference : 0; // the header is in whole seconds
        element("connection").textContent = "";
        if (!response.ok) throw new Refusal(answer);
        return answer;
      }
    } catch (error) {
      if (error instanceof Refusal || signal?.aborted) throw error;
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", giveUp);
    }
    element("connection").textContent = "Reconnecting…";
    await new Promise((wake) => setTimeout(wake, 1000));
  }
}

/**
 * Takes a name. The token is kept before it is sent, so a lost answer loses nothing.
 * @param {{name: string, code?: string, invite?: string}} request
 */
export async function signUp(request) {
  localStorage.pending ??= randomKey();
  /** @type {Promise<{name: string, token: string}>} */
  const answer = call("POST", "/v1/players", { ...request, token: localStorage.pending });
  const account = await answer.finally(() => localStorage.removeItem("pending"));
  localStorage.name = account.name;
  localStorage.token = account.token;
}
