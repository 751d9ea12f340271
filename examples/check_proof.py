"""Check proof files, by the rules of docs/proof-format.md and nothing else.

Usage: python3 examples/check_proof.py FILE...

Prints each file's value to the side to move, or why it is refused. The status is 1
if any is refused. A set of cells is an integer, with bit i set for cell i.
"""

import io
import sys
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product
from typing import BinaryIO

MAGIC = b"noughts proof 1\n"
FRAME_LIMIT = 262_144
VALUES = ("loss", "draw", "win")
NEVER = 255  # Above every count and every other head start, so < and min just work.


class Refused(Exception):
    """The file breaks a rule of the format."""


def must(condition: object, cause: str) -> None:
    if not condition:
        raise Refused(cause)


def bit_set(cells: Iterable[int]) -> int:
    return sum({1 << cell for cell in cells})


def members(cells: int) -> Iterator[int]:
    while cells:
        cell = cells.bit_length() - 1
        yield cell
        cells ^= 1 << cell


class Frame:
    """The content of a file's next frame, to be read from front to back."""

    def __init__(self, file: BinaryIO) -> None:
        header = file.read(8)
        must(len(header) == 8, "the file is unfinished")
        length = int.from_bytes(header[:4], "little")
        must(length <= FRAME_LIMIT, "a frame is too long")
        data = file.read(length)
        must(len(data) == length, "the file is unfinished")
        must(zlib.crc32(data) == int.from_bytes(header[4:], "little"), "bad checksum")
        inflater = zlib.decompressobj(-zlib.MAX_WBITS)  # Negative means raw DEFLATE.
        self.content = inflater.decompress(data, FRAME_LIMIT + 1)
        must(len(self.content) <= FRAME_LIMIT, "a frame's content is too long")
        must(inflater.eof and not inflater.unused_data, "not one whole DEFLATE stream")
        self.offset = 0

    def finished(self) -> bool:
        return self.offset == len(self.content)

    def byte(self, what: str, limit: int = 256) -> int:
        must(not self.finished(), "a frame ends too soon")
        byte = self.content[self.offset]
        self.offset += 1
        if byte >= limit:
            raise Refused(f"{what} {byte} is out of range")
        return byte

    def number(self) -> int:
        number = 0
        for shift in range(0, 35, 7):
            byte = self.byte("number")
            number |= (byte & 0x7F) << shift
            if byte < 0x80:
                return number
        raise Refused("a number has more than five bytes")

    def items(self, size: int) -> range:
        """Start a list, on a board of `size` cells."""
        length = self.number()
        must(length <= size, "a list is too long")
        return range(length)

    def cells(self, size: int) -> int:
        return bit_set(self.byte("cell", size) for _ in self.items(size))


class Board:
    """The lines and symmetries of a board. A line is known by its place in `lines`."""

    def __init__(self, width: int, height: int, k: int) -> None:
        must(1 <= width <= 16 and 1 <= height <= 16, "a side is out of range")
        must(2 <= k <= max(width, height), "k is out of range")
        self.width, self.height, self.k = width, height, k
        self.size = width * height
        self.all = (1 << self.size) - 1
        self.lines = [
            bit_set((row + i * down) * width + column + i * right for i in range(k))
            for row, column in product(range(height), range(width))
            for down, right in ((0, 1), (1, 0), (1, 1), (1, -1))
            if row + (k - 1) * down < height and 0 <= column + (k - 1) * right < width
        ]
        self.through = [
            {i for i, line in enumerate(self.lines) if line >> cell & 1}
            for cell in range(self.size)
        ]
        # sources[s][i] is the line that s maps to line i. Not every s undoes itself.
        self.sources: list[list[int]] = []
        for s in range(8 if width == height else 4):
            source = {self.mapped(line, s): i for i, line in enumerate(self.lines)}
            self.sources.append([source[line] for line in self.lines])

    def mapped(self, cells: int, s: int) -> int:
        image = 0
        for cell in members(cells):
            row, column = divmod(cell, self.width)
            if s & 1:
                column = self.width - 1 - column
            if s & 2:
                row = self.height - 1 - row
            if s & 4:
                row, column = column, row
            image |= 1 << (row * self.width + column)
        return image

    def held(self, cells: int) -> list[int]:
        return [line for line in self.lines if line & cells == line]


