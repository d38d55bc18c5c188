// The server's API. The token is sent only in a header, and only this site's scripts can read it.
// So a page on another site cannot act for the player.

/**
 * @typedef {{by: number, square: string, result: string, ship?: string}} Shot
 * @typedef {{rows: number, cols: number, touch: string, fleet: {name: string, length: number}[]}} Rules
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
 * @property {boolean[]} placed
 * @property {string[]} fleet
 * @property {Shot[]} shots only the latest, and the player's that sank a ship
 * @property {KnownBoard[]} charts
 * @property {string[]} [draft]
 * @property {string[]} [enemy_fleet]
 * @property {string} [level]
 * @property {string} [invite]
 * @property {string} [deadline]
 * @property {string} [reason]
 * @property {string} [rules_name]
 * @property {string} [rematch_of]
 * @property {string} [tournament]
 * @property {number} [seconds_left]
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

/** @param {string} id @param {string} text */
export function write(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text; // or it would be read out again
}

/** @param {number} milliseconds */
export function sleep(milliseconds) {
  return new Promise((wake) => setTimeout(wake, milliseconds));
}

export function randomKey() {
  return [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

function openStorage() {
  try {
    localStorage.probe = "";
    delete localStorage.probe;
    return localStorage;
  } catch {
    return undefined;
  }
}

const storage = openStorage();
export const hasStorage = storage !== undefined;

/** What the browser remembers. If its storage is blocked, only this tab's history has the token. */
export const kept = /** @type {Record<string, string | undefined>} */ (storage ?? { token: history.state?.token });

let ahead = 0;

/** The time on the server's clock. */
export function now() {
  return Date.now() - ahead;
}

export function isConnected() {
  return element("connection").textContent === "";
}

/**
 * Asks once.
 * @template [Answer=State]
 * @param {string} path
 * @param {RequestInit & {headers?: Record<string, string>}} request
 * @returns {Promise<Answer>}
 */
export async function ask(path, request, token = kept.token) {
  const headers = { ...request.headers, ...token && { Authorization: `Bearer ${token}` } };
  const response = await fetch(path, { ...request, headers });
  if (response.status >= 500 || response.status === 429) throw new Error(response.statusText);
  const answer = await response.json();
  const difference = Date.now() - Date.parse(response.headers.get("Date") ?? "");
  ahead = Math.abs(difference) > 3000 ? difference : 0; // the header is in whole seconds
  write("connection", "");
  if (!response.ok) throw new Refusal(answer);
  return answer;
}

/** If one of the browser's six connections is dead, the others may be. Giving up a request on each closes them all at once. */
function closeDeadConnections() {
  for (let i = 0; i < 6; i++) fetch("/static/icon.svg", { cache: "no-store", signal: AbortSignal.timeout(1000) }).catch(() => {});
}

/**
 * Asks until the server answers. A request that is repeated takes effect only once. The first try is
 * short, so that a dead connection does not use up a turn. Later ones allow for a slow network.
 * @template [Answer=State]
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<Answer>}
 */
export async function call(method, path, body, token = kept.token) {
  const request = { method, headers: { "Idempotency-Key": randomKey() }, body: JSON.stringify(body) };
  for (let patience = 4000; ;) {
    const signal = AbortSignal.timeout(patience);
    try {
      return await ask(path, { ...request, signal }, token);
    } catch (error) {
      if (error instanceof Refusal) throw error;
    }
    write("connection", "Reconnecting…");
    if (signal.aborted) {
      patience = Math.min(patience + 2000, 12000);
      closeDeadConnections();
    }
    await sleep(1100);
  }
}
