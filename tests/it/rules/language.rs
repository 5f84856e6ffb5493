//! What the language means, on points that random rules do not reach.

use evenhand::odds::{Options, Play};

use crate::support::{all_exact, exact, solve, solve_with};

#[track_caller]
fn assert_seats(text: &str, expected: &[&str]) {
    assert_eq!(all_exact(solve(text).unwrap().seats()), expected, "{text}");
}

/// The mean of `expression`, which may use `declarations`.
#[track_caller]
fn mean(declarations: &str, expression: &str) -> String {
    let text = format!("players 3\n{declarations}\nturn {{ tally \"x\", {expression}; win }}");
    exact(&solve(text).unwrap().tallies().next().unwrap().1.unwrap()[0])
}

#[test]
fn operators_bind_as_documented() {
    let truth = |condition| mean("", &format!("if {condition} {{ 1 }} else {{ 0 }}"));
    assert_eq!(mean("", "1 + 2 * 3 - 8 / 2 / 2 - -7 % 3"), "3");
    assert_eq!(mean("", "-9_223_372_036_854_775_808 + 9_223_372_036_854_775_807"), "-1");
    assert_eq!(truth("not 1 == 2 and 3 in 1 + 1..2 * 2"), "1");
    assert_eq!(truth("3 in 4..2 or 1 in []"), "0");
}

#[test]
fn declarations_run_like_any_other_code() {
    let declarations = "fn square(n) = n * n
        param side = players + 1
        const squares = [square(side), sum(n for n in 1..side)]
        table cell[squares] = max(s for s in squares)
        each rank = cell[10] + seat";
    assert_eq!(mean(declarations, "previous.rank"), "18");
}

#[test]
fn a_face_is_the_same_everywhere() {
    let declarations = "die coin { Heads: 1, Tails: 3 }
        deck bag { Edge: 5, Tails: 2 }
        table pile[bag] = 7";
    assert_eq!(mean(declarations, "size(bag, roll(coin)) + pile[Tails]"), "17/2");
    assert_eq!(mean(declarations, "count(face in bag for face in coin)"), "1");
}

#[test]
fn a_function_takes_any_type_that_it_does_not_care_about() {
    let declarations = "each n = seat\nfn either(a, b) = roll([a, b])";
    assert_eq!(mean(declarations, "either(either(me, next).n, either(10, 20))"), "31/4");
}

#[test]
fn words_are_keywords_only_in_their_places() {
    let text = "players 2
        table turn = 0; table table = 1
        die die { game: 1 }
        fn max(to) = to + table
        turn {
          let to = next; let highest = to; let size = max(turn)
          turn = size
          if turn == 2 { win highest }
          pass to to
        }";
    assert_seats(text, &["1", "0"]);
}

#[test]
fn line_ends_count_again_in_braces_inside_brackets() {
    assert_eq!(
        mean("", "(1 +\n match 2 {\n 1 => 10\n 2 => 20\n } + if false { 1 }\n else { 2 })"),
        "23"
    );
}

#[test]
fn a_local_array_may_be_indexed_by_players() {
    let text = "players 3
        turn {
          let votes[everyone] = 0
          for p in everyone { votes[roll([p.next, me])] += 1 }
          win highest votes[p] for p in everyone
        }";
    assert_seats(text, &["5/6", "1/12", "1/12"]);
}

#[test]
fn a_removed_player_finishes_their_turn() {
    let text = "players 3\neach n = 1\nturn { remove me; choose { Give => win next, Keep if me.n == 1 => win } }";
    assert_seats(text, &["1", "0", "0"]);
}

#[test]
fn setup_adds_no_turn_and_may_pass_or_end_the_game() {
    let odds = solve("players 3\nsetup { match d3 { 1 => win previous, 2 => remove me, 3 => {} } }\nturn { win }").unwrap();
    assert_eq!(all_exact(odds.seats()), ["1/3", "1/3", "1/3"]);
    assert_eq!(exact(odds.mean_turns().unwrap()), "2/3");
}

#[test]
fn tied_teams_split_the_win_whatever_their_size() {
    assert_seats("players 3\nteam seat % 2\nturn { win highest 0 for p in everyone }", &["1/2"; 3]);
    assert_seats(
        "players 3\nteam seat % 2\nturn { win highest p.team for p in everyone }",
        &["0", "1", "0"],
    );
}

