// Placing a fleet: by choosing squares, or by dragging.
import { hull, nameOf, shape, squareOf, squaresOf } from "./board.js";
import { element, write } from "./client.js";
import { act, changed, game, send } from "./game.js";
import { isPlacing } from "./words.js";

export const UNPLACED = "-";

export let chosen = 0; // the ship that is being placed
export let preview = ""; // where it would go
let down = false; // the way that it is to lie, until it has been placed
let randomFleet = ""; // the fleet that Random gave
let wasDragged = false; // the latest press was no tap

export function draft() {
  if (game.draft) return game.draft;
  return game.fleet.length ? game.fleet : game.rules.fleet.map(() => UNPLACED);
}

/** @param {number} ship */
function liesDown(ship) {
  const [bow, next] = draft()[ship] === UNPLACED ? [] : squaresOf(draft()[ship]);
  return next ? bow[0] !== next[0] : down;
}

/** The ship on a square, or -1. @param {string} name */
function shipOn(name) {
  return draft().findIndex((place) => place !== UNPLACED && squaresOf(place).includes(name));
}

/**
 * Where the chosen ship would lie, with one of its squares on a square of the board. It slides back if it would stick out.
 * @param {string} name @param {number} part which of its squares, counted from the bow
 */
function placeAt(name, part = 0, isDown = liesDown(chosen)) {
  const extra = game.rules.fleet[chosen].length - 1;
  let { row, col } = squareOf(name);
  if (isDown) row = Math.max(0, Math.min(row - part, game.rules.rows - 1 - extra));
  else col = Math.max(0, Math.min(col - part, game.rules.cols - 1 - extra));
  return `${nameOf({ row, col })}-${nameOf(isDown ? { row: row + extra, col } : { row, col: col + extra })}`;
}

/** @param {string} place */
async function put(place, ship = chosen) {
  await send("PUT", "draft", { ships: draft().with(ship, place) });
  if (ship === chosen && draft().includes(UNPLACED)) chosen = draft().indexOf(UNPLACED);
}

export async function turn() {
  if (draft()[chosen] === UNPLACED) down = !down;
  else await send("PUT", "draft", { ships: draft().with(chosen, placeAt(squaresOf(draft()[chosen])[0], 0, !liesDown(chosen))) });
  preview = "";
}

export async function random() {
  await send("PUT", "draft", { auto: true });
  randomFleet = String(draft());
}

export async function ready() {
  if (draft().includes(UNPLACED)) throw new Error("Place every ship first, or choose Random.");
  await send("PUT", "fleet", { ships: draft(), dealt: randomFleet === String(draft()) });
}

/** @param {string} name @param {MouseEvent} event */
export function touchOwn(name, event) {
  if (!isPlacing(game) || wasDragged && event.detail > 0) return;
  preview = "";
  act(async () => {
    if (shipOn(name) === chosen) await turn();
    else if (shipOn(name) >= 0) chosen = shipOn(name);
    else await put(placeAt(name));
  });
}

/** The square of the player's own board that something is, or "". @param {EventTarget | null} target */
function squareIn(target) {
  return target instanceof HTMLElement && target.closest("#own") ? target.dataset.square ?? "" : "";
}

/** A drag from open water draws the chosen ship that way. @param {string} from @param {string} to */
function placeAlong(from, to) {
  const [rows, cols] = [squareOf(to).row - squareOf(from).row, squareOf(to).col - squareOf(from).col];
  return placeAt(from, rows + cols < 0 ? game.rules.fleet[chosen].length - 1 : 0, Math.abs(rows) > Math.abs(cols));
}

/**
 * Follows a press until it ends. Once it has moved, it is a drag.
 * @param {PointerEvent} press @param {number} ship @param {(square: string) => string} placeFor
 */
function drag(press, ship, placeFor) {
  wasDragged = false;
  if (!isPlacing(game) || !press.isPrimary || press.button !== 0) return;
  window.onpointermove = ({ x, y }) => {
    wasDragged ||= Math.hypot(x - press.x, y - press.y) > 12;
    if (!wasDragged) return;
    const square = squareIn(document.elementFromPoint(x, y));
    chosen = ship;
    preview = square && placeFor(square);
    changed();
  };
  window.onpointerup = window.onpointercancel = ({ type }) => {
    const place = preview;
    if (type === "pointerup" && wasDragged && place) act(() => put(place, ship));
    window.onpointermove = window.onpointerup = window.onpointercancel = null;
    preview = "";
    changed();
  };
}

export function setUpPlacing() {
  chosen = Math.max(0, draft().indexOf(UNPLACED));
  game.rules.fleet.forEach(({ name, length }, i) => {
    const button = element("ships").appendChild(document.createElement("button"));
    button.append(shape("svg", { class: "ship", viewBox: `0 0 ${10 * length} 10` }, ...hull(length)), name);
    button.onclick = (event) => act(() => {
      if (!wasDragged || event.detail === 0) chosen = i;
    });
    button.onpointerdown = (event) => drag(event, i, placeAt);
  });
  // Chromium would take a quick drag for a fling, and ignore the tap that follows it.
  element("game").addEventListener("touchmove", (event) => window.onpointermove && event.preventDefault(), { passive: false });
  const board = element("own");
  board.onpointerdown = (event) => {
    const from = squareIn(event.target);
    const ship = shipOn(from);
    if (ship >= 0) drag(event, ship, (square) => placeAt(square, squaresOf(draft()[ship]).indexOf(from)));
    else if (from) drag(event, chosen, (square) => placeAlong(from, square));
  };
  const showAt = (/** @type {string} */ square) => {
    preview = square && shipOn(square) < 0 ? placeAt(square) : "";
    changed();
  };
  board.onkeyup = (event) => showAt(squareIn(event.target));
  board.onpointermove = board.onpointerleave = (event) => {
    if (event.pointerType === "mouse" && !event.buttons) showAt(squareIn(event.target));
  };
}

export function drawPlacing() {
  element("ready").ariaDisabled = String(draft().includes(UNPLACED));
  write("turn", liesDown(chosen) ? "Point across" : "Point down");
  [...element("ships").children].forEach((button, i) => {
    button.ariaPressed = String(i === chosen);
    button.ariaLabel = `${game.rules.fleet[i].name}, ${game.rules.fleet[i].length} long, ${draft()[i].replace(/^-$/, "not placed")}`;
    button.classList.toggle("placed", draft()[i] !== UNPLACED);
  });
}

export function placingHint() {
  const apart = game.rules.touch === "no" ? " Ships may not touch." : "";
  if (draft()[chosen] === UNPLACED) return `Choose a square for the ${game.rules.fleet[chosen].name}, or drag it onto the board.${apart}`;
  return `Drag a ship to move it, or press Ready.${apart}`;
}
