import Verified.Check

/-!
# The theorem

`check` takes the bytes of a file. It gives an error, or else `ok` and a verdict, which is a game, a
position in it and a value. `HasValue` is defined in `Game.lean`.
-/

/-- Whatever the file, if the checker accepts it, the position has the value that it reports. -/
theorem check_sound (file : ByteArray) (game : Game) (position : Position game) (value : Value) :
    check file = .ok ⟨game, position, value⟩ → HasValue position value := by
  unfold check
  match checkFile.whole file with
  | .error _ => nofun
  | .ok ⟨_, proven⟩ => rintro ⟨⟩; exact proven
