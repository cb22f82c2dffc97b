# A bot for the classic rules: it takes the first move that it has.
import sys

for line in sys.stdin:
    width, height, players, me = map(int, line.split())
    heads = [next(sys.stdin).split() for _ in range(players)]
    rows = [next(sys.stdin) for _ in range(height)][::-1]
    x, y = int(heads[me][1]), int(heads[me][2])
    steps = {"U": (x, y + 1), "R": (x + 1, y), "D": (x, y - 1), "L": (x - 1, y)}
    free = [m for m, (a, b) in steps.items() if 0 <= a < width and 0 <= b < height and rows[b][a] == "."]
    print(free[0], flush=True)
