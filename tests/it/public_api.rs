//! Whatever is public is promised for good. It is read from rustdoc's JSON, which has what the
//! compiler sees: impls that macros make, auto traits, and the feature that each item needs.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::process::Command;

/// Each is built by itself, and `none` stands for a build with no feature.
const FEATURES: [&str; 5] = ["none", "parallel", "serde", "xlsx", "cli"];

/// The public items with only this feature, one on each line.
fn items_with(feature: &str) -> BTreeSet<String> {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("api");
    let status = Command::new(env!("CARGO"))
        .args(["rustdoc", "--quiet", "--locked", "--lib", "--no-default-features"])
        .args(["--features", if feature == "none" { "" } else { feature }])
        .args(["--target-dir", target.to_str().unwrap()])
        .args(["--", "-Zunstable-options", "--output-format=json"])
        .env("RUSTC_BOOTSTRAP", "evenhand")
        .status();
    assert!(status.unwrap().success());
    let api = public_api::Builder::from_rustdoc_json(target.join("doc/evenhand.json"))
        .omit_blanket_impls(true)
        .build();
    // No program can rest on a trait that stable Rust cannot name, or on a missing impl.
    let is_promise = |item: &String| {
        !["Freeze", "UnsafeUnpin", "StructuralPartialEq", "impl !"]
            .iter()
            .any(|it| item.contains(it))
    };
    api.unwrap().items().map(ToString::to_string).filter(is_promise).collect()
}

/// An item that only some builds have stands after their features, in brackets.
fn line(item: &str, features: &[&str]) -> String {
    if features == FEATURES {
        format!("{item}\n")
    } else {
        format!("[{}] {item}\n", features.join(" "))
    }
}

fn parsed(line: &str) -> (&str, Vec<&str>) {
    match line.strip_prefix('[').and_then(|rest| rest.split_once("] ")) {
        Some((features, item)) => (item, features.split(' ').collect()),
        None => (line, FEATURES.to_vec()),
    }
}

#[test]
#[ignore = "rustdoc's JSON changes with the compiler; .ci/run runs this with the least supported one"]
fn the_released_api_is_kept_and_additions_are_listed() {
    let mut api: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for feature in FEATURES {
        items_with(feature).into_iter().for_each(|item| api.entry(item).or_default().push(feature));
    }
    let released = fs::read_to_string("tests/release/api.txt").unwrap();
    let released: BTreeMap<&str, Vec<&str>> = released.lines().map(parsed).collect();
    let is_lost = |(item, then): &(&&str, &Vec<&str>)| {
        api.get(**item).is_none_or(|now| then.iter().any(|feature| !now.contains(feature)))
    };
    let lost: String =
        released.iter().filter(is_lost).map(|(item, then)| line(item, then)).collect();
    assert!(lost.is_empty(), "released, and now gone or changed:\n{lost}");
    let added = api.iter().filter(|(item, now)| released.get(item.as_str()) != Some(now));
    insta::assert_snapshot!(
        "unreleased_api",
        String::from_iter(added.map(|(item, now)| line(item, now)))
    );
}
