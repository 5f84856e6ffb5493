//! Clauses and cardinality constraints for the SAT solver `batsat`, which is stopped at a limit.

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};

use crate::limits::{DEAL_CONFLICTS, DEAL_VARIABLES};
use crate::work::{Control, Stage};

/// Each conflict of a formula with more variables than this takes longer, so it is allowed fewer.
const SMALL_FORMULA: u64 = 5_000;
/// Up to this many literals, a clause for each pair says "at most one".
const FEW: usize = 6;

/// How many conflicts the solver may have.
#[derive(Clone, Copy)]
pub(crate) enum Allowance {
    Small,
    Full,
}

/// Counts conflicts, by the clause that each one teaches, and stops the solver.
struct ConflictLimit<'c> {
    conflicts: u64,
    conflicts_left: u64,
    control: &'c Control,
}

impl Callbacks for ConflictLimit<'_> {
    fn on_new_clause(&mut self, _: &[Lit], _: ClauseKind) {
        self.conflicts_left = self.conflicts_left.saturating_sub(1);
        self.conflicts += 1;
        self.control.report(Stage::Stepping, self.conflicts, self.conflicts + self.conflicts_left);
    }

    fn stop(&self) -> bool {
        self.conflicts_left == 0 || self.control.is_cancelled()
    }
}

/// Its methods give `None` once it has too many variables, or has run out of conflicts.
pub(crate) struct Formula<'c> {
    solver: Solver<ConflictLimit<'c>>,
}

impl<'c> Formula<'c> {
    pub(super) fn new(control: &'c Control) -> Self {
        let limit = ConflictLimit { conflicts: 0, conflicts_left: 0, control };
        Self { solver: Solver::new(SolverOpts::default(), limit) }
    }

    /// Sets the conflicts for all later solving together, by the size that the formula has now.
    pub(crate) fn allow(&mut self, allowance: Allowance) {
        let size = u64::from(self.solver.num_vars()).max(SMALL_FORMULA);
        let conflicts = DEAL_CONFLICTS / (size / SMALL_FORMULA).isqrt();
        self.solver.cb_mut().conflicts_left = match allowance {
            Allowance::Small => conflicts / 20,
            Allowance::Full => conflicts,
        };
    }

    /// Models and cores can follow one another with no conflict, so they are charged too.
    pub(crate) fn charge(&mut self) {
        let limit = self.solver.cb_mut();
        limit.conflicts_left = limit.conflicts_left.saturating_sub(10);
    }

    /// Whether it has a model in which all the `assumptions` hold.
    pub(super) fn solve(&mut self, assumptions: &[Lit]) -> Option<bool> {
        let found = self.solver.solve_limited(assumptions);
        (found == lbool::TRUE || found == lbool::FALSE).then_some(found == lbool::TRUE)
    }

    /// In the latest model.
    pub(super) fn is_true(&self, literal: Lit) -> bool {
        self.solver.value_lit(literal) == lbool::TRUE
    }

    /// After a failure, whether this assumption is one of those that cannot all hold.
    pub(crate) fn is_in_core(&self, assumption: Lit) -> bool {
        self.solver.unsat_core_contains_var(assumption.var())
    }

    pub(crate) fn new_literal(&mut self) -> Option<Lit> {
        (self.solver.num_vars() < DEAL_VARIABLES)
            .then(|| Lit::new(self.solver.new_var_default(), true))
    }

    pub(crate) fn clause(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.solver.add_clause_reuse(&mut literals.into_iter().collect());
    }

    /// From `least` to `most` of the literals are true.
    pub(crate) fn between(&mut self, literals: &[Lit], least: usize, most: usize) -> Option<()> {
        match least {
            0 => {}
            1 => self.clause(literals.iter().copied()),
            _ if least > literals.len() => self.clause([]),
            _ => self.at_most(
                &Vec::from_iter(literals.iter().map(|&literal| !literal)),
                literals.len() - least,
            )?,
        }
        self.at_most(literals, most)
    }

    /// At most `most` of the literals are true, by Sinz's sequential counter.
    pub(crate) fn at_most(&mut self, literals: &[Lit], most: usize) -> Option<()> {
        if most >= literals.len() {
            return Some(());
        }
        // `counted[k]` holds if more than `k` of the literals so far do.
        let mut counted: Vec<Lit> = Vec::new();
        for (at, &literal) in literals.iter().enumerate() {
            if most == 0 {
                self.clause([!literal]);
            } else if most == 1 && literals.len() <= FEW {
                literals[..at].iter().for_each(|&earlier| self.clause([!literal, !earlier]));
            } else {
                if let Some(&full) = counted.get(most - 1) {
                    self.clause([!literal, !full]);
                }
                let next: Vec<Lit> =
                    (0..most.min(at + 1)).map(|_| self.new_literal()).collect::<Option<_>>()?;
                self.clause([!literal, next[0]]);
                for (k, &before) in counted.iter().enumerate() {
                    self.clause([!before, next[k]]);
                    if let Some(&more) = next.get(k + 1) {
                        self.clause([!literal, !before, more]);
                    }
                }
                counted = next;
            }
        }
        Some(())
    }

    /// Literals of which number `k` holds if more than `k` of these do, for `k` below `most`. This is
    /// the totalizer of Bailleux and Boufkhad.
    pub(crate) fn totalizer(&mut self, literals: &[Lit], most: usize) -> Option<Vec<Lit>> {
        if literals.len() <= 1 {
            return Some(literals.to_vec());
        }
        let (left, right) = literals.split_at(literals.len() / 2);
        let (left, right) = (self.totalizer(left, most)?, self.totalizer(right, most)?);
        let sums: Vec<Lit> =
            (0..most.min(literals.len())).map(|_| self.new_literal()).collect::<Option<_>>()?;
        for (a, b) in (0..=left.len()).flat_map(|a| (0..=right.len()).map(move |b| (a, b))) {
            if let Some(&sum) = (a + b).checked_sub(1).and_then(|k| sums.get(k)) {
                let causes =
                    [(a, &left), (b, &right)].map(|(count, of)| Some(!of[count.checked_sub(1)?]));
                self.clause(causes.into_iter().flatten().chain([sum]));
            }
        }
        Some(sums)
    }
}
