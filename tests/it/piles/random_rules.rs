//! Random pile rules against plain twins: minimax, and nim-values by trying every move.

use std::collections::{BTreeSet, HashMap};

use dashu_int::{IBig, UBig};
use evenhand::Integer;
use evenhand::piles::{self, Options, Player, Rule, Sizes};

use crate::support::Dice;

type Piles = Vec<usize>;

/// A rule's text, and what its moves leave of a pile.
struct Plain {
    text: String,
    leaves: Box<dyn Fn(usize) -> Vec<Piles>>,
}

fn taking(text: String, may: impl Fn(usize, usize) -> bool + 'static) -> Plain {
    let leaves = move |pile| {
        (1..=pile).filter(|&take| may(take, pile)).map(|take| vec![pile - take]).collect()
    };
    Plain { text, leaves: Box::new(leaves) }
}

fn octal(code: &str) -> Plain {
    let digits: Vec<u32> = code.chars().filter_map(|digit| digit.to_digit(8)).collect();
    let leaves = move |pile: usize| {
        let mut leaves = Vec::new();
        for (take, digit) in digits.iter().enumerate().take(pile + 1) {
            let rest = pile - take;
            if digit & if rest == 0 { 1 } else { 2 } != 0 {
                leaves.push(vec![rest]);
            }
            if digit & 4 != 0 {
                leaves.extend((1..=rest / 2).map(|part| vec![part, rest - part]));
            }
        }
        leaves
    };
    Plain { text: code.to_owned(), leaves: Box::new(leaves) }
}

fn grundy() -> Plain {
    let leaves = |pile| {
        (1..pile).filter(|part| 2 * part < pile).map(|part| vec![part, pile - part]).collect()
    };
    Plain { text: "grundy".to_owned(), leaves: Box::new(leaves) }
}

fn random_code(dice: &mut Dice) -> Plain {
    let digits: String = (0..1 + dice.below(4)).map(|_| dice.below(8).to_string()).collect();
    octal(&format!("{}.{digits}", dice.pick(&[0, 0, 0, 4])))
}

fn random_set(dice: &mut Dice, most: usize, longest: usize) -> Plain {
    let mut run = || (1 + dice.below(most), dice.below(2) * dice.below(longest));
    let mut runs: Vec<_> =
        (0..4).map(|_| run()).map(|(first, more)| first..=first + more).collect();
    runs.truncate(1 + dice.below(4));
    let typed: Vec<_> = runs.iter().map(|run| format!("{}..{}", run.start(), run.end())).collect();
    taking(format!("take:{}", typed.join(",")), move |take, _| {
        runs.iter().any(|run| run.contains(&take))
    })
}

fn endless_set(which: usize) -> Plain {
    let is_square = |n: usize| n.isqrt().pow(2) == n;
    match which {
        0 => taking("take:squares".into(), move |take, _| is_square(take)),
        1 => taking("take:primes".into(), |take, _| {
            take > 1 && (2..=take.isqrt()).all(|n| take % n != 0)
        }),
        _ => taking("take:fibonacci".into(), move |take, _| {
            is_square(5 * take * take + 4) || is_square(5 * take * take - 4)
        }),
    }
}

fn fraction(divisor: usize) -> Plain {
    taking(format!("take:1..pile/{divisor}"), move |take, pile| take * divisor <= pile)
}

fn square_root() -> Plain {
    taking("take:1..sqrt(pile)".into(), |take, pile| take * take <= pile)
}

fn random_rule(dice: &mut Dice) -> Plain {
    match dice.below(15) {
        0 => taking("nim".into(), |_, _| true),
        1 => taking("flowers".into(), |take, _| take == 1),
        2 => endless_set(dice.below(3)),
        3 => grundy(),
        4 => {
            let (a, b) = (1 + dice.below(3), dice.below(3));
            let text = format!("take-if:{a} * take <= pile + 1 and (pile + {b}) % take == 0");
            taking(text, move |take, pile| a * take <= pile + 1 && (pile + b) % take == 0)
        }
        5..8 => random_set(dice, 6, 4),
        8..10 => fraction(1 + dice.below(5)),
        10 => square_root(),
        _ => random_code(dice),
    }
}

