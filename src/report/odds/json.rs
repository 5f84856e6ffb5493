//! The figures for programs. docs/commands.md describes each field.

use serde::{Serialize, Serializer};

use crate::number::Fraction;
use crate::odds::{Choice, Figure, Length, Method, Odds, Run, Sweep, Workload};
use crate::report::caption::ParamsJson;
use crate::report::json::{AsString, Entries, Items, is_false};

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum MethodJson {
    Exact,
    Bounded,
    Simulated,
}

fn method(method: &Method) -> MethodJson {
    match method {
        Method::Exact => MethodJson::Exact,
        Method::Bounded => MethodJson::Bounded,
        Method::Simulated => MethodJson::Simulated,
    }
}

#[derive(Serialize)]
struct FigureJson<'a> {
    value: f64,
    error: ErrorJson,
    #[serde(skip_serializing_if = "Option::is_none")]
    exact: Option<AsString<&'a Fraction>>,
}

/// An exact figure's error is written `0`, and not `0.0`.
#[derive(Serialize)]
#[serde(untagged)]
enum ErrorJson {
    Whole(u8),
    Double(f64),
}

fn figure(figure: &Figure) -> FigureJson<'_> {
    let error = match (figure.exact(), figure.error()) {
        (Some(_), 0.0) => ErrorJson::Whole(0),
        (_, error) => ErrorJson::Double(error),
    };
    FigureJson { value: figure.value(), error, exact: figure.exact().map(AsString) }
}

struct Figures<'a>(&'a [Figure]);

impl Serialize for Figures<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(figure))
    }
}

#[derive(Serialize)]
struct ChoiceJson<Options> {
    seat: usize,
    options: Options,
    best: usize,
}

#[derive(Serialize)]
struct OptionJson<'a> {
    option: &'a str,
    worth: FigureJson<'a>,
}

fn choice(choice: &Choice) -> impl Serialize + Send + Sync {
    let options = || choice.options().map(|(option, it)| OptionJson { option, worth: figure(it) });
    ChoiceJson { seat: choice.seat(), options: Items(options), best: choice.best() }
}

#[derive(Serialize)]
struct LengthJson<'a, Distribution> {
    method: MethodJson,
    median: Option<u64>,
    p90: Option<u64>,
    p99: Option<u64>,
    distribution: Distribution,
    longer: FigureJson<'a>,
}

#[derive(Serialize)]
struct TurnsJson<'a> {
    turns: u64,
    chance: FigureJson<'a>,
}

fn length(length: &Length) -> impl Serialize + Send + Sync {
    let chances = || length.chances().map(|(turns, it)| TurnsJson { turns, chance: figure(it) });
    LengthJson {
        method: method(&length.method()),
        median: length.median(),
        p90: length.p90(),
        p99: length.p99(),
        distribution: Items(chances),
        longer: figure(length.longer()),
    }
}

#[derive(Serialize)]
struct OddsJson<'a, Endings, Tallies, Choice, Length> {
    game: &'a str,
    params: ParamsJson<'a>,
    method: MethodJson,
    positions: Option<u64>,
    seats: Figures<'a>,
    endings: Endings,
    tallies: Tallies,
    best_seat: usize,
    mean_turns: Option<FigureJson<'a>>,
    #[serde(skip_serializing_if = "is_false")]
    race: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    games: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<AsString<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    regret: Option<FigureJson<'a>>,
    #[serde(skip_serializing_if = "is_false")]
    ties: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    choice: Option<Choice>,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<Length>,
}

pub(super) fn odds(odds: &Odds) -> impl Serialize + Send + Sync {
    let (positions, games, seed) = match odds.workload {
        Workload::Positions(count) | Workload::Race(count) => (Some(count), None, None),
        Workload::Games { count, seed } => (None, Some(count), Some(AsString(seed))),
    };
    OddsJson {
        game: odds.title(),
        params: ParamsJson(odds.params().collect()),
        method: method(&odds.method()),
        positions,
        seats: Figures(odds.seats()),
        endings: Entries(|| odds.endings().map(|(label, chance)| (label, figure(chance)))),
        tallies: Entries(|| odds.tallies().map(|(label, means)| (label, means.map(Figures)))),
        best_seat: odds.best_seat(),
        mean_turns: odds.mean_turns().map(figure),
        race: matches!(odds.workload, Workload::Race(_)),
        games,
        seed,
        regret: odds.regret().map(figure),
        ties: odds.has_ties(),
        choice: odds.choice().map(choice),
        length: odds.length().map(length),
    }
}

#[derive(Serialize)]
struct SweepJson<Runs> {
    runs: Runs,
    fairest: Option<usize>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum RunJson<'a, Odds> {
    Solved(Odds),
    Refused { params: ParamsJson<'a>, refused: Option<&'a str> },
}

fn run(run: Run<'_>) -> impl Serialize {
    match run.odds() {
        Some(solved) => RunJson::Solved(odds(solved)),
        None => RunJson::Refused { params: ParamsJson(run.setting()), refused: run.refusal() },
    }
}

pub(super) fn sweep(sweep: &Sweep) -> impl Serialize + Send + Sync {
    let fairest = sweep.fairest().map(|run| run.place());
    SweepJson { runs: Items(|| sweep.runs().map(run)), fairest }
}

#[cfg(feature = "serde")]
crate::report::json::serialize_as! {
    Method => method,
    Figure => figure,
    Choice => choice,
    Length => length,
    Odds => odds,
    Sweep => sweep,
}
