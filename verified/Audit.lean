import Lean
import Main
import Verified.Sanity

/-!
Fails if anything of ours rests on an axiom beyond Lean's three, as an unfinished proof does, or
would run as other code than the code that was proven. Run it with `lake env lean Audit.lean`.
-/

open Lean

/-- The compiler's own copy of a recursive function, which leaves out the proof that it ends. -/
def isCompilersCopy (name : Name) : CoreM Bool := do
  let some original := Compiler.isUnsafeRecName? name | return false
  return (← getEnv).contains original && (← findDeclarationRanges? name).isNone

def audit (name : Name) (constant : ConstantInfo) : CoreM Unit := do
  let env ← getEnv
  for used in ← collectAxioms name do
    unless [``propext, ``Classical.choice, ``Quot.sound].contains used do
      throwError "{name} rests on the axiom {used}"
  if (constant.isUnsafe || constant.isPartial) && !(← isCompilersCopy name) then
    throwError "{name} is unsafe or partial"
  if isExtern env name || (Compiler.getImplementedBy? env name).isSome then
    throwError "{name} runs as other code"

run_meta
  let env ← getEnv
  let mut audited := #[]
  for module in env.header.moduleNames, data in env.header.moduleData do
    if [`Verified, `Main].contains module.getRoot then
      data.constants.forM fun constant => audit constant.name constant
      audited := audited ++ data.constNames
  unless [``check_sound, ``main, ``one_value].all audited.contains do
    throwError "the audit missed the theorem, the command or the examples"
