//! Helpers that the tests of sheets share.

use serde_json::Value;

use crate::support::{Ran, run_with};

/// Runs `deal` on a sheet from standard input. In `args`, an underscore stands for a space.
pub(crate) fn deal(sheet: impl AsRef<[u8]>, args: &str) -> Ran {
    let args: Vec<String> = args.split_whitespace().map(|arg| arg.replace('_', " ")).collect();
    let args = ["deal"].into_iter().chain(args.iter().map(String::as_str)).chain(["-"]);
    run_with(&Vec::from_iter(args), sheet.as_ref())
}

pub(crate) fn case(name: &str) -> Vec<u8> {
    std::fs::read(format!("tests/cases/{name}")).unwrap()
}

/// The exit code, and some words on either stream.
#[track_caller]
pub(crate) fn assert_says(ran: &Ran, code: i32, words: &[&str]) {
    let said = format!("{}{}", ran.err, ran.out);
    assert!(ran.code == code && words.iter().all(|it| said.contains(it)), "{}: {said}", ran.code);
}

/// The sheet that a draw gives, as CSV.
#[track_caller]
pub(crate) fn dealt(sheet: impl AsRef<[u8]>, args: &str) -> String {
    let ran = deal(sheet, &format!("draw --seed 1 --format csv {args}"));
    assert_eq!(ran.code, 0, "{}", ran.err);
    ran.out
}

#[track_caller]
pub(crate) fn players(sheet: impl AsRef<[u8]>, args: &str) -> Vec<String> {
    let ran = deal(sheet, &format!("draw --format json {args}"));
    let drawn: Value = serde_json::from_str(&ran.out).expect(&ran.err);
    serde_json::from_value(drawn["players"].clone()).unwrap()
}

#[track_caller]
pub(crate) fn count(sheet: impl AsRef<[u8]>, args: &str) -> u64 {
    let ran = deal(sheet, &format!("count --format json {args}"));
    let count: Value = serde_json::from_str(&ran.out).expect(&ran.err);
    count["count"].as_str().unwrap().parse().unwrap()
}
