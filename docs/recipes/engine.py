"""An engine for two players on open grids, which `tron verify` and `tron perft` can check."""
import json
import sys
from typing import Any

Cell = tuple[int, int]
STEPS = {"U": (0, 1), "R": (1, 0), "D": (0, -1), "L": (-1, 0)}


class Game:
    def __init__(self, question: dict[str, Any]) -> None:
        width, height = map(int, question["size"].split("x"))
        pairs = [cell.split(",") for cell in question["locations"].split()]
        self.heads = [(int(x), int(y)) for x, y in pairs]
        self.free = {(x, y) for x in range(width) for y in range(height)} - set(self.heads)
        self.mover: int = question["first"]
        for move in question["moves"]:
            self.make(self.moves()[move])

    def around(self, cell: Cell) -> dict[str, Cell]:
        return {move: (cell[0] + dx, cell[1] + dy) for move, (dx, dy) in STEPS.items()}

    def moves(self) -> dict[str, Cell]:
        return {move: cell for move, cell in self.around(self.heads[self.mover]).items() if cell in self.free}

    def make(self, cell: Cell) -> Cell:
        """Moves to a cell, and returns the one before."""
        home, self.heads[self.mover] = self.heads[self.mover], cell
        self.free.discard(cell)
        self.mover = 1 - self.mover
        return home

    def unmake(self, home: Cell) -> None:
        self.mover = 1 - self.mover
        self.free.add(self.heads[self.mover])
        self.heads[self.mover] = home

    def territory(self, us: int) -> int:
        left, counts = set(self.free), [0, 0]
        fronts = [{head} for head in self.heads]
        while any(fronts):
            for player in (0, 1):  # The lower player goes first, and so wins the ties.
                fronts[player] = {cell for old in fronts[player] for cell in self.around(old).values()} & left
                left -= fronts[player]
                counts[player] += len(fronts[player])
        return counts[us]

    def search(self, us: int, depth: int, alpha: int, beta: int) -> tuple[str, int]:
        """Returns the first best move, and the value held to the range from alpha to beta."""
        if depth == 0 or not self.moves():
            return "x", self.territory(us)
        ours, best = self.mover == us, "x"
        for move, cell in self.moves().items():
            home = self.make(cell)
            _, value = self.search(us, depth - 1, alpha, beta)
            self.unmake(home)
            if ours and value > alpha:
                best, alpha = move, value
            if not ours and value < beta:
                best, beta = move, value
            if alpha >= beta:
                break
        return best, alpha if ours else beta

    def perft(self, depth: int) -> int:
        if depth == 0 or not self.moves():
            return 1
        leaves = 0
        for cell in self.moves().values():
            home = self.make(cell)
            leaves += self.perft(depth - 1)
            self.unmake(home)
        return leaves


def answer(question: dict[str, Any]) -> dict[str, Any]:
    if question["walls"] or len(question["order"].split()) > 2 or "valuation" in question:
        return {"skip": True}
    game = Game(question)
    if question.get("perft"):
        return {"leaves": game.perft(question["depth"])}
    best, value = game.search(game.mover, question["depth"], -1, 10**6)
    return {"best": best, "value": value}


for line in sys.stdin:
    print(json.dumps(answer(json.loads(line))), flush=True)
