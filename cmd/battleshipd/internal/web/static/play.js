// The page on which a game is played: what it shows, and what its buttons and keys do.
import { addressOf, noteTold, offerToCopy, privateLink, usePrivateLink } from "./account.js";
import { Board, shape, squareOf, squaresOf } from "./board.js";
import { call, element, isConnected, now, write } from "./client.js";
import { act, changed, follow, game, load, problem, send } from "./game.js";
import { chosen, draft, drawPlacing, placingHint, preview, random, ready, setUpPlacing, touchOwn, turn, UNPLACED } from "./placing.js";
import { afloatIn, clockText, isOffer, isPlacing, isYourShot, latestBy, newsOf, opponentIn, reportOf, statusOf, summaryOf } from "./words.js";

/** @type {{own: Board, enemy: Board}} */
let boards;
/** @type {string[]} */
let aimed = [];
let sentMove = 0;
let offeredTo = "your friend";

/** The aimed squares have been sent, and there is no news of them yet. */
function isFiring() {
  return sentMove > 0 && sentMove === game.move;
}

/** @param {string} id */
function dialog(id) {
  return /** @type {HTMLDialogElement} */ (element(id));
}

/** @param {string} name @param {number} side whose board it is */
function markAt(name, side) {
  const { row, col } = squareOf(name);
  return game.charts[side - 1].rows[row][col];
}

/** @param {string} name */
function isUntried(name) {
  return ".-".includes(markAt(name, 3 - game.you));
}

/** @param {string[]} places @param {number} side */
function shipsAt(places, side) {
  const isSunk = (/** @type {string} */ place) => place !== UNPLACED && squaresOf(place).every((name) => "x#".includes(markAt(name, side)));
  const ships = game.rules.fleet.map(({ name }, i) => ({ name, place: places[i], look: isSunk(places[i]) ? "wreck" : "" }));
  if (isPlacing(game)) ships[chosen].look = "chosen";
  return ships.filter((ship) => ship.place !== UNPLACED);
}

function drawBoards() {
  const [own, enemy] = [game.you, 3 - game.you];
  const latest = (/** @type {number} */ side) => latestBy(game, side).map((shot) => shot.square);
  const ships = shipsAt(draft(), own);
  if (isPlacing(game) && preview) ships.push({ name: "", place: preview, look: "ghost" });
  boards.own.draw({ rows: game.charts[own - 1].rows, ships, aimed: [], latest: latest(enemy) });
  const { rows, wrecks } = game.charts[enemy - 1];
  const revealed = game.enemy_fleet?.length ? game.enemy_fleet : wrecks;
  boards.enemy.draw({ rows, ships: shipsAt(revealed, enemy), aimed, isFiring: isFiring(), latest: latest(own) });
}

function hint() {
  if (problem) return problem;
  if (game.phase === "over") return location.search === "?offer=ended" && !game.rematch ? "Your offer of a rematch has ended. You can make it again." : "";
  if (isPlacing(game)) return placingHint();
  if (isFiring() && !isConnected()) return "Your shot will be fired as soon as the server answers.";
  if (game.charts.some(({ rows }) => rows.join("").includes("-"))) return "A dash marks a square where no ship can be.";
  return game.move === 1 ? "Aim in the enemy's waters, and then press Fire." : "";
}

/** These change with no news from the server. */
function drawClockAndHint() {
  const left = (Date.parse(game.deadline ?? "") - now()) / 1000;
  const isShown = Boolean(game.deadline) && !game.level;
  const isShort = isShown && left <= Math.max(7, game.seconds / 6) && (isYourShot(game) || isPlacing(game));
  write("clock", isShown ? clockText(left) : "");
  write("hurry", isShort ? "Your time is nearly up." : "");
  element("clock").classList.toggle("short", isShort);
  write("hint", hint());
  element("hint").classList.toggle("problem", problem !== "");
}

function fireLabel() {
  const target = aimed.length > 2 ? `${aimed.length} squares` : aimed.join(" and ");
  if (isFiring() && aimed.length) return `Firing at ${target}…`;
  if (aimed.length === game.due) return `Fire at ${target}`;
  return game.due > 1 ? `Aimed ${aimed.length} of ${game.due}` : "Choose a square";
}

function drawControls() {
  const [placing, over] = [isPlacing(game), game.phase === "over"];
  const shown = {
    turn: placing, random: placing, ready: placing, ships: placing, reports: !placing,
    fire: !placing && !over, move: !placing && !over && game.shots.length === 0, resign: !over && !isOffer(game),
    rematch: over && Boolean(game.players[1]), replay: over && game.shots.length > 0, home: over, more: true,
    say: !game.level && Boolean(game.players[1]), invitation: Boolean(game.invite), withdraw: isOffer(game),
    victory: game.winner === game.you, defeat: game.winner === 3 - game.you,
  };
  for (const [id, isShown] of Object.entries(shown)) element(id).hidden = !isShown;
  element("fire").ariaDisabled = String(isFiring() || !isYourShot(game) || aimed.length !== game.due);
  write("fire", fireLabel());
  write("rematch", game.rematch === 3 - game.you ? "Accept" : "Rematch");
  if (!game.invite) dialog("share").close();
}

function activeBoard() {
  return isPlacing(game) ? boards.own : boards.enemy;
}

