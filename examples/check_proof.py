"""Check proof files by the rules in docs/proof-format.md, sharing no code with the prover.

Usage: python3 examples/check_proof.py FILE...

Prints each file's value to the side to move, or why it is refused. The status is 1 if any was refused.
"""

import struct
import sys
import zlib
from dataclasses import dataclass, replace
from itertools import product
from typing import BinaryIO

MAGIC = b"noughts proof 1\n"
FRAME_LIMIT = 262_144
VALUES = ("loss", "draw", "win")

Cells = frozenset[int]


class Refused(Exception):
    """The file proves nothing, for the reason given."""


def must(holds: object, cause: str) -> None:
    if not holds:
        raise Refused(cause)


def read_exactly(file: BinaryIO, count: int) -> bytes:
    data = file.read(count)
    must(len(data) == count, "the file is unfinished")
    return data


class Frame:
    """The content of the file's next frame, read from front to back."""

    def __init__(self, file: BinaryIO) -> None:
        length, checksum = struct.unpack("<II", read_exactly(file, 8))
        must(length <= FRAME_LIMIT, "a frame is too long")
        data = read_exactly(file, length)
        must(zlib.crc32(data) == checksum, "a frame has the wrong checksum")
        inflater = zlib.decompressobj(wbits=-15)  # Negative means raw DEFLATE.
        content = inflater.decompress(data, FRAME_LIMIT + 1)  # One byte more is enough to show an excess.
        must(len(content) <= FRAME_LIMIT, "a frame's content is too long")
        must(inflater.eof and not inflater.unused_data, "a frame is not exactly one DEFLATE stream")
        self.unread = list(reversed(content))  # Reversed, since a list pops cheaply from its end.

    def byte(self, limit: int = 256, name: str = "a byte") -> int:
        must(self.unread, "a frame ends too soon")
        must(self.unread[-1] < limit, f"{name} is out of range")
        return self.unread.pop()

    def number(self) -> int:
        number = 0
        for shift in range(0, 35, 7):
            byte = self.byte()
            number |= (byte & 0x7F) << shift
            if byte < 0x80:
                return number
        raise Refused("a number has more than five bytes")


@dataclass(frozen=True)
class Plan:
    needs: Cells
    zones: tuple[Cells, ...]
    safe: frozenset[Cells] = frozenset()
    wins: bool = False


