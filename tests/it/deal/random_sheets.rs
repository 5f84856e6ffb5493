//! Random small sheets under every rule, against trying every way to fill them.

use std::collections::HashSet;

use evenhand::ErrorKind;
use evenhand::deal::{self, Deal, Options, Problem, Sheet};

use crate::support::Dice;

/// Player by player, as a sheet has them.
type Grid = Vec<Vec<String>>;

#[derive(Debug)]
struct Case {
    players: Vec<String>,
    items: Vec<(String, usize)>,
    groups: Vec<usize>,
    nevers: Vec<Vec<String>>,
    grid: Grid,
    history: usize,
    each_other: bool,
    no_mutual: bool,
    one_loop: bool,
    sit_out: bool,
}

impl Case {
    fn new(dice: &mut Dice) -> Self {
        let (each_other, count) = (dice.below(5) < 2, 2 + dice.below(4));
        let players: Vec<String> = (0..count).map(|n| format!("P{n}")).collect();
        let items: Vec<_> = match each_other {
            true => players.iter().map(|name| (name.clone(), 1)).collect(),
            false => (0..1 + dice.below(4))
                .map(|n| (format!("I{n}"), dice.pick(&[1, 1, 1, 2, 3])))
                .collect(),
        };
        let (history, rounds) = (dice.pick(&[0, 0, 1]), 1 + dice.below(12 / count).min(3));
        let (sit_out, is_blank) = (!each_other && dice.below(2) == 0, dice.below(3) == 0);
        let mut cell = |round: usize| match dice.below(if round < history { 4 } else { 24 }) {
            _ if is_blank && round >= history => String::new(),
            0 => "-".to_owned(),
            1 | 2 => dice.pick(&items).0,
            3 if sit_out => "off".to_owned(),
            _ => String::new(),
        };
        let grid = (0..count).map(|_| (0..history + rounds).map(&mut cell).collect()).collect();
        let mut never =
            || items.iter().filter(|_| dice.below(9) == 0).map(|item| item.0.clone()).collect();
        let nevers = (0..count).map(|_| never()).collect();
        let groups = (0..count).map(|_| dice.below(12)).collect();
        let [no_mutual, one_loop] = [(); 2].map(|()| each_other && dice.below(3) == 0);
        Self {
            players,
            items,
            groups,
            nevers,
            grid,
            history,
            each_other,
            no_mutual,
            one_loop,
            sit_out,
        }
    }

    fn problem(&self, grid: &Grid, repeat: bool) -> Problem {
        let headings = ["name", "group", "never"]
            .map(String::from)
            .into_iter()
            .chain((0..grid[0].len()).map(|n| format!("Round {n}")));
        let row = |p: usize| {
            [
                vec![
                    self.players[p].clone(),
                    self.groups[p].to_string(),
                    self.nevers[p].join("; "),
                ],
                grid[p].clone(),
            ]
            .concat()
        };
        let sheet =
            Sheet::from_rows([headings.collect()].into_iter().chain((0..grid.len()).map(row)))
                .unwrap();
        let options = Options::new().history(self.history).sit_out(self.sit_out).repeat(repeat);
        let options = match self.each_other {
            true => options.each_other(true).no_mutual(self.no_mutual).one_loop(self.one_loop),
            false => {
                options.items(self.items.iter().map(|(name, places)| format!("{name}*{places}")))
            }
        };
        Problem::from_sheet(sheet, &options).unwrap()
    }

    fn is_valid_round(&self, grid: &Grid, round: usize, repeat: bool) -> bool {
        let present: Vec<usize> = (0..grid.len()).filter(|&p| grid[p][round] != "-").collect();
        let holders = |name: &str| grid.iter().filter(|row| row[round] == name).count();
        let places: usize = self.items.iter().map(|item| item.1).sum();
        let offs = if self.sit_out { present.len().saturating_sub(places) } else { 0 };
        let drawn = |p: usize| self.players.iter().position(|name| *name == grid[p][round]);
        let is_allowed = |&p: &usize| {
            let item = &grid[p][round];
            let draws_well = |q: usize| {
                let circle = std::iter::successors(Some(q), |&q| drawn(q))
                    .take(grid.len())
                    .position(|q| q == p);
                self.groups[p] != self.groups[q]
                    && present.contains(&q)
                    && !(self.no_mutual && drawn(q) == Some(p))
                    && !(self.one_loop && circle != Some(present.len() - 1))
            };
            item == "off"
                || (!self.nevers[p].contains(item)
                    && (repeat || !grid[p][..round].contains(item))
                    && drawn(p).is_none_or(draws_well))
        };
        holders("off") == offs
            && self.items.iter().all(|(name, places)| holders(name) <= *places)
            && present.iter().all(is_allowed)
    }

    fn has_even_offs(&self, grid: &Grid) -> bool {
        let here = grid
            .iter()
            .map(|row| &row[self.history..])
            .filter(|row| row.iter().any(|cell| cell != "-"));
        let totals: Vec<usize> =
            here.map(|row| row.iter().filter(|cell| *cell == "off").count()).collect();
        totals.iter().all(|a| totals.iter().all(|b| a.abs_diff(*b) <= 1))
    }

