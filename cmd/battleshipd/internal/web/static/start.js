// The form that starts a game, on the front page and on an invite's.
import { call, element, Refusal, signUp } from "./client.js";

/** @typedef {import("./client.js").State} State */

const form = /** @type {HTMLFormElement} */ (element("start"));
const { invite, used } = form.dataset;

/** @param {string} name */
function field(name) {
  return String(new FormData(form).get(name) ?? "");
}

/** @param {State} game */
function open(game) {
  location.assign(`/play/${game.id}`);
}

function showAccount() {
  const account = /** @type {HTMLFieldSetElement} */ (element("account"));
  account.hidden = account.disabled = Boolean(localStorage.token);
  element("known").textContent = localStorage.token ? `You are playing as ${localStorage.name}.` : "";
}

/** @param {unknown} error */
function explain(error) {
  if (error instanceof Refusal && error.code === "bad-token") {
    localStorage.removeItem("token");
    showAccount();
    element("problem").textContent = "This server no longer knows you. Choose a name.";
  } else if (error instanceof Error) {
    element("problem").textContent = error.message;
  }
}

async function start() {
  if (!localStorage.token) await signUp({ name: field("name"), code: field("code"), invite });
  if (invite) return open(await call("POST", `/v1/invites/${invite}`));
  const opponent = field("opponent");
  const seconds = opponent === "friend" ? Number(field("seconds")) : undefined;
  open(await call("POST", "/v1/games", { rules: field("rules"), opponent, seconds }));
}

async function listGames() {
  /** @type {{games: (State & {tournament?: string})[]}} */
  const { games } = await call("GET", "/v1/games");
  for (const game of games.filter((game) => !game.tournament)) {
    const link = Object.assign(document.createElement("a"), { href: `/play/${game.id}` });
    link.textContent = `Go on against ${game.players[2 - game.you] || "a friend"}`;
    element("mine").appendChild(document.createElement("li")).append(link);
  }
}

let starting = false;
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (starting) return;
  starting = true;
  await start().catch(explain);
  starting = false;
  showAccount();
});

showAccount();
form.hidden = used !== undefined;
// Whoever has a seat in the game of a used invite is taken back to it.
if (localStorage.token && form.hidden) call("POST", `/v1/invites/${invite}`).then(open, () => {});
if (localStorage.token && !invite) listGames().catch(explain);
