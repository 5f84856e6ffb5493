//! The library names no flag, and each front end has its own words for every option.

use std::fs::{read_dir, read_to_string};
use std::path::{Path, PathBuf};

use evenhand::odds::{self, Options};
use evenhand::wording::{Mention, Term};
use evenhand::{Control, Rules, games};

fn library_files(folder: &Path) -> Vec<PathBuf> {
    let paths = read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let inside = |path: PathBuf| if path.is_dir() { library_files(&path) } else { vec![path] };
    paths.filter(|path| !path.ends_with("bin")).flat_map(inside).collect()
}

fn names_a_flag(line: &str) -> bool {
    let is_flag = |word: &str| {
        word.strip_prefix("--").is_some_and(|name| name.starts_with(char::is_alphabetic))
    };
    line.contains("`evenhand ") || line.split([' ', '"', '`']).any(is_flag)
}

#[test]
fn no_line_of_the_library_names_a_flag() {
    assert!(names_a_flag(r#"hint("try --exact")"#) && !names_a_flag("fill:var(--ink)"));
    let mut found = Vec::new();
    for path in library_files(Path::new("src")).iter().filter(|it| it.extension().unwrap() == "rs")
    {
        let text = read_to_string(path).unwrap();
        let lines = text.lines().filter(|line| names_a_flag(line));
        found.extend(lines.map(|line| format!("{}: {}", path.display(), line.trim())));
    }
    assert!(found.is_empty(), "{found:#?}");
}

/// `Term` is not exhaustive outside the library, so the compiler cannot check this.
#[test]
fn each_front_end_words_every_term() {
    let source = read_to_string("src/wording/term.rs").unwrap();
    let body = source.split("pub enum Term {").nth(1).unwrap().split("\n}").next().unwrap();
    let lines = body.lines().map(str::trim).filter(|line| !line.starts_with("//"));
    let terms: Vec<&str> = lines.filter_map(|line| line.strip_suffix(',')).collect();
    assert!(terms.contains(&"MaxMemory"));
    for front_end in [
        "src/bin/evenhand/command/wording.rs",
        "web/engine/src/wording.rs",
        "python/native/wording.rs",
    ] {
        let text = read_to_string(front_end).unwrap();
        let words: Vec<&str> = text.split([' ', ',', '(', ')', '\n']).collect();
        for term in &terms {
            assert!(words.contains(&&*format!("Term::{term}")), "{front_end} lacks {term}");
        }
    }
}

fn shouted(mention: &Mention) -> String {
    format!("<{:?} {}>", mention.term(), mention.values().join("|"))
}

#[test]
fn an_error_is_worded_anew_in_every_part() {
    let rules =
        Rules::parse("split.game", "players 2\nparam n = 2\nturn { let x = 6 / (d6 - n)\nwin }");
    let game = rules.unwrap().game(&[("n", 4)]).unwrap();
    let error = odds::solve(&game, &Options::new()).unwrap_err().worded(shouted);
    let replay = "play reaches this with: <Replay 4|split.game|n=4>";
    assert_eq!(error.notes().collect::<Vec<_>>(), [replay]);
    assert!(error.report().contains(replay));

    let cramped = Options::new().control(Control::new().max_memory(100_000));
    let error =
        odds::solve(&games::rules("pig").unwrap().game(&[]).unwrap(), &cramped).unwrap_err();
    assert!(error.is_out_of_memory());
    let is_memory = |mention: &Mention| (mention.term() == Term::MaxMemory).to_string();
    assert!(error.worded(is_memory).hint().unwrap().ends_with("raise the limit with true"));
}