#[test]
fn an_ending_is_worth_a_fair_share_to_rivals_and_nothing_to_one_side() {
    let gamble = "turn { choose {
        Draw => end \"draw\"
        Gamble => if chance(2, 5) { win } else { win next }
    } }";
    assert_seats(&format!("players 2\n{gamble}"), &["0", "0"]);
    assert_seats(&format!("players 3\n{gamble}"), &["2/5", "3/5", "0"]);
    let alone = "players 1\nturn { choose { Stop => end \"a\", Try => if chance(1, 9) { win } else { end \"b\" } } }";
    assert_seats(alone, &["1/9"]);
}

#[test]
fn endings_are_those_that_play_could_reach() {
    let odds = solve(
        "players 1\nturn { if false { end \"a\" }; choose { Win => win, Quit => end \"b\" } }",
    )
    .unwrap();
    let endings: Vec<_> = odds.endings().map(|(label, chance)| (label, exact(chance))).collect();
    assert_eq!(endings, [("b", "0".to_owned())]);
    assert_eq!(exact(odds.regret().unwrap()), "0");
}

#[test]
fn an_error_counts_only_if_play_can_reach_it() {
    let text = "players 1\ndie rigged { 0: 0, 1: 1 }\nturn { if chance(0, 2) { let x = 1 / 0 }; let y = 1 / roll(rigged); win }";
    assert_seats(text, &["1"]);
}

#[test]
fn ways_through_a_turn_merge() {
    let spelled_out =
        (0..40).map(|n| format!("let x{n} = d6; total += x{n}\n")).collect::<String>();
    let declarations =
        format!("fn long() {{ let total = 0\n{spelled_out}repeat 60 {{ total += d6 }}; total }}");
    let middle = |roll| mean(&declarations, &format!("if {roll} == 350 {{ 1 }} else {{ 0 }}"));
    assert_eq!(middle("long()"), middle("100d6"));
    assert!(middle("100d6").len() > 140);
}

#[test]
fn styles_must_fit_the_seats() {
    let error =
        solve_with("players 3\nturn { win }", &Options::new().play([Play::Best; 2])).unwrap_err();
    assert_eq!(error.message(), "2 styles given for 3 players");
}

#[test]
fn an_author_s_own_name_hides_a_later_word() {
    let words = "play record strategy prefer chooses from of take cards top bottom highest lowest \
                 secret secretly show search best random";
    for word in words.split_whitespace() {
        let uses = [
            "table W = 1\nturn { W += d2; W = W * 1\nif W == 2 { win }; win next }",
            "turn { let W = d2\nW -= 1; if W == 0 { win }; win next }",
            "each W = 1\nturn { me.W += d2; if me.W == 2 { win }; win next }",
            "table W[1..2] = 0\nturn { W[d2] = 1; if W[1] == 1 { win }; win next }",
            "fn W(a, b) { if a == b { win } }\nturn { W(d2, 1); win next }",
            "fn W(a) = a + 1\nturn { if W(d2) == 2 { win }; win next }",
            "deck W { A: 1, B: 1 }\nturn { if draw(W) == A { win }; win next }",
            "die coin { W: 1, Other: 1 }\nturn { match roll(coin) { W => win, _ => win next } }",
            "turn { choose { W => if d2 == 1 { win } }; win next }",
            "turn { choose W in 1..1; if d2 == W { win }; win next }",
            "turn { for W in others { if d2 == 1 { win W } }; win }",
        ];
        for rules in uses {
            assert_seats(&format!("players 2\n{}", rules.replace('W', word)), &["1/2", "1/2"]);
        }
    }
}

#[test]
fn a_pool_is_one_fork_over_multisets() {
    // The highest of five d20, by the chance that all five are at most each face.
    let total: i64 = (1..=20_i64).map(|face| face * (face.pow(5) - (face - 1).pow(5))).sum();
    let expected = evenhand::Fraction::new(total, 20_i64.pow(5)).unwrap();
    assert_eq!(mean("", "sum(top(roll(1..20, 5), 1))"), expected.to_string());
    assert_eq!(mean("deck pack { 1..13: 4 }", "size(draw(pack, 5), 1)"), "5/13");
}
