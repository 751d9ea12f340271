import Verified.Theorem

/-! The command. It prints the very verdict that `check_sound` is about. -/

def Side.name : Side → String
  | .X => "X"
  | .O => "O"

def Value.name : Value → String
  | .loss => "loss"
  | .draw => "draw"
  | .win => "win"

/-- The rows from the top, with `/` between them. -/
def Position.text {g : Game} (p : Position g) : String :=
  let cells := List.finRange (g.width * g.height)
  if cells.all (p.mark · = none) then "the empty board" else
    String.join <| cells.map fun cell =>
      (if column cell = 0 ∧ row cell > 0 then "/" else "") ++ (p.mark cell).elim "." Side.name

def Verdict.text : Verdict → String
  | ⟨g, p, value⟩ =>
    s!"{value.name} for {p.turn.name}, to move on {g.width}x{g.height} with k={g.k}, from {p.text}"

def main (paths : List String) : IO UInt32 := do
  if paths.isEmpty then
    IO.eprintln "usage: check FILE..."
    return 2
  let mut status := 0
  for path in paths do
    let file ← (IO.FS.readBinFile path).toBaseIO
    match file.mapError (·.toString.replace "\n " "") >>= check with
    | .ok verdict => IO.println s!"{path}: {verdict.text}"
    | .error cause =>
      IO.println s!"{path}: refused: {cause}"
      status := 1
    (← IO.getStdout).flush
  return status
