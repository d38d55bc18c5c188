"""A Battleship client that fires at random. Make it better in aim().

python3 client.py SERVER NAME easy [JOIN_CODE]          plays a level
python3 client.py SERVER NAME TOURNAMENT [JOIN_CODE]    enters a tournament, by its id
"""
import http.client, json, os, random, sys, time, urllib.error, urllib.parse, urllib.request


def aim(state):
    """Returns the squares of the next volley."""
    tried = {shot["square"] for shot in state["shots"] if shot["by"] == state["you"]}
    rows, cols = range(state["rules"]["rows"]), range(state["rules"]["cols"])
    squares = [f"{chr(65 + row)}{col + 1}" for row in rows for col in cols]
    return random.sample([square for square in squares if square not in tried], state["due"])


def call(method, path, body=None):
    """Asks until the server answers. A request that is repeated takes effect only once."""
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    data = json.dumps(body).encode() if body else None
    while True:
        try:
            request = urllib.request.Request(server + path, data, headers, method=method)
            return json.load(urllib.request.urlopen(request, timeout=40))
        except urllib.error.HTTPError as refusal:
            if refusal.code < 500 and refusal.code != 429:
                problem = json.load(refusal)
                return {"phase": "over"} if problem["code"] == "over" else sys.exit(problem["detail"])
        except (OSError, http.client.HTTPException) as error:
            print("trying again:", error, file=sys.stderr)
        time.sleep(1)


def play(game_id):
    game = f"/v1/games/{game_id}"
    state = call("GET", game)
    while state["phase"] != "over":
        if not state["fleet"]:
            state = call("PUT", f"{game}/fleet?wait=true", {"auto": True})
        elif state["phase"] == "battle" and state["turn"] == state["you"]:
            state = call("PUT", f"{game}/moves/{state['move']}?wait=true", {"squares": aim(state)})
        else:
            state = call("GET", f"{game}?after={state['version']}")
    state = call("GET", game)
    print("won" if state.get("winner") == state["you"] else "lost", f"{server}/games/{game_id}", flush=True)


if len(sys.argv) < 4:
    sys.exit(__doc__)
server, words = sys.argv[1], sys.argv[2:]
server, token = (server if "://" in server else f"http://{server}").rstrip("/"), None
levels = ["easy", "medium", "hard", "expert"]
opponents = levels + [tournament["id"] for tournament in call("GET", "/v1/tournaments")["tournaments"]]
at = next((i for i, word in enumerate(words) if i > 0 and word.lower() in opponents), None)  # a name may have spaces
if not at:
    sys.exit("there is no such tournament or level: use the id that its page shows")
name, opponent, code = " ".join(words[:at]), words[at].lower(), " ".join(words[at + 1:])
token_file = urllib.parse.quote(f"{name}@{server}", safe="") + ".token"  # your password: keep it
if not os.path.exists(token_file):
    account = call("POST", "/v1/players", {"name": name, "code": code})
    with open(os.open(token_file, os.O_WRONLY | os.O_CREAT, 0o600), "w") as file:
        file.write(account["token"])
token = open(token_file).read().strip()

if opponent in levels:
    play(call("POST", "/v1/games", {"rules": "classic", "opponent": opponent})["id"])
else:
    news = call("POST", f"/v1/tournaments/{opponent}/players")
    print(f"entered {server}/tournaments/{opponent}", flush=True)
    after = 0
    while news["phase"] != "over":
        news = call("GET", f"/v1/tournaments/{opponent}/games?after={after}")
        after = news["version"]
        for game_id in news["games"]:
            play(game_id)
