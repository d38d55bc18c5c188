// A game in the browser. The server holds all of it, even a fleet that is half placed, and judges
// every move. So a reload, a second tab or a restart of the server loses nothing.
import { Board, hull, nameOf, shape, squareOf, squaresOf } from "./board.js";
import { call, element, now, Refusal } from "./client.js";
import { afloatIn, isPlacing, isYourShot, latestBy, newsOf, opponentIn, reportOf, statusOf } from "./words.js";

/** @typedef {import("./client.js").State} State */

const UNPLACED = "-";
const path = `/v1/games/${element("game").dataset.id}`;

/** @type {State} */
let game;
/** @type {{own: Board, enemy: Board}} */
let boards;
/** @type {string[]} */
let aimed = [];
let chosen = 0; // the ship that is being placed
let down = false;
let randomFleet = ""; // the fleet that Random gave
let hovered = "";
let problem = "";
let queue = Promise.resolve();

/** @param {string} id @param {string} text */
function write(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text; // or it would be read out again
}

function draft() {
  if (game.draft) return game.draft;
  return game.fleet.length ? game.fleet : game.rules.fleet.map(() => UNPLACED);
}

/** Where the chosen ship would lie. It slides back if it would stick out. @param {string} name */
function placeAt(name) {
  const extra = game.rules.fleet[chosen].length - 1;
  let { row, col } = squareOf(name);
  if (down) row = Math.max(0, Math.min(row, game.rules.rows - 1 - extra));
  else col = Math.max(0, Math.min(col, game.rules.cols - 1 - extra));
  return `${nameOf({ row, col })}-${nameOf(down ? { row: row + extra, col } : { row, col: col + extra })}`;
}

/** @param {string[]} places @param {(index: number) => string} look */
function shipsAt(places, look) {
  const ships = places.map((place, i) => ({ name: game.rules.fleet[i].name, place, look: look(i) }));
  return ships.filter((ship) => ship.place !== UNPLACED);
}

/** @param {number} side @param {string} look */
function lookIn(side, look) {
  const sunk = game.shots.filter((shot) => shot.by !== side && shot.result === "sunk").map((shot) => shot.ship);
  return (/** @type {number} */ i) => (sunk.includes(game.rules.fleet[i].name) ? "wreck" : look);
}

function drawBoards() {
  const [own, enemy] = [game.you, 3 - game.you];
  const latest = (/** @type {number} */ side) => latestBy(game, side).map((shot) => shot.square);
  const ships = shipsAt(draft(), isPlacing(game) ? (i) => (i === chosen ? "chosen" : "") : lookIn(own, ""));
  if (isPlacing(game) && hovered) ships.push({ name: "", place: placeAt(hovered), look: "ghost" });
  boards.own.draw({ rows: game.charts[own - 1].rows, ships, aimed: [], latest: latest(enemy) });
  const { rows, wrecks } = game.charts[enemy - 1];
  const revealed = game.enemy_fleet?.length ? game.enemy_fleet : wrecks;
  boards.enemy.draw({ rows, ships: shipsAt(revealed, lookIn(enemy, "")), aimed, latest: latest(own) });
}

function drawClock() {
  const left = Math.max(0, Math.round((Date.parse(game.deadline ?? "") - now()) / 1000));
  const isShown = Boolean(game.deadline) && !game.level;
  const isShort = isShown && left <= Math.max(7, game.seconds / 6) && (isYourShot(game) || isPlacing(game));
  let text = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  if (left >= 3600) text = `${Math.floor(left / 3600)} h`;
  write("clock", isShown ? text : "");
  write("hurry", isShort ? "Your time is nearly up." : "");
  element("clock").classList.toggle("short", isShort);
}

