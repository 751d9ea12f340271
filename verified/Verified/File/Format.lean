import Verified.Claims
import Verified.File.Frames

/-! What the frames hold. Nothing is proven of this either. -/

namespace Parser

variable {α : Type} (g : Game)

/-- The next byte, which must be less than `limit`. -/
@[inline] def byte (limit : Nat := 256) : Parser (Fin limit) := fun bytes place =>
  if _ : place < bytes.size then
    let byte := bytes[place].toNat
    if within : byte < limit then .ok ⟨byte, within⟩ (place + 1)
    else .error "a byte is out of range" place
  else .error "a frame ends too soon" place

/-- Seven bits to a byte, the lowest first. The top bit says that more follow. -/
def number : (most : Nat := 5) → Parser Nat
  | 0 => throw "a number is too long"
  | most + 1 => do
    let low := (← byte).val
    if low < 128 then return low else return low - 128 + 128 * (← number most)

@[specialize] def items (item : Parser α) (found : List α) : Nat → Parser (List α)
  | 0 => return found.reverse
  | count + 1 => do items item ((← item) :: found) count

@[inline] def list (item : Parser α) : Parser (List α) := do
  let length ← number
  if length > g.width * g.height then throw "a list is too long" else items item [] length

@[inline] def cell : Parser (Cell g) := byte _

def cells : Parser (CellSet g) := .ofList <$> list g (cell g)

def sequel : Parser (Sequel g) := do
  let pairs ← list g do return (← cell g, ← cell g)
  match ← number with
  | 0 => return ⟨pairs, .nothing⟩
  | 1 => return ⟨pairs, .line⟩
  | n + 2 => return ⟨pairs, .claim (n / 8) (n % 8)⟩

def case : Parser (Case g) := return ⟨← cell g, ← sequel g⟩

def claim : Parser (Claim g) := return ⟨← cells g, ← cells g, ← list g (case g)⟩

def value : Parser Value := return #v[Value.loss, .draw, .win][← byte 3]

def conclusion (isFinished : Bool) : Parser (Conclusion g) := do
  match ← value, isFinished with
  | value, true => return .finished value
  | .loss, false => return .loss (← sequel g)
  | .draw, false => return .draw (← case g) (← sequel g)
  | .win, false => return .win (← case g)

def position : Parser (Position g) := do
  let turn := if (← byte 2) = 0 then Side.X else .O
  let x ← cells g
  let o ← cells g
  if !(x ∩ o).isEmpty then throw "a cell has two marks"
  return ⟨fun cell => if cell ∈ x then some .X else if cell ∈ o then some .O else none, turn⟩

def game : Parser ((g : Game) × Position g) := do
  let g : Game := { width := ← byte 17, height := ← byte 17, k := ← byte 17 }
  if g.k < 2 ∨ g.k > max g.width g.height then throw "k is out of range"
  if (← byte 2) = 1 then throw "misère is not covered"
  return ⟨g, ← position g⟩

end Parser
