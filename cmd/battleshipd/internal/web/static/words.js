// What the pages say about a game.

/** @typedef {import("./client.js").State} State @typedef {import("./client.js").Shot} Shot */

/** A name that may run from right to left is set apart, or it would reorder the words around it. @param {State} game */
export function opponentIn(game) {
  const name = game.players[2 - game.you] || "a friend";
  return /^[ -~]*$/.test(name) ? name : `\u2068${name}\u2069`;
}

/** @param {State} game */
export function isPlacing(game) {
  return game.phase !== "over" && (game.draft !== undefined || game.fleet.length === 0);
}

/** @param {State} game */
export function isYourShot(game) {
  return game.phase === "battle" && game.turn === game.you && !isPlacing(game);
}

/** Whether it is a rematch that nobody has accepted. @param {State} game */
export function isOffer(game) {
  return Boolean(game.rematch_of) && !game.players[1];
}

/** @param {number} seconds */
export function clockText(seconds) {
  const left = Math.max(0, Math.round(seconds));
  if (left >= 3600) return `${Math.floor(left / 3600)} h`;
  return `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
}

/** @param {number} n @param {string} noun */
function count(n, noun) {
  return `${n} ${noun}${n === 1 ? "" : "s"}`;
}

/** @param {State} game */
export function statusOf(game) {
  if (isOffer(game)) return "Rematch offered";
  if (isPlacing(game)) return "Place your fleet";
  if (isYourShot(game)) return game.due > 1 ? `Your turn: ${game.due} shots` : "Your turn";
  if (game.phase === "waiting") return game.invite ? "Waiting for your friend" : "Waiting for an opponent";
  if (game.phase !== "over") return `Waiting for ${opponentIn(game)}`;
  if (!game.winner) return "Nobody wins";
  return game.winner === game.you ? "You win!" : "You lose";
}

/** Why a game ended, unless a fleet was sunk. @param {State} game */
export function reasonOf(game) {
  const loser = game.winner === game.you ? opponentIn(game) : "You";
  if (game.reason === "resigned") return `${loser} resigned.`;
  if (game.reason === "timeout") return `${loser} ran out of time.`;
  if (game.reason === "abandoned") return game.players[1] ? "It ended before the first shot." : "Nobody joined.";
  return "";
}

/** How a game was won, and how the player shot. @param {State} game */
export function summaryOf(game) {
  if (game.phase !== "over") return "";
  const marksBy = (/** @type {number} */ side, /** @type {RegExp} */ kinds) => game.charts[2 - side].rows.join("").match(kinds)?.length ?? 0;
  const hitsBy = (/** @type {number} */ side) => marksBy(side, /[x#]/g);
  const sentences = [reasonOf(game)];
  if (game.reason === "sunk") {
    const needed = Math.abs(hitsBy(1) - hitsBy(2));
    sentences.push(`${game.winner === game.you ? opponentIn(game) : "You"} still needed ${count(needed, "hit")}.`);
  }
  const shots = marksBy(game.you, /[ox#]/g);
  if (shots) sentences.push(`You fired ${count(shots, "shot")}, with ${count(hitsBy(game.you), "hit")}.`);
  if (game.score) sentences.push(`Score: you ${game.score[game.you - 1]}, ${opponentIn(game)} ${game.score[2 - game.you]}.`);
  return sentences.join(" ").trim();
}

/** What there is to know of the opponent. @param {State} game @param {string} other */
export function newsOf(game, other) {
  if (isOffer(game)) return `Waiting for ${other} to accept.`;
  if (game.level || !game.players[1]) return game.invite ? "Nobody has taken your invite yet." : "";
  if (game.rematch === 3 - game.you) return `${other} offers a rematch.`;
  if (game.away?.[2 - game.you]) return `${other} has left.`;
  return game.phase === "over" ? "" : `${other} is here.`;
}

/** A side's latest shots, back to when the other last fired. @param {State} game @param {number} side */
export function latestBy(game, side) {
  const end = game.shots.findLastIndex((shot) => shot.by === side) + 1;
  const earlier = game.shots.slice(0, end);
  return earlier.slice(earlier.findLastIndex((shot) => shot.by !== side) + 1);
}

/** Hits come first, and misses are only counted if there are many. @param {string} who @param {Shot[]} shots */
export function reportOf(who, shots) {
  const misses = shots.filter((shot) => shot.result === "miss");
  const told = shots.filter((shot) => shot.result !== "miss").map((s) => `${s.square} ${s.result} ${s.ship ?? ""}`.trim());
  if (misses.length > 2) told.push(`${misses.length} misses`);
  else told.push(...misses.map((shot) => `${shot.square} miss`));
  return shots.length ? `${who}: ${told.join(", ")}.` : "";
}

/** The lengths of the enemy's ships that are left. @param {State} game */
export function afloatIn(game) {
  const sunk = game.shots.filter((shot) => shot.by === game.you && shot.result === "sunk").map((shot) => shot.ship);
  return `To sink: ${game.rules.fleet.filter(({ name }) => !sunk.includes(name)).map(({ length }) => length).join(", ")}`;
}
