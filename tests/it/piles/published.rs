//! Pile games against published figures, and the edges of the command.

use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::Duration;

use evenhand::piles::{self, Basis, Options, Rule, Sizes};
use evenhand::report::{self, Format};
use evenhand::{Control, ErrorKind, Integer};
use serde_json::{Value, json};

use crate::support::{command, json, run, run_with};

fn rows(file: &str) -> Vec<csv::StringRecord> {
    let reader = csv::Reader::from_path(format!("tests/data/{file}")).unwrap();
    reader.into_records().map(Result::unwrap).collect()
}

fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

#[test]
fn published_values() {
    for row in rows("nim-values.csv") {
        let values: Vec<&str> = row[2].split(' ').collect();
        for flag in ["", "--no-period"] {
            let found = json(&format!("piles values {} 0..{} {flag}", &row[0], values.len() - 1));
            assert_eq!(found, json!({ "from": &row[1], "values": values }), "{}", &row[0]);
        }
    }
}

/// The benchmark has the one row that starts later.
#[test]
fn published_periods() {
    for row in rows("octal-periods.csv") {
        let [start, length] = [&row[1], &row[2]].map(|number| number.parse::<u64>().unwrap());
        if start < 1_000_000 {
            let period = piles::period(&rule(&row[0]), &Options::new()).unwrap();
            assert_eq!(
                (period.start(), period.length()),
                (&start.into(), &length.into()),
                "{row:?}"
            );
        }
    }
}

#[test]
fn published_counts() {
    for row in rows("pile-counts.csv") {
        let parts = row[0].split('"').collect::<Vec<_>>();
        let (rule, rest) = match parts[..] {
            [prefix, condition, rest] => (format!("{prefix}{condition}"), rest),
            _ => row[0].split_once(' ').map(|(rule, rest)| (rule.to_owned(), rest)).unwrap(),
        };
        let args =
            ["piles", "count", "--format=json", &rule].into_iter().chain(rest.split_whitespace());
        let found: Value =
            serde_json::from_str(&run_with(&args.collect::<Vec<_>>(), b"").out).unwrap();
        assert_eq!(found[&row[1]], row[2], "{row:?}");
    }
}

#[test]
fn the_json_has_its_promised_shapes() {
    assert_eq!(
        json("piles move nim 3 4 5"),
        json!({"winner": "first", "moves": [["1", "4", "5"]]})
    );
    assert_eq!(json("piles move nim 0 0"), json!({"winner": "second", "moves": []}));
    assert_eq!(json("piles move nim 0 --misere"), json!({"winner": "first", "moves": []}));
    assert_eq!(json("piles move wythoff 4 4")["moves"], json!([["0", "0"]]));
    assert_eq!(json("piles period kayles"), json!({"start": 71, "length": 12}));
    assert_eq!(json("piles period take:1..1e18")["length"], "1000000000000000001");
    assert_eq!(json("piles values nim 1e30")["values"][0], format!("1{}", "0".repeat(30)));
}

#[test]
fn a_period_is_claimed_only_once_it_is_proven() {
    // 0.04 begins 0, 0, 0, 0, 1. Kayles needs piles up to 2 * 71 + 2 * 12 + 2 - 1.
    for (args, code) in [
        ("0.04 --up-to 3", 3),
        ("0.04 --up-to 5000", 3),
        ("kayles --up-to 166", 3),
        ("kayles --up-to 167", 0),
        ("take:1,3,4 --up-to 9", 3),
        ("take:1,3,4 --up-to 10", 0),
        ("take:1,1e18", 3),
        ("grundy", 3),
        ("take-if:take==1", 3),
        ("take:squares", 3),
        ("nim", 3),
    ] {
        assert_eq!(run(&format!("piles period {args}")).code, code, "{args}");
    }
}

#[test]
fn equal_values_do_not_decide_misere_play() {
    assert_eq!(json("piles values kayles 5..9")["values"], json!(["4", "3", "2", "1", "4"]));
    let winner = |pile| json(&format!("piles move kayles {pile} --misere"))["winner"].clone();
    assert_eq!([winner(5), winner(9)], ["first", "second"]);
}