fn plain_values(plain: &Plain, len: usize) -> Vec<usize> {
    let mut values = Vec::new();
    for pile in 0..len {
        let mut options: Vec<usize> =
            (plain.leaves)(pile).iter().map(|parts| xor(parts, &values)).collect();
        options.sort_unstable();
        values.push((0..).find(|value| options.binary_search(value).is_err()).unwrap());
    }
    values
}

fn xor(piles: &[usize], values: &[usize]) -> usize {
    piles.iter().fold(0, |sum, &pile| sum ^ values[pile])
}

fn after_each_move(plain: &Plain, piles: &[usize]) -> BTreeSet<Piles> {
    if plain.text == "wythoff" {
        let (x, y) = (piles[0], piles[1]);
        let ends = (0..=x).flat_map(|a| (0..=y).map(move |b| (a, b)));
        let is_move =
            |&(a, b): &(usize, usize)| (a, b) != (x, y) && (a == x || b == y || x - a == y - b);
        return ends.filter(is_move).map(|(a, b)| vec![a, b]).collect();
    }
    let after = |at: usize| {
        (plain.leaves)(piles[at])
            .into_iter()
            .map(move |parts| [&piles[..at], &parts, &piles[at + 1..]].concat())
    };
    let without_empty = |piles: Piles| piles.into_iter().filter(|&pile| pile > 0).collect();
    (0..piles.len()).flat_map(after).map(without_empty).collect()
}

struct Minimax<'a> {
    plain: &'a Plain,
    misere: bool,
    known: HashMap<Piles, bool>,
}

impl Minimax<'_> {
    fn wins(&mut self, piles: &[usize]) -> bool {
        let mut piles = piles.to_vec();
        piles.sort_unstable();
        if let Some(&wins) = self.known.get(&piles) {
            return wins;
        }
        let moves = after_each_move(self.plain, &piles);
        let wins =
            if moves.is_empty() { self.misere } else { moves.iter().any(|next| !self.wins(next)) };
        self.known.insert(piles, wins);
        wins
    }
}

fn small(number: &Integer) -> usize {
    number.to_u64().unwrap() as usize
}

fn listed(verdict: &piles::Verdict) -> Vec<Piles> {
    verdict.moves().iter().map(|piles| piles.iter().map(small).collect()).collect()
}

#[test]
fn moves_and_counts_agree_with_minimax() {
    let mut dice = Dice(5);
    for case in 0..1900 {
        let is_wythoff = case % 10 == 0;
        let plain =
            if is_wythoff { taking("wythoff".into(), |_, _| true) } else { random_rule(&mut dice) };
        let (rule, misere): (Rule, _) = (plain.text.parse().unwrap(), dice.below(2) == 0);
        let mut minimax = Minimax { plain: &plain, misere, known: HashMap::new() };
        let options = Options::new().misere(misere);
        let count = if is_wythoff { 2 } else { 1 + dice.below(4) };
        let most = if is_wythoff { 2 + dice.below(20) } else { 2 + 14 / count };

        let position: Piles = (0..count).map(|_| dice.below(most)).collect();
        let verdict = piles::moves(&rule, position.clone(), &options).unwrap();
        let context = format!("{rule} {position:?} misere={misere}");
        assert_eq!(verdict.winner() == Player::First, minimax.wins(&position), "{context}");
        let winning =
            after_each_move(&plain, &position).into_iter().filter(|next| !minimax.wins(next));
        assert_eq!(listed(&verdict), winning.collect::<Vec<_>>(), "{context}");

        let unordered = dice.below(3) == 0;
        let mut ranges: Vec<_> = (0..count).map(|_| [dice.below(most), dice.below(most)]).collect();
        ranges.iter_mut().for_each(|ends| ends.sort_unstable());
        if unordered || dice.below(3) == 0 {
            ranges = vec![ranges[0]; count];
        }
        let mut starts = ranges.iter().fold(vec![vec![]], |starts: Vec<Piles>, &[low, high]| {
            starts
                .iter()
                .flat_map(|start| (low..=high).map(move |size| [start, &[size][..]].concat()))
                .collect()
        });
        starts.retain(|start| !unordered || start.is_sorted());
        let first = starts.iter().filter(|start| minimax.wins(start)).count();
        let sizes: Vec<_> =
            ranges.iter().map(|&[low, high]| Sizes::new(low, high).unwrap()).collect();
        for modulus in [None, Some(1 + dice.below(24))] {
            let options =
                modulus.into_iter().fold(options.clone().unordered(unordered), Options::modulus);
            let found = piles::count(&rule, &sizes, &options).unwrap();
            let expected = [first, starts.len() - first, starts.len()]
                .map(|n| n % modulus.unwrap_or(usize::MAX));
            let context = format!("{context} {ranges:?} unordered={unordered} {modulus:?}");
            assert_eq!(
                [found.first(), found.second(), found.total()].map(small),
                expected,
                "{context}"
            );
        }
    }
}

