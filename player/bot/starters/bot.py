"""A Battleship bot that fires at random. Run it: battleship check "python3 bot.py" """
import random
import sys

for line in sys.stdin:
    verb, *args = line.split() or [""]
    if verb == "battleship":
        print("ok python-starter", flush=True)  # without flush, nothing is sent
    elif verb == "game":
        rules = dict(arg.split("=") for arg in args)
        random.seed(rules["seed"])
        rows, cols = range(int(rules["rows"])), range(int(rules["cols"]))
        untried = [f"{chr(65 + row)}{col + 1}" for row in rows for col in cols]
        random.shuffle(untried)
    elif verb == "place":
        print("auto", flush=True)
    elif verb == "shoot":
        print(*[untried.pop() for _ in range(int(args[0]))], flush=True)
