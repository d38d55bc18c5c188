// Who is playing. A private link carries the token after its #, which a browser sends to no server.
import { call, element, hasStorage, kept, randomKey, Refusal, write } from "./client.js";

/** @typedef {{name: string, token: string}} Account */

/** @param {string} token */
function keep(token) {
  kept.token = token;
  if (!hasStorage) history.replaceState({ token }, "");
}

/** @param {string} path */
export function privateLink(path) {
  return `${location.origin}${path}#player=${encodeURIComponent(kept.token ?? "")}`;
}

/** The address of one of the player's own pages. With no storage, it has to say who they are. @param {string} path */
export function addressOf(path) {
  return hasStorage || !kept.token ? path : privateLink(path);
}

/** Whose a token is, or "" if it is nobody's. @param {string | undefined} token */
export async function nameOf(token) {
  if (!token || !/^[!-~]+$/.test(token)) return "";
  try {
    return /** @type {Account} */ (await call("GET", "/v1/account", undefined, token)).name;
  } catch (error) {
    if (error instanceof Refusal && error.code === "bad-token") return "";
    throw error;
  }
}

/**
 * Takes a name. The token is kept before it is sent, so a lost answer loses nothing.
 * @param {{name: string, code?: string, invite?: string}} request
 */
export async function signUp(request) {
  kept.pending ??= randomKey();
  /** @type {Promise<Account>} */
  const answer = call("POST", "/v1/players", { ...request, token: kept.pending }, "");
  keep((await answer.finally(() => delete kept.pending)).token);
}

/** Becomes the player whose private link has led here, if one has. */
export async function usePrivateLink() {
  const token = new URLSearchParams(location.hash.slice(1)).get("player");
  if (token === null) return;
  history.replaceState(history.state, "", location.pathname + location.search); // so that it is not passed on by mistake
  if (token === kept.token) return;
  const [next, current] = [await nameOf(token), await nameOf(kept.token)];
  if (!next) throw new Error("That private link does not work. Check that it was copied whole, or ask whoever runs this server for a new one.");
  const question = `Play as ${next} in this browser? ${current}'s games can then be opened only with ${current}'s own private link.`;
  if (!current || confirm(question)) keep(token);
}

/** The finished games whose end has been shown in this browser. */
export function toldGames() {
  return kept.told?.split(" ") ?? [];
}

/** @param {string[]} ids */
export function noteTold(ids) {
  kept.told = [...new Set([...ids, ...toldGames()])].slice(0, 100).join(" ");
}

/** @param {string} button @param {string} text the id of what is to be copied */
export function offerToCopy(button, text) {
  element(button).onclick = () => {
    element(text).closest("details")?.setAttribute("open", ""); // what is hidden cannot be selected
    getSelection()?.selectAllChildren(element(text));
    // Only a page that came over HTTPS has the newer way.
    if (navigator.clipboard) navigator.clipboard.writeText(element(text).textContent ?? "");
    else document.execCommand("copy");
    write(button, "Copied");
  };
}

addEventListener("hashchange", () => location.reload()); // a private link to the page that is already open
addEventListener("click", (event) => {
  const link = /** @type {Element} */ (event.target).closest("a");
  if (hasStorage || !link || !/^\/(play\/|$)/.test(link.pathname)) return;
  event.preventDefault();
  location.assign(addressOf(link.pathname));
});
