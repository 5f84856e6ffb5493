//! Every bundled game, by every method.

use evenhand::games;
use evenhand::odds::{Method, Options, Play, solve};

use crate::support::{assert_agree, figures};

/// Parameters that keep a game quick to solve exactly.
pub(super) fn small(name: &str) -> &'static [(&'static str, i64)] {
    match name {
        "chutes-and-ladders" => &[("players", 1)],
        "connect-four" => &[("height", 2)],
        "farkle" => &[("goal", 150)],
        "goofspiel" => &[("ranks", 3)],
        "liars-dice" => &[("sides", 3)],
        "kalah" => &[("pits", 3)],
        "ludo" => &[("players", 1), ("tokens", 1)],
        "no-thanks" => &[("last", 6), ("dealt", 3)],
        "first-orchard" => &[("fruit", 2)],
        "left-center-right" | "dreidel" => &[("stake", 2)],
        "pig" => &[("goal", 10)],
        "royal-game-of-ur" => &[("pieces", 1)],
        _ => &[],
    }
}

#[test]
fn exact_bounded_and_simulated_agree() {
    let (mut intervals, mut missed) = (0, 0);
    // These have no smaller form.
    for name in games::names().filter(|&name| !["love-letter", "yahtzee"].contains(&name)) {
        let game = games::rules(name).unwrap().game(small(name)).unwrap();
        // Best play with secrets has one method, and tests of its own.
        for style in [Play::Best, Play::Random].into_iter().skip(game.has_secrets().into()) {
            let options = Options::new().play([style]);
            let exact = solve(&game, &options.clone().exact()).unwrap();
            let bounded = solve(&game, &options.clone().decimal()).unwrap();
            assert_eq!((exact.method(), bounded.method()), (Method::Exact, Method::Bounded));
            assert_agree(&exact, &bounded, name);
            assert!(bounded.seats().iter().all(|seat| seat.error() <= 1e-9), "{name}");
            assert!(bounded.regret().is_none_or(|regret| regret.value() <= 1e-9), "{name}");
            let simulated = solve(&game, &options.simulate(20_000, 1)).unwrap();
            // A sample does not list an ending that the players always avoid.
            let mut truths = figures(&exact);
            truths.retain(|(label, it)| !label.starts_with("ending") || it.value() > 0.0);
            assert_eq!(truths.len(), figures(&simulated).len(), "{name}");
            for ((label, truth), (_, sample)) in truths.into_iter().zip(figures(&simulated)) {
                let errors_off =
                    (truth.value() - sample.value()).abs() / sample.error().max(f64::MIN_POSITIVE);
                assert!(errors_off < 1.6, "{name}, {label}: {truth:?} {sample:?}");
                (intervals, missed) = (intervals + 1, missed + usize::from(errors_off > 1.0));
            }
        }
    }
    assert!(intervals > 200 && missed * 50 <= intervals, "{missed} of {intervals} intervals miss");
}