/// The vector code starts at about pile 500, and each of these keeps to it or leaves it in its own way.
#[test]
fn fast_values_agree_with_trying_every_move() {
    let mut dice = Dice(6);
    let named =
        ["0.16", "0.127", "0.376", "0.6", "0.161", "0.106", "0.04", "0.104", "0.354", "4.045"];
    let mut rules: Vec<_> =
        named.map(octal).into_iter().chain([grundy()]).map(|plain| (plain, 3500)).collect();
    rules.extend((0..3).map(|which| (endless_set(which), 2500)));
    rules.extend((0..50).map(|_| (random_code(&mut dice), 1300)));
    rules.extend((0..40).map(|case| (random_set(&mut dice, 300, [2, 20, 200][case % 3]), 1300)));
    rules.push((octal(&format!("0.{}", "7".repeat(300))), 420));
    rules.push((octal("4.60076066405172736"), 1500));
    for (plain, len) in rules {
        let (expected, rule) = (plain_values(&plain, len), plain.text.parse().unwrap());
        for (no_period, low) in [(true, 0), (false, dice.below(len))] {
            let options = Options::new().no_period(no_period);
            let found = piles::values(&rule, &Sizes::new(low, len - 1).unwrap(), &options).unwrap();
            assert!(
                found.iter().map(|value| small(&value)).eq(expected[low..].iter().copied()),
                "{rule}"
            );
        }
    }
}

/// Far along, where trying every move for every pile is too slow, each value must still be the least
/// that the earlier ones leave out.
#[test]
fn later_values_follow_from_the_earlier() {
    let mut dice = Dice(7);
    for plain in ["0.6", "0.376", "0.04", "0.106", "0.64", "0.744", "0.205"]
        .map(octal)
        .into_iter()
        .chain([grundy()])
    {
        let (rule, len) = (plain.text.parse().unwrap(), 40_000);
        let found =
            piles::values(&rule, &Sizes::new(0, len - 1).unwrap(), &Options::new().no_period(true));
        let values: Vec<_> = found.unwrap().iter().map(|value| small(&value)).collect();
        let highest = (0..len).max_by_key(|&pile| values[pile]).unwrap();
        for pile in (0..40).map(|_| dice.below(len)).chain([highest]) {
            let options: BTreeSet<_> =
                (plain.leaves)(pile).iter().map(|parts| xor(parts, &values)).collect();
            assert_eq!(
                (0..).find(|value| !options.contains(value)),
                Some(values[pile]),
                "{rule} {pile}"
            );
        }
    }
}

/// Piles far past a period's start go through the same code as those of 10^18.
#[test]
fn periods_are_least_and_carry_moves_and_counts() {
    let mut dice = Dice(8);
    for case in 0..250 {
        let plain =
            if case % 2 == 0 { random_code(&mut dice) } else { random_set(&mut dice, 9, 9) };
        let rule = plain.text.parse().unwrap();
        let Ok(period) = piles::period(&rule, &Options::new().up_to(200)) else { continue };
        let (start, length) = (small(period.start()), small(period.length()));
        let values = plain_values(&plain, 600);
        let holds = |start: usize, length: usize| {
            values[start + length..].iter().eq(&values[start..600 - length])
        };
        assert!(holds(start, length) && (start == 0 || !holds(start - 1, length)), "{rule}");
        assert!((1..length).all(|shorter| !holds(300, shorter)), "{rule}");

        let position = [dice.below(600), dice.below(600), dice.below(20)];
        let winning =
            after_each_move(&plain, &position).into_iter().filter(|next| xor(next, &values) == 0);
        let verdict = piles::moves(&rule, position, &Options::new()).unwrap();
        assert_eq!(listed(&verdict), winning.collect::<Vec<_>>(), "{rule} {position:?}");
        agree_with_convolution(&rule, &values, &mut dice);
    }
}

