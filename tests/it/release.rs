//! What a release gave for a command, every later one must give. `tests/release/README.md` has the
//! rules, and how to add a record.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use serde_json::{Map, Value, json};

use crate::support::folder;

const RECORDS: &str = "tests/release";
/// A longer list of names is recorded by its digest.
const LONGEST_LIST: usize = 1_500;

/// The exit code, the output and the written files of one command.
fn observe(program: &Path, run: &str, out: &Path) -> Value {
    let args = run.split_whitespace().map(|arg| arg.replace("OUT", out.to_str().unwrap()));
    let ran = Command::new(program).args(args).current_dir(RECORDS).output().unwrap();
    let text = String::from_utf8(ran.stdout).unwrap();
    let mut seen = json!({ "run": run, "code": ran.status.code() });
    if run.ends_with("--format csv") {
        seen["csv"] = text.lines().collect();
    } else if text.starts_with('{') {
        let values = serde_json::Deserializer::from_str(&text).into_iter();
        seen["json"] = values.map(|value| digested(value.unwrap())).collect();
    }
    if run.contains("OUT") {
        seen["files"] = files_under(out).into();
    }
    seen
}

fn files_under(path: &Path) -> Map<String, Value> {
    let mut paths: Vec<PathBuf> =
        fs::read_dir(path).unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    let entry = |path: PathBuf| {
        // An envelope is for people, so only what it gives is kept, and not its words for that.
        let bare = |text: String| Value::from(text.replace(": You give to ", ": "));
        let held = fs::read_to_string(&path).map_or_else(|_| files_under(&path).into(), bare);
        (path.file_name().unwrap().to_string_lossy().into_owned(), held)
    };
    paths.into_iter().map(entry).collect()
}

fn digested(mut report: Value) -> Value {
    for field in ["players", "rounds"] {
        let Some(list) = report.get_mut(field) else { continue };
        let text = list.to_string();
        if text.len() > LONGEST_LIST {
            let fnv = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
            *list = format!("digest {:016x}", text.bytes().fold(0xcbf2_9ce4_8422_2325, fnv)).into();
        }
    }
    report
}

/// Where `now` first fails to give all that `then` did. It may have more fields.
fn difference(then: &Value, now: &Value, is_bounded: bool) -> Option<String> {
    let is_bounded = then.get("method").map_or(is_bounded, |method| method == "bounded");
    let number = |figure: &Value, field: &str| figure.get(field)?.as_f64();
    let figure = |it: &Value| number(it, "value").zip(number(it, "error"));
    // Another solver may round otherwise, but one truth must lie within both bounds.
    if let Some(((old, old_error), (new, new_error))) = figure(then).zip(figure(now))
        && is_bounded
    {
        let is_as_sure = new_error <= old_error.max(1e-9 * old.abs().max(1.0));
        let agrees = (old - new).abs() <= old_error + new_error && is_as_sure;
        return (!agrees).then(|| format!(": {then} is now {now}"));
    }
    match (then, now) {
        (Value::Object(old), Value::Object(new)) => old.iter().find_map(|(field, old)| {
            let fault = new.get(field).map(|new| difference(old, new, is_bounded));
            fault.unwrap_or(Some(" is gone".into())).map(|fault| format!(".{field}{fault}"))
        }),
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            let at =
                |(at, (old, new))| Some(format!("[{at}]{}", difference(old, new, is_bounded)?));
            old.iter().zip(new).enumerate().find_map(at)
        }
        _ => (then != now).then(|| format!(": {then} is now {now}")),
    }
}

fn assert_kept(name: &str) {
    let path = Path::new(RECORDS).join(name).with_extension("jsonl");
    let text = fs::read_to_string(&path).unwrap();
    let mut records: Vec<Value> =
        text.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
    let replay = |program: &Path, record: &Value| {
        observe(program, record["run"].as_str().unwrap(), &folder(&format!("release-{name}")))
    };
    if let Some(release) = env::var_os("RECORD_WITH") {
        for record in records.iter_mut().filter(|record| record.get("code").is_none()) {
            *record = replay(Path::new(&release), record);
        }
        fs::write(&path, String::from_iter(records.iter().map(|it| format!("{it}\n")))).unwrap();
    }
    let broken = |record: &Value| {
        assert!(record.get("code").is_some(), "{record} is not recorded yet");
        let now = replay(Path::new(env!("CARGO_BIN_EXE_evenhand")), record);
        Some(format!("{}\n  {}\n", record["run"], difference(record, &now, false)?))
    };
    let broken: String = records.iter().filter_map(broken).collect();
    assert!(broken.is_empty(), "{broken}");
}

#[test]
fn odds_are_kept() {
    assert_kept("odds");
}

#[test]
fn played_games_are_kept() {
    assert_kept("play");
}

#[test]
fn piles_are_kept() {
    assert_kept("piles");
}

#[test]
fn deals_are_kept() {
    assert_kept("deal");
}

#[test]
fn a_field_may_be_added_but_not_lost_or_changed() {
    let report = |method: &str, value: f64| json!({ "method": method, "seats": [{ "value": value, "error": 1e-10 }] });
    let differs = |then: &Value, now: &Value| difference(then, now, false).is_some();
    assert!(!differs(&json!({ "a": [1] }), &json!({ "a": [1], "b": 2 })));
    assert!(differs(&json!({ "a": null }), &json!({})));
    assert!(differs(&json!({ "a": [1] }), &json!({ "a": [1, 2] })));
    assert!(!differs(&report("bounded", 0.5), &report("bounded", 0.5 + 1e-10)));
    assert!(differs(&report("bounded", 0.5), &report("bounded", 0.5 + 3e-10)));
    assert!(differs(&report("simulated", 0.5), &report("simulated", 0.5 + 1e-10)));
}
