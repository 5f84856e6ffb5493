//! All that one command writes is written whole or not at all, and nothing else is touched.
#![cfg(unix)]

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::sheets::assert_says;
use crate::support::{Ran, command, folder};

/// Runs a line of the shell in the folder. `draw` in it is a draw of three players.
fn shell(folder: &Path, line: &str) -> Ran {
    let program = env!("CARGO_BIN_EXE_evenhand");
    let line = format!(
        "evenhand() {{ '{program}' \"$@\"; }}; draw() {{ evenhand deal draw --players Ann,Bo,Cy --each-other \"$@\"; }}; {line}"
    );
    let ran = Command::new("sh").args(["-c", &line]).current_dir(folder).output().unwrap();
    let [out, err] = [ran.stdout, ran.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { code: ran.status.code().unwrap(), out, err }
}

/// Everything under the folder, hidden files and empty folders too.
fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    let with_inner = |path: PathBuf| {
        contents(&path).into_iter().chain([(path.clone(), fs::read(path).unwrap_or_default())])
    };
    paths.flat_map(with_inner).collect()
}

#[track_caller]
fn assert_refused(setup: &str, line: &str, words: &str) {
    let folder = folder(&format!("refused-{}", std::panic::Location::caller().line()));
    assert_eq!(shell(&folder, setup).code, 0);
    let before = contents(&folder);
    assert_says(&shell(&folder, line), 2, &[words]);
    assert_eq!(contents(&folder), before);
}

#[test]
fn a_failure_leaves_every_file_as_it_was_and_tells_the_seed() {
    let first = "draw --split env --out all.csv";
    assert_refused(&format!("{first}; rm env/Cy.txt; mkdir env/Cy.txt"), first, "it is a folder");
    assert_refused(first, &format!("ulimit -f 0; {first} --seed 5"), "--seed 5");
    assert_refused(
        first,
        "ulimit -f 1; draw --split env --out all.xlsx",
        "cannot write `all.xlsx`",
    );
    assert_refused("true", "ulimit -f 1; draw --split new/env --out all.xlsx", "--seed");
    assert_refused("true", "ulimit -f 1; evenhand odds pig goal=2 --strategy a --report b", "`b`");
}

#[test]
fn no_output_replaces_another_or_an_input() {
    assert_refused("true", "evenhand odds pig goal=5 --strategy a --report ./a", "named twice");
    assert_refused("ln -s a b", "evenhand odds pig goal=5 --strategy a --report b", "named twice");
    assert_refused("true", "draw --split env --out env/Ann.txt", "named twice");
    assert_refused("true", "draw --split env/in --out ./env", "named twice");
    let rules = "evenhand games craps > p.game; ln p.game hard";
    assert_refused(rules, "evenhand odds - --report p.game < p.game", "rules");
    assert_refused(rules, "evenhand odds p.game --report hard", "rules");
    assert_refused(
        "draw --out a.xlsx",
        "evenhand deal draw - --each-other --out a.xlsx < a.xlsx",
        "formatting",
    );
    assert_refused("echo kept > log.csv", "draw --out log.csv >> log.csv", "prints");
}

#[test]
fn a_file_that_is_not_ours_to_replace_is_spared() {
    assert_refused("echo kept > a.csv; chmod a-w a.csv", "draw --out a.csv", "read-only");
    assert_refused(
        "mkdir env; printf 'Ann\\n\\nwishes: tea\\n' > env/Ann.txt",
        "draw --split env",
        "Ann.txt",
    );
    assert_refused("ln -s a b; ln -s b a", "draw --out a", "circle");
    assert_refused("ln -s gone/a.csv a.csv", "draw --out a.csv", "folder does not exist");
}

#[test]
fn links_streams_and_permissions_are_kept() {
    let folder = folder("kept-files");
    let said = |line: &str| {
        let ran = shell(&folder, line);
        assert_eq!(ran.code, 0, "{line}: {}", ran.err);
        ran.out
    };
    assert!(said("ln -s real.csv link.csv; draw --out link.csv > /dev/null; test -L link.csv && cat real.csv").starts_with("name,"));
    assert!(
        said("chmod 640 real.csv; draw --out link.csv > /dev/null; ls -l real.csv")
            .starts_with("-rw-r-----")
    );
    for redirection in [">> log", "> log"] {
        let log = said(&format!("echo kept > log; draw --out /dev/stdout {redirection}; cat log"));
        assert_eq!(log.starts_with("kept\nname,"), redirection == ">> log", "{log}");
        assert!(log.contains("name,Round 1\n") && log.contains("Seed: "), "{log}");
    }
    assert!(
        said("echo kept > log; draw --out /dev/fd/3 3>> log > /dev/null; cat log")
            .starts_with("kept\nname,")
    );
    let twice = "draw --split env --out env/all.csv > /dev/null";
    assert_eq!(
        said(&format!("{twice}; {twice}; LC_ALL=C ls -A env")),
        "Ann.txt\nBo.txt\nCy.txt\nall.csv\n"
    );
}

#[test]
fn an_interrupt_leaves_no_hidden_file() {
    let folder = folder("interrupted");
    assert_eq!(shell(&folder, "draw --split env; mkfifo pipe").code, 0);
    let before = contents(&folder.join("env"));
    for signal in ["INT", "TERM"] {
        // With nobody to read the pipe, the command waits with its envelopes staged.
        let args = "deal draw --players Ann,Bo,Cy --each-other --rounds 2 --split env --out pipe";
        let mut child = command().args(args.split(' ')).current_dir(&folder).spawn().unwrap();
        while fs::read_dir(folder.join("env")).unwrap().count() < 6 {
            assert_eq!(child.try_wait().unwrap(), None);
            std::thread::yield_now();
        }
        shell(&folder, &format!("kill -{signal} {}", child.id()));
        assert_eq!(child.wait().unwrap().code(), None);
        assert_eq!(contents(&folder.join("env")), before);
    }
}

#[test]
fn a_closed_pipe_never_changes_a_verdict() {
    let sheet = folder("closed-pipe").join("broken.csv");
    let rows: String = (0..3_000).map(|player| format!("P{player},a,a\n")).collect();
    fs::write(&sheet, format!("name,1,2\n{rows}")).unwrap();
    for (args, code) in [
        (&*format!("deal check {}", sheet.display()), 1),
        ("deal count --players 3 --items 2", 1),
        ("deal list --players 9 --items 9 --rounds 9", 0),
        ("play pig --script 2,Roll,9", 2),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ran = command().args(args.split(' ')).stdout(writer).stderr(Stdio::null()).status();
        assert_eq!(ran.unwrap().code(), Some(code), "{args}");
    }
}