#[test]
fn counts_by_bits_agree_with_convolution() {
    let mut dice = Dice(9);
    for case in 0..60 {
        let (least, most) = (1 + dice.below(3), 4 + dice.below(90));
        let (text, values): (_, Vec<_>) = match case % 2 {
            0 => ("nim".to_owned(), (0..128).collect()),
            _ => (
                format!("take:{least}..{most}"),
                (0..600).map(|n| n % (least + most) / least).collect(),
            ),
        };
        agree_with_convolution(&text.parse().unwrap(), &values, &mut dice);
    }
}

/// Larger piles than minimax reaches, where a jump of the recurrence makes several steps.
#[test]
fn maximum_nim_agrees_with_trying_every_move() {
    let mut dice = Dice(10);
    for plain in
        [2, 3, 4, 7, 10, 24, 25, 90, 599, 600].map(fraction).into_iter().chain([square_root()])
    {
        let (values, rule) = (plain_values(&plain, 600), plain.text.parse().unwrap());
        for _ in 0..40 {
            let low = dice.below(600);
            let high = low + dice.below(600 - low);
            let found = piles::values(&rule, &Sizes::new(low, high).unwrap(), &Options::new());
            let found: Vec<_> = found.unwrap().iter().map(|value| small(&value)).collect();
            assert_eq!(found, values[low..=high], "{rule} {low}..{high}");

            let position = [low, high, dice.below(600)];
            let winning = after_each_move(&plain, &position)
                .into_iter()
                .filter(|next| xor(next, &values) == 0);
            let verdict = piles::moves(&rule, position, &Options::new()).unwrap();
            assert_eq!(listed(&verdict), winning.collect::<Vec<_>>(), "{rule} {position:?}");
        }
        agree_with_convolution(&rule, &values, &mut dice);
    }
}

/// Adds one size at a time to the count of starts for each XOR.
fn agree_with_convolution(rule: &Rule, values: &[usize], dice: &mut Dice) {
    let span = (values.iter().max().unwrap() + 1).next_power_of_two();
    let (unordered, none) = (dice.below(2) == 0, vec![UBig::ZERO; span]);
    let mut ends = || {
        let low = dice.below(values.len() / 2);
        (low, low + dice.below(values.len() / 2), 1 + dice.below(if unordered { 40 } else { 2 }))
    };
    let ranges: Vec<_> = (0..if unordered { 1 } else { 12 }).map(|_| ends()).collect();
    let add = |from: &[UBig], size: usize, to: &mut [UBig]| {
        (0..span).for_each(|sum| to[sum ^ values[size]] += &from[sum]);
    };
    let mut counts = none.clone();
    counts[0] = UBig::ONE;
    for &(low, high, piles) in &ranges {
        let mut layers = [vec![counts], vec![none.clone(); piles]].concat();
        let mut steps: Vec<_> =
            (0..piles).flat_map(|layer| (low..=high).map(move |size| (size, layer))).collect();
        if unordered {
            steps.sort_unstable();
        }
        for (size, layer) in steps {
            let (fewer, more) = layers.split_at_mut(layer + 1);
            add(&fewer[layer], size, &mut more[0]);
        }
        counts = layers.pop().unwrap();
    }
    let sizes: Vec<_> = ranges
        .iter()
        .map(|&(low, high, piles)| Sizes::new(low, high).unwrap().piles(piles as u64))
        .collect();
    let moduli = [1 << 40, 720_720, 1_000_000_007, 3u128.pow(70), 2 + dice.below(100) as u128];
    for modulus in [None, Some(dice.pick(&moduli))] {
        let options =
            modulus.into_iter().fold(Options::new().unordered(unordered), Options::modulus);
        let found = piles::count(rule, &sizes, &options).unwrap();
        let reduced = |count: UBig| {
            IBig::from(modulus.map_or(count.clone(), |m| count % UBig::from(m))).to_string()
        };
        let expected = [counts[0].clone(), counts.iter().sum()].map(reduced);
        let context = format!("{rule} {ranges:?} unordered={unordered} {modulus:?}");
        assert_eq!([found.second(), found.total()].map(Integer::to_string), expected, "{context}");
    }
}
