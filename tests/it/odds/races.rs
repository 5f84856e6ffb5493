//! Which games get the race shortcut, and that it gives what the general solver does.

use evenhand::Rules;
use evenhand::odds::{self, Odds, Options};

use crate::support::{Dice, assert_agree};

const DECLARATIONS: &str = "
    players 3
    param variant = 1
    param cells = 0
    deck pile { 1: 1, 2: 1 }
    table pot = 1
    table row[1..2] = 0
    table maybe_empty[1..cells] = 0
    each x = 0
    fn gain(p) { p.x = min(p.x + 1, 3) }
    fn hand_to(p) { pass to p }
    fn after(p) = p.next
    fn same(p) = p
    fn returned(p) { return p }
    fn whoever() { if me.x == 2 and d2 == 1 { return me }; next }
    fn never_called() { next.x = 0; pot += 1 }";

/// Each ends a turn that is a race up to there.
const RACES: &[&str] = &[
    "",
    "pass",
    "pass to next",
    "pass to me.next",
    "if d3 == 1 { pass to me }",
    "if d3 == 1 { again }",
    "if me.x == 1 { pass to next }; gain(me)",
    // Players in locals, arguments and lists.
    "let p = me; gain(p); pass to p.next",
    "gain(returned(me))",
    "for p in [me, me] { gain(p) }",
    "gain(roll([me]))",
    "if d4 == 1 { win highest p.x for p in [me] }",
    "let p = next; pass to p",
    "let p = next; let k = 2 * variant; pass to p",
    "let p = me; if d3 > 1 { p = next }; pass to p",
    "let p = next; if variant == 1 { pass to p }",
    "let p = next; pass to p; gain(p)",
    "hand_to(next)",
    "let p = next; hand_to(same(p))",
    "pass to after(same(me))",
    "pass to whoever()",
    "pass to if d3 == 1 { me } else { next }",
    "pass to match d3 { 1 => me, _ => next }",
    // The table may be read, and written where that can change nothing.
    "if pot + row[d2] + size(pile) + size(pile, 1) > me.x + 3 { gain(me) }",
    "let seen[1..2] = 0; seen[d2] = 1; if seen[1] == 1 { gain(me) }",
    "pot = pot; row[1] = row[1]",
    "for i in 1..cells { maybe_empty[i] += 1 }",
    "tally \"t\", me.x; if d20 == 1 { end \"rain\" }",
];

const NO_RACES: &[&str] = &[
    "gain(next)",
    "gain(previous)",
    "gain(after(me))",
    "if next.x > me.x { gain(me) }",
    "if next == me { gain(me) }",
    "if d6 == 1 { win next }",
    "tally \"t\" to next",
    "pass to previous",
    "pass to next.next",
    "for p in others { gain(p) }",
    "if d6 == 1 { win highest p.x for p in everyone }",
    "if seated > 2 { gain(me) }",
    "if d6 == 1 { reverse }",
    "if d6 == 1 and me.x == 0 { remove me; end \"gone\" }",
    "pot = 1 - pot",
    "pot = d2",
    "row[1] = row[2]",
    "row[d2] = 1",
    "let card = draw(pile); put(pile, card)",
    "refill(pile)",
    "choose { Stay => {} }",
    "choose n in 1..1",
    // Branches count whether or not they can be taken.
    "if variant == 2 { gain(next) }",
    "if false { pot += 1 }",
    "match 1 { _ => {}, 2 => reverse }",
    "pass; gain(next)",
    // Something may happen between naming the next player and passing to them, if only a copy.
    "let p = next",
    "let p = next; pass",
    "let p = next; gain(p); pass to p",
    "let p = next; gain(me); pass to p",
    "let p = next; if d2 == 1 { pass to p }; gain(p)",
    "let p = next; if variant == 2 { pass to p }; gain(p)",
    "let p = next; repeat 0 { pass to p }; gain(p)",
    "let p = next; for i in 1..cells { pass to p }; gain(p)",
    "let p = next; match variant { 2 => pass to p, _ => gain(p) }",
    "let p = me; repeat 2 { gain(p); p = next; if variant == 2 { pass to p } }",
    "let p = me; repeat 2 { gain(p); if d2 == 1 { pass to p }; p = next }",
    "let k = 1; repeat 2 { let p = next; if k == 1 and d2 == 1 { pass to p }; gain(p); k = 2 }",
    "let p = me; if d2 == 1 { p = next } else { pass to p }; gain(p)",
    "let p = me; if variant == 1 { p = next } else if true { pass to p }; gain(p)",
    "pass to if d3 > 1 { next } else { me }",
    "let p = next; let on = variant == 1; pass to p",
    "pass to same(next)",
    "let p = me; p = next; hand_to(p)",
    "pass to returned(next)",
    "pass to returned(me).next",
];

fn solve(ending: &str) -> Odds {
    let text = format!(
        "{DECLARATIONS}\nturn {{\nif d2 == 1 {{ gain(me) }}\nif d6 <= me.x {{ win }}\n{ending}\n}}"
    );
    let game = Rules::parse("test.game", text).and_then(|rules| rules.game(&[]));
    game.and_then(|game| odds::solve(&game, &Options::new().decimal())).expect(ending)
}

/// Whether the shortcut is taken. Either way, the figures are those of the general solver.
fn is_solved_as_race(ending: &str) -> bool {
    // A look at the others makes it no race, and changes nothing.
    let (odds, general) = (solve(ending), solve(&format!("let everybody = seated\n{ending}")));
    assert_agree(&odds, &general, ending);
    odds.positions() < general.positions()
}

#[test]
fn a_game_whose_players_never_meet_is_a_race() {
    for ending in RACES {
        assert!(is_solved_as_race(ending), "{ending}");
    }
}

#[test]
fn a_game_whose_players_might_meet_is_no_race() {
    for ending in NO_RACES {
        assert!(!is_solved_as_race(ending), "{ending}");
    }
}

/// Statements that hand the next player about in `p`, within branches and loops.
fn near_race(dice: &mut Dice, depth: usize) -> String {
    const SIMPLE: [&str; 8] = [
        "p = next",
        "p = next; pass to p",
        "hand_to(whoever())",
        "p = same(me)",
        "pass to p",
        "gain(p)",
        "gain(p)",
        "tally \"t\" to p",
    ];
    let condition = dice.pick(&["true", "variant == 2", "d2 == 1", "me.x > 0 and variant == 1"]);
    let form = if depth == 0 { 0 } else { dice.below(8) };
    if form < 2 {
        return dice.pick(&SIMPLE).to_owned();
    }
    let (a, b) = (near_race(dice, depth - 1), near_race(dice, depth - 1));
    match form {
        2 => format!("{a}; {b}"),
        3 => format!("if {condition} {{ {a} }}; {b}"),
        4 => format!("if {condition} {{ {a} }} else {{ {b} }}"),
        5 => format!("match d2 {{ 1 => {{ {a} }}, _ => {{ {b} }} }}"),
        6 => format!("repeat {} {{ {a} }}; {b}", dice.below(3)),
        _ => format!("repeat 2 {{ {a}; {b} }}"),
    }
}

#[test]
fn the_shortcut_never_changes_the_figures_of_a_random_near_race() {
    let ending = |seed| format!("let p = me; {}", near_race(&mut Dice(seed), 2));
    let races = (0..600).filter(|&seed| is_solved_as_race(&ending(seed))).count();
    assert!((150..450).contains(&races), "{races}");
}
