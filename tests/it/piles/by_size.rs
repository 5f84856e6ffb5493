//! Rules whose moves depend on the pile or on the last move.
//!
//! `random_piles` holds the first kind against minimax. Here they meet piles that it cannot reach.

use std::collections::{BTreeMap, HashMap};

use dashu_int::UBig;
use evenhand::Integer;
use evenhand::piles::{self, Options, Player, Rule, Sizes};
use serde_json::json;

use crate::support::{Dice, json, run, run_with};

/// A rule's text, and the most that it takes from a pile.
struct Maximum {
    rule: Rule,
    most: Box<dyn Fn(u64) -> u64>,
}

impl Maximum {
    fn fraction(divisor: u64) -> Self {
        let rule = format!("take:1..pile/{divisor}").parse().unwrap();
        Self { rule, most: Box::new(move |pile| pile / divisor) }
    }

    fn square_root() -> Self {
        Self { rule: "take:1..sqrt(pile)".parse().unwrap(), most: Box::new(u64::isqrt) }
    }

    /// By the recurrence, one step at a time.
    fn value(&self, mut pile: u64) -> u64 {
        while pile > 0 && (self.most)(pile) == (self.most)(pile - 1) {
            pile -= (self.most)(pile) + 1;
        }
        (self.most)(pile)
    }

    fn values(&self, low: u64, high: u64) -> Vec<u64> {
        let values = piles::values(&self.rule, &Sizes::new(low, high).unwrap(), &Options::new());
        values.unwrap().iter().map(|value| small(&value)).collect()
    }

    fn lost(&self, ranges: &[Sizes], options: &Options) -> u128 {
        piles::count(&self.rule, ranges, options).unwrap().second().to_string().parse().unwrap()
    }
}

fn small(number: &Integer) -> u64 {
    number.to_u64().unwrap()
}

#[test]
fn huge_piles_agree_with_single_steps_of_the_recurrence() {
    let mut dice = Dice(11);
    let divisors = [2, 3, 10, 1000, 54_321];
    let mut games: Vec<_> = divisors.map(|k| (Maximum::fraction(k), 1_000_000)).into();
    games.extend([(Maximum::square_root(), 1_000_000), (Maximum::fraction(200_000), 9_000)]);
    for (game, millions) in games {
        let mut pile = || (dice.below(millions) * 1_000_000 + dice.below(1_000_000)) as u64;
        let (a, b) = (pile(), pile());
        let expected: Vec<_> = (a..a + 6).map(|pile| game.value(pile)).collect();
        assert_eq!(game.values(a, a + 5), expected, "{} {a}", game.rule);

        // A pile has one move to the other's value, if it may take at least that much.
        let verdict = piles::moves(&game.rule, [a, b], &Options::new()).unwrap();
        let can_match = |from, to| usize::from(game.value(to) <= (game.most)(from));
        assert_eq!(verdict.moves().len(), can_match(a, b) + can_match(b, a));
        for left in verdict.moves() {
            let [x, y] = [small(&left[0]), small(&left[1])];
            let is_move =
                (y == b && a - x <= (game.most)(a)) || (x == a && b - y <= (game.most)(b));
            assert!(is_move && game.value(x) == game.value(y), "{} {a} {b}", game.rule);
        }
    }
}

#[test]
fn counts_of_a_few_piles_agree_with_trying_every_start() {
    let mut dice = Dice(12);
    for case in 0..120 {
        // Narrow ranges of large piles have too many values for anything but meeting in the middle.
        let (game, far) = match case % 4 {
            0 => (Maximum::square_root(), 3_000_000),
            1 => (Maximum::fraction(2), 40),
            _ => (Maximum::fraction(2 + dice.below(4) as u64), 1 << 30),
        };
        let (misere, unordered, piles) = (dice.below(2) == 0, case % 3 == 0, 1 + dice.below(5));
        let around = dice.below(far) as u64;
        let mut ranges: Vec<_> = (0..piles)
            .map(|_| around + dice.below(6) as u64)
            .map(|low| (low, low + [200, 60, 20, 9, 6][piles - 1]))
            .collect();
        if unordered || case % 5 == 0 {
            ranges = vec![ranges[0]; piles];
        }
        // By the last pile, the XOR, and whether a value is above 1.
        let mut starts = HashMap::from([((0, 0, false), 1u128)]);
        for &(low, high) in &ranges {
            let fewer = std::mem::take(&mut starts);
            for (pile, value) in (low..=high).map(|pile| (pile, game.value(pile))) {
                for (&(_, sum, is_large), count) in fewer.iter().filter(|(key, _)| key.0 <= pile) {
                    let key = (pile * u64::from(unordered), sum ^ value, is_large || value > 1);
                    *starts.entry(key).or_default() += count;
                }
            }
        }
        starts.retain(|&(_, sum, is_large), _| sum == u64::from(misere && !is_large));
        let sizes: Vec<_> = ranges.iter().map(|&(a, b)| Sizes::new(a, b).unwrap()).collect();
        let options = Options::new().misere(misere).unordered(unordered);
        let context = format!("{} {ranges:?} misere={misere} unordered={unordered}", game.rule);
        let lost: u128 = starts.values().sum();
        assert_eq!(game.lost(&sizes, &options), lost, "{context}");
        assert_eq!(game.lost(&sizes, &options.modulus(12)), lost % 12, "{context}");
    }
}

