//! An organiser's other jobs: groups, leagues, rotas with more rules, repairs and calendars.

mod calendars;
mod groups;
mod league;
mod repair;
mod rotas;

use serde_json::Value;

use crate::support::{Ran, run_with};

fn on(sheet: &str, args: &str) -> Ran {
    let (verb, rest) = args.split_once(' ').unwrap_or((args, ""));
    run_with(
        &[vec!["deal", verb, "-"], rest.split_whitespace().collect()].concat(),
        sheet.as_bytes(),
    )
}

#[track_caller]
fn output(sheet: &str, args: &str) -> String {
    let Ran { code, out, err } = on(sheet, args);
    assert_eq!(code, 0, "{sheet}\n{args}\n{err}{out}");
    out
}

#[track_caller]
fn json_on(sheet: &str, args: &str) -> Value {
    serde_json::from_str(&output(sheet, &format!("{args} --format json"))).unwrap()
}

/// A sheet with that many players and nothing else.
fn players(count: usize) -> String {
    (0..count).fold("name".to_owned(), |sheet, player| format!("{sheet}\nP{player}"))
}

/// Every way to take one from each list.
fn product<T: Clone>(lists: &[Vec<T>]) -> Vec<Vec<T>> {
    lists.iter().fold(vec![Vec::new()], |all, list| {
        all.iter()
            .flat_map(|start| {
                list.iter().map(move |next| [&start[..], std::slice::from_ref(next)].concat())
            })
            .collect()
    })
}

#[test]
fn messages() {
    let six = players(6);
    let cases = [
        ("name,group\nAnn,x\nBo,x\nCy,x\nDi,\nEve,\nFay,", "groups --size 3"),
        ("name,together\nAnn,1\nBo,1\nCy,2\nDi,2\nEve,3\nFay,3", "groups --size 3"),
        ("name,together,apart\nAnn,1,Bo\nBo,1,\nCy,,\nDi,,", "groups --size 2"),
        ("name,apart\nAnn,Boo\nBo,", "groups --size 2"),
        ("name,May\nAnn,A\nBo,A\nCy,A\nDi,", "groups --size 2"),
        ("name,May,June\nAnn,Table 2,\nBo,,-\nCy,,\nDi,,\nEve,,", "groups --size 2 --seed 1"),
        ("name,apart,1,2\nAnn,Cy,A,A\nBo,,A,A\nCy,,B,A\nDi,,B,B", "check --size 2"),
        (&six, "groups --size 3 --rounds 2 --seed 1"),
        (&six, "groups --size 2 --rounds most --seed 1 --format csv"),
        (&six, "groups --size 2 --items Red,Blue"),
        (&six, "groups --size 1"),
        ("name,1\nAnn,Group 1\nBo,Group 1", "repair --join Cy"),
        ("name,2026\nAnn,Bo\nBo,Ann", "repair --each-other --next --join ann"),
        ("name,2026\nAnn,Bo\nBo,Ann", "repair --each-other --join ann --seed 1"),
        ("name\nAnn\nBo\nCy\nDi", "draw --items a,b,c --rounds 3 --balanced"),
        (&six, "groups --size 2 --items Red*2,Blue,Green"),
        ("name,together\nAnn,Di\nBo,x\nCy,\nDi,", "groups --size 2 --rounds 2 --seed 1"),
        ("name,2025,2026\nAnn,Bo,Cy\nBo,Cy,Ann\nCy,Ann,Bo", "repair --each-other --join Di"),
        ("name,1\nA,B (H)\nB,A (A)", "repair --leave A"),
        ("name,1,2\nA,B (H),B (A)\nB,A (A),A (H)", "repair --league"),
        ("name,1,2,3\nA,B (H),C (A),bye\nB,A (A),bye,C (H)", "repair --league --seed 1"),
        ("name,always,1,2\nAnn,a,a,b\nBo,,b,a\nCy,,c,c", "repair --repeat --seed 1"),
        ("name,1,2,3\nAnn,a,a,a\nBo,-,-,-", "draw --sit-out --repeat --next --seed 1"),
        (&six, "draw --items a --rounds most"),
        ("Team,Week 1\nCity,Town (A)\nTown,\nRovers,", "league --seed 1"),
        ("name,1,2\nA,B (H),B (A)\nB,A (H),A (H)\nC,C,A (H)", "check --league"),
        ("name\nA\nBye\nC", "league"),
        (&six, "league --items 3"),
        (&six, "draw --items a,b --sit-out --repeat --gap 3 --rounds 6"),
        (&six, "draw --items a,b,c,d --even --balanced --rounds 4"),
        (&six, "draw --items a,b --gap 1"),
        ("name,never\nAnn,b;c\nBo,b;c\nCy,", "draw --items a,b,c --rounds 2"),
        (&six, "draw --items a,b --rounds 3"),
        ("name,1,2,3\nAnn,a,a,off\nBo,off,off,a", "check --sit-out --repeat --gap 1"),
        ("name,1\nAnn,a\nBo,a\nCy,b\nDi,b", "check --items a,b,c --even"),
        ("name,2026\nAnn,Bo\nBo,Cy\nCy,Ann", "repair --each-other --leave Anne"),
        ("name,2026\nAnn,Bo\nBo,Cy\nCy,Ann", "repair --each-other --no-mutual --leave Ann"),
        ("name,2026\nAnn,Bo\nBo,Cy\nCy,Zed\nDi,Ann", "repair --each-other --seed 1"),
        (&players(4), "draw --items a*2,b*2 --repeat --rounds 12 --seed 1"),
        (
            &players(5),
            "draw --items Day,Night --sit-out --repeat --gap 1 --rounds 11 --start 2027-01-04 --seed 1",
        ),
    ];
    let told = cases.map(|(sheet, args)| {
        let Ran { code, out, err } = on(sheet, args);
        format!("{}\n$ {args}: exit {code}\n{err}{out}", sheet.replace('\n', " / "))
    });
    insta::assert_snapshot!(told.join("\n"));
}