#[test]
fn huge_piles_are_answered_from_a_period_or_a_formula() {
    // Dawson's Kayles has five losing piles in each 34 from 53 on.
    let found = json(&format!("piles count 0.07 1..{}", 52 + 34 * 10u128.pow(30)));
    let early: u128 = json("piles count 0.07 1..52")["second"].as_str().unwrap().parse().unwrap();
    assert_eq!(found["second"], (early + 5 * 10u128.pow(30)).to_string());
    // Any two piles below a power of two have just one losing third.
    let below = (dashu_int::UBig::ONE << 300) - 1u8;
    let found = json(&format!("piles count nim 0..{below} --piles 3"));
    assert_eq!(found["second"], (dashu_int::UBig::ONE << 600).to_string());
    // Each losing pair is two equal piles.
    assert_eq!(
        json("piles count nim 7..1e40 1e20..1e50")["second"],
        format!("{}{}1", "9".repeat(20), "0".repeat(19))
    );
    // Neighbouring Fibonacci numbers make a cold pair every other time, as 3 and 5 do.
    let (mut a, mut b) = (3u128, 5u128);
    for winner in ["second", "first"].repeat(80) {
        let verdict = piles::moves(&rule("wythoff"), [a, b], &Options::new()).unwrap();
        assert_eq!(format!("{:?}", verdict.winner()).to_lowercase(), winner, "{a} {b}");
        (a, b) = (b, a + b);
    }
}

#[test]
fn a_million_piles_are_counted_under_any_modulus() {
    // Half of the 2^1000000 starts are odd.
    let found = json("piles count flowers 1..2 --piles 1e6 --mod 1000");
    assert_eq!([&found["first"], &found["total"]], ["688", "376"]);
    // The multisets of 1 and 2 differ in how many ones they have: 0 to a million.
    let found = json("piles count flowers 1..2 --piles 1e6 --mod 2^10 --unordered");
    assert_eq!(found["first"], (500_000 % 1024).to_string());
    assert_eq!(found["total"], (1_000_001 % 1024).to_string());
}

#[test]
fn too_many_moves_are_cut_short_and_say_so() {
    let found = json("piles move 4.0 10^18");
    assert_eq!(
        (found["moves"].as_array().unwrap().len(), &found["more_moves"]),
        (10_000, &json!(true))
    );
    assert!(run("piles move 4.0 10^18").out.contains("more than 10,000 moves"));
    assert_eq!(json("piles move 4.0 20000").get("more_moves"), None);
}

#[test]
fn each_answer_names_what_it_rests_on() {
    for (args, words) in [
        ("move nim 5", "a formula"),
        ("values kayles 0..1e18", "and so on"),
        ("move take:2,4e6 1e18", "period 4,000,002"),
        ("move kayles 5", "period 12 from pile 71"),
        ("count officers 1..9", "computing every"),
        ("values kayles 0..500 --no-period", "computing every"),
        ("count take:1..3 1..9 --misere", "a theorem"),
        ("move kayles 5 --misere", "search"),
        ("move take:1..pile/2 1e12", "a proven recurrence for the nim-values."),
        (
            "count take:1..sqrt(pile) 1..9 --misere",
            "recurrence for the nim-values and on a theorem",
        ),
        ("move fibonacci-nim 17", "a formula"),
    ] {
        assert!(run(&format!("piles {args}")).out.contains(words), "{args}");
    }
    let verdict = piles::moves(&rule("take-if:take == 1"), [5000], &Options::new()).unwrap();
    assert_eq!(verdict.basis(), &Basis::Computed);
}

