// A Battleship client that fires at random. Make it better in aim(). It needs Node 18.
const usage = `node client.js SERVER NAME easy [JOIN_CODE]          plays a level
node client.js SERVER NAME TOURNAMENT [JOIN_CODE]    enters a tournament, by its id`;
const fs = require("fs");
const [address = "", ...words] = process.argv.slice(2);
const server = (address.includes("://") ? address : `http://${address}`).replace(/\/+$/, "");
let token;

// Returns the squares of the next volley.
function aim(state) {
  const tried = state.shots.filter((shot) => shot.by === state.you).map((shot) => shot.square);
  const { rows, cols } = state.rules;
  const square = (_, i) => String.fromCharCode(65 + Math.floor(i / cols)) + ((i % cols) + 1);
  const untried = Array.from({ length: rows * cols }, square).filter((s) => !tried.includes(s));
  return Array.from({ length: state.due }, () => untried.splice(Math.random() * untried.length, 1)[0]);
}

// Asks until the server answers. A request that is repeated takes effect only once.
async function call(method, path, body) {
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  for (const url = new URL(server + path); ; ) {
    try {
      const signal = AbortSignal.timeout(40000);
      const response = await fetch(url, { method, headers, body: JSON.stringify(body), signal });
      const answer = await response.json();
      if (response.ok) return answer;
      if (answer.code === "over") return { phase: "over" };
      if (response.status < 500 && response.status !== 429) fail(answer.detail);
    } catch (error) {
      console.error("trying again:", error.cause?.message ?? error.message);
    }
    await new Promise((wake) => setTimeout(wake, 1000));
  }
}

async function play(id) {
  const game = `/v1/games/${id}`;
  let state = await call("GET", game);
  while (state.phase !== "over") {
    if (state.fleet.length === 0) {
      state = await call("PUT", `${game}/fleet?wait=true`, { auto: true });
    } else if (state.phase === "battle" && state.turn === state.you) {
      state = await call("PUT", `${game}/moves/${state.move}?wait=true`, { squares: aim(state) });
    } else {
      state = await call("GET", `${game}?after=${state.version}`);
    }
  }
  state = await call("GET", game);
  console.log(state.winner === state.you ? "won" : "lost", `${server}/games/${id}`);
}

function fail(message) {
  console.error(message);
  process.exit(1);
}

async function main() {
  if (words.length < 2) fail(usage);
  const levels = ["easy", "medium", "hard", "expert"];
  const opponents = levels.concat((await call("GET", "/v1/tournaments")).tournaments.map((t) => t.id));
  const at = words.findIndex((word, i) => i > 0 && opponents.includes(word.toLowerCase())); // a name may have spaces
  if (at < 0) fail("there is no such tournament or level: use the id that its page shows");
  const [name, opponent, code] = [words.slice(0, at).join(" "), words[at].toLowerCase(), words.slice(at + 1).join(" ")];
  const tokenFile = encodeURIComponent(`${name}@${server}`) + ".token"; // your password: keep it
  if (!fs.existsSync(tokenFile)) {
    const account = await call("POST", "/v1/players", { name, code });
    fs.writeFileSync(tokenFile, account.token, { mode: 0o600 });
  }
  token = fs.readFileSync(tokenFile, "utf8").trim();

  if (levels.includes(opponent)) {
    return play((await call("POST", "/v1/games", { rules: "classic", opponent })).id);
  }
  let news = await call("POST", `/v1/tournaments/${opponent}/players`);
  console.log(`entered ${server}/tournaments/${opponent}`);
  for (let after = 0; news.phase !== "over"; after = news.version) {
    news = await call("GET", `/v1/tournaments/${opponent}/games?after=${after}`);
    for (const id of news.games) await play(id);
  }
}

main();
