//! Random small games, solved by the engine and by a plain evaluator that keeps real seat numbers.

mod expression;
mod generate;
mod plain;
mod statement;

use evenhand::odds::{Options, Play};
use evenhand::{ErrorKind, Rules, play};

use self::plain::Unsolved;
use crate::support::{all_exact, exact, script_in, solve_with};

#[test]
fn the_engine_agrees_with_a_plain_evaluator() {
    let (mut solved, mut faulty) = (0, 0);
    for seed in 0..3_000 {
        let game = generate::game(seed);
        let styles = game.random.iter().map(|&r| if r { Play::Random } else { Play::Best });
        let options = Options::new().play(styles);
        let context = format!("seed {seed}, random seats {:?}:\n{}", game.random, game.text);
        match plain::solve(&game) {
            Ok(expected) => {
                let odds = solve_with(&game.text, &options);
                let odds = odds.unwrap_or_else(|error| panic!("{context}\n{error:?}"));
                let strings = |row: &[_]| row.iter().map(ToString::to_string).collect::<Vec<_>>();
                assert_eq!(all_exact(odds.seats()), strings(&expected.wins), "{context}");
                assert_eq!(
                    exact(odds.mean_turns().unwrap()),
                    expected.turns.to_string(),
                    "{context}"
                );
                let (_, tallies) = odds.tallies().next().unwrap();
                assert_eq!(all_exact(tallies.unwrap()), strings(&expected.tallies), "{context}");
                for (label, chance) in generate::ENDINGS.iter().zip(&expected.endings) {
                    let found = odds.endings().find(|(name, _)| name == label);
                    let found = found.map_or("0".to_owned(), |(_, chance)| exact(chance));
                    assert_eq!(found, chance.to_string(), "{context}");
                }
                solved += 1;
            }
            Err(Unsolved::Fault) => {
                let error = solve_with(&game.text, &options).expect_err(&context);
                assert_eq!(error.kind(), ErrorKind::BadInput, "{context}\n{error:?}");
                let script = script_in(&error).unwrap_or_else(|| panic!("{context}\n{error:?}"));
                let rules = Rules::parse("test.game", &game.text).unwrap();
                let replay =
                    play::scripted(&rules.game(&[]).unwrap(), &script, &play::Options::new());
                assert_eq!(
                    replay.outcome().err().map(|e| e.report()),
                    Some(error.report()),
                    "{context}"
                );
                faulty += 1;
            }
            Err(Unsolved::TooLarge) => {}
        }
    }
    assert!(solved > 1_500 && faulty > 200, "{solved} solved and {faulty} faulty");
}
