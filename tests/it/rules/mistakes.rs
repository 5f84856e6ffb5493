//! Each file in `tests/bad` has one mistake, and the snapshot beside it is what the author is told.

use evenhand::{ErrorKind, Rules, odds};

use crate::support::command;

#[test]
fn bad_rules() {
    let settings = || {
        let mut settings = insta::Settings::clone_current();
        settings.set_snapshot_path("../../bad");
        settings.set_prepend_module_to_snapshot(false);
        settings.set_omit_expression(true);
        settings
    };
    let files = std::fs::read_dir("tests/bad").unwrap().map(|file| file.unwrap().path());
    for path in files.filter(|path| path.extension().unwrap() == "game") {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let error = Rules::parse(&format!("{name}.game"), std::fs::read(&path).unwrap())
            .and_then(|rules| odds::solve(&rules.game(&[])?, &odds::Options::new()))
            .expect_err(name);
        assert!(
            error.kind() == ErrorKind::BadInput && error.line_and_column().is_some(),
            "{error}"
        );
        assert!(!error.report().contains(" --script"), "{error}");
        let told =
            command().args(["odds", &format!("{name}.game")]).current_dir("tests/bad").output();
        let told = String::from_utf8(told.unwrap().stderr).unwrap();
        assert_eq!(told.lines().next(), error.report().lines().next());
        settings().bind(|| insta::assert_snapshot!(name, told));
    }
}