#[test]
fn bad_input_and_limits_name_their_cause() {
    for (args, code, words) in [
        ("values 0.8 1", 2, "`8`"),
        ("values 1.7 1", 2, "starts with `0.` or `4.`"),
        ("values 0. 1", 2, "amount"),
        ("values take:0 1", 2, "at least 1"),
        ("values take:0..3 1", 2, "at least 1"),
        ("values take:-2 1", 2, "at least 1"),
        ("values take:1,,2 1", 2, "amount"),
        ("values take: 1", 2, "amount"),
        ("values take:3..1 1", 2, "backwards"),
        ("values take:prime 1", 2, "did you mean `take:primes`"),
        ("values kales 1", 2, "did you mean `kayles`"),
        ("values take-if: 1", 2, "take-if:1:1"),
        ("values take-if:take 1", 2, "true or false"),
        ("values take-if:tak==1 1", 2, "use `take` and `pile`"),
        ("values take-if:players==1 1", 2, "use `take` and `pile`"),
        ("values take-if:take==d6 1", 2, "roll"),
        ("values take-if:me==next 1", 2, "a condition"),
        ("values take-if:9/(pile-take)>1 5", 2, "take=1 pile=1"),
        ("values wythoff 1", 2, "both piles"),
        ("move wythoff 1 2 3", 2, "two piles"),
        ("count wythoff 1..9", 2, "two piles"),
        ("move nim -1", 2, "less than nothing"),
        ("count nim 1..2 1..3 --unordered", 2, "same range"),
        ("count nim 1..2 1..3 --piles 2", 2, "one range"),
        ("count nim 1..2 --mod 0", 2, "at least 1"),
        ("count nim 1..9 --piles 1e9", 3, "--mod"),
        ("count nim 1..9 --piles 1e18 --unordered --mod 7", 3, "limit"),
        ("count nim 1..10^100000 --piles 3", 3, "steps"),
        ("values kayles 0..1e18 --format csv", 3, "listed"),
        ("values nim 0..1e18", 3, "listed"),
        ("move take:1,1e9 1e18", 3, "every amount"),
        ("move grundy 1e18", 3, "100,000,000"),
        ("move take-if:take==1 1e6", 3, "100,000"),
        ("move kayles 1e18 --misere", 3, "misère"),
    ] {
        let ran = run(&format!("piles {args}"));
        assert!(ran.code == code && ran.err.contains(words), "{args}: {} {}", ran.code, ran.err);
    }
}

/// A refusal that came only after long work would have a note before it.
#[test]
fn a_certain_refusal_comes_before_the_work() {
    let many_amounts: Vec<_> = (1..9000).map(|n| format!("{}..{}", 40 * n, 40 * n + 20)).collect();
    let many_amounts = format!("values take:{} 0..1e8 --no-period", many_amounts.join(","));
    for (args, words) in [
        ("values officers 0..1e18 --format json", "listed"),
        ("count officers 1..1e8 --piles 1e18 --unordered --mod 7", "10,000,000 piles"),
        ("count grundy 1..1e8 --piles 5e5 --unordered", "steps"),
        ("period take:1,9e7 --up-to 8e7", "80,000,000"),
        ("move kayles 1e5 --misere", "misère"),
        ("move take-if:take==1 1e5 --misere", "misère"),
        ("count kayles 1..500 --piles 3 --misere", "misère"),
        ("count kayles 1..2 --piles 1e7 --unordered --misere", "misère"),
        (&many_amounts, "so many amounts"),
    ] {
        let ran = run(&format!("piles {args}"));
        let is_at_once = ran.code == 3 && !ran.err.contains("note:");
        assert!(is_at_once && ran.err.contains(words), "{args}: {}", ran.err);
    }
}

#[test]
#[ignore = "it takes twenty seconds; .ci/run runs it"]
fn long_work_says_what_it_tries_and_quick_work_nothing() {
    for (args, words) in [
        ("count officers 1..10^18", "looking for a period"),
        ("period 0.04 --up-to 1e18", "up to 100,000,000"),
        ("move grundy 1e8", "computing the nim-values"),
        ("move kayles 100 --misere", "every line of play"),
        ("move take:1..pile/1e8 9999999999999999", "the recurrence"),
        ("count kayles 1..1e18 --piles 1e7 --unordered --mod 1000000007", "counting"),
    ] {
        let mut command = command();
        command.arg("piles").args(args.split(' ')).stdout(Stdio::null()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let first = BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
        child.kill().and_then(|()| child.wait()).unwrap();
        assert!(first.starts_with("note: ") && first.contains(words), "{args}: {first}");
    }
    for args in ["count 0.16 1..1e18", "move kayles 40 --misere", "move take:1..pile/1000 1e12"] {
        assert_eq!(run(&format!("piles {args}")).err, "", "{args}");
    }
}

#[test]
fn long_work_stops_when_cancelled() {
    let control = Control::new();
    let options = Options::new().control(control.clone());
    std::thread::spawn(move || {
        std::thread::sleep(Duration::from_millis(50));
        control.cancel();
    });
    let error = piles::moves(&rule("0.04"), [Integer::from(99_000_000)], &options).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Cancelled);
}

