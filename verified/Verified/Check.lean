import Verified.File.Format

/-! Checks a whole file. The types of `Claims.lean` carry the proof through it. -/

/-- What a file is about, and what it proves. -/
structure Verdict where
  game : Game
  position : Position game
  value : Value

variable {g : Game} {board : Board g}

/-- Whether a game can reach the position. The format asks this, though the theorem does not. -/
def Position.isReachable (p : Position g) (board : Board g) : Bool :=
  let cells := List.finRange (g.width * g.height)
  let marks (side : Side) := cells.countP (p.mark · = some side)
  let lines (side : Side) := board.linesWithin (p.setOf side)
  (lines p.turn).isEmpty && [marks p.turn, marks p.turn + 1].contains (marks p.turn.other) &&
    cells.any fun cell => (lines p.turn.other).all (cell ∈ ·.set)

def Position.isFinished (p : Position g) (board : Board g) : Bool :=
  !(board.linesWithin (p.setOf p.turn.other)).isEmpty || ∀ cell, p.mark cell ≠ none

/-- Checks the one or more claims of a frame. -/
def Checker.claims [g.Small] (checker : Checker board) : Parser (Checker board) := do
  let mut checker := checker
  for _ in [0 : frameLimit] do
    checker ← ofExcept (checker.add (← Parser.claim g))
    if ← Parser.isAtEnd then break
  return checker

/-- Checks the frames that follow the game's. -/
def checkFrames [g.Small] (board : Board g) (p : Position g) :
    Parser { value // HasValue p value } := do
  let mut checker := Checker.new board
  for _ in [0 : (← read).size] do
    let content ← Parser.frame
    let rest := content.extract 1 content.size
    match (content.extract 0 1).toList with
    | [0] => checker ← ofExcept (checker.claims.whole rest)
    | [1] =>
      let conclusion ← ofExcept ((Parser.conclusion g (p.isFinished board)).whole rest)
      return ← ofExcept (checker.conclusion p conclusion)
    | _ => throw "a frame is of no known kind"
  throw "the file is unfinished"

def checkFile : Parser { verdict : Verdict // HasValue verdict.position verdict.value } := do
  if (← read).extract 0 firstLine.size != firstLine then throw "not a proof of version 1"
  set firstLine.size
  let ⟨g, p⟩ ← ofExcept (Parser.game.whole (← Parser.frame))
  if small : g.width * g.height ≤ 256 ∧ g.k < 255 then
    have : g.Small := ⟨small.1, small.2⟩
    let some board := Board.new g | throw "the board has no lines"
    if !p.isReachable board then throw "no game reaches the position"
    let ⟨value, proven⟩ ← checkFrames board p
    return ⟨⟨g, p, value⟩, proven⟩
  else throw "the board is too large"

/-- The verdict on a file's bytes, or why they are refused. -/
def check (file : ByteArray) : Except String Verdict :=
  (checkFile.whole file).map (·.val)
