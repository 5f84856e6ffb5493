//! The library gives what the command gives, in its own words.

use evenhand::deal::{self, Options, Problem, Sheet};
use evenhand::report::deal::Lines;
use evenhand::report::{self, Format};

use crate::support::run;

fn problem(sheet: &str, options: &Options) -> Result<Problem, evenhand::Error> {
    Problem::from_sheet(Sheet::read("sheet.csv", sheet)?, options)
}

#[test]
fn draws_are_the_commands_samples() {
    let problem = Problem::numbered(4, 5, 2).unwrap();
    for (format, flag) in [(Format::Json, "json"), (Format::Csv, "csv")] {
        let lines = Lines::new(&problem, &report::Options::new().format(format));
        let draws = (1..=5).zip(deal::draws(&problem, 9));
        let text: String = draws.map(|(number, draw)| lines.draw(number, &draw.unwrap())).collect();
        let args = "deal draw --players 4 --items 5 --rounds 2 --seed 9 --samples 5";
        assert_eq!(lines.heading() + &text, run(&format!("{args} --format {flag}")).out);
    }
}

#[test]
fn draws_end_after_an_error() {
    let problem = problem("name\nAnn\nBo\n", &Options::new().items(["a"])).unwrap();
    assert_eq!(Vec::from_iter(deal::draws(&problem, 1).map(|draw| draw.is_ok())), [false]);
}

#[test]
fn a_deal_of_another_problem_keeps_its_own_names() {
    let [small, large] = [1, 3].map(|size| Problem::numbered(size, size, 1).unwrap());
    let draw = deal::draw(&large, 1).unwrap();
    let line = |problem| Lines::new(problem, &report::Options::new()).draw(1, &draw);
    assert_eq!(line(&small), line(&large));
}

#[test]
fn advice_names_options_as_rust_has_them() {
    let santa = Options::new().each_other(true);
    let items = Options::new().items(["a", "b"]);
    let cases = [
        ("name\nAnn\nBo\n", Options::new(), "name them with `items`, or use `each_other`"),
        ("name\nAnn\nBo\nCy\n", items.clone(), "or try `sit_out`"),
        ("name\nAnn\nBo\n", items.clone().rounds(3), "or try `repeat`"),
        ("name\nAnn\nBo\n", items.clone().one_loop(true), "`one_loop` needs `each_other`"),
        ("name\nAnn\nBo\n", santa.clone().no_mutual(true), "leave out `no_mutual`"),
        ("name,1\nAnn,a\nBo,off\n", items, "Bo is off, which needs `sit_out`"),
        (
            "name,Spouse,Household\nAnn,Bo,Lee\nBo,,Lee\n",
            santa,
            r#"as in: `never_column("Spouse")` and `group_column("Household")`"#,
        ),
    ];
    for (sheet, options, advice) in cases {
        let error = problem(sheet, &options).and_then(|it| deal::draw(&it, 1)).unwrap_err();
        let report = error.report();
        assert!(report.contains(advice) && !report.contains("--"), "{report}");
    }
}

#[cfg(feature = "serde")]
#[test]
fn results_serialize_as_their_reports() {
    use serde_json::{Value, to_string, to_value};

    let json = report::Options::new().format(Format::Json);
    let parsed = |report: report::Report<'_>| -> Value { report.to_string().parse().unwrap() };
    // Dates out of order, an item that is dealt no more, a gap, an absence and turns off.
    let sheet = "name,2027-02-01,2027-01-01\n\"A\"\"nn\",,Old\nBo,-,\nCy,,off\nDi,,\n";
    let options = Options::new().items(["Caf\\é", "Bins"]).sit_out(true).history(1);
    for problem in [problem(sheet, &options).unwrap(), Problem::numbered(3, 3, 2).unwrap()] {
        let (draw, lines) = (deal::draw(&problem, u64::MAX).unwrap(), Lines::new(&problem, &json));
        assert_eq!(to_value(&draw).unwrap(), parsed(report::deal::draw(&draw, &json).unwrap()));
        assert_eq!(to_string(&draw).unwrap() + "\n", lines.draw(1, &draw));
        assert_eq!(to_string(draw.deal()).unwrap() + "\n", lines.deal(1, draw.deal()));
        let count = deal::count(&problem).unwrap();
        assert_eq!(
            to_value(&count).unwrap(),
            parsed(report::deal::count(&problem, &count, &json).unwrap())
        );
    }

    let broken = problem("name,1,2\nAnn,a,a\nBo,a,\n", &Options::new()).unwrap();
    let faults = deal::check(&broken);
    assert_eq!(faults.len(), 2);
    let report = parsed(report::deal::faults(&broken, &faults, &json).unwrap());
    assert_eq!(to_value(&faults).unwrap(), report["faults"]);
}
