//! The options that the front ends share.

use std::time::Duration;

use noughts::{Options, Solver};

fn options(pairs: &[(&str, &str)]) -> Options {
    let mut options = Options::default();
    for (name, value) in pairs {
        options.set(name, value).unwrap();
    }
    options
}

#[test]
fn rules_reach_the_parser() {
    let pairs =
        [("size", "4,3"), ("k", "4"), ("misere", "True"), ("turn", "o"), ("digits", "0,1,-1")];
    let board = options(&pairs).parser().parse("[1,-1,0,0,0,0,0,0,0,0,0,0]").unwrap();
    assert_eq!(board.to_string(), "XO../..../.... o");
    assert_eq!(board.rules(), crate::rules(4, 3, 4).misere(true));
    assert!(options(&[("first", "x")]).parser().parse("O........").is_err());
}

#[test]
fn the_budget_reaches_the_solver() {
    let value = |pairs: &[(&str, &str)]| {
        let options = options(&[&[("size", "5x4"), ("k", "4")], pairs].concat());
        let board = options.parser().empty_board().unwrap();
        options.solver(&Solver::new()).best(board).evaluation().value()
    };
    assert!(value(&[("time", "inf")]).is_some());
    assert_eq!(value(&[("time", "0")]), None);
    assert_eq!(value(&[("depth", "1")]), None);
    assert_eq!(options(&[("time", "1e300")]).time, Some(Duration::MAX));
}

#[test]
fn a_bad_option_is_named_with_its_cause() {
    for (name, value, cause) in [
        ("sise", "3x3", "the options are size"),
        ("size", "17x17", "256"),
        ("k", "-1", "whole number"),
        ("misere", "maybe", "true or false"),
        ("time", "NaN", "seconds"),
        ("time", "-1", "seconds"),
        ("depth", "0", "from 1"),
        ("threads", "0", "from 1"),
    ] {
        let error = Options::default().set(name, value).unwrap_err().to_string();
        assert!(error.starts_with(&format!("option {name}: ")) && error.contains(cause), "{error}");
    }
}
