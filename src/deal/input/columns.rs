//! What each of a sheet's columns holds.

/// Columns, counted from 0, by their part in the deal.
#[derive(Clone, Debug, Default)]
pub(crate) struct ColumnRoles {
    /// A player's name is these cells, joined.
    pub(crate) names: Vec<usize>,
    pub(crate) group: Option<usize>,
    /// For groups, these list those who are kept apart.
    pub(crate) nevers: Vec<usize>,
    pub(crate) together: Option<usize>,
    pub(crate) always: Option<usize>,
    /// The wish lists, which are carried through too.
    pub(crate) wishes: Option<usize>,
    /// In the order in which the rounds count, which need not be the sheet's.
    pub(crate) rounds: Vec<usize>,
    /// Those that are no part of the deal, and are written back as they are.
    pub(super) carried: Vec<usize>,
    /// The rounds that the user has said to be rounds.
    pub(super) confirmed: Vec<usize>,
    /// How many columns the sheet had. Those from here on are rounds that have been added.
    pub(super) width: usize,
}

impl ColumnRoles {
    /// Only a round that is left for later has no part.
    pub(crate) fn is_in_use(&self, column: usize) -> bool {
        [&self.names, &self.nevers, &self.rounds, &self.carried]
            .iter()
            .any(|it| it.contains(&column))
            || [self.group, self.together, self.always].contains(&Some(column))
    }
}
