"""A correct game that uses colour, never flushes, and has a computer that hunts on a net."""
import random
import sys

SQUARES = [row + col for row in "ABCD" for col in "1234"]


def berths(length):
    lines = [[r + c for c in "1234"] for r in "ABCD"] + [[r + c for r in "ABCD"] for c in "1234"]
    return [line[i:i + length] for line in lines for i in range(5 - length)]


def ask(prompt):
    sys.stdout.write(f"\033[1m{prompt}\033[0m ")
    return (sys.stdin.readline() or sys.exit()).strip().upper()


def answer(fleet, shots, square):
    shots.add(square)
    ship = next((ship for ship in fleet if square in ship), None)
    result = "miss" if not ship else "sunk" if shots.issuperset(ship) else "hit"
    return f"{square}: \033[31m{result}\033[0m"


def play():
    mine, its, my_shots, its_shots = [], [], set(), set()
    for name, length in ("Destroyer", 2), ("Submarine", 3):
        def free(fleet):
            return [b for b in berths(length) if not set(b) & set(sum(fleet, []))]
        its.append(random.choice(free(its)))
        chosen = []
        while not chosen:
            ends = sorted(ask(f"Where is your {name}?").split())
            chosen = [b for b in free(mine) if [b[0], b[-1]] == ends]
        mine += chosen
        print(f"Placed {name} on {'-'.join(ends)}.")
    while True:
        square = ask("Your shot?")
        if square not in SQUARES or square in my_shots:
            continue
        print("You fire at", answer(its, my_shots, square), end=". ")
        if my_shots.issuperset(sum(its, [])):
            return print("You win")
        hits = [s for ship in mine if not its_shots.issuperset(ship) for s in ship if s in its_shots]
        near = [s for pair in berths(2) if set(pair) & set(hits) for s in pair if s not in its_shots]
        net = [s for s in SQUARES if (ord(s[0]) + ord(s[1])) % 2 and s not in its_shots]
        print("Computer fires at", answer(mine, its_shots, random.choice(near or net)))
        if its_shots.issuperset(sum(mine, [])):
            return print("You lose")


while (word := ask("play, instructions or quit?")) not in ("Q", "QUIT"):
    if word in ("P", "PLAY"):
        play()
    if word in ("I", "INSTRUCTIONS"):
        print("You lose when both of your ships are sunk.")
