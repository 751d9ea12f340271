import Verified.File.Inflate

/-! Reading bytes, and splitting a file into frames. Nothing is proven of it. -/

/-- Reads bytes from front to back, or fails with a cause. The state is the number read. -/
abbrev Parser := ReaderT ByteArray (EStateM String Nat)

namespace Parser

variable {α : Type}

def isAtEnd : Parser Bool := return (← get) ≥ (← read).size

/-- Runs a parser that must use up its bytes. -/
def whole (parser : Parser α) (bytes : ByteArray) : Except String α :=
  match parser bytes 0 with
  | .ok result used => if used = bytes.size then .ok result else .error "bytes are left over"
  | .error cause _ => .error cause

def bytes (count : Nat) : Parser ByteArray := do
  let first ← getModify (· + count)
  if first + count > (← read).size then throw "the file is unfinished"
  return (← read).extract first (first + count)

def word : Parser Nat := return (← bytes 4).toList.foldr (fun byte rest => byte.toNat + 256 * rest) 0

end Parser

def crcTable : Array UInt32 := Array.ofFn (n := 256) fun byte =>
  Nat.repeat (fun crc => crc >>> 1 ^^^ if crc &&& 1 = 1 then 0xedb88320 else 0) 8 byte.val.toUInt32

def crc32 (data : ByteArray) : UInt32 :=
  ~~~data.foldl (fun crc byte => crcTable[(crc.toUInt8 ^^^ byte).toNat]! ^^^ crc >>> 8) 0xffffffff

def firstLine : ByteArray := "noughts proof 1\n".toUTF8

/-- The most bytes in a frame, compressed or not. -/
def frameLimit : Nat := 262144

/-- The content of the next frame. -/
def Parser.frame : Parser ByteArray := do
  let (length, checksum) := (← word, ← word)
  if length > frameLimit then throw "a frame is too long"
  let data ← bytes length
  if (crc32 data).toNat ≠ checksum then throw "a frame has a wrong checksum"
  let some content := inflate data frameLimit | throw "a frame is not one DEFLATE stream that fits"
  return content
