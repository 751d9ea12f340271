//! The output that programs read: moves, JSON and CSV.

use std::process::Command;

use serde_json::Value;

use crate::{NOUGHTS, includes, noughts, run};

#[test]
fn each_command_prints_its_documented_keys_and_values() {
    for line in include_str!("outputs.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let args = case["args"].as_array().unwrap().iter().map(|arg| arg.as_str().unwrap());
        let input = case["input"].as_str().unwrap_or_default();
        let run = run(Command::new(NOUGHTS).args(args), input.as_bytes());

        let out = run.out.lines().map(|line| match line.starts_with('{') {
            true => serde_json::from_str(line).unwrap(),
            false => Value::from(line),
        });
        assert!(
            case["status"] == run.status && includes(&out.collect(), &case["out"]),
            "{line}\n{run:?}"
        );
    }
}

#[test]
fn exports_keep_their_order_and_their_bytes() {
    let fnv = |text: String| {
        let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        text.bytes().fold(0xcbf2_9ce4_8422_2325, step)
    };
    assert_eq!(fnv(noughts("table").out), 0x9c0e_1170_b334_c4fb);
    assert_eq!(fnv(noughts("table --first o --misere").out), 0x5ab4_1173_3075_d5be);
    assert_eq!(fnv(noughts("table --size 4x3").out), 0xc973_8d98_2dae_c6a7);
}
