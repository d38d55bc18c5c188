// The player's own games, on the front page. Those that matter now come before everything else.
import { noteTold, toldGames } from "./account.js";
import { call, element, kept, sleep, write } from "./client.js";
import { clockText, isOffer, opponentIn, reasonOf } from "./words.js";

/** @typedef {import("./client.js").State} State */

const MOST_ENDINGS = 5; // that come first, since in a new browser all of them are news

/** @type {Set<string>} the games that have ended out of this browser's sight */
const endings = new Set();
/** @type {State[]} */
let going = [];
let listed = 0; // when that was fetched

/** @param {State} game */
function isYourMove(game) {
  if (game.phase === "over") return game.rematch === 3 - game.you;
  return game.phase === "battle" ? game.turn === game.you : game.phase === "placing" && !game.placed[game.you - 1];
}

/** @param {State} game */
function standingOf(game) {
  if (game.phase === "waiting") return game.rematch_of ? "You have offered a rematch." : "Nobody has joined yet.";
  if (game.phase === "placing") return isYourMove(game) ? "Place your fleet." : "They are placing their fleet.";
  if (game.phase === "battle") return `${isYourMove(game) ? "Your" : "Their"} turn, move ${game.move}.`;
  if (isYourMove(game)) return `${opponentIn(game)} offers a rematch.`;
  if (!game.winner) return reasonOf(game);
  return `${game.winner === game.you ? "You won." : "You lost."} ${reasonOf(game)}`;
}

/** @param {string} tag @param {object} properties @param {(Node | string)[]} children */
function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {State} game @param {State[]} finished */
function cardOf(game, finished) {
  const opponent = opponentIn(finished.find(({ id }) => id === game.rematch_of) ?? game);
  const title = make("strong", {}, `Against ${opponent}`);
  const standing = make("span", {}, standingOf(game), make("span", { id: `left-${game.id}` }));
  const link = make("a", { href: `/play/${game.id}` }, title, " ", make("small", {}, `${game.rules_name} rules`), standing);
  const card = make("li", { className: isYourMove(game) && !game.level ? "due" : "" }, link);
  if (game.winner) card.append(make("a", { href: `/games/${game.id}` }, "Replay"));
  return card;
}

/** A list is left alone unless it has changed, so that it keeps the focus. @param {string} id @param {HTMLElement[]} cards */
function fill(id, cards) {
  const html = cards.map((card) => card.outerHTML).join("");
  if (element(id).dataset.drawn !== html) element(id).replaceChildren(...cards);
  element(id).dataset.drawn = html;
}

/** @param {State[]} finished */
function drawLists(finished) {
  const told = toldGames();
  for (const game of finished.filter(({ id }) => !told.includes(id)).slice(0, MOST_ENDINGS)) endings.add(game.id);
  noteTold(finished.map(({ id }) => id));
  const all = [...going, ...finished];
  const withPeople = all.filter((game) => !game.level).sort((a, b) => (a.seconds_left ?? 1e9) - (b.seconds_left ?? 1e9));
  const first = new Set([
    ...withPeople.filter(isYourMove),
    ...withPeople.filter((game) => game.phase !== "over"),
    ...finished.filter(({ id }) => endings.has(id)),
  ]);
  fill("first", [...first].map((game) => cardOf(game, finished)));
  fill("mine", all.filter((game) => !first.has(game)).map((game) => cardOf(game, finished)));
}

/** @param {string} query */
async function list(query) {
  /** @type {{games: State[]}} */
  const { games } = await call("GET", `/v1/games?brief=true${query}`);
  // A tournament's games are a bot's, and an offer that lapsed was never a game.
  return games.filter((game) => !game.tournament && !(isOffer(game) && game.phase === "over"));
}

function drawClocks() {
  const passed = (Date.now() - listed) / 1000;
  for (const { id, level, seconds_left: left } of going) {
    if (!level && left !== undefined) write(`left-${id}`, ` ${clockText(left - passed)} left.`);
  }
}

async function refresh() {
  if (!kept.token) return;
  const unfinished = await list("");
  const finished = await list("&phase=over&tournament=none");
  going = unfinished.filter((game) => !finished.some(({ id }) => id === game.id));
  listed = Date.now();
  drawLists(finished);
  drawClocks();
}

async function follow() {
  for (;;) {
    await sleep(500);
    drawClocks();
    if (!document.hidden && Date.now() - listed > 5000) await refresh();
  }
}

/** Shows the lists, and goes on keeping them fresh while they are in view. @param {(error: Error) => void} explain */
export async function showGames(explain) {
  await refresh();
  follow().catch(explain);
}
