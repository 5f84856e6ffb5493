//! Many deals of one problem, written one at a time.

use super::json::{JsonWriter, Spacing};
use super::rows::{headings, player_rows};
use crate::deal::{Deal, Draw, Problem};
use crate::report::options::{Format, Options};
use crate::report::table::{csv, inert};

/// Writes a stream of deals, which may never end. Each is a line of JSON, even in the text format,
/// or else CSV rows that start with the deal's number.
///
/// ```
/// use evenhand::deal::{self, Problem};
/// use evenhand::report::deal::Lines;
/// use evenhand::report::{Format, Options};
///
/// let problem = Problem::new(["Ann"], ["gold"], 1)?;
/// let lines = Lines::new(&problem, &Options::new().format(Format::Csv));
/// let mut csv = lines.heading();
/// for (number, deal) in (1..).zip(deal::list(&problem)?) {
///     csv += &lines.deal(number, &deal);
/// }
/// assert_eq!(csv, "deal,name,Round 1\n1,Ann,gold\n");
///
/// let line = Lines::new(&problem, &Options::new()).draw(1, &deal::draw(&problem, 7)?);
/// let json = r#"{"seed":"7","draw":"uniform","players":["Ann"],"rounds":[["gold"]]}"#;
/// assert_eq!(line.trim_end(), json);
/// # Ok::<(), evenhand::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Lines<'p> {
    problem: &'p Problem,
    /// `None` for CSV.
    json: Option<JsonWriter<'p>>,
}

impl<'p> Lines<'p> {
    /// For the deals of this problem.
    pub fn new(problem: &'p Problem, options: &Options) -> Self {
        let is_json = options.format != Format::Csv;
        Self { problem, json: is_json.then(|| JsonWriter::new(problem, Spacing::ONE_LINE)) }
    }

    /// What stands before the first deal, which in JSON is nothing.
    pub fn heading(&self) -> String {
        match self.json {
            Some(_) => String::new(),
            None => {
                csv([[vec!["deal".to_owned()], headings("name", self.problem, inert)].concat()])
            }
        }
    }

    /// One deal of a [`list`](crate::deal::list).
    pub fn deal(&self, number: u64, deal: &Deal) -> String {
        self.text(number, deal, None)
    }

    /// One of several [`draws`](crate::deal::draws). JSON has its seed and its fairness too.
    pub fn draw(&self, number: u64, draw: &Draw) -> String {
        self.text(number, draw.deal(), Some(draw))
    }

    fn text(&self, number: u64, deal: &Deal, draw: Option<&Draw>) -> String {
        match &self.json {
            Some(json) => json.text(deal, draw),
            None => {
                csv(player_rows(deal, inert).map(|row| [vec![number.to_string()], row].concat()))
            }
        }
    }
}