/** Lays the page out for placing, for the battle or for the end. */
function drawStage() {
  const before = element("game").className;
  let stage = isPlacing(game) ? "placing" : "battle";
  if (game.phase === "over") stage = "over";
  if (stage === "over" && !document.hidden) noteTold([game.id]);
  if (stage === before) return;
  element("game").className = stage;
  if (before === "") return;
  if (!(/** @type {HTMLElement} */ (document.activeElement)).offsetParent) activeBoard().focus(); // it was on a button that has gone
  if (stage !== "over") return;
  element("actions").inert = true; // or a second tap on Fire would land on what has taken its place
  setTimeout(() => element("actions").removeAttribute("inert"), 1000);
}

function draw() {
  const other = isOffer(game) ? offeredTo : opponentIn(game);
  const said = game.said?.at(-1);
  const phrase = document.querySelector(`[data-phrase="${said?.phrase}"]`)?.textContent;
  aimed = game.phase === "over" ? [] : aimed.filter(isUntried).slice(0, game.due);
  document.title = `${isYourShot(game) ? "● " : ""}${statusOf(game)} – Battleship`;
  write("against", `v ${other}, `);
  write("status", statusOf(game));
  write("summary", summaryOf(game));
  write("news", newsOf(game, other));
  write("yours", reportOf("You", latestBy(game, game.you)));
  write("theirs", reportOf(other, latestBy(game, 3 - game.you)));
  write("afloat", game.phase === "battle" ? afloatIn(game) : "");
  write("said", said ? `${said.by === game.you ? "You" : other}: “${phrase}”` : "");
  drawControls();
  drawStage();
  drawPlacing();
  drawBoards();
  drawClockAndHint();
}

/** Only one shot is ever on its way. */
function fire() {
  if (isFiring() || !isYourShot(game) || aimed.length !== game.due) return;
  const [move, squares] = [game.move, aimed];
  const willSend = act(() => send("PUT", `moves/${move}`, { squares }).finally(() => {
    if (sentMove === move) sentMove = 0;
  }));
  if (willSend) sentMove = move;
  changed();
}

/** A thumb confirms with the button. A mouse or a key may choose the square again. @param {string} name @param {MouseEvent} event */
function touchEnemy(name, event) {
  if (isFiring() || game.phase === "over" || !isUntried(name)) return;
  const isPrecise = event.detail === 0 || /** @type {PointerEvent} */ (event).pointerType === "mouse" && !matchMedia("(pointer: coarse)").matches;
  if (aimed[0] === name && game.due === 1 && isPrecise) return fire();
  aimed = aimed.includes(name) && game.due > 1 ? aimed.filter((other) => other !== name) : [...aimed, name].slice(-game.due);
  changed();
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  const key = event.key.toLowerCase();
  if (key === "t" && isPlacing(game)) act(turn);
  if (key === "f") fire();
  if (key.startsWith("arrow") && !event.defaultPrevented) activeBoard().focus();
}

function setUpButtons() {
  const actions = {
    turn, random, ready,
    move: () => send("PUT", "draft", { ships: game.fleet }),
    withdraw: () => send("POST", "leave"),
    rematch: async () => location.assign(addressOf(`/play/${(await call("POST", `/v1/games/${game.id}/rematch`)).id}`)),
  };
  for (const [id, action] of Object.entries(actions)) element(id).onclick = () => act(action);
  element("fire").onclick = fire;
  element("resign").onclick = () => confirm("Give up this game?") && act(() => send("POST", "resign"));
  for (const button of document.querySelectorAll("button")) {
    const { opens, closes, phrase } = button.dataset;
    if (opens) button.addEventListener("click", () => dialog(opens).showModal());
    if (closes) button.addEventListener("click", () => dialog(closes).close());
    if (phrase) button.addEventListener("click", () => act(() => send("POST", "say", { phrase })));
  }
  write("private", privateLink(location.pathname));
  offerToCopy("copy-private", "private");
}

async function showInvitation() {
  /** @type {{link: string, ssh?: string, qr: string[]}} */
  const { link, ssh, qr } = await call("GET", `/v1/invites/${game.invite}`);
  write("link", link);
  write("commands", [`battleship join ${link}`, ssh].join("\n"));
  element("local").hidden = !/^https?:\/\/(127\.|localhost|\[::1)/.test(link);
  const d = qr.flatMap((row, y) => [...row].map((bit, x) => (bit === "1" ? `M${x} ${y}h1v1h-1z` : ""))).join("");
  element("qr").append(shape("svg", { viewBox: `-3 -3 ${qr.length + 6} ${qr.length + 6}` }, shape("path", { d })));
  offerToCopy("copy", "link");
  if (draft().every((place) => place === UNPLACED)) dialog("share").showModal();
}

async function main() {
  await usePrivateLink();
  if (!await load()) return;
  if (isOffer(game)) offeredTo = await call("GET", `/v1/games/${game.rematch_of}`).then(opponentIn, () => offeredTo);
  setUpButtons();
  setUpPlacing();
  boards = { own: new Board(element("own"), game.rules, touchOwn), enemy: new Board(element("enemy"), game.rules, touchEnemy) };
  addEventListener("keydown", pressKey);
  addEventListener("changed", draw);
  setInterval(drawClockAndHint, 250);
  draw();
  if (game.invite) await showInvitation();
  await follow();
}

main().catch((error) => {
  element("game").className = "failed";
  write("status", error.code === "bad-token" ? "This server no longer knows you." : error.message);
});
