// The form that starts a game, on the front page and on an invite's.
import { addressOf, nameOf, offerToCopy, privateLink, signUp, usePrivateLink } from "./account.js";
import { call, element, hasStorage, kept, Refusal, write } from "./client.js";
import { showGames } from "./mine.js";

/** @typedef {import("./client.js").State} State */

const form = /** @type {HTMLFormElement} */ (element("start"));
const { invite, used } = form.dataset;

/** @param {string} name */
function field(name) {
  return String(new FormData(form).get(name) ?? "");
}

/** @param {State} game */
function open(game) {
  location.assign(addressOf(`/play/${game.id}`));
}

/** @param {string} name is empty for a newcomer */
function showAccount(name) {
  const newcomer = /** @type {HTMLFieldSetElement} */ (element("newcomer"));
  newcomer.hidden = newcomer.disabled = Boolean(kept.token);
  element("account").hidden = !name || used !== undefined;
  element("forgetful").hidden = hasStorage;
  write("known", name);
  write("private", privateLink("/"));
}

async function checkAccount() {
  const name = await nameOf(kept.token);
  if (kept.token && !name) {
    delete kept.token;
    write("problem", "This server no longer knows you. Choose a name.");
  }
  showAccount(name);
}

/** @param {Error} error */
async function explain(error) {
  const isTaken = error instanceof Refusal && error.code === "name-taken";
  write("problem", error.message + (isTaken ? " If it is yours, open your private link. The browser that you used before shows it." : ""));
  await checkAccount(); // which may have been made, or withdrawn, on the way to the error
}

async function start() {
  if (!kept.token) await signUp({ name: field("name"), code: field("code"), invite });
  if (invite) return open(await call("POST", `/v1/invites/${invite}`));
  const opponent = field("opponent");
  const seconds = opponent === "friend" ? Number(field("seconds")) : undefined;
  open(await call("POST", "/v1/games", { rules: field("rules"), opponent, seconds }));
}

let starting = false;
form.onsubmit = async (event) => {
  event.preventDefault();
  if (starting) return;
  starting = true;
  await start().catch(explain);
  starting = false;
};

element("rename").onsubmit = async (event) => {
  event.preventDefault();
  /** @type {Promise<{name: string}>} */
  const answer = call("PUT", "/v1/account", { name: /** @type {HTMLInputElement} */ (element("new-name")).value });
  await answer.then(({ name }) => {
    showAccount(name);
    write("renamed", "Your name has been changed.");
  }, (error) => write("renamed", error.message));
};

async function main() {
  offerToCopy("copy-private", "private");
  await usePrivateLink().catch((error) => write("problem", error.message));
  await checkAccount();
  if (!invite) await showGames(explain); // before the form, or they would push Play from under a finger
  form.hidden = used !== undefined;
  // Whoever has a seat in the game of a used invite is taken back to it.
  if (kept.token && form.hidden) await call("POST", `/v1/invites/${invite}`).then(open, () => {});
}

addEventListener("pageshow", (event) => event.persisted && checkAccount());
main().catch(explain);
