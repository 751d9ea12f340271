/-! Raw DEFLATE (RFC 1951). Nothing is proven of it, since the theorem holds whatever it returns. -/

namespace Inflate

/-- Up to 16 bits from the bit `place` on. Past the end they are 0, which `inflate` notices. -/
@[inline] def peek (data : ByteArray) (place : Nat) (count : UInt32) : UInt32 :=
  let byte (i : Nat) : UInt32 := if _ : i < data.size then data[i].toUInt32 else 0
  let first := place / 8
  let bits := byte first ||| byte (first + 1) <<< 8 ||| byte (first + 2) <<< 16
  (bits >>> (place % 8).toUInt32) &&& (1 <<< count - 1)

/-- The state is the number of bits read. -/
abbrev Bits := ReaderT ByteArray (EStateM Unit Nat)

@[inline] def take (count : Nat) : Bits Nat := fun data =>
  modifyGet fun place => ((peek data place count.toUInt32).toNat, place + count)

/-- A Huffman code. For each value of the next `width` bits, the table has 16 × symbol + length. -/
structure Code where
  width : UInt32
  table : Array Nat

def Code.new (lengths : Array Nat) : Bits Code := do
  let width := lengths.foldl max 0
  let mut table := Array.replicate (2 ^ width) 0
  let mut next := 0
  for length in [1 : width + 1] do
    next := 2 * next
    for symbol in [0 : lengths.size] do
      if lengths[symbol]! = length then
        -- A code's first bit is its highest, but the stream's is its lowest.
        let reversed := length.fold (fun i _ bits => 2 * bits + (next >>> i) % 2) 0
        let stride := 2 ^ length
        for rest in [0 : table.size / stride] do
          table := table.set! (reversed + rest * stride) (16 * symbol + length)
        next := next + 1
  -- The codes must use up every string of bits, unless there is at most one code.
  if next > 2 ^ width ∨ next < 2 ^ width ∧ width > 1 then throw ()
  return ⟨width.toUInt32, table⟩

@[inline] def Code.read (code : Code) : Bits Nat := fun data place =>
  let entry := code.table[(peek data place code.width).toNat]!
  if entry = 0 then .error () place else .ok (entry / 16) (place + entry % 16)

/-- The codes for literals and lengths, and for distances. -/
def fixedCodes : Bits (Code × Code) := do
  let literals := .replicate 144 8 ++ .replicate 112 9 ++ .replicate 24 7 ++ Array.replicate 8 8
  return (← Code.new literals, ← Code.new (.replicate 32 5))

def dynamicCodes : Bits (Code × Code) := do
  let (literals, distances, given) := ((← take 5) + 257, (← take 5) + 1, (← take 4) + 4)
  let mut lengthLengths := Array.replicate 19 0
  for symbol in [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15].take given do
    lengthLengths := lengthLengths.set! symbol (← take 3)
  let code ← Code.new lengthLengths
  let mut lengths := #[]
  for _ in [0 : literals + distances] do
    if lengths.size ≥ literals + distances then break
    match ← code.read, lengths.back? with
    | 16, none => throw ()
    | 16, some last => lengths := lengths ++ .replicate ((← take 2) + 3) last
    | 17, _ => lengths := lengths ++ .replicate ((← take 3) + 3) 0
    | 18, _ => lengths := lengths ++ .replicate ((← take 7) + 11) 0
    | length, _ => lengths := lengths.push length
  if literals > 286 ∨ distances > 30 ∨ lengths.size ≠ literals + distances then throw ()
  return (← Code.new (lengths.extract 0 literals), ← Code.new (lengths.extract literals))

/-- A length or a distance, counted from the least. Each `group` of symbols has one more extra bit
than the last, but for the first two, which have none. -/
@[inline] def extend (symbol group : Nat) : Bits Nat := do
  let extra := symbol / group - 1
  return (symbol - extra * group) * (1 <<< extra.toUInt32).toNat + (← take extra)

def repeatBytes (out : ByteArray) (distance : Nat) : Nat → ByteArray
  | 0 => out
  | length + 1 => repeatBytes (out.push out[out.size - distance]!) distance length

/-- Reads a block's symbols, and fails if there are more than `most`. -/
def symbols (literals distances : Code) (limit : Nat) (out : ByteArray) : (most : Nat) → Bits ByteArray
  | 0 => throw ()
  | most + 1 => do
    let symbol ← literals.read
    if symbol < 256 then symbols literals distances limit (out.push symbol.toUInt8) most
    else if symbol = 256 then return out
    else
      let length ← if symbol = 285 then pure 258 else (· + 3) <$> extend (symbol - 257) 4
      let far ← distances.read
      let distance := (← extend far 2) + 1
      if symbol > 285 ∨ far > 29 ∨ distance > out.size ∨ out.size > limit then throw ()
      else symbols literals distances limit (repeatBytes out distance length) most

def stored (out : ByteArray) : Bits ByteArray := do
  modify fun place => (place + 7) / 8 * 8
  let length ← take 16
  if length + (← take 16) ≠ 0xffff then throw ()
  let first := (← get) / 8
  set (8 * (first + length))
  return out ++ (← read).extract first (first + length)

def blocks (limit : Nat) : Bits ByteArray := do
  let size := (← read).size
  let mut out := .empty
  -- No block is shorter than a byte.
  for _ in [0 : size] do
    let (isLast, kind) := (← take 1, ← take 2)
    if kind = 3 then throw ()
    if kind = 0 then out ← stored out else
      let (literals, distances) ← if kind = 1 then fixedCodes else dynamicCodes
      out ← symbols literals distances limit out (limit + 1)
    if out.size > limit then throw ()
    if isLast = 1 then return out
  throw ()

end Inflate

/-- The content of `data`, if that is exactly one stream, of at most `limit` bytes. -/
def inflate (data : ByteArray) (limit : Nat) : Option ByteArray :=
  match Inflate.blocks limit data 0 with
  | .ok content bits => if (bits + 7) / 8 = data.size then some content else none
  | .error _ _ => none
