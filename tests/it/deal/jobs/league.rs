//! Leagues, checked from their JSON alone.

use std::collections::HashSet;

use evenhand::deal::{self, Options, Problem, Sheet};
use serde_json::Value;

use super::{json_on, output, players};
use crate::support::Dice;

/// Gives the breaks.
#[track_caller]
fn check(answer: &Value, twice: bool) -> usize {
    let teams: Vec<String> = serde_json::from_value(answer["players"].clone()).unwrap();
    let rounds: Vec<Vec<[String; 2]>> = serde_json::from_value(answer["rounds"].clone()).unwrap();
    let all: HashSet<&[String; 2]> = rounds.iter().flatten().collect();
    assert_eq!(rounds.concat().len(), teams.len() * (teams.len() - 1) / if twice { 1 } else { 2 });
    let mut breaks = 0;
    for team in &teams {
        for other in teams.iter().filter(|&other| other != team) {
            let meetings = [[team, other], [other, team]]
                .into_iter()
                .filter(|it| all.contains(&it.map(String::clone)));
            assert_eq!(meetings.count(), 1 + usize::from(twice));
        }
        assert!(
            rounds.iter().all(|round| round.iter().flatten().filter(|&it| it == team).count() <= 1)
        );
        let venues = Vec::from_iter(
            rounds.iter().flatten().filter(|it| it.contains(team)).map(|it| it[0] == *team),
        );
        assert!(
            (2 * venues.iter().filter(|&&it| it).count()).abs_diff(venues.len()) <= 1,
            "{team} {venues:?}"
        );
        breaks += venues.windows(2).filter(|it| it[0] == it[1]).count();
    }
    assert_eq!(answer["breaks"], breaks);
    breaks
}

fn league(sheet: Sheet, options: &Options, seed: u64) -> deal::League {
    deal::league(&Problem::from_sheet(sheet, options).unwrap(), seed).unwrap()
}

#[test]
fn every_size_has_the_fewest_breaks() {
    for teams in 2..=40 {
        let answer = |twice| {
            let sheet = Sheet::read("teams", players(teams)).unwrap();
            serde_json::to_value(league(
                sheet,
                &Options::new().league(true).twice(twice),
                teams as u64,
            ))
            .unwrap()
        };
        let (once, is_odd) = (answer(false), teams % 2 == 1);
        assert_eq!(check(&once, false), if is_odd { 0 } else { teams - 2 });
        let byes = once["byes"].as_array().unwrap();
        assert_eq!(byes.len(), teams - usize::from(!is_odd));
        assert_eq!(
            HashSet::<&str>::from_iter(byes.iter().filter_map(Value::as_str)).len(),
            teams * usize::from(is_odd)
        );
        assert!(check(&answer(true), true) <= 2 * teams, "{teams}");
    }
}

#[test]
fn a_league_that_is_begun_goes_on_with_the_fewest_breaks() {
    let mut sheet = output(&players(10), "league --rounds 2 --seed 1 --format csv");
    for seed in 2..5 {
        sheet = output(&sheet, &format!("league --next --seed {seed} --format csv"));
    }
    assert_eq!(check(&json_on(&sheet, "league --seed 9"), false), 8);
}

#[test]
fn one_absence_adds_few_breaks() {
    let sheet = players(20).replacen("name", "name,1,2", 1).replace("\nP3\n", "\nP3,,-\n");
    assert!(check(&json_on(&sheet, "league --seed 1"), false) <= 22);
}

#[test]
fn filled_cells_and_absences_are_kept() {
    for seed in 0..60 {
        let mut dice = Dice(seed);
        let (teams, twice) = (3 + dice.below(8), dice.below(3) == 0);
        let mut rows = vec![vec![String::new(); 4]; teams];
        rows.iter_mut().enumerate().for_each(|(team, row)| row[0] = format!("P{team}"));
        let venue = dice.pick(&["", " (H)", " (A)"]);
        (rows[0][1], rows[1][2]) = (format!("P1{venue}"), "P2".to_owned());
        for _ in 0..dice.below(3) {
            rows[dice.below(teams)][3] = dice.pick(&["-", "bye"]).to_owned();
        }
        let headings = ["name", "1", "2", "3"].map(str::to_owned).to_vec();
        let options = Options::new().league(true).twice(twice);
        let found = league(
            Sheet::from_rows([vec![headings], rows.clone()].concat()).unwrap(),
            &options,
            seed,
        );
        check(&serde_json::to_value(&found).unwrap(), twice);
        for (row, (_, dealt)) in rows.iter().zip(found.deal().by_player()) {
            assert!(
                row[1..].iter().zip(dealt).all(|(given, dealt)| dealt.starts_with(given)),
                "seed {seed}"
            );
        }
        assert_eq!(
            deal::check(&Problem::from_sheet(found.deal().to_sheet(), &options).unwrap()),
            [],
            "seed {seed}"
        );
    }
}

#[test]
fn a_team_that_leaves_gives_byes_and_one_that_joins_takes_them() {
    let sheet = output(&players(5), "league --seed 1 --format csv");
    let joined = output(&sheet, "repair --league --join New --seed 1 --format csv");
    let answer = json_on(&joined, "league");
    check(&answer, false);
    assert_eq!(answer["rounds"].as_array().unwrap().len(), 5);

    output(&output(&joined, "repair --league --leave New --from 3 --format csv"), "check --league");
    let left = json_on(&joined, "repair --league --leave New --from 3 --seed 1");
    assert_eq!((left["changes"].as_array().unwrap().len(), &left["proven"]), (3, &true.into()));
}
