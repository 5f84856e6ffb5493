//! An owned strategy, asked for single choices.

use evenhand::odds::{self, Options, Play, Strategy};
use evenhand::{Error, ErrorKind, Rules, games, play};

fn pig(goal: i64, options: &Options) -> Strategy {
    let game = games::rules("pig").unwrap().game(&[("goal", goal)]).unwrap();
    odds::strategy(&game, options).unwrap()
}

fn option(decision: Result<Option<odds::Decision>, Error>) -> Option<String> {
    decision.unwrap().map(|decision| decision.option().to_owned())
}

/// With v(a, b) the mover's chance when the aims are a and b, v(0, 0) = 15/23 by aiming, and
/// v(0, 1) = 8/23 by shooting.
#[test]
fn the_duel_is_played_as_its_equations_say() {
    let rules = Rules::parse("duel.game", include_str!("../../../docs/design.in/duel.game"));
    let strategy = odds::strategy(&rules.unwrap().game(&[]).unwrap(), &Options::new()).unwrap();
    assert_eq!(strategy.odds().seats()[0].exact().unwrap().to_string(), "15/23");
    let at =
        |mine, theirs| option(strategy.choice_in([("next.aim", theirs), ("me.aim", mine)], ""));
    assert_eq!([at(0, 0), at(0, 1)], [Some("Aim".into()), Some("Shoot".into())]);
    // Whoever has aimed has one option, so the die is next.
    assert_eq!(at(1, 0), None);

    let after = |script| option(strategy.choice_after(script));
    assert_eq!(after("").unwrap(), "Aim");
    assert_eq!(after("Aim").unwrap(), "Shoot");
    assert_eq!(after("Shoot, 6").unwrap(), "Aim");
    assert_eq!(after("Shoot, 1"), None);
}

#[test]
fn every_row_of_the_table_is_the_answer_in_its_position() {
    let strategy = pig(12, &Options::new());
    let mut rows = Vec::new();
    let keep = |row: &[String]| {
        rows.push(row.to_vec());
        Ok::<(), Error>(())
    };
    strategy.for_each_row(keep).unwrap();
    assert!(rows.len() > 100);
    for row in &rows[1..] {
        let position = rows[0].iter().zip(row).take(3);
        assert_eq!(option(strategy.choice_in(position, &row[3])).unwrap(), row[4], "{row:?}");
    }
}

#[test]
fn a_game_of_best_play_makes_the_strategy_s_choices() {
    let game = games::rules("pig").unwrap().game(&[("goal", 50)]).unwrap();
    let strategy = odds::strategy(&game, &Options::new()).unwrap();
    let mut holds = 0;
    for seed in 0..4 {
        let story = play::seeded(&game, seed, &play::Options::new().play([Play::Best])).unwrap();
        let script = story.script().to_string();
        let entries: Vec<&str> = script.split(',').collect();
        for (at, &entry) in entries.iter().enumerate() {
            let due = option(strategy.choice_after(&entries[..at].join(",")));
            assert_eq!(due.as_deref(), entry.parse::<u8>().is_err().then_some(entry));
            holds += usize::from(entry == "Hold");
        }
    }
    assert!(holds > 0);
}

#[test]
fn a_seat_that_plays_at_random_has_no_choice_to_ask_for() {
    let strategy = pig(10, &Options::new().play([Play::Best, Play::Random]));
    assert!(option(strategy.choice_after("2")).is_some());
    assert_eq!(option(strategy.choice_after("1, 2")), None);
}

#[test]
fn a_question_that_fits_no_position_is_refused() {
    let strategy = pig(10, &Options::new());
    let refusal = |position: &[(&str, i64)], script| {
        let error = strategy.choice_in(position.iter().copied(), script).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::BadInput);
        format!("{} / {}", error.message(), error.hint().unwrap_or_default())
    };
    let [total, mine, theirs] = [("total", 2), ("me.score", 0), ("next.score", 0)];
    assert!(refusal(&[("totl", 2), mine, theirs], "").contains("`total`"));
    assert!(refusal(&[total, mine], "").contains("no value for `next.score`"));
    assert!(refusal(&[total, total, mine, theirs], "").contains("twice"));
    assert!(refusal(&[("total", 1), mine, theirs], "").contains("never begins a turn"));
    assert!(refusal(&[total, mine, theirs], "Roll, 7").contains('7'));
}

#[test]
fn a_strategy_outlives_its_game_and_crosses_threads() {
    let strategy = pig(10, &Options::new());
    let asked = std::thread::spawn(move || option(strategy.choice_after("2")));
    assert_eq!(asked.join().unwrap().unwrap(), "Roll");
}
