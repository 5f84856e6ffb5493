//! Even loads, gaps, balance and pins, and repairs under all rules, against brute force.

use evenhand::ErrorKind;
use evenhand::deal::{self, Deal, Options, Problem, Sheet};

use super::{json_on, output, players, product};
use crate::support::Dice;

/// Round by round.
type Grid = Vec<Vec<String>>;

#[derive(Clone, Debug, Default)]
struct Case {
    items: Vec<(String, usize)>,
    nevers: Vec<String>,
    /// The first round is history.
    cells: Grid,
    each_other: bool,
    no_mutual: bool,
    one_loop: bool,
    sit_out: bool,
    repeat: bool,
    even: bool,
    balanced: bool,
    gap: usize,
}

impl Case {
    fn random(dice: &mut Dice) -> Self {
        let (kind, mut case) =
            (dice.below(5), Self { repeat: dice.below(3) == 0, ..Self::default() });
        let (count, rounds) = if dice.below(2) == 0 { (3, 3) } else { (4, 2) };
        let names = &["a", "b", "c"][..2 + usize::from(kind != 1)];
        case.items = names.iter().map(|&it| (it.to_owned(), dice.pick(&[1, 1, 2]))).collect();
        match kind {
            0 => case.even = true,
            1 => {
                (case.sit_out, case.gap, case.items) =
                    (true, dice.below(3), case.items[..1 + dice.below(2)].to_vec());
            }
            2 => {
                (case.balanced, case.even, case.items) =
                    (true, true, case.items[..if count == 4 { 2 } else { 3 }].to_vec());
            }
            3 => {
                (case.each_other, case.no_mutual, case.one_loop) =
                    (true, dice.below(2) == 0, dice.below(2) == 0);
            }
            _ => (case.even, case.sit_out) = (dice.below(2) == 0, true),
        }
        if case.each_other {
            case.items = (0..count).map(|it| (format!("P{it}"), 1)).collect();
        }
        let item = |dice: &mut Dice, odds: usize| {
            if dice.below(odds) == 0 { dice.pick(&case.items).0 } else { String::new() }
        };
        let cell =
            |dice: &mut Dice| if dice.below(20) == 0 { "-".to_owned() } else { item(dice, 12) };
        let cells = (0..=rounds).map(|_| (0..count).map(|_| cell(dice)).collect()).collect();
        Self { nevers: (0..count).map(|_| item(dice, 8)).collect(), cells, ..case.clone() }
    }

    fn options(&self) -> Options {
        let items = self.items.iter().map(|(name, places)| format!("{name}*{places}"));
        let options = if self.each_other { Options::new() } else { Options::new().items(items) };
        let options = options
            .each_other(self.each_other)
            .no_mutual(self.no_mutual)
            .one_loop(self.one_loop)
            .history(1);
        options
            .sit_out(self.sit_out)
            .repeat(self.repeat)
            .even(self.even)
            .balanced(self.balanced)
            .gap(self.gap)
    }

    fn sheet(&self, cells: &Grid) -> Sheet {
        let headings = ["name", "never", "1", "2", "3", "4"][..2 + cells.len()]
            .iter()
            .map(|&it| it.to_owned());
        let row = |p: usize| {
            [format!("P{p}"), self.nevers[p].clone()]
                .into_iter()
                .chain(cells.iter().map(|it| it[p].clone()))
                .collect()
        };
        Sheet::from_rows(
            [Vec::from_iter(headings)].into_iter().chain((0..self.nevers.len()).map(row)),
        )
        .unwrap()
    }

    fn is_duty(cell: &str) -> bool {
        !["", "-", "off"].contains(&cell)
    }

    fn is_a_valid_round(&self, round: &[String]) -> bool {
        let count = |text: &str| round.iter().filter(|it| *it == text).count();
        let (present, places) =
            (round.len() - count("-"), self.items.iter().map(|it| it.1).sum::<usize>());
        let offs = if self.sit_out { present.saturating_sub(places) } else { 0 };
        let fits = |(name, own): &(String, usize)| match self.even {
            true => (count(name) * places).abs_diff((present - offs) * own) < places,
            false => count(name) <= *own,
        };
        let drawn = |p: usize| round[p][1..].parse::<usize>().ok();
        let draws_well = |p: usize| {
            let circle = std::iter::successors(drawn(p), |&it| drawn(it))
                .take(9)
                .position(|it| it == p)
                .map_or(0, |it| it + 1);
            circle > 1 + usize::from(self.no_mutual) && (!self.one_loop || circle == present)
        };
        count("off") == offs
            && self.items.iter().all(fits)
            && (0..round.len()).all(|p| {
                round[p] != self.nevers[p] && (!self.each_other || round[p] == "-" || draws_well(p))
            })
    }

