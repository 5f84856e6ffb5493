//! What the compiler makes of small games, as the disassembler shows it.

use evenhand::internal::disassemble;
use evenhand::{Rules, games};
use insta::assert_snapshot;

fn listing(text: &str) -> String {
    disassemble(&Rules::parse("test.game", text).unwrap().game(&[]).unwrap())
}

#[test]
fn constants_are_folded_but_dead_branches_stay() {
    let text = "players 2
        param goal = 10
        table pot = 0
        turn {
            pot += goal * 2 + 1
            if goal > 99 { reverse }
            if pot > goal { win }
        }";
    assert_snapshot!(listing(text));
}

#[test]
fn calls_are_inlined_and_their_arguments_folded() {
    let text = "players 2
        each score = 0
        fn double(n) = n * 2
        fn pay(p, n) { p.score += n }
        turn {
            pay(next, double(3))
            win
        }";
    assert_snapshot!(listing(text));
}

#[test]
fn a_roll_in_a_loop_keeps_only_the_live_registers() {
    let text = "players 2
        turn {
            let unused = d4
            let total = 0
            repeat 3 { total += d6 }
            if total > 12 { win }
        }";
    assert_snapshot!(listing(text));
}

#[test]
fn a_choice_offers_forks_and_switches() {
    let text = r#"players 2
        table left = 5
        turn {
            choose {
                Take if left > 0 => left -= 1
                Stop => end "stopped"
            }
            choose a in 1..2, b in [5, 3]
            tally "sum", a + b
        }"#;
    assert_snapshot!(listing(text));
}

#[test]
fn arrays_decks_and_dice_have_their_names() {
    let text = "players 2
        die coin { Heads: 2, Tails: 1 }
        deck pile { Red: 1, Black: 2 }
        table row[1..3] = 0
        each held[pile] = 0
        setup { row[2] = 2d6 }
        turn {
            me.held[draw(pile)] = 1
            if roll(coin) == Heads { refill(pile) }
            match row[2] { 2..6 => again, 8 => win }
        }";
    assert_snapshot!(listing(text));
}

#[test]
fn lists_of_players_go_on_the_stack() {
    let text = "players 3
        each x = 0
        turn {
            if any(p.x > me.x for p in others) { remove me }
        }";
    assert_snapshot!(listing(text));
}

#[test]
fn a_jump_to_a_jump_goes_straight_to_its_end() {
    let text = "players 2
        table pot = 0
        turn {
            if pot > 0 {
                if pot > 5 { pot = 0 }
            } else {
                pot = 7
            }
        }";
    assert_snapshot!(listing(text));
}

#[test]
fn only_close_patterns_get_a_jump_table() {
    let text = "players 2
        table pot = 0
        turn {
            match pot { 1 | 3..4 => pot = 2, _ => {} }
            match pot { 0 => again, 5_000..6_000 => win }
        }";
    assert_snapshot!(listing(text));
}

#[test]
fn a_variable_is_copied_only_if_it_can_change_before_it_is_used() {
    let text = "players 2
        table pot = 0
        table sum = 0
        fn grab() { pot = 0; 1 }
        turn {
            sum = pot + 1
            sum = pot + grab()
        }";
    assert_snapshot!(listing(text));
}

/// With the games above, this has every instruction.
#[test]
fn the_rarer_instructions_are_listed() {
    let text = "players 3
        deck pile { 1: 1, 5: 2 }
        each x = 0
        fn sign(n) { if n > 0 { return 1 } }
        turn {
            let seen[1..2] = false
            seen[sign(seated)] = size(pile) > previous.x
            if me.x in [2, me.x] and chance(1, 3) { put(pile, 5) }
            me.x = min(n for n in pile)
            win highest p.x for p in everyone
        }";
    assert_snapshot!(listing(text));
}

#[test]
fn the_listings_in_the_design_pages_are_real() {
    for page in ["docs/design.md", "docs/design/rules.md"] {
        let page = std::fs::read_to_string(page).unwrap();
        let block = |language| page.split(language).nth(1).unwrap().split("```").next().unwrap();
        assert_eq!(listing(block("```game\n")), block("```asm\n"));
    }
}

#[test]
fn every_bundled_game_disassembles_and_has_each_label_that_it_jumps_to() {
    for name in games::names() {
        let listing = disassemble(&games::rules(name).unwrap().game(&[]).unwrap());
        assert!(listing.starts_with("setup:\n") && listing.contains("\nturn:\n"), "{name}");
        let instructions = listing.lines().filter(|line| line.starts_with("    "));
        let is_label =
            |word: &&str| word.strip_prefix('L').is_some_and(|n| n.parse::<u32>().is_ok());
        for label in instructions.flat_map(|line| line.split([' ', ','])).filter(is_label) {
            assert!(listing.contains(&format!("\n{label}:\n")), "{name} lacks {label}");
        }
    }
}
