//! `--pro-rata`, against trying every way to give out the duties.

use std::collections::BTreeSet;

use evenhand::deal::{self, Options, Problem, Sheet};

use crate::sheets::{assert_says, case, deal, dealt};
use crate::support::Dice;

fn duties(sheet: &str, duty: &str) -> Vec<usize> {
    sheet.lines().skip(1).map(|row| row.split(',').filter(|cell| *cell == duty).count()).collect()
}

#[test]
fn duties_go_by_the_rounds_present() {
    let rules = "--items OnCall --sit-out --repeat";
    assert_says(
        &deal(case("on-call.csv"), &format!("draw {rules}")),
        0,
        &["warning", "--pro-rata"],
    );
    let fair = dealt(case("on-call.csv"), &format!("{rules} --pro-rata"));
    let got = duties(&fair, "OnCall");
    assert!((7..=8).contains(&got[0]) && got[1..].iter().all(|it| (8..=9).contains(it)), "{got:?}");
    assert!(!fair.contains("OnCall,OnCall") && !fair.contains("OnCall,off,OnCall"), "{fair}");
    assert_eq!(deal(&fair, &format!("check {rules} --pro-rata")).code, 0);
    let unfair = dealt(case("on-call.csv"), rules);
    assert_says(&deal(unfair, &format!("check {rules} --pro-rata")), 1, &["Ann has 42 turns off"]);

    let got = duties(
        &dealt(case("custody.csv"), "--items Chores --sit-out --repeat --pro-rata"),
        "Chores",
    );
    assert!(
        got.iter().zip([2.6, 2.6, 3.7, 5.2]).all(|(&it, due)| (it as f64 - due).abs() < 1.0),
        "{got:?}"
    );
    assert_says(&deal("name\nA\n", "draw --items 1 --pro-rata"), 2, &["needs --sit-out"]);
}

#[test]
fn history_counts_however_its_turns_off_are_marked() {
    let args = "--items x --sit-out --repeat --pro-rata --from 4 --rounds 9";
    for history in ["A,x,x,off\nB,off,off,x\nC,off,off,off", "A,x,x,\nB,,,x\nC,,,"] {
        assert_eq!(duties(&dealt(format!("name,1,2,3\n{history}\n"), args), "x"), [3, 3, 3]);
    }
    // C has only just joined, and D may not have the duty.
    let sheet = "name,never,1,2,3\nA,,x,x,off\nB,,off,off,x\nC,,,,\nD,x,off,off,off\n";
    let got = duties(&dealt(sheet, &args.replace('9', "10")), "x");
    assert!((2..=3).contains(&got[2]) && got[3] == 1 && got[0] <= 4 && got[1] <= 4, "{got:?}");
}

/// For each player, whether they are present in each round, and their part in history.
struct Rota {
    present: Vec<Vec<bool>>,
    done: Vec<usize>,
    history: usize,
    places: usize,
}

impl Rota {
    /// The most duties that these players, as bits, can have.
    fn reach(&self, set: usize) -> f64 {
        let members = || (0..self.present.len()).filter(move |player| set >> player & 1 == 1);
        let in_round =
            |round| members().filter(|&it| self.present[it][round]).count().min(self.places);
        ((0..self.present[0].len()).map(in_round).sum::<usize>()
            + members().map(|it| self.done[it]).sum::<usize>()) as f64
    }

    /// The fairest shares, by pouring in duties a drop at a time to whoever has the fewest a round.
    fn shares(&self) -> Vec<f64> {
        const DROP: f64 = 1.0 / 256.0;
        let mut shares: Vec<f64> = self.done.iter().map(|&it| it as f64).collect();
        let rounds = |player: usize| {
            (self.history + self.present[player].iter().filter(|&&it| it).count()) as f64
        };
        let reaches: Vec<f64> = (0..1 << shares.len()).map(|set| self.reach(set)).collect();
        loop {
            let has = |set: usize| {
                (0..shares.len()).filter(|it| set >> it & 1 == 1).map(|it| shares[it]).sum::<f64>()
            };
            let has_room = |&player: &usize| {
                (0..reaches.len()).all(|set| set >> player & 1 == 0 || has(set) < reaches[set])
            };
            let load = |&player: &usize| (shares[player] + DROP) / rounds(player);
            match (0..shares.len()).filter(has_room).min_by(|a, b| load(a).total_cmp(&load(b))) {
                Some(player) => shares[player] += DROP,
                None => return shares,
            }
        }
    }
}

#[test]
fn random_rotas_come_as_near_to_the_fairest_shares_as_whole_duties_can() {
    let (mut dice, mut all_totals) = (Dice(9), BTreeSet::new());
    for seed in 0..300 {
        let (players, rounds, history) =
            (2 + dice.below(3), 2 + dice.below(9), dice.pick(&[0, 0, 3]));
        let row = |_| {
            let away = dice.below(4);
            (0..rounds).map(|_| dice.below(4) >= away).collect()
        };
        let present: Vec<Vec<bool>> = (0..players).map(row).collect();
        let done = (0..players).map(|_| dice.below(history + 1)).collect();
        let rota = Rota { present, done, history, places: 1 + dice.below(2) };
        let mut rows = vec![Vec::from_iter(
            ["name".into()].into_iter().chain((1..=history + rounds).map(|it| it.to_string())),
        )];
        for (player, present) in rota.present.iter().enumerate() {
            let past =
                (0..history).map(|round| if round < rota.done[player] { "x" } else { "off" });
            let cells = past.chain(present.iter().map(|&it| if it { "" } else { "-" }));
            rows.push([format!("P{player}")].into_iter().chain(cells.map(String::from)).collect());
        }
        let options = Options::new().items([format!("x*{}", rota.places)]).history(history);
        let options = options.sit_out(true).repeat(true).pro_rata(true);
        let problem =
            Problem::from_sheet(Sheet::from_rows(rows.clone()).unwrap(), &options).unwrap();
        let drawn = deal::draw(&problem, seed).unwrap_or_else(|error| panic!("{rows:?} {error}"));
        let sheet = drawn.deal().to_sheet();
        let got = duties(&sheet.to_csv(), "x");
        let is_near =
            got.iter().zip(rota.shares()).all(|(&got, due)| (got as f64 - due).abs() < 1.02);
        assert!(is_near, "{rows:?} {got:?} {:?}", rota.shares());
        assert_eq!(deal::check(&Problem::from_sheet(sheet, &options).unwrap()), []);
        all_totals.insert(got);
    }
    assert!(all_totals.len() > 100);
}

#[test]
fn without_repeats_the_shares_round_the_way_that_leaves_a_deal() {
    // The shares are 1.5, 1 and 0.5, and nobody can have the one item twice.
    let sheet = "name,1,2,3\nA,,,\nB,,,-\nC,-,,-\n";
    let options = Options::new().items(["x"]).sit_out(true).pro_rata(true);
    let problem = Problem::from_sheet(Sheet::read("sheet", sheet).unwrap(), &options).unwrap();
    let deals = Vec::from_iter(deal::list(&problem).unwrap().map(|it| it.to_sheet().to_csv()));
    assert_eq!(deals, ["name,1,2,3\nA,off,off,x\nB,x,off,-\nC,-,x,-\n"]);
}
