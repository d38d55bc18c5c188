// What the page says about a game.

/** @typedef {import("./client.js").State} State @typedef {import("./client.js").Shot} Shot */

/** @param {State} game */
export function opponentIn(game) {
  return game.players[2 - game.you] || "your friend";
}

/** @param {State} game */
export function isPlacing(game) {
  return game.phase !== "over" && (game.draft !== undefined || game.fleet.length === 0);
}

/** @param {State} game */
export function isYourShot(game) {
  return game.phase === "battle" && game.turn === game.you && !isPlacing(game);
}

/** @param {State} game */
export function statusOf(game) {
  const other = opponentIn(game);
  if (isPlacing(game)) return "Place your fleet";
  if (isYourShot(game)) return game.due > 1 ? `Your turn: ${game.due} shots` : "Your turn";
  if (game.phase === "waiting") return game.invite ? "Waiting for your friend" : "Waiting for an opponent";
  if (game.phase !== "over") return `Waiting for ${other}`;
  if (!game.winner) return "Nobody wins";
  return game.winner === game.you ? "You win!" : "You lose";
}

/** What there is to know of the opponent. @param {State} game */
export function newsOf(game) {
  const other = opponentIn(game);
  const loser = game.winner === game.you ? other : "You";
  const news = [];
  if (game.reason === "resigned") news.push(`${loser} resigned.`);
  if (game.reason === "timeout") news.push(`${loser} ran out of time.`);
  if (game.reason === "abandoned") news.push("It ended before the first shot.");
  if (game.score) news.push(`Score: you ${game.score[game.you - 1]}, ${other} ${game.score[2 - game.you]}.`);
  if (game.rematch === 3 - game.you) news.push(`${other} offers a rematch.`);
  else if (game.away?.[2 - game.you]) news.push(`${other} has left.`);
  else if (game.phase !== "waiting" && game.phase !== "over" && !game.level) news.push(`${other} is here.`);
  return news.join(" ");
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