#[test]
fn the_librarys_advice_names_no_flag_or_command() {
    let (options, two) = (Options::new(), [Sizes::new(1, 2).unwrap(), Sizes::new(1, 3).unwrap()]);
    let unordered = options.clone().unordered(true);
    let hints = [
        ("chess".parse::<Rule>().unwrap_err(), "`piles::Rule` lists them"),
        (piles::count(&rule("nim"), &two, &unordered).unwrap_err(), "with `Sizes::piles`"),
        (
            piles::period(&rule("wythoff"), &options).unwrap_err(),
            "`piles::moves` and `piles::count`",
        ),
        (piles::period(&rule("grundy"), &options).unwrap_err(), "`piles::values` shows"),
    ];
    for (error, words) in hints {
        assert!(error.hint().unwrap().contains(words), "{error:?}");
    }
}

#[test]
fn a_result_remembers_the_options_that_its_report_mentions() {
    let ranges = [Sizes::new(0, 0).unwrap()];
    let options = Options::new().unordered(true).modulus(1000);
    let starts = piles::count(&rule("nim"), &ranges, &options).unwrap();
    let text = report::piles::starts(&starts, &report::Options::new()).unwrap().to_string();
    assert!(
        text.starts_with("Modulo 1,000, the first player wins 0 of 1 unordered start,"),
        "{text}"
    );
    assert_eq!(starts, piles::count(&rule("nim"), &ranges, &Options::new()).unwrap());

    let verdict = piles::moves(&rule("nim"), [2, 2], &options.misere(true)).unwrap();
    let text = report::piles::verdict(&verdict, &report::Options::new()).unwrap().to_string();
    assert!(text.contains("misère"), "{text}");
}

#[test]
fn values_that_are_too_many_to_list_are_refused_without_the_quick_check_too() {
    let sizes = "0..1e18".parse().unwrap();
    let values = piles::values(&rule("kayles"), &sizes, &Options::new()).unwrap();
    for format in [Format::Json, Format::Csv] {
        let options = report::Options::new().format(format);
        let early = report::piles::check_values(&rule("kayles"), &sizes, &options).unwrap_err();
        assert_eq!(report::piles::values(&values, &options).unwrap_err().report(), early.report());
    }
    #[cfg(feature = "serde")]
    assert!(serde_json::to_string(&values).is_err());
}

#[cfg(feature = "serde")]
#[test]
fn results_serialise_as_the_command_writes_them() {
    let options = Options::new();
    let starts = piles::count(&rule("kayles"), &["1..1e30".parse().unwrap()], &options).unwrap();
    assert_eq!(json!(starts), json("piles count kayles 1..1e30"));
    for (name, pile) in [("nim", "5"), ("kayles", "1e18")] {
        let verdict = piles::moves(&rule(name), [pile.parse::<Integer>().unwrap()], &options);
        assert_eq!(json!(verdict.unwrap()), json(&format!("piles move {name} {pile}")));
    }
    for name in ["kayles", "take:1..1e30"] {
        let period = piles::period(&rule(name), &options).unwrap();
        assert_eq!(json!(period), json(&format!("piles period {name}")));
    }
    for (name, range) in [("kayles", "60..200"), ("nim", "1e30"), ("take:1..pile/2", "7..99")] {
        let values = piles::values(&rule(name), &range.parse().unwrap(), &options).unwrap();
        assert_eq!(json!(values), json(&format!("piles values {name} {range}")));
    }
}
