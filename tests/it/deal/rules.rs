//! What `deal` says of sheets: reasons, broken rules, slips, and rotas with repeats.

use serde_json::Value;

use crate::support::{Ran, json, run_with};

fn on(sheet: &str, args: &str) -> Ran {
    let (verb, rest) = args.split_once(' ').unwrap_or((args, ""));
    run_with(
        &[vec!["deal", verb, "-"], rest.split_whitespace().collect()].concat(),
        sheet.as_bytes(),
    )
}

#[test]
fn messages() {
    let cases = [
        (
            "name,never\nAnn,Hoover;Garden\nBo,Hoover;Garden\nCy,Garden;Hoover\nDi,",
            "draw --items Dishes,Bins,Hoover,Garden",
        ),
        ("name,never\nAnn,a\nBo,\nCy,", "draw --items a,b,c,d,e --rounds 5"),
        ("name\nAnn\nBo\nCy\nDi", "draw --items a*3,b,c --rounds 3"),
        ("name\nAnn\nBo\nCy", "draw --items Dishes,Bins"),
        ("name,May\nAnn,\nBo,-\nCy,\nDi,", "draw --items Dishes*2"),
        ("name,group\nAnn,Lee\nBo,lee\nCy,", "draw --each-other"),
        ("name\nA\nB\nC\nD", "draw --each-other --one-loop --rounds 3"),
        ("name,May,June\nAnn,Bins,Bins\nBo,,", "draw --items Bins,Dishes"),
        ("name,May\nAnn,\n\nann ,", "draw --items a,b"),
        ("name,May\nAnn,Binz", "draw --items Bins"),
        ("name,never\nAnn,Boo\nBo,", "draw --each-other"),
        ("name,2025\nAnn,Boo\nBo,Cy\nCy,Ann", "draw --each-other --from 2 --seed 1"),
        ("name,Colour\nAnn,red", "draw --items Bins"),
        ("name,May\nAnn,,Bins", "draw --items Bins"),
        (
            "name,email,Week 1\nAnn,a@b,x\nBo,,y",
            "draw --players Ann,Cy --rounds 2 --from 2 --items x,y --seed 1",
        ),
        (
            "name,group,never,R1,R2\nA,1,C,B,B\nB,1,,A,-\nC,,,D,C\nD,,,C,off",
            "check --each-other --no-mutual --one-loop",
        ),
        (
            "name,never,R1,R2\nA,x,x,y\nB,,off,off\nC,,x,x",
            "check --items x,y --sit-out --format csv",
        ),
    ];
    let told = cases.map(|(sheet, args)| {
        let Ran { code, out, err } = on(sheet, args);
        format!("{sheet}\n$ {args}: exit {code}\n{err}{out}")
    });
    insta::assert_snapshot!(told.join("\n"));
}

/// For each player, their items in order.
fn rows(drawn: &Value) -> Vec<Vec<&Value>> {
    let rounds = drawn["rounds"].as_array().unwrap();
    (0..drawn["players"].as_array().unwrap().len())
        .map(|p| rounds.iter().map(|round| &round[p]).collect())
        .collect()
}

#[test]
fn repeats_come_as_evenly_and_as_far_apart_as_they_can() {
    for (players, items, flags, period) in
        [(4, 4, "", 4), (3, 5, "", 5), (5, 4, "--sit-out", 5), (7, 0, "--no-mutual", 6)]
    {
        let items = if items > 0 { format!("--items {items}") } else { "--each-other".to_owned() };
        let drawn = json(&format!(
            "deal draw --players {players} {items} --rounds 52 --repeat {flags} --seed 3"
        ));
        for row in rows(&drawn) {
            assert!(
                row.windows(period).all(|run| !run[1..].contains(&run[0])),
                "{items} {flags}: {row:?}"
            );
        }
    }
    let drawn = json("deal draw --players 5 --items Dishes*2,a,b,c --rounds 50 --repeat --seed 3");
    for row in rows(&drawn) {
        assert_eq!(row.iter().filter(|item| **item == "Dishes").count(), 20);
        assert!(row.windows(2).all(|pair| pair[0] != pair[1]), "{row:?}");
    }
}

#[test]
fn a_round_at_a_time_everyone_sits_out_in_turn() {
    let mut sheet = "name\nA\nB\nC\nD\nE\n".to_owned();
    for round in 1..=3 {
        let ran = on(
            &sheet,
            &format!("draw --items a,b,c,d --sit-out --from {round} --seed 1 --format csv"),
        );
        assert_eq!(ran.code, 0, "{sheet}{}", ran.err);
        sheet = ran.out;
    }
    assert_eq!(sheet.lines().filter(|row| row.contains("off")).count(), 3);
}

#[test]
fn large_rosters_are_dealt_under_every_rule() {
    let couples: String = (0..3_000)
        .map(|n| format!("P{n},{},{}\n", n / 2, if n % 500 == 0 { "-" } else { "" }))
        .collect();
    for rules in [
        "--each-other --one-loop",
        "--each-other --no-mutual",
        "--items a*900,b*900,c*400,d*400,e --sit-out",
    ] {
        let drawn = on(
            &format!("name,group,R1\n{couples}"),
            &format!("draw {rules} --rounds 3 --format csv"),
        );
        assert_eq!(
            on(&drawn.out, &format!("check {rules}")).out.lines().last(),
            Some("No rule is broken."),
            "{}",
            drawn.err
        );
    }
}

#[test]
fn bans_that_upset_the_turns_off_are_proven_impossible_with_repeats() {
    let args = ["deal", "draw", "-", "--sit-out", "--repeat", "--rounds=6", "--items"];
    for (sheet, items, words) in [
        ("name,never\nAnn,\nBo,\nCy,Bins\n", "Bins", "Cy would be off too often"),
        ("name,never\nAnn,\nBo,Bins\nCy,Bins\n", "Bins,Cook", "off"),
    ] {
        let ran = crate::support::run_with(&[&args[..], &[items]].concat(), sheet.as_bytes());
        assert!(ran.code == 1 && ran.err.contains(words), "{sheet}: {}", ran.err);
    }
}

#[test]
fn circles_go_on_until_nearly_everyone_has_drawn_everyone() {
    for (players, rounds) in [(21, 20), (24, 22)] {
        let args = format!(
            "deal draw --each-other --one-loop --players {players} --rounds {rounds} --format csv"
        );
        let sheet = crate::support::run(&args).out;
        let checked = crate::support::run_with(
            &["deal", "check", "-", "--each-other", "--one-loop"],
            sheet.as_bytes(),
        );
        assert!(checked.out.ends_with("No rule is broken.\n"), "{players}: {}", checked.out);
    }
}