#[test]
fn counts_of_long_ranges_agree_with_the_listed_values() {
    for game in [Maximum::fraction(2), Maximum::fraction(5), Maximum::square_root()] {
        let (low, high) = (17, 3000);
        let mut counts = vec![0u128; 2048];
        (low..=high).for_each(|pile| counts[game.value(pile) as usize] += 1);
        let pairs: Vec<u128> = (0..2048)
            .map(|sum| (0..2048).map(|value| counts[value] * counts[value ^ sum]).sum())
            .collect();
        let dot = |a: &[u128], b: &[u128]| a.iter().zip(b).map(|(a, b)| a * b).sum();
        let expected = [counts[0], pairs[0], dot(&pairs, &counts), dot(&pairs, &pairs)];
        for (piles, lost) in (1..).zip(expected) {
            let ranges = [Sizes::new(low, high).unwrap().piles(piles)];
            assert_eq!(game.lost(&ranges, &Options::new()), lost, "{} {piles}", game.rule);
        }
    }
}

#[test]
fn counts_of_many_piles_agree_with_convolution() {
    let cases = [(2, 1, 700), (2, 0, 513), (2, 9, 600), (3, 1 << 40, (1 << 40) + 6), (3, 1, 500)];
    for ((divisor, low, high), modulus) in cases.into_iter().zip([1 << 20, 999_983].repeat(3)) {
        let game = Maximum::fraction(divisor);
        let values: Vec<_> = (low..=high).map(|pile| game.value(pile)).collect();
        let mut starts = BTreeMap::from([(0, 1)]);
        for piles in 1..=12 {
            for (sum, count) in std::mem::take(&mut starts) {
                values.iter().for_each(|value| *starts.entry(sum ^ value).or_default() += count);
            }
            starts.values_mut().for_each(|count| *count %= modulus);
            let ranges = [Sizes::new(low, high).unwrap().piles(piles)];
            let found = game.lost(&ranges, &Options::new().modulus(modulus));
            let expected = starts.get(&0).copied().unwrap_or(0);
            assert_eq!(found, expected, "{} {low}..{high} {piles}", game.rule);
        }
    }
}

#[test]
fn known_losing_piles_hold_at_any_size() {
    // Taking at most half, the losing piles are the 2^k - 1.
    assert_eq!(json("piles count take:1..pile/2 1..2^500")["second"], "500");
    let left = ((UBig::ONE << 500) - 1u8).to_string();
    assert_eq!(json("piles move take:1..pile/2 2^500")["moves"], json!([[left]]));
    // With the root, each is the first that cannot reach the one before it.
    let next = |&lost: &u64| (lost + lost.isqrt()..).find(|pile| pile - pile.isqrt() > lost);
    let lost = std::iter::successors(Some(0), next).take_while(|&pile| pile <= 10u64.pow(10));
    assert_eq!(json("piles count take:1..sqrt(pile) 0..1e10")["second"], lost.count().to_string());
    assert_eq!(
        json("piles values take:1..sqrt(pile) 1e600")["values"][0],
        format!("1{:0>300}", "")
    );
    assert_eq!(json("piles move take:1..pile/1e30 1e29 5")["winner"], "second");
    assert_eq!(json("piles move take:1..pile/1 3 4 5"), json("piles move nim 3 4 5"));
}

/// Whether the player to move wins, for each pile and each most that may be taken from it.
fn fibonacci_minimax(len: usize, misere: bool) -> Vec<Vec<bool>> {
    let mut wins: Vec<Vec<bool>> = Vec::new();
    for pile in 0..len {
        let is_winning = |take: usize| !wins[pile - take][(2 * take).min(pile - take)];
        let row =
            (0..=pile).map(|most| if most == 0 { misere } else { (1..=most).any(is_winning) });
        wins.push(row.collect());
    }
    wins
}

