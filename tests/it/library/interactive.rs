//! Games in which one seat's choices come from outside.

use evenhand::internal::play::{Pause, Seating};
use evenhand::odds::{self, Options, Style};
use evenhand::play::{self, Outcome};
use evenhand::{Game, games};

fn game(name: &str, params: &[&str]) -> Game {
    games::rules(name).unwrap().game_from(params).unwrap()
}

fn against(game: &Game, style: &str, seat: usize) -> Seating {
    Seating::new(game, &Options::new().styles([style.parse::<Style>().unwrap()]), seat).unwrap()
}

fn played_out(seating: &Seating, seed: u64, mut choose: impl FnMut(&Pause) -> usize) -> Pause {
    let mut pause = seating.begin(seed).unwrap();
    while pause.options().len() > 0 {
        pause = seating.choose(&pause, choose(&pause)).unwrap();
    }
    pause
}

#[test]
fn no_line_of_play_beats_best_play_at_tic_tac_toe() {
    let game = game("tic-tac-toe", &[]);
    for seat in [0, 1] {
        let (seating, mut losses) = (against(&game, "best", seat), 0);
        let mut open = vec![seating.begin(0).unwrap()];
        while let Some(pause) = open.pop() {
            open.extend((0..pause.options().len()).map(|it| seating.choose(&pause, it).unwrap()));
            if let Outcome::Won { seats, .. } = pause.story().outcome().unwrap() {
                assert_eq!(seats, &[1 - seat]);
                losses += 1;
            }
        }
        assert!(losses > 0);
    }
}

#[test]
fn choosing_as_best_play_does_gives_the_seeded_game() {
    let game = game("pig", &["goal=25"]);
    let strategy = odds::strategy(&game, &Options::new()).unwrap();
    let (seating, options) =
        (against(&game, "best", 1), play::Options::new().play([odds::Play::Best]));
    for seed in 0..8 {
        let end = played_out(&seating, seed, |pause| {
            let best = strategy.choice_after(&pause.story().script().to_string()).unwrap().unwrap();
            pause.options().position(|it| it == best.option()).unwrap()
        });
        let seeded = play::seeded(&game, seed, &options).unwrap();
        assert_eq!(end.story().script().to_string(), seeded.script().to_string());
    }
}

#[test]
fn every_style_can_be_played_against_to_the_end_and_again() {
    let cases: [(&str, &[&str], &str); 8] = [
        ("pig", &["goal=20"], "hold_at:8"),
        ("pig", &["goal=20"], "search:20"),
        ("connect-four", &["width=7", "height=6"], "random"),
        ("kuhn-poker", &[], "best"),
        ("kuhn-poker", &[], "random"),
        ("goofspiel", &[], "search:20"),
        ("love-letter", &[], "search:10"),
        ("yahtzee", &[], "best"),
    ];
    for (name, params, style) in cases {
        let game = game(name, params);
        let seating = against(&game, style, game.players() - 1);
        let script = |seed| {
            let end = played_out(&seating, seed, |pause| pause.options().len() - 1);
            let script = end.story().script().to_string();
            let again = play::scripted(&game, &script, &play::Options::new());
            assert_eq!(again.outcome().unwrap(), end.story().outcome().unwrap(), "{name}");
            assert!(!matches!(again.outcome().unwrap(), Outcome::Waiting { .. }), "{name}");
            script
        };
        assert_eq!(script(3), script(3), "{name}");
    }
}

#[test]
fn the_position_has_no_secret_of_another() {
    let pause = against(&game("kuhn-poker", &[]), "best", 1).begin(2).unwrap();
    let secrets = pause.position().iter().filter(|it| it.is_secret());
    assert_eq!(Vec::from_iter(secrets.map(|it| (it.seat(), it.name()))), [(Some(1), "card")]);
}

#[test]
fn a_seat_or_an_option_that_is_not_there_is_refused() {
    let game = game("tic-tac-toe", &[]);
    assert!(Seating::new(&game, &Options::new(), 2).unwrap_err().message().contains("no seat 2"));
    let seating = against(&game, "random", 0);
    assert!(seating.choose(&seating.begin(0).unwrap(), 9).is_err());
}