function drawControls() {
  const [placing, over] = [isPlacing(game), game.phase === "over"];
  const shown = {
    turn: placing, random: placing, ready: placing, ships: placing, reports: !placing,
    fire: !placing && !over, move: !placing && !over && game.shots.length === 0, resign: !over,
    rematch: over && Boolean(game.players[1]), home: over, say: !game.level && Boolean(game.players[1]),
    invitation: Boolean(game.invite),
  };
  for (const [id, isShown] of Object.entries(shown)) element(id).hidden = !isShown;
  element("ready").ariaDisabled = String(draft().includes(UNPLACED));
  element("fire").ariaDisabled = String(!isYourShot(game) || aimed.length !== game.due);
  const wanted = game.due > 1 ? `Aimed ${aimed.length} of ${game.due}` : "Choose a square";
  write("fire", aimed.length === game.due ? `Fire at ${aimed.length > 2 ? `${aimed.length} squares` : aimed.join(" and ")}` : wanted);
  write("turn", down ? "Turn across" : "Turn down");
  [...element("ships").children].forEach((button, i) => {
    button.ariaPressed = String(i === chosen);
    button.ariaLabel = `${game.rules.fleet[i].name}, ${game.rules.fleet[i].length} long, ${draft()[i].replace(/^-$/, "not placed")}`;
    button.classList.toggle("placed", draft()[i] !== UNPLACED);
  });
}

function draw() {
  const other = opponentIn(game);
  const said = game.said?.at(-1);
  const phrase = document.querySelector(`[data-phrase="${said?.phrase}"]`)?.textContent;
  document.title = `${isYourShot(game) ? "● " : ""}${statusOf(game)} – Battleship`;
  element("game").className = isPlacing(game) ? "placing" : game.phase;
  write("status", statusOf(game));
  write("news", problem || newsOf(game));
  write("enemy-title", game.players[2 - game.you] ? `${other}'s waters` : "Enemy waters");
  write("yours", reportOf("You", latestBy(game, game.you)));
  write("theirs", reportOf(other, latestBy(game, 3 - game.you)));
  write("afloat", game.phase === "battle" ? afloatIn(game) : "");
  write("said", said ? `${said.by === game.you ? "You" : other}: “${phrase}”` : "");
  element("news").classList.toggle("problem", problem !== "");
  drawControls();
  drawBoards();
  drawClock();
}

/** An answer is earlier than its request only if a backup has been restored. @param {State} next @param {number} asked */
function adopt(next, asked) {
  if (next.version >= asked && next.version < game.version) return; // it was overtaken on the way
  game = next;
  aimed = game.phase === "over" ? [] : aimed.filter(isUntried).slice(0, game.due);
  draw();
}

/** @param {string} name */
function isUntried(name) {
  const { row, col } = squareOf(name);
  return ".-".includes(game.charts[2 - game.you].rows[row][col]);
}

/** Actions take turns, so that each starts from the last one's answer. @param {() => Promise<void>} action */
function act(action) {
  queue = queue.then(async () => {
    problem = "";
    await action().catch((error) => {
      problem = error.message;
    });
    draw();
  });
}

/** @param {string} method @param {string} what @param {object} [body] */
async function send(method, what, body) {
  const asked = game.version;
  adopt(await call(method, `${path}/${what}?chart=true`, body), asked);
}

/** @param {string} name */
async function place(name) {
  await send("PUT", "draft", { ships: draft().with(chosen, placeAt(name)) });
}

async function turn() {
  down = !down;
  if (draft()[chosen] !== UNPLACED) await place(squaresOf(draft()[chosen])[0]);
}

/** @param {number} index */
function choose(index) {
  chosen = index;
  const [bow, next] = draft()[index] === UNPLACED ? [] : squaresOf(draft()[index]);
  if (next) down = bow[0] !== next[0];
}

/** @param {string} name */
async function touchOwn(name) {
  if (!isPlacing(game)) return;
  hovered = "";
  const touched = draft().findIndex((place) => place !== UNPLACED && squaresOf(place).includes(name));
  if (touched === chosen) return turn();
  if (touched >= 0) return choose(touched);
  await place(name);
  if (draft().includes(UNPLACED)) chosen = draft().indexOf(UNPLACED);
}

async function fire() {
  if (isYourShot(game) && aimed.length === game.due) await send("PUT", `moves/${game.move}`, { squares: aimed });
}

/** A thumb confirms with the button. A mouse or a key may choose the square again. @param {string} name @param {MouseEvent} event */
async function touchEnemy(name, event) {
  if (game.phase === "over" || !isUntried(name)) return;
  const isPrecise = event.detail === 0 || /** @type {PointerEvent} */ (event).pointerType === "mouse" && !matchMedia("(pointer: coarse)").matches;
  if (aimed[0] === name && game.due === 1 && isPrecise) return fire();
  aimed = aimed.includes(name) && game.due > 1 ? aimed.filter((other) => other !== name) : [...aimed, name].slice(-game.due);
}

