# A better bot for the classic rules: it keeps the most room, and hugs the walls.
# Its argument says how hard it chases the nearest rival; below 0 it flees.
import sys

chase = float(sys.argv[1])


def neighbours(x, y):
    return {"U": (x, y + 1), "R": (x + 1, y), "D": (x, y - 1), "L": (x - 1, y)}


def worth(cell):
    room, front = {cell}, {cell}
    while front:
        front = {n for c in front for n in neighbours(*c).values()} & free - room
        room |= front
    exits = len(free & set(neighbours(*cell).values()))
    distance = min(abs(cell[0] - x) + abs(cell[1] - y) for x, y in heads if x >= 0)
    return len(room) - exits - chase * distance


for line in sys.stdin:
    width, height, players, me = map(int, line.split())
    heads = [tuple(map(int, next(sys.stdin).split()[1:])) for _ in range(players)]
    rows = [next(sys.stdin) for _ in range(height)][::-1]
    free = {(x, y) for y in range(height) for x in range(width) if rows[y][x] == "."}
    steps = {move: cell for move, cell in neighbours(*heads.pop(me)).items() if cell in free}
    print(max(steps, key=lambda move: worth(steps[move])), flush=True)