#[test]
fn fibonacci_nim_agrees_with_minimax() {
    let (rule, mut dice) = ("fibonacci-nim".parse().unwrap(), Dice(13));
    for misere in [false, true] {
        let (wins, options) = (fibonacci_minimax(400, misere), Options::new().misere(misere));
        let is_won = |pile: usize| wins[pile][pile.saturating_sub(1)];
        for pile in 0..400 {
            let verdict = piles::moves(&rule, [pile], &options).unwrap();
            assert_eq!(verdict.winner() == Player::First, is_won(pile), "{pile} {misere}");
            let winning = (1..pile).filter(|&left| !wins[left][left.min(2 * (pile - left))]);
            let winning: Vec<Vec<Integer>> = winning.map(|left| vec![left.into()]).collect();
            assert_eq!(verdict.moves(), winning, "{pile} {misere}");

            let low = dice.below(pile + 1);
            let starts = piles::count(&rule, &[Sizes::new(low, pile).unwrap()], &options).unwrap();
            let lost = (low..=pile).filter(|&pile| !is_won(pile)).count();
            assert_eq!(starts.second(), &lost.into(), "{low}..{pile} {misere}");
        }
    }
}

#[test]
fn fibonacci_nim_is_answered_at_any_size() {
    let mut numbers = vec![UBig::ONE, UBig::from(2u8)];
    while numbers.len() < 3000 {
        numbers.push(&numbers[numbers.len() - 1] + &numbers[numbers.len() - 2]);
    }
    let moves = |pile: &UBig| json(&format!("piles move fibonacci-nim {pile}"))["moves"].clone();
    let (top, middle) = (&numbers[2999], &numbers[1500]);
    assert_eq!(moves(top), json!([]));
    let left = [top.to_string(), (top + middle).to_string()];
    assert_eq!(moves(&(top + middle + 3u8)), json!([[left[0]], [left[1]]]));
    for (high, lost) in [(top.clone(), "3000"), (top - 1u8, "2999")] {
        assert_eq!(json(&format!("piles count fibonacci-nim 1..{high}"))["second"], lost);
    }
}

#[test]
fn near_misses_work_or_are_given_the_form_that_does() {
    for (typed, code, words) in [
        ("take:1..pile / 2", 0, "  15\n"),
        ("Take: 1 .. floor(Pile // 2)", 0, "  15\n"),
        ("take:1..sqrt( pile )", 0, "  17\n"),
        ("take:1..pile", 0, "  nothing\n"),
        ("take:1..n/2", 2, "did you mean `take:1..pile/2`"),
        ("take:0..pile/3", 2, "did you mean `take:1..pile/3`"),
        ("take:sqrt(n)", 2, "did you mean `take:1..sqrt(pile)`"),
        ("take:2..pile/2", 2, "\"take-if:take >= 2 and take <= pile / 2\""),
        ("take-if:take >= 2 and take <= pile / 2", 0, "first player"),
        ("take:1..pile/0", 2, "not by `0`"),
        ("take:1..pile/K", 2, "any whole number"),
        ("take:1..2*pile/3", 2, "take-if:3 * take <= 2 * pile"),
        ("take:1..pile/2,5", 2, "`take:1..pile/2`"),
        ("take:1..2*last", 2, "`fibonacci-nim`"),
        ("1..pile/2", 2, "`take:1..pile/2`"),
        ("take:fibonacci-nim", 2, "did you mean `fibonacci-nim`"),
        ("fibonacci", 2, "did you mean `fibonacci-nim`"),
        ("take:fibonaci", 2, "did you mean `take:fibonacci`"),
    ] {
        let ran = run_with(&["piles", "move", typed, "20"], b"");
        let text = ran.out + &ran.err;
        assert!(ran.code == code && text.contains(words), "{typed}: {text}");
    }
}

#[test]
fn what_cannot_be_answered_is_refused_with_its_cause() {
    for (args, code, words) in [
        ("move fibonacci-nim 5 8", 2, "one pile"),
        ("count fibonacci-nim 1..9 --piles 2", 2, "one pile"),
        ("values fibonacci-nim 1..9", 2, "the last one"),
        ("values fibonacci-nim 1..1e18 --format csv", 2, "the last one"),
        ("period fibonacci-nim", 2, "the last one"),
        ("period take:1..pile/2", 3, "grow without end"),
        ("period take:1..sqrt(pile)", 3, "grow without end"),
        ("period take:1..pile/1", 3, "`take:1..pile/1` has no period"),
        ("move take:1..pile/1e15 1e30", 3, "recurrence"),
        ("count take:1..pile/1e15 1..1e30", 3, "recurrence"),
        ("values take:1..pile/2 0..1e12", 3, "listed"),
        ("values take:1..sqrt(pile) 0..1e12", 3, "listed"),
        ("count take:1..sqrt(pile) 1..1e18 --piles 2", 3, "too many different nim-values"),
        ("count take:1..pile/3 1..1e12 --piles 40", 3, "too many different nim-values"),
    ] {
        let ran = run(&format!("piles {args}"));
        assert!(ran.code == code && ran.err.contains(words), "{args}: {} {}", ran.code, ran.err);
    }
}
