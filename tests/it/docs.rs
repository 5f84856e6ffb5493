//! The examples in the README and the manual.

use std::fs::{read_dir, read_to_string};

#[test]
fn commands_print_what_the_docs_show() {
    trycmd::TestCases::new()
        .register_bin("evenhand", std::path::Path::new(env!("CARGO_BIN_EXE_evenhand")))
        .case("README.md")
        .case("docs/*.md");
}

#[test]
fn sheets_in_the_docs_are_those_that_are_dealt() {
    let page = read_to_string("docs/rotas.md").unwrap();
    for file in read_dir("docs/rotas.in").unwrap() {
        assert!(page.contains(&read_to_string(file.unwrap().path()).unwrap()));
    }
}

#[test]
fn rules_in_the_docs_are_those_that_run() {
    let folders =
        ["docs/cookbook.in", "docs/design.in", "docs/secrets.in", "docs/tutorial.in", "games"];
    let files = folders.into_iter().flat_map(|folder| read_dir(folder).unwrap());
    let games: Vec<String> =
        files.map(|file| read_to_string(file.unwrap().path()).unwrap()).collect();
    let pages =
        ["README.md", "docs/cookbook.md", "docs/design.md", "docs/secrets.md", "docs/tutorial.md"]
            .map(|page| read_to_string(page).unwrap())
            .concat();
    let shown: Vec<&str> =
        pages.split("```game\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(shown.len() >= 4);
    for rules in shown {
        assert!(games.iter().any(|game| game.contains(rules)), "{rules}");
    }
}
