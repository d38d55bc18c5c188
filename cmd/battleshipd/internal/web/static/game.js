// The page's copy of its game, and what keeps that fresh. The server holds all of the game, even a fleet
// that is half placed, and judges every move. So a reload, a second tab or a restart loses nothing.
import { addressOf } from "./account.js";
import { ask, call, element, isConnected, sleep } from "./client.js";
import { isOffer } from "./words.js";

/** @typedef {import("./client.js").State} State */

const path = `/v1/games/${element("game").dataset.id}`;

/** @type {State} */
export let game;
/** Why the latest action was refused. */
export let problem = "";

let queue = Promise.resolve();
let queued = 0;

/** Has the page drawn again. */
export function changed() {
  dispatchEvent(new Event("changed"));
}

/** Leaves the page, and returns true, if the game is somebody else's or is an offer that has ended. @param {State} state */
function leaveIfNeedless(state) {
  const hasLapsed = isOffer(state) && state.phase === "over";
  if (!state.you) location.replace(`/games/${state.id}`);
  else if (hasLapsed) location.replace(addressOf(`/play/${state.rematch_of}?offer=ended`));
  return !state.you || hasLapsed;
}

/** Returns whether there is a game to show. */
export async function load() {
  game = await call("GET", `${path}?chart=only`);
  return !leaveIfNeedless(game);
}

/** An answer is earlier than its request only if a backup has been restored. @param {State} next @param {number} asked */
function adopt(next, asked) {
  if (next.version >= asked && next.version < game.version) return; // it was overtaken on the way
  if (leaveIfNeedless(next)) return;
  if (next.phase !== game.phase || next.move !== game.move || next.turn !== game.turn) problem = "";
  game = next;
  changed();
}

/** @param {string} method @param {string} what @param {object} [body] */
export async function send(method, what, body) {
  const asked = game.version;
  adopt(await call(method, `${path}/${what}?chart=only`, body), asked);
}

/**
 * Actions take turns, so that each starts from the last one's answer. They do not pile up in an
 * outage, to happen long after they were meant. It returns whether the action will be done.
 * @param {() => Promise<void> | void} action
 */
export function act(action) {
  if (queued > 0 && !isConnected()) return false;
  queued++;
  queue = queue.then(async () => {
    problem = "";
    try {
      await action();
    } catch (error) {
      const { code, message } = /** @type {import("./client.js").Refusal} */ (error);
      if (code !== "over") problem = message; // the page is about to say so
    }
    queued--;
    changed();
  });
  return true;
}

/**
 * Asks once for a version after some other, and waits for it. That request may be dead, as when a phone has been
 * locked, so it is given up well within a turn. After any failure, the next one does not wait for news.
 * @param {number} after @param {AbortController} attempt
 */
async function askAfter(after, attempt) {
  const asked = game.version;
  const timer = setTimeout(() => attempt.abort(), 1000 * Math.min(30, Math.max(3, game.seconds / 4)));
  const waiting = ask(`${path}?chart=only&after=${after}`, { signal: attempt.signal });
  adopt(await waiting.catch(() => call("GET", `${path}?chart=only`)), asked);
  clearTimeout(timer);
}

/**
 * A browser has only six connections to a server. So only a game that is going on, and in view, keeps a request
 * waiting. For some minutes, a person's move or offer is also looked for in a game that is hidden or over.
 */
export async function follow() {
  const LINGER = 15 * 60 * 1000;
  let attempt = new AbortController();
  let active = Date.now();
  document.onvisibilitychange = window.onfocus = window.ononline = () => attempt.abort();
  for (;;) {
    attempt = new AbortController();
    const woken = new Promise((wake) => attempt.signal.addEventListener("abort", wake));
    const { version, phase, level } = game;
    const isOver = phase === "over";
    if (!isOver && !document.hidden) {
      await askAfter(version, attempt);
      if (game.version === version) await sleep(200); // as when the server is stopping
    } else {
      const lingers = !level && !(isOver && document.hidden) && Date.now() - active < LINGER;
      await Promise.race(lingers ? [woken, sleep(2000)] : [woken]);
      // There is a later version than this one, so it is answered at once. It still tells the server that we are here.
      await askAfter(version - 1, attempt);
    }
    if (attempt.signal.aborted || game.version !== version) active = Date.now();
  }
}