function setUp() {
  boards = {
    own: new Board(element("own"), game.rules, (name) => act(() => touchOwn(name))),
    enemy: new Board(element("enemy"), game.rules, (name, event) => act(() => touchEnemy(name, event))),
  };
  element("own").onpointermove = element("own").onpointerleave = (event) => {
    hovered = event.pointerType === "mouse" ? /** @type {HTMLElement} */ (event.target).dataset.square ?? "" : "";
    drawBoards();
  };
  game.rules.fleet.forEach(({ name, length }, i) => {
    const button = element("ships").appendChild(document.createElement("button"));
    button.append(shape("svg", { class: "ship", viewBox: `0 0 ${10 * length} 10` }, ...hull(length)), name);
    button.onclick = () => act(async () => choose(i));
  });
  chosen = Math.max(0, draft().indexOf(UNPLACED));
  const actions = {
    turn, fire,
    random: async () => {
      await send("PUT", "draft", { auto: true });
      randomFleet = String(draft());
      choose(chosen);
    },
    move: async () => send("PUT", "draft", { ships: game.fleet }).then(() => choose(chosen)),
    ready: async () => {
      if (draft().includes(UNPLACED)) throw new Error("Place every ship first, or choose Random.");
      await send("PUT", "fleet", { ships: draft(), dealt: randomFleet === String(draft()) });
      boards.enemy.focus("A1");
    },
    resign: async () => {
      if (confirm("Give up this game?")) await send("POST", "resign");
    },
    rematch: async () => location.assign(`/play/${(await call("POST", `${path}/rematch`)).id}`),
  };
  for (const [id, action] of Object.entries(actions)) element(id).onclick = () => act(action);
  for (const button of element("phrases").querySelectorAll("button")) {
    button.onclick = () => act(() => send("POST", "say", { phrase: button.dataset.phrase }));
  }
  addEventListener("keydown", (event) => {
    if (event.key === "t" && !event.ctrlKey && !event.metaKey && isPlacing(game)) act(turn);
    if (event.key === "f" && !event.ctrlKey && !event.metaKey) act(fire);
  });
  setInterval(drawClock, 250);
}

async function showInvitation() {
  /** @type {{link: string, ssh?: string, qr: string[]}} */
  const { link, ssh, qr } = await call("GET", `/v1/invites/${game.invite}`);
  write("link", link);
  write("commands", [`battleship join ${link}`, ssh].join("\n"));
  element("local").hidden = !/^https?:\/\/(127\.|localhost|\[::1)/.test(link);
  const d = qr.flatMap((row, y) => [...row].map((bit, x) => (bit === "1" ? `M${x} ${y}h1v1h-1z` : ""))).join("");
  element("qr").append(shape("svg", { viewBox: `-3 -3 ${qr.length + 6} ${qr.length + 6}` }, shape("path", { d })));
  element("copy").onclick = () => {
    getSelection()?.selectAllChildren(element("link"));
    // Only a page that came over HTTPS has the newer way.
    if (navigator.clipboard) navigator.clipboard.writeText(link);
    else document.execCommand("copy");
    write("copy", "Copied");
  };
  if (draft().every((place) => place === UNPLACED)) element("share").showPopover();
}

/** A phone that has been locked may hold a request that is dead, so waking up makes a new one. */
async function follow() {
  for (;;) {
    const waiting = new AbortController();
    const asked = game.version;
    document.onvisibilitychange = window.ononline = () => waiting.abort();
    try {
      adopt(await call("GET", `${path}?chart=true&after=${asked}`, undefined, waiting.signal), asked);
    } catch (error) {
      if (error instanceof Refusal) throw error;
    }
    if (game.version === asked) await new Promise((wake) => setTimeout(wake, 100)); // as when the server is stopping
  }
}

async function main() {
  game = await call("GET", `${path}?chart=true`);
  if (!game.you) return location.replace(`/games/${game.id}`);
  setUp();
  draw();
  if (game.invite) await showInvitation();
  await follow();
}

main().catch((error) => write("news", error.code === "bad-token" ? "This server no longer knows you." : error.message));
