//! The figures for programs. docs/commands.md describes each field.

use serde::{Serialize, Serializer};

use super::tables::PERCENTILES;
use crate::number::Fraction;
use crate::odds::{
    Choice, Comparison, Distribution, Figure, Length, Measure, Method, Odds, Points, Record, Run,
    Spread, Style, Sweep, Workload,
};
use crate::report::caption::ParamsJson;
use crate::report::json::{AsString, Entries, Items, WholeNumber, is_false};

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum MethodJson {
    Exact,
    Bounded,
    Simulated,
    Equilibrium,
}

fn method(method: &Method) -> MethodJson {
    match method {
        Method::Exact => MethodJson::Exact,
        Method::Bounded => MethodJson::Bounded,
        Method::Simulated => MethodJson::Simulated,
        Method::Equilibrium => MethodJson::Equilibrium,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    chance: Option<f64>,
}

fn choice(choice: &Choice) -> impl Serialize + Send + Sync {
    let option = |(place, (option, worth))| OptionJson {
        option,
        worth: figure(worth),
        chance: choice.chances().map(|chances: &[f64]| chances[place]),
    };
    let options = move || choice.options().enumerate().map(option);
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
struct GoalJson<'a> {
    tally: &'a str,
    order: &'static str,
    /// Only with teams, since otherwise they are the tally's own means.
    #[serde(skip_serializing_if = "Option::is_none")]
    team_points: Option<Figures<'a>>,
}

fn goal(tally: &str, measure: Measure) -> GoalJson<'_> {
    let order = if measure == Measure::LowestPoints { "lowest" } else { "highest" };
    GoalJson { tally, order, team_points: None }
}

fn points<'a>(points: &'a Points, odds: &Odds) -> GoalJson<'a> {
    let team_points = points.seats().filter(|_| odds.teams().is_some()).map(Figures);
    GoalJson { team_points, ..goal(points.tally(), points.measure) }
}

#[derive(Serialize)]
struct RecordJson<'a> {
    value: &'a str,
    seats: Figures<'a>,
    wins: FigureJson<'a>,
}

fn record(record: &Record) -> RecordJson<'_> {
    RecordJson {
        value: record.value(),
        seats: Figures(record.seats()),
        wins: figure(record.wins()),
    }
}

#[derive(Serialize)]
struct SpreadJson<'a, Seats> {
    label: &'a str,
    method: MethodJson,
    seats: Seats,
}

#[derive(Serialize)]
struct DistributionJson<'a, Totals, Percentiles> {
    distribution: Totals,
    other: FigureJson<'a>,
    deviation: Option<f64>,
    #[serde(flatten)]
    percentiles: Percentiles,
}

#[derive(Serialize)]
struct TotalJson<'a> {
    total: WholeNumber,
    chance: FigureJson<'a>,
    at_least: FigureJson<'a>,
}

fn distribution(totals: &Distribution) -> impl Serialize {
    let rows = || {
        totals.rows.iter().map(|(total, chance, at_least)| TotalJson {
            total: WholeNumber(*total),
            chance: figure(chance),
            at_least: figure(at_least),
        })
    };
    DistributionJson {
        distribution: Items(rows),
        other: figure(totals.other()),
        deviation: totals.deviation(),
        percentiles: Entries(|| {
            PERCENTILES.map(|(it, name)| (name, totals.percentile(it).map(WholeNumber)))
        }),
    }
}

fn spread(spread: &Spread) -> impl Serialize + Send + Sync {
    let seats = Items(|| spread.seats().iter().map(distribution));
    SpreadJson { label: spread.label(), method: method(&spread.method()), seats }
}

#[derive(Serialize)]
struct OddsJson<'a, Endings, Tallies, Choice, Length, Records, Spread> {
    game: &'a str,
    params: ParamsJson<'a>,
    method: MethodJson,
    positions: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    information_sets: Option<u64>,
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
    playouts: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    true_starts: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    regret: Option<FigureJson<'a>>,
    #[serde(skip_serializing_if = "is_false")]
    ties: bool,
    #[serde(skip_serializing_if = "is_false")]
    off_path: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    choice: Option<Choice>,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<Length>,
    #[serde(skip_serializing_if = "Option::is_none")]
    teams: Option<&'a [String]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<GoalJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    records: Option<Records>,
    #[serde(skip_serializing_if = "Option::is_none")]
    spread: Option<Spread>,
}

