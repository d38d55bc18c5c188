// One board: a picture, with a grid of buttons over it. It draws what it is given, and judges nothing.

/**
 * @typedef {{row: number, col: number}} Square counted from 0
 * @typedef {{name: string, place: string, look: string}} Ship
 * @typedef {object} Picture
 * @property {string[]} rows a symbol for each square, as in a KnownBoard
 * @property {Ship[]} ships
 * @property {string[]} aimed
 * @property {boolean} [isFiring] the aimed squares have been sent, and not yet answered
 * @property {string[]} latest
 */

const WORDS = new Map([["o", "miss"], ["x", "hit"], ["#", "sunk"], ["-", "no ship can be here"]]);
const STEPS = new Map([["ArrowUp", [-1, 0]], ["ArrowDown", [1, 0]], ["ArrowLeft", [0, -1]], ["ArrowRight", [0, 1]]]);
const BRACKETS = "M2.4 .8H.8v8.4h1.6M7.6 .8h1.6v8.4H7.6";
const CROSSHAIR = "M5 .8v2.7M5 6.5v2.7M.8 5h2.7M6.5 5h2.7M2.2 5a2.8 2.8 0 1 1 0 .01";
const BURST = "M5 .6 6.1 3.2 8.6 2 7.4 4.4 9.6 5.6 7 6.3 7.6 9 5.3 7.4 3.4 9.4 3.2 6.7.5 6.3 2.7 4.6 1.4 2.1 4 3Z";

/** @param {Square} square */
export function nameOf({ row, col }) {
  return String.fromCharCode(65 + row) + (col + 1);
}

/** @param {string} name */
export function squareOf(name) {
  return { row: name.charCodeAt(0) - 65, col: Number(name.slice(1)) - 1 };
}