@dataclass(slots=True)
class Plan:
    head_starts: bytearray
    needs: int = 0
    reserves: int = 0
    concedes: int = 0
    wins: bool = False

    def shorten(self, lines: Iterable[int]) -> None:
        for i in lines:
            if 0 < self.head_starts[i] < NEVER:
                self.head_starts[i] -= 1

    def never(self, lines: Iterable[int]) -> None:
        for i in lines:
            self.head_starts[i] = NEVER


class Checker:
    """Works out each plan as it is read. `hero` and `opponent` are H and O."""

    def __init__(self, game: Frame) -> None:
        width, height, k = game.byte("width"), game.byte("height"), game.byte("k")
        self.board = board = Board(width, height, k)
        self.misere = game.byte("misere flag", 2) == 1
        o_to_move = game.byte("side to move", 2) == 1
        x, o = game.cells(board.size), game.cells(board.size)
        must(game.finished(), "the game has bytes left over")
        self.mover, self.other = mover, other = (o, x) if o_to_move else (x, o)
        must(not x & o, "a cell has two marks")
        must(not board.held(mover), "the side to move has a line")
        must(other.bit_count() - mover.bit_count() in (0, 1), "the marks are uneven")
        common = board.all
        for line in board.held(other):
            common &= line
        must(common, "no one move made all the lines")
        self.claims: list[Plan] = []

    def blank(self, head_start: int = 0) -> Plan:
        return Plan(bytearray([head_start]) * len(self.board.lines))

    def fits(self, plan: Plan, hero: int, opponent: int) -> bool:
        if self.misere:
            empty = self.board.all & ~(hero | opponent)
            return plan.needs == hero and plan.reserves == empty
        return not plan.needs & ~hero and not plan.reserves & opponent

    def basis(self, basis: int, hero: int) -> Plan:
        """Return a new plan, so that later rules may change it in place."""
        board = self.board
        if basis == 0:
            return self.blank()
        if basis == 1:
            plan = self.blank(board.k)
            for line in board.held(hero):
                plan.needs |= line
            must(plan.needs, "the hero holds no line")
            plan.wins = True
            return plan
        c, s = divmod(basis - 2, 8)
        must(c < len(self.claims), "a basis is not an earlier claim")
        must(s < len(board.sources), "a symmetry needs a square board")
        claim = self.claims[c]
        return Plan(
            bytearray([claim.head_starts[i] for i in board.sources[s]]),
            board.mapped(claim.needs, s),
            board.mapped(claim.reserves, s),
            board.mapped(claim.concedes, s),
            claim.wins,
        )

    def sequel(self, frame: Frame, hero: int) -> Plan:
        size, through = self.board.size, self.board.through
        pairs = [(frame.byte("cell", size), frame.byte("cell", size)) for _ in frame.items(size)]
        basis = frame.number()
        if self.misere:
            must(not pairs and basis >= 2, "a misere sequel must be a claim alone")
        plan = self.basis(basis, hero)
        for a, b in pairs:
            pair = 1 << a | 1 << b
            must(a != b, "a pair has the same cell twice")
            must(not pair & plan.reserves, "a pair has a reserved cell")
            plan.reserves |= pair
            plan.never(through[a] & through[b])
            plan.shorten(through[a] ^ through[b])
        return plan

    def case(self, frame: Frame, hero: int) -> Plan:
        cell = frame.byte("cell", self.board.size)
        answer = 1 << cell
        plan = self.sequel(frame, hero | answer)
        if self.misere:
            must(answer & plan.needs, "a sequel does not need its answer")
        plan.needs &= ~answer
        plan.reserves |= answer
        plan.never(self.board.through[cell])
        return plan

    def claim(self, frame: Frame) -> None:
        size = self.board.size
        rule = self.misere_cases if self.misere else self.cases
        try:
            hero, opponent = frame.cells(size), frame.cells(size)
            cases = [self.case(frame, hero) for _ in frame.items(size)]
            self.claims.append(rule(cases, hero, opponent))
        except Refused as cause:
            raise Refused(f"claim {len(self.claims)}: {cause}") from None

    def cases(self, cases: list[Plan], hero: int, opponent: int) -> Plan:
        board = self.board
        plan = self.blank(NEVER if cases else 0)
        left = board.all & ~opponent
        open_lines = [pair for pair in enumerate(board.lines) if not pair[1] & hero]
        for case in cases:
            must(self.fits(case, hero, opponent), "a case does not fit")
            spoilers = case.reserves
            counted = opponent | case.concedes
            for i, line in open_lines:
                if (line & counted).bit_count() == case.head_starts[i] - 1:
                    spoilers |= line & ~case.concedes
            answered = left & ~spoilers
            left &= spoilers
            for cell in members(case.concedes & ~opponent):
                case.shorten(board.through[cell])
            # The opponent makes one move, so however many a line has, it loses only 1.
            moves = answered & ~case.concedes
            case.shorten(i for i, line in enumerate(board.lines) if line & moves)
            plan.needs |= case.needs
            plan.reserves |= case.reserves
            plan.head_starts = bytearray(map(min, plan.head_starts, case.head_starts))
        must(not left & ~hero, "a move has no answer")
        plan.needs |= left
        plan.concedes = opponent
        plan.wins = bool(cases) and all(case.wins for case in cases)
        return plan

    def misere_cases(self, cases: list[Plan], hero: int, opponent: int) -> Plan:
        board = self.board
        must(not hero & opponent, "a cell has two marks")
        must(not board.held(hero) and not board.held(opponent), "a side holds a line")
        plan = self.blank()
        plan.needs = hero
        plan.reserves = empty = board.all & ~(hero | opponent)
        moves = empty
        for line in board.lines:
            if (line & ~opponent).bit_count() == 1:
                moves &= ~line
        if empty.bit_count() <= 1 and moves == empty:
            return plan
        if moves and not cases and all(line & opponent for line in board.lines):
            return plan
        for move in members(moves):
            after = opponent | 1 << move
            must(any(self.fits(c, hero, after) for c in cases), "a move has no answer")
        # With no moves and no cases this is true: the opponent has to complete a line.
        plan.wins = all(case.wins for case in cases)
        return plan

    def conclusion(self, frame: Frame) -> str:
        value = VALUES[frame.byte("value", len(VALUES))]
        mover, other = self.mover, self.other
        if self.board.held(other):
            must(value == ("win" if self.misere else "loss"), "not the game's result")
        elif mover | other == self.board.all:
            must(value == "draw", "not the game's result")
        else:
            if value != "loss":
                self.settle(self.case(frame, mover), mover, other, value)
            if value != "win":
                self.settle(self.sequel(frame, other), other, mover, value)
        must(frame.finished(), "the conclusion has bytes left over")
        return value

    def settle(self, plan: Plan, hero: int, opponent: int, value: str) -> None:
        """Check that a plan of the conclusion bears out the value."""
        must(self.fits(plan, hero, opponent), "the conclusion does not fit")
        must(plan.wins or value == "draw", "the conclusion does not win")
        if not self.misere:
            for line, start in zip(self.board.lines, plan.head_starts, strict=True):
                count = (line & (opponent | plan.concedes)).bit_count()
                must(line & hero or count < start, "the conclusion leaves a line open")


def check(file: BinaryIO) -> str:
    """Return the value that the file proves."""
    must(file.read(len(MAGIC)) == MAGIC, "not a proof of version 1")
    checker = Checker(Frame(file))
    while (frame := Frame(file)).byte("kind of frame", 2) == 0:
        checker.claim(frame)  # There must be at least one.
        while not frame.finished():
            checker.claim(frame)
    value = checker.conclusion(frame)
    must(not file.read(1), "bytes follow the conclusion")
    return value


def main(paths: list[str]) -> int:
    if not paths:
        print("usage: check_proof.py FILE...", file=sys.stderr)
        return 2
    refused = False
    for path in paths:
        try:
            with open(path, "rb") as file:
                verdict = check(file)
        except (Refused, OSError, zlib.error, MemoryError) as cause:
            verdict = f"refused: {str(cause) or 'out of memory'}"
            refused = True
        print(f"{path}: {verdict}")
    return int(refused)


if __name__ == "__main__":
    if isinstance(sys.stdout, io.TextIOWrapper):  # A path need not be valid text.
        sys.stdout.reconfigure(errors="backslashreplace")
    sys.exit(main(sys.argv[1:]))
