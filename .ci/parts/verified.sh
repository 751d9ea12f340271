# The checker that is proven right: its proofs hold, rest on nothing more, and its verdicts are ours.
# shellcheck shell=bash

need_lean
(
    cd verified
    lake build
    lake env lean Audit.lean
)
cargo test --test library -- --ignored the_verified_checker