    fn is_valid(&self, grid: &Grid, repeat: bool) -> bool {
        let keeps = |(given, row): (&Vec<String>, &Vec<String>)| {
            (0..row.len()).all(|r| {
                if given[r].is_empty() && r >= self.history {
                    !["", "-"].contains(&&*row[r])
                } else {
                    given[r] == row[r]
                }
            })
        };
        self.grid.iter().zip(grid).all(keeps)
            && (self.history..grid[0].len()).all(|round| self.is_valid_round(grid, round, repeat))
            && self.has_even_offs(grid)
    }

    fn fill(&self, grid: &mut Grid, round: usize, player: usize, found: &mut HashSet<Grid>) {
        if round == grid[0].len() {
            found.extend(self.has_even_offs(grid).then(|| grid.clone()));
        } else if player == grid.len() {
            if self.is_valid_round(grid, round, false) {
                self.fill(grid, round + 1, 0, found);
            }
        } else if self.grid[player][round].is_empty() {
            for (name, places) in
                self.items.iter().cloned().chain(self.sit_out.then(|| ("off".to_owned(), 9)))
            {
                if grid[..player].iter().filter(|row| row[round] == name).count() < places {
                    grid[player][round] = name;
                    self.fill(grid, round, player + 1, found);
                }
            }
        } else {
            self.fill(grid, round, player + 1, found);
        }
    }
}

fn grid_of(deal: &Deal) -> Grid {
    deal.by_player().map(|(_, items)| items.into_iter().map(String::from).collect()).collect()
}

#[test]
fn draw_count_list_and_check_agree_with_brute_force() {
    let (mut possible, mut impossible, mut spread) = (0, 0, 0);
    for seed in 0..2_500 {
        let mut dice = Dice(seed);
        let case = Case::new(&mut dice);
        let (problem, mut all) = (case.problem(&case.grid, false), HashSet::new());
        case.fill(&mut case.grid.clone(), case.history, 0, &mut all);
        if all.is_empty() {
            let errors = [
                deal::draw(&problem, seed).err(),
                deal::count(&problem).err(),
                deal::list(&problem).err(),
            ];
            assert!(
                errors.iter().all(|error| error
                    .as_ref()
                    .is_some_and(|error| error.kind() == ErrorKind::Impossible)),
                "{case:?}"
            );
            if let Ok(draw) = deal::draw(&case.problem(&case.grid, true), seed) {
                assert!(case.is_valid(&grid_of(draw.deal()), true), "{case:?}");
                spread += 1;
            }
            impossible += 1;
            continue;
        }
        let context = format!("{case:?}");
        let listed: Vec<Grid> =
            deal::list(&problem).expect(&context).map(|deal| grid_of(&deal)).collect();
        assert!(listed.len() == all.len() && HashSet::from_iter(listed) == all, "{context}");
        assert_eq!(deal::count(&problem).unwrap().exact(), Some(&all.len().into()), "{context}");
        let mut drawn = grid_of(deal::draw(&problem, seed).unwrap().deal());
        assert!(
            all.contains(&drawn) && deal::check(&case.problem(&drawn, false)).is_empty(),
            "{context}"
        );

        // One cell changed is a fault just when the result is no deal.
        let (player, round) = (dice.below(drawn.len()), drawn[0].len() - 1);
        if case.grid[player][round].is_empty() {
            drawn[player][round] = dice.pick(&case.items).0;
            assert_eq!(
                deal::check(&case.problem(&drawn, false)).is_empty(),
                all.contains(&drawn),
                "{context}"
            );
        }
        possible += 1;
    }
    assert!(possible > 500 && impossible > 500 && spread > 100, "{possible} {impossible} {spread}");
}

#[test]
fn larger_sheets_with_a_hidden_deal_are_always_dealt() {
    for seed in 0..18 {
        let mut dice = Dice(seed);
        let (count, rounds) = (dice.pick(&[11, 23, 61]), 1 + dice.below(6));
        let players: Vec<String> = (0..count).map(|n| format!("P{n}")).collect();
        // A shift by less than half of a prime is one circle, with no pair.
        let hidden = |p: usize, round: usize| (p + round + 1) % count;
        let is_hidden = |p: usize, q: usize| (0..rounds).any(|round| hidden(p, round) == q);
        let free = dice.pick(&[1, 3, 20]);
        let mut never = |p| {
            (0..count)
                .filter(|&q| !is_hidden(p, q) && dice.below(count) >= free)
                .map(|q| players[q].clone())
                .collect()
        };
        let nevers = (0..count).map(&mut never).collect();
        let mut cell = |p, round| {
            if seed % 2 == 0 && dice.below(9) == 0 {
                players[hidden(p, round)].clone()
            } else {
                String::new()
            }
        };
        let grid = (0..count).map(|p| (0..rounds).map(|round| cell(p, round)).collect()).collect();
        let (items, groups) =
            (players.iter().map(|name| (name.clone(), 1)).collect(), (0..count).collect());
        let (no_mutual, one_loop) = (seed % 3 == 1, seed % 3 == 2);
        let case = Case {
            players,
            items,
            groups,
            nevers,
            grid,
            history: 0,
            each_other: true,
            no_mutual,
            one_loop,
            sit_out: false,
        };
        let draw = deal::draw(&case.problem(&case.grid, false), seed)
            .unwrap_or_else(|error| panic!("{seed}: {error}"));
        assert!(case.is_valid(&grid_of(draw.deal()), false), "{seed}");
    }
}