class Checker:
    """A game, and the plans of the claims so far. Each rule reads its own part of a frame."""

    def __init__(self, frame: Frame) -> None:
        self.width, self.height, self.k = frame.byte(), frame.byte(), frame.byte()
        must(1 <= self.width <= 16 and 1 <= self.height <= 16, "the board's size is out of range")
        must(2 <= self.k <= max(self.width, self.height), "k is out of range")
        self.board = frozenset(range(self.width * self.height))
        self.lines = frozenset(
            frozenset((row + i * down) * self.width + column + i * across for i in range(self.k))
            for row, column in product(range(self.height), range(self.width))
            for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
            if row + (self.k - 1) * down < self.height and 0 <= column + (self.k - 1) * across < self.width
        )
        # There are few lines and many plans, so each line is mapped once, and the plans share the images.
        self.line_images = [
            {line: self.mapped(line, symmetry) for line in self.lines}
            for symmetry in range(8 if self.width == self.height else 4)
        ]
        self.nothing = Plan(frozenset(), (frozenset(),) * self.k)
        self.claims: list[Plan] = []

        self.misere = frame.byte(2, "the misere flag") == 1
        o_to_move = frame.byte(2, "the side to move") == 1
        x, o = self.cells(frame), self.cells(frame)
        self.mover, self.waiter = (o, x) if o_to_move else (x, o)
        must(not x & o, "a cell has two marks")
        must(len(self.waiter) - len(self.mover) in (0, 1), "the counts of marks do not suit the side to move")
        must(not self.lines_in(self.mover), "the side to move has a line")
        must(self.board.intersection(*self.lines_in(self.waiter)), "no one move made all the lines")

    def items(self, frame: Frame) -> range:
        count = frame.number()
        must(count <= len(self.board), "a list is too long")
        return range(count)

    def cell(self, frame: Frame) -> int:
        return frame.byte(len(self.board), "a cell")

    def cells(self, frame: Frame) -> Cells:
        return frozenset(self.cell(frame) for _ in self.items(frame))

    def lines_in(self, cells: Cells) -> list[Cells]:
        return [line for line in self.lines if line <= cells]

    def mapped(self, cells: Cells, symmetry: int) -> Cells:
        def image(row: int, column: int) -> int:
            column = self.width - 1 - column if symmetry & 1 else column
            row = self.height - 1 - row if symmetry & 2 else row
            return column * self.width + row if symmetry & 4 else row * self.width + column

        return frozenset(image(*divmod(cell, self.width)) for cell in cells)

    def fits(self, plan: Plan, hero: Cells, opponent: Cells) -> bool:
        if self.misere:
            return plan.needs == hero and plan.zones[0] == self.board - hero - opponent
        return plan.needs <= hero and all(len(zone & opponent) <= n for n, zone in enumerate(plan.zones))

    def line(self, hero: Cells, opponent: Cells) -> Plan:
        held = self.lines_in(hero)
        must(held, "the hero has no line")
        safe = frozenset(line for line in self.lines if not line & hero and line - opponent)
        zones = list(self.nothing.zones)
        for line in safe:
            lacking = line - opponent
            zones[len(lacking) - 1] |= lacking  # The opponent may have all but one of them.
        return Plan(Cells().union(*held), tuple(zones), safe, wins=True)

    def symmetry(self, claim: int, symmetry: int) -> Plan:
        must(claim < len(self.claims), f"claim {claim} is not an earlier one")
        must(symmetry < len(self.line_images), "rows and columns are swapped on a board that is not square")
        plan = self.claims[claim]
        zones = tuple(self.mapped(zone, symmetry) for zone in plan.zones)
        safe = frozenset(self.line_images[symmetry][line] for line in plan.safe)
        return Plan(self.mapped(plan.needs, symmetry), zones, safe, plan.wins)

    def reserve(self, plan: Plan, cells: Cells) -> Plan:
        """The hero is sure of one of these cells, a pair or an answer, so a line through them all is safe."""
        safe = plan.safe | {line for line in self.lines if cells <= line}
        return replace(plan, zones=(plan.zones[0] | cells, *plan.zones[1:]), safe=safe)

    def sequel(self, frame: Frame, hero: Cells, opponent: Cells) -> Plan:
        pairs = [frozenset((self.cell(frame), self.cell(frame))) for _ in self.items(frame)]
        basis = frame.number()
        must(not self.misere or (not pairs and basis >= 2), "a misere sequel must rest on a claim alone")
        if basis >= 2:
            plan = self.symmetry(*divmod(basis - 2, 8))
        else:
            plan = self.line(hero, opponent) if basis == 1 else self.nothing
        for pair in pairs:
            must(len(pair) == 2, "a pair has the same cell twice")
            must(not any(pair & zone for zone in plan.zones), "a pair has a cell in a zone")
            plan = self.reserve(plan, pair)
        return plan

    def case(self, frame: Frame, hero: Cells, opponent: Cells) -> Plan:
        answer = frozenset({self.cell(frame)})
        plan = self.sequel(frame, hero | answer, opponent)
        must(not self.misere or answer <= plan.needs, "a misere answer is not in the needs of its sequel")
        return self.reserve(replace(plan, needs=plan.needs - answer), answer)

    def claim(self, frame: Frame) -> Plan:
        hero, opponent = self.cells(frame), self.cells(frame)
        cases = [self.case(frame, hero, opponent) for _ in self.items(frame)]
        return (self.misere_claim if self.misere else self.normal_claim)(cases, hero, opponent)

    def normal_claim(self, cases: list[Plan], hero: Cells, opponent: Cells) -> Plan:
        # A move outside all the zones of some case leaves that case fitting, so it needs no other answer.
        left = (self.board - opponent).intersection(*(Cells().union(*case.zones) for case in cases))
        zones = list(self.nothing.zones)
        for case in cases:
            must(self.fits(case, hero, opponent), "a case does not fit")
            answered = {cell for cell in left if self.fits(case, hero, opponent | {cell})}
            left -= answered
            for n, zone in enumerate(case.zones):
                # The index is never negative, because the case fits even with an answered cell added.
                zones[n - len(zone & opponent) - bool(zone & answered)] |= zone - opponent
        must(left <= hero, "a move has no answer")
        if not cases:
            return self.nothing
        needs = left.union(*(case.needs for case in cases))
        safe = self.lines.intersection(*(case.safe for case in cases))
        return Plan(needs, tuple(zones), safe, all(case.wins for case in cases))

    def misere_claim(self, cases: list[Plan], hero: Cells, opponent: Cells) -> Plan:
        must(not hero & opponent, "a cell has two marks")
        must(not self.lines_in(hero) and not self.lines_in(opponent), "a side already has a line")
        empty = self.board - hero - opponent
        moves = [cell for cell in empty if not self.lines_in(opponent | {cell})]
        plan = Plan(hero, (empty, *self.nothing.zones[1:]))
        if not empty or len(empty) == len(moves) == 1:
            return plan  # The board fills with no line.
        if moves and not cases and all(line & opponent for line in self.lines):
            return plan  # The hero can never make a line.
        for move in moves:
            must(any(self.fits(case, hero, opponent | {move}) for case in cases), "a move has no answer")
        return replace(plan, wins=all(case.wins for case in cases))

    def conclusion(self, frame: Frame) -> str:
        value = VALUES[frame.byte(len(VALUES), "the value")]
        if self.lines_in(self.waiter):
            must(value == ("win" if self.misere else "loss"), "the finished game has another result")
        elif self.mover | self.waiter == self.board:
            must(value == "draw", "the finished game has another result")
        else:
            # A draw takes two plans, since each shows only that its own side does not lose.
            if value != "loss":
                self.settle(self.case(frame, self.mover, self.waiter), self.mover, self.waiter, value)
            if value != "win":
                self.settle(self.sequel(frame, self.waiter, self.mover), self.waiter, self.mover, value)
        return value

    def settle(self, plan: Plan, hero: Cells, opponent: Cells, value: str) -> None:
        must(self.fits(plan, hero, opponent), "the conclusion does not fit the position")
        must(self.misere or all(line & hero for line in self.lines - plan.safe), "the conclusion leaves a line open")
        must(plan.wins or value == "draw", "the conclusion's plan does not win")


def check(file: BinaryIO) -> str:
    """Return the value that the file proves."""
    must(file.read(len(MAGIC)) == MAGIC, "not a proof of version 1")
    frame = Frame(file)
    checker = Checker(frame)
    must(not frame.unread, "the game frame has bytes left over")
    while (frame := Frame(file)).byte(2, "a frame's kind") == 0:
        must(frame.unread, "a frame of claims is empty")
        while frame.unread:
            try:
                checker.claims.append(checker.claim(frame))
            except Refused as cause:
                raise Refused(f"claim {len(checker.claims)}: {cause}") from None
    value = checker.conclusion(frame)
    must(not frame.unread and not file.read(1), "something follows the conclusion")
    return value


def main(paths: list[str]) -> int:
    if not paths:
        print("usage: check_proof.py FILE...", file=sys.stderr)
        return 2
    status = 0
    for path in paths:
        try:
            with open(path, "rb") as file:
                verdict = check(file)
        except (Refused, OSError, zlib.error, MemoryError) as cause:
            verdict, status = f"refused: {str(cause) or 'out of memory'}", 1
        # A file's name need not be text that the terminal can show.
        print(f"{path}: {verdict}".encode(sys.stdout.encoding, "backslashreplace").decode(sys.stdout.encoding))
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
