//! Checking a sheet.

use crate::deal::check::find_faults;
use crate::deal::fault::{Fault, sorted};
use crate::deal::input::options::Job;
use crate::deal::problem::Problem;
use crate::deal::{groups, league};
use crate::text::printable;
use crate::wording::{Message, Term, message};

/// Every broken rule, row by row. Empty cells break none, and history is not checked.
/// [`Fault`] has an example.
///
/// Among groups, two who meet again are a fault, unless repeats are allowed or are proven to be the fewest.
pub fn check(problem: &Problem) -> Vec<Fault> {
    let roster = problem.roster();
    match roster.job {
        Job::Items => find_faults(roster, problem.instance()),
        Job::Groups(split) => {
            let instance = groups::Instance::new(roster, split);
            let repeats =
                (!problem.constraints().repeat).then(|| groups::check::repeats(roster, &instance));
            sorted(
                [groups::check::faults(roster, &instance, split), repeats.unwrap_or_default()]
                    .concat(),
            )
        }
        Job::League { twice } => {
            let instance = league::Instance::new(roster, twice);
            sorted(if instance.faults.is_empty() {
                instance.final_faults(roster)
            } else {
                instance.faults
            })
        }
    }
}

/// Why a [`check`] may not have looked at what was meant, besides the problem's own
/// [`warnings`](Problem::warnings). A column that a draw would refuse as unclear is one reason.
///
/// ```
/// use evenhand::deal::{self, Options, Problem, Sheet};
///
/// let sheet = Sheet::read("rota.csv", "name,May\nAnn,Bins\nBo,Bins\n")?;
/// let problem = Problem::from_sheet(sheet, &Options::new().next_round())?;
/// assert_eq!(deal::check(&problem), []);
/// assert!(deal::check_warnings(&problem)[0].as_str().starts_with("every filled round is history"));
/// # Ok::<(), evenhand::Error>(())
/// ```
pub fn check_warnings(problem: &Problem) -> Vec<Message> {
    let roster = problem.roster();
    let mut warnings = Vec::from_iter(roster.question.as_ref().map(|it| it.as_warning.clone()));
    if roster.history > 0 && !problem.instance().has_filled_cells() {
        let last = printable(&roster.headings[roster.history - 1]);
        warnings.push(message![
            "every filled round is history, so none is checked; ",
            Term::FirstRound.with([last]),
            " checks the last",
        ]);
    }
    warnings
}
