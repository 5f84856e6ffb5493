//! The arguments that give the rules of each kind of deal.

use evenhand::deal::Options;

use crate::command::input;

/// A number too large for this machine is past every limit anyway.
pub(super) fn count(text: &str) -> Result<usize, String> {
    input::unsigned(text).map(|number| usize::try_from(number).unwrap_or(usize::MAX))
}

#[derive(Debug, clap::Args)]
pub(crate) struct ItemRules {
    /// The items are the players: never oneself, never one's own group
    #[arg(long, help_heading = "Rules")]
    each_other: bool,

    /// No two draw each other in a round
    #[arg(long, help_heading = "Rules")]
    no_mutual: bool,

    /// Each round is one circle
    #[arg(long, help_heading = "Rules")]
    one_loop: bool,

    /// With more players than places, share the turns off evenly
    #[arg(long, help_heading = "Rules")]
    sit_out: bool,

    /// With --sit-out: duties in proportion to the rounds that each player is present
    #[arg(long, help_heading = "Rules")]
    pro_rata: bool,

    /// Where repeats cannot be avoided, spread them evenly and far apart
    #[arg(long, help_heading = "Rules")]
    repeat: bool,

    /// Loads differ by one at most, in proportion to the places, which need not be enough for all
    #[arg(long, help_heading = "Rules")]
    even: bool,

    /// With --sit-out: at least this many rounds off between two duties
    #[arg(long, value_name = "N", value_parser = count, help_heading = "Rules")]
    gap: Option<usize>,

    /// Every item directly follows every other equally often
    #[arg(long, help_heading = "Rules")]
    balanced: bool,

    /// Where an item has several places, vary who shares it
    #[arg(long, help_heading = "Rules")]
    mix: bool,
}

impl ItemRules {
    pub(super) fn added_to(&self, options: Options) -> Options {
        options
            .each_other(self.each_other)
            .no_mutual(self.no_mutual)
            .one_loop(self.one_loop)
            .sit_out(self.sit_out)
            .pro_rata(self.pro_rata)
            .repeat(self.repeat)
            .even(self.even)
            .gap(self.gap.unwrap_or(0))
            .balanced(self.balanced)
            .mix(self.mix)
    }
}

#[derive(Debug, clap::Args)]
#[group(id = "split_by", multiple = false)]
pub(crate) struct GroupRules {
    /// Groups of at most this many
    #[arg(long, value_name = "K", value_parser = count, help_heading = "Rules")]
    size: Option<usize>,

    /// This many groups
    #[arg(long, value_name = "G", value_parser = count, help_heading = "Rules")]
    groups: Option<usize>,
}

impl GroupRules {
    pub(super) fn added_to(&self, options: Options) -> Options {
        let options = self.size.into_iter().fold(options, Options::group_size);
        self.groups.into_iter().fold(options, Options::group_count)
    }
}

/// For the verbs that take a sheet of any kind.
#[derive(Debug, clap::Args)]
pub(crate) struct AnyRules {
    #[command(flatten)]
    items: ItemRules,

    #[command(flatten)]
    groups: GroupRules,

    /// The sheet is a league's
    #[arg(long, conflicts_with = "split_by", help_heading = "Rules")]
    league: bool,

    /// The sheet is a league's, with return matches
    #[arg(long, conflicts_with = "split_by", help_heading = "Rules")]
    twice: bool,
}

impl AnyRules {
    pub(super) fn added_to(&self, options: Options) -> Options {
        self.groups.added_to(self.items.added_to(options).league(self.league).twice(self.twice))
    }
}