    fn is_valid(&self, grid: &Grid) -> bool {
        let rows = Vec::from_iter(
            (0..self.nevers.len()).map(|p| Vec::from_iter(grid.iter().map(|round| &*round[p]))),
        );
        let is_a_valid_row = |row: &Vec<&str>| {
            let mut duties = (1..row.len())
                .flat_map(|b| (0..b).map(move |a| (a, b)))
                .filter(|&(a, b)| Self::is_duty(row[a]) && Self::is_duty(row[b]));
            duties.all(|(a, b)| b - a > self.gap && (self.repeat || row[a] != row[b]))
        };
        let staying = rows.iter().filter(|row| row[1..].iter().any(|&it| it != "-"));
        let offs =
            Vec::from_iter(staying.map(|row| row[1..].iter().filter(|&&it| it == "off").count()));
        let follows = |a: &str, b: &str| {
            rows.iter().flat_map(|row| row[1..].windows(2)).filter(|it| *it == [a, b]).count()
        };
        let is_balanced = || {
            let each = follows("a", "b");
            self.items.iter().all(|a| {
                self.items.iter().all(|b| follows(&a.0, &b.0) == if a == b { 0 } else { each })
            })
        };
        rows.iter().all(is_a_valid_row)
            && offs.iter().all(|a| offs.iter().all(|b| a.abs_diff(*b) <= 1))
            && (!self.balanced || is_balanced())
    }

    /// Whatever the filled cells say, but for absences.
    fn solutions(&self) -> Vec<Grid> {
        let values =
            Vec::from_iter(self.items.iter().map(|it| it.0.clone()).chain(["off".to_owned()]));
        let ways = |round: &Vec<String>| {
            let lists = Vec::from_iter(
                round.iter().map(|it| if it == "-" { vec![it.clone()] } else { values.clone() }),
            );
            Vec::from_iter(product(&lists).into_iter().filter(|it| self.is_a_valid_round(it)))
        };
        let rounds = Vec::from_iter(
            [vec![self.cells[0].clone()]].into_iter().chain(self.cells[1..].iter().map(ways)),
        );
        product(&rounds).into_iter().filter(|it| self.is_valid(it)).collect()
    }
}

fn changes(from: &Grid, to: &Grid) -> usize {
    from.iter()
        .flatten()
        .zip(to.iter().flatten())
        .filter(|(was, now)| !was.is_empty() && was != now)
        .count()
}

fn grid(deal: &Deal) -> Grid {
    deal.by_round().map(|round| round.into_iter().map(str::to_owned).collect()).collect()
}