/** @param {string} place such as A1-A5 */
export function squaresOf(place) {
  const [bow, stern = bow] = place.split("-").map(squareOf);
  const down = stern.row > bow.row;
  const length = 1 + stern.row - bow.row + stern.col - bow.col;
  return Array.from({ length }, (_, i) => nameOf({ row: bow.row + (down ? i : 0), col: bow.col + (down ? 0 : i) }));
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {Element[]} children
 */
export function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * A ship from above, with its bow to the left. A square is 10 wide.
 * @param {number} length
 */
export function hull(length) {
  const end = 10 * length;
  const parts = [shape("path", { class: "hull", d: `M.6 5Q3 1.6 7 1.6H${end - 3}q2.2 0 2.2 3.4t-2.2 3.4H7Q3 8.4.6 5Z` })];
  const bridge = Math.floor(length / 2);
  for (let i = 0; i < length; i++) {
    const x = 10 * i + 5.6;
    const gun = `M${x} 5h${i < bridge ? -3.2 : 2.9}`;
    if (i === bridge) parts.push(shape("rect", { class: "deck", x: x - 2.8, y: 3, width: 4.8, height: 4, rx: 1 }));
    else parts.push(shape("path", { class: "gun", d: gun }), shape("circle", { class: "deck", cx: x, cy: 5, r: 1.6 }));
  }
  return parts;
}

/** @param {Ship} ship */
function drawShip({ place, look }) {
  const squares = squaresOf(place).map(squareOf);
  const { row, col } = squares[0];
  const turn = squares.length > 1 && squares[1].row > row ? " rotate(90 5 5)" : "";
  return shape("g", { class: `ship ${look}`, transform: `translate(${10 * col} ${10 * row})${turn}` }, ...hull(squares.length));
}

/** Each has a shape of its own, so that colour only repeats it. @param {string} symbol */
function drawMark(symbol) {
  if (symbol === "o") return [shape("circle", { class: "miss", cx: 5, cy: 5, r: 1.7 })];
  if (symbol === "-") return [shape("path", { class: "clear", d: "M4 5h2" })];
  if (symbol === "#") return [shape("path", { class: "sunk", d: "M3 3l4 4M7 3 3 7" })];
  if (symbol === "x") return [shape("path", { class: "burst", d: BURST }), shape("circle", { class: "core", cx: 5, cy: 5.1, r: 1.3 })];
  return [];
}

export class Board {
  /**
   * @param {HTMLElement} figure
   * @param {{rows: number, cols: number}} size
   * @param {(square: string, event: MouseEvent) => void} choose
   */
  constructor(figure, { rows, cols }, choose) {
    this.figure = figure;
    this.drawn = "";
    /** @type {string[]} */
    this.seen = [];
    this.cursor = "A1";
    /** @type {Map<string, HTMLButtonElement>} */
    this.buttons = new Map();
    this.picture = shape("svg", { viewBox: `-6 -6 ${10 * cols + 6} ${10 * rows + 6}`, "aria-hidden": "true" });
    this.layer = shape("g", {});
    this.picture.append(shape("rect", { class: "water", width: 10 * cols, height: 10 * rows }));
    const grid = Object.assign(document.createElement("div"), { role: "grid" });
    grid.setAttribute("aria-labelledby", `${figure.id}-title`);
    for (let row = 0; row < rows; row++) {
      const line = grid.appendChild(Object.assign(document.createElement("div"), { role: "row" }));
      this.label(String.fromCharCode(65 + row), -3, 10 * row + 6.2);
      this.picture.append(shape("path", { class: "chequer", d: `M${10 * (row % 2)} ${10 * row + 5}H${10 * cols}` }));
      for (let col = 0; col < cols; col++) {
        const name = nameOf({ row, col });
        const button = Object.assign(document.createElement("button"), { tabIndex: row + col ? -1 : 0 });
        button.dataset.square = name;
        button.onclick = (event) => {
          this.focus(name);
          choose(name, event);
        };
        button.onkeydown = (event) => {
          const step = STEPS.get(event.key);
          if (!step) return;
          event.preventDefault();
          this.focus(nameOf({ row: row + step[0], col: col + step[1] }));
        };
        line.appendChild(Object.assign(document.createElement("span"), { role: "gridcell" })).append(button);
        this.buttons.set(name, button);
      }
    }
    for (let col = 0; col < cols; col++) this.label(String(col + 1), 10 * col + 5, -1.8);
    this.picture.append(this.layer);
    const frame = figure.appendChild(Object.assign(document.createElement("div"), { className: "frame" }));
    frame.style.setProperty("--cols", String(cols));
    frame.style.setProperty("--rows", String(rows));
    frame.append(this.picture, grid);
  }

  /** @param {string} text @param {number} x @param {number} y */
  label(text, x, y) {
    this.picture.append(Object.assign(shape("text", { x, y }), { textContent: text }));
  }

  focus(name = this.cursor) {
    const next = this.buttons.get(name);
    if (!next) return;
    this.cursor = name;
    for (const button of this.buttons.values()) button.tabIndex = button === next ? 0 : -1;
    next.focus({ preventScroll: true });
  }

  /** @param {Picture} picture */
  draw(picture) {
    const { rows, ships, aimed, isFiring, latest } = picture;
    if (this.drawn === JSON.stringify(picture)) return;
    const fresh = this.drawn === "" ? [] : latest.filter((name) => !this.seen.includes(name));
    this.drawn = JSON.stringify(picture);
    this.seen = latest;
    const marks = [];
    let struck = false;
    for (const [name, button] of this.buttons) {
      const { row, col } = squareOf(name);
      const symbol = rows[row][col];
      const ship = ships.find((ship) => ship.look !== "ghost" && squaresOf(ship.place).includes(name));
      const aim = aimed.includes(name) && (isFiring ? "firing" : "aimed");
      button.ariaLabel = [name, ship?.name, WORDS.get(symbol), aim].filter(Boolean).join(", ");
      const isFresh = fresh.includes(name);
      const parts = [shape("g", { class: isFresh ? "fresh" : "" }, ...drawMark(symbol))];
      if (latest.includes(name)) parts.push(shape("path", { class: "latest", d: BRACKETS }));
      if (isFresh) parts.push(shape("circle", { class: "ripple", cx: 5, cy: 5, r: 5 }));
      if (aim) parts.push(shape("g", { class: aim }, shape("rect", { width: 10, height: 10 }), shape("path", { d: CROSSHAIR })));
      if (symbol !== "." || parts.length > 1) marks.push(shape("g", { transform: `translate(${10 * col} ${10 * row})` }, ...parts));
      struck ||= isFresh && symbol !== "o";
    }
    this.layer.replaceChildren(...ships.map(drawShip), ...marks);
    if (struck && !matchMedia("(prefers-reduced-motion)").matches) {
      this.picture.animate({ translate: ["0", "-3px 2px", "3px -2px", "-2px 0", "0"] }, 260);
      if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
    }
  }
}