pub(super) fn odds(odds: &Odds) -> impl Serialize + Send + Sync {
    let (positions, games, seed, playouts) = match odds.workload {
        Workload::Positions(count) | Workload::Race(count) => (Some(count), None, None, 0),
        Workload::Histories { .. } => (None, None, None, 0),
        Workload::Games { count, seed, playouts } => {
            (None, Some(count), Some(AsString(seed)), playouts)
        }
    };
    let records = || {
        odds.records()
            .map(|(label, all)| (label, all.map(|all| Items(move || all.iter().map(record)))))
    };
    OddsJson {
        game: odds.title(),
        params: ParamsJson(odds.params().collect()),
        method: method(&odds.method()),
        positions,
        information_sets: odds.information_sets(),
        seats: Figures(odds.seats()),
        endings: Entries(|| odds.endings().map(|(label, chance)| (label, figure(chance)))),
        tallies: Entries(|| odds.tallies().map(|(label, means)| (label, means.map(Figures)))),
        best_seat: odds.best_seat(),
        mean_turns: odds.mean_turns().map(figure),
        race: matches!(odds.workload, Workload::Race(_)),
        games,
        seed,
        playouts: (playouts > 0).then_some(playouts),
        true_starts: odds.secrecy.map(|it| it.true_starts).filter(|&starts| starts > 0),
        regret: odds.regret().map(figure),
        ties: odds.has_ties(),
        off_path: odds.secrecy.is_some_and(|it| it.is_off_path),
        choice: odds.choice().map(choice),
        length: odds.length().map(length),
        teams: odds.teams(),
        goal: odds.points().map(|it| points(it, odds)),
        records: odds.records().next().map(|_| Entries(records)),
        spread: odds.spread().map(spread),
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

#[derive(Serialize)]
struct ComparisonJson<'a> {
    game: &'a str,
    params: ParamsJson<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<GoalJson<'a>>,
    styles: Vec<AsString<&'a Style>>,
    results: Vec<Vec<FigureJson<'a>>>,
    methods: Vec<Vec<MethodJson>>,
    games: Vec<Vec<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<AsString<u64>>,
    best_style: usize,
    unbeaten: Option<usize>,
    skill: OwnFigure,
    seat_edge: OwnFigure,
}

struct OwnFigure(Figure);

impl Serialize for OwnFigure {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        figure(&self.0).serialize(serializer)
    }
}

pub(super) fn comparison(comparison: &Comparison) -> impl Serialize + Send + Sync {
    let rows = || comparison.pairings.iter();
    ComparisonJson {
        game: comparison.caption.title(),
        params: ParamsJson(comparison.caption.params().collect()),
        goal: comparison.points.as_ref().map(|tally| goal(tally, comparison.measure)),
        styles: comparison.styles().iter().map(AsString).collect(),
        results: rows().map(|row| row.iter().map(|it| figure(&it.result)).collect()).collect(),
        methods: rows().map(|row| row.iter().map(|it| method(&it.method)).collect()).collect(),
        games: rows().map(|row| row.iter().map(|it| it.games).collect()).collect(),
        seed: rows().flatten().any(|it| it.games > 0).then_some(AsString(comparison.seed)),
        best_style: comparison.best_style(),
        unbeaten: comparison.unbeaten(),
        skill: OwnFigure(comparison.skill()),
        seat_edge: OwnFigure(comparison.seat_edge()),
    }
}

#[cfg(feature = "serde")]
crate::report::json::serialize_as! {
    Method => method,
    Figure => figure,
    Choice => choice,
    Length => length,
    Record => record,
    Spread => spread,
    Odds => odds,
    Comparison => comparison,
    Sweep => sweep,
}