#[test]
fn every_verb_agrees_with_brute_force() {
    let (mut possible, mut advised, mut changed) = (0, 0, 0);
    for seed in 0..300 {
        let mut dice = Dice(seed);
        let (case, context) = (Case::random(&mut dice), format!("seed {seed}"));
        let (all, options) = (case.solutions(), case.options());
        let wanted = Vec::from_iter(all.iter().filter(|it| changes(&case.cells, it) == 0));
        let problem = Problem::from_sheet(case.sheet(&case.cells), &options).unwrap();
        match deal::draw(&problem, seed) {
            Ok(draw) => {
                assert!(wanted.contains(&&grid(draw.deal())), "{context} {case:?}");
                possible += 1;
            }
            Err(error) => {
                assert_eq!(
                    (error.kind(), wanted.len()),
                    (ErrorKind::Impossible, 0),
                    "{context} {case:?}"
                );
                if error
                    .hint()
                    .is_some_and(|hint| hint.ends_with("try `repeat`") && !hint.contains(" and "))
                {
                    let solutions = Case { repeat: true, ..case.clone() }.solutions();
                    assert!(
                        solutions.iter().any(|it| changes(&case.cells, it) == 0),
                        "{context} {case:?}"
                    );
                    advised += 1;
                }
            }
        }
        if !case.repeat && !wanted.is_empty() {
            assert_eq!(
                deal::count(&problem).unwrap().exact(),
                Some(&(wanted.len() as u64).into()),
                "{context}"
            );
            assert_eq!(
                deal::list(&problem).unwrap().filter(|it| wanted.contains(&&grid(it))).count(),
                wanted.len(),
                "{context}"
            );
        }

        // A valid deal, or some deal, with a few cells spoilt.
        let mut spoilt = if all.is_empty() { case.cells.clone() } else { dice.pick(&all) };
        for _ in 0..dice.below(4) {
            let cell =
                &mut spoilt[1 + dice.below(case.cells.len() - 1)][dice.below(case.nevers.len())];
            *cell = if cell == "-" { cell.clone() } else { dice.pick(&case.items).0 };
        }
        if (0..case.nevers.len()).any(|p| {
            spoilt
                .iter()
                .filter(|round| Case::is_duty(&round[p]) && round[p] == spoilt[2][p])
                .count()
                > 2
        }) {
            continue;
        }
        let faults = deal::check(&Problem::from_sheet(case.sheet(&spoilt), &options).unwrap());
        assert!(
            all.is_empty() || faults.is_empty() == all.contains(&spoilt),
            "{context} {spoilt:?} {faults:?}"
        );
        let fewest = all.iter().map(|it| changes(&spoilt, it)).min();
        match deal::repair(&Problem::to_repair(case.sheet(&spoilt), &options).unwrap(), seed) {
            Ok(repair) => {
                assert!(all.contains(&grid(repair.deal())) && repair.is_proven(), "{context}");
                assert_eq!(
                    [changes(&spoilt, &grid(repair.deal())), repair.changes().len()].map(Some),
                    [fewest; 2],
                    "{context}"
                );
                changed += usize::from(fewest > Some(0));
            }
            Err(error) => {
                assert_eq!((error.kind(), fewest), (ErrorKind::Impossible, None), "{context}");
            }
        }
    }
    assert!(possible > 70 && advised > 5 && changed > 35, "{possible} {advised} {changed}");
}

/// Player by player.
fn rows(sheet: &str, args: &str) -> Vec<Vec<Option<String>>> {
    let rounds: Vec<Vec<Option<String>>> =
        serde_json::from_value(json_on(sheet, args)["rounds"].clone()).unwrap();
    (0..rounds[0].len())
        .map(|player| rounds.iter().map(|round| round[player].clone()).collect())
        .collect()
}

#[test]
fn larger_rotas_keep_their_rules() {
    for (count, rules) in [
        (1000, "--items 7 --rounds 7 --even"),
        (31, "--items 7 --rounds 7 --even"),
        (100, "--items a*3,b*2,c --rounds 6 --even --repeat"),
        (9, "--items a,b --rounds 52 --sit-out --repeat --gap 3"),
        (10, "--items 10 --rounds 10 --balanced"),
        (14, "--items 7 --rounds 7 --balanced --even"),
        (12, "--items 4 --rounds 3 --balanced --even"),
    ] {
        let sheet = output(&players(count), &format!("draw {rules} --seed 1 --format csv"));
        output(&sheet, &format!("check {rules}"));
    }
    for row in rows(&players(6), "draw --items 6 --rounds 6 --balanced --seed 1").windows(2) {
        assert!(row[0].windows(2).all(|pair| row[1].windows(2).all(|other| other != pair)));
    }
}

#[test]
fn a_pinned_player_leaves_the_others_without_repeats() {
    for sheet in [
        "name,1,2,3\nAnn,a,a,a\nBo,,,\nCy,,,\nDi,,,",
        "name,always,1,2,3\nAnn,a,,,\nBo,,,,\nCy,,,,\nDi,,,,",
    ] {
        assert_eq!(json_on(sheet, "count --items a,b,c,d")["count"], "12");
        let dealt = output(sheet, "draw --items a*2,b,c --seed 1 --format csv");
        assert!(dealt.contains(",a,a,a\nBo"));
        output(&dealt, "check --items a*2,b,c");
    }
    let sheet = "name,always\nAnn,Door\nBo,\nCy,\nDi,";
    let rows = rows(sheet, "draw --items Door,Desk --sit-out --repeat --rounds 6 --seed 1");
    assert!(rows.iter().map(|row| row.iter().flatten().count()).eq([6, 2, 2, 2]));
}

#[test]
fn partners_can_be_mixed() {
    let rows = rows(&players(4), "draw --items a*2,b*2 --rounds 12 --repeat --mix --seed 1");
    for (at, row) in rows.iter().enumerate() {
        assert_eq!(row.iter().filter(|it| it.as_deref() == Some("a")).count(), 6);
        assert!(
            rows[..at]
                .iter()
                .all(|other| row.iter().zip(other).filter(|(a, b)| a == b).count() == 4)
        );
    }
}
