//! A search in a game with secrets knows what its player has seen, and no more.

use evenhand::odds::{Figure, Odds, Options, Style};
use evenhand::{ErrorKind, Rules, play};

use crate::support::{json, run, script_in, solve, solve_with};

fn searched(text: &str, games: u64) -> Odds {
    solve_with(text, &Options::new().styles([Style::search(200)]).simulate(games, 1)).unwrap()
}

#[track_caller]
fn assert_covers(share: &Figure, truth: f64) {
    assert!((share.value() - truth).abs() <= share.error(), "{share:?} against {truth}");
}

/// A card is dealt, and guessed after some turns of unseen rolls.
fn guessing(turns: u32, sight: &str) -> String {
    format!(
        "players 1
         secret deck pack {{ 1..4 }}
         secret table card = 0
         secret table noise = 0
         table clock = 0
         setup {{ card = draw(pack); {sight} }}
         turn {{
           if clock < {turns} {{ clock += 1; noise = d6; choose {{ Wait => pass }} }}
           choose guess in 1..4
           if guess == card {{ win }}
           end
         }}"
    )
}

#[test]
fn it_switches_at_monty_hall() {
    let wins = &json("odds monty-hall --play search:300 --simulate 1500 --seed 1")["seats"][0];
    assert!(
        (wins["value"].as_f64().unwrap() - 2.0 / 3.0).abs() <= wins["error"].as_f64().unwrap(),
        "{wins}"
    );
}

#[test]
fn it_guesses_an_unseen_card_at_the_rate_of_chance() {
    assert_covers(&searched(&guessing(0, ""), 1_000).seats()[0], 0.25);
    assert_covers(&searched(&guessing(100, ""), 200).seats()[0], 0.25);
}

#[test]
fn it_remembers_a_card_that_it_was_shown() {
    assert_eq!(searched(&guessing(100, "show card to me"), 50).seats()[0].value(), 1.0);
    assert_covers(&searched(&guessing(30, "show card % 2"), 300).seats()[0], 0.5);
}

#[test]
fn it_learns_no_more_from_a_clue_than_best_play_can() {
    let clued = |sides: u32, clue: &str| {
        format!(
            "players 1
             turn {{
               secret let a = d{sides}; secret let b = d{sides}
               show {clue}
               choose guess in 0..1
               if guess == a % 2 {{ win }}
               end
             }}"
        )
    };
    for text in [clued(6, "a * b"), clued(300, "(a * a * 7919 + b * b * b) % 1009")] {
        let (best, found) = (solve(&text).unwrap().seats()[0].value(), searched(&text, 300));
        assert!(found.seats()[0].value() <= best + found.seats()[0].error(), "{text}");
    }
    assert_covers(&searched(&clued(1_000_000_000, "a + b"), 500).seats()[0], 0.5);

    // No search for another pair with this product can succeed, and the report owns up to that.
    let answer = serde_json::to_value(searched(&clued(1_000_000_000, "a * b + a / 7"), 1)).unwrap();
    assert_eq!(answer["true_starts"], 1);
}

#[test]
fn it_pays_to_look_when_that_is_worth_it() {
    let text = r#"players 1
        play for highest "p"
        turn {
          secret let coin = d2
          choose { Guess => {}, Look => { tally "p", -1; show coin } }
          choose guess in 1..2
          if guess == coin { tally "p", 10 }
          end
        }"#;
    assert!(searched(text, 200).points().unwrap().seats().unwrap()[0].value() > 8.7);
}

#[test]
fn it_beats_random_players_at_love_letter_on_any_number_of_threads() {
    let args = "odds love-letter --play search:60,random,random --simulate 300 --seed 1";
    let found = json(args);
    assert!(found["seats"][0]["value"].as_f64().unwrap() > 0.48 && found["true_starts"].is_null());
    let args = args.replace("300", "20");
    assert_eq!(run(&format!("{args} --threads 1")).out, run(&format!("{args} --threads 3")).out);
}

#[test]
fn it_plays_a_game_with_loops_and_whole_hands_turned_up() {
    let text = "players 2
        secret deck pack { 1..13: 4 }
        secret each deck hand of pack
        each score = 0
        turn {
          refill(pack)
          for p in everyone { put(p.hand, draw(pack, 5)) }
          choose { Stand => {}, Swap => { take(me.hand); put(me.hand, draw(pack, 5)) } }
          for p in everyone { show cards(p.hand) }
          if sum(cards(me.hand)) > sum(cards(next.hand)) { me.score += 1 }
          for p in everyone { take(p.hand) }
          if me.score == 3 { win }
        }";
    let options = Options::new().styles([Style::search(100), "random".parse().unwrap()]);
    let odds = solve_with(text, &options.simulate(20, 1)).unwrap();
    assert!(serde_json::to_value(odds).unwrap()["true_starts"].is_null());
}

#[test]
fn a_world_that_goes_round_unseen_for_ever_does_not_fit() {
    let text = "players 1
        secret table stuck = false
        secret table noise = 0
        setup { stuck = chance(1, 20) }
        turn { if stuck { noise = d2; again }; choose x in 1..2; if x == 1 { win }; end }";
    let odds =
        solve_with(text, &Options::new().styles([Style::search(20)]).simulate(2, 1)).unwrap();
    assert_eq!(odds.seats()[0].value(), 1.0);
}

#[test]
fn it_tells_which_dice_were_rolled_from_what_they_show() {
    let text = "players 1
        secret table pips[1..6] = 0
        turn {
          secret let narrow = chance(1, 2)
          for i in 1..6 { pips[i] = if narrow { roll(2..5) } else { d6 } }
          show [pips[i] for i in 1..6]
          choose guess in [true, false]
          if guess == narrow { win }
          end
        }";
    let options = Options::new().styles(["random".parse().unwrap()]).after("true,2,3,4,5,2,3");
    let worth = |options: &Options| {
        solve_with(text, options).unwrap().choice().unwrap().options().next().unwrap().1.clone()
    };
    assert_covers(&worth(&options.clone().simulate(500, 1)), worth(&options).value());
}

#[test]
fn a_mistake_in_an_imagined_world_has_a_script_that_reaches_it() {
    let text = "players 1
        turn { secret let x = d20; choose y in 1..2; if y == 2 { tally \"t\", 1 / (x + d2 - 2) }; win }";
    let error =
        solve_with(text, &Options::new().styles([Style::search(500)]).simulate(1, 1)).unwrap_err();
    assert_eq!((error.kind(), script_in(&error).as_deref()), (ErrorKind::BadInput, Some("1,2,1")));
    let game = Rules::parse("test.game", text).unwrap().game(&[]).unwrap();
    let story = play::seeded(&game, 1, &play::Options::new().styles([Style::search(500)])).unwrap();
    assert_eq!(story.outcome().unwrap_err().report(), error.report());
}
