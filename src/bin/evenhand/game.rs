//! The arguments that `odds` and `play` share.

use std::path::PathBuf;

use clap::{ValueEnum, ValueHint};
use evenhand::internal::bad_input;
use evenhand::odds::{Options, Play};
use evenhand::{Control, Error, Game, Integer, Rules, games};
use sysinfo::{MemoryRefreshKind, RefreshKind, System};

use crate::input;

#[derive(Debug, clap::Args)]
pub(crate) struct GameArgs {
    /// A bundled game's name, a rules file, or - for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    game: PathBuf,

    /// Parameters to set, such as players=3
    #[arg(value_name = "NAME=VALUE")]
    params: Vec<String>,

    /// How choices are made: one style for everyone, or one for each seat
    #[arg(long, value_name = "STYLE,...", value_delimiter = ',')]
    play: Vec<Style>,

    /// Stop at this much memory, such as 500MB [default: half of the machine's]
    #[arg(long, value_name = "SIZE", value_parser = input::size)]
    max_memory: Option<u64>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub(crate) enum Style {
    Best,
    Random,
}

impl GameArgs {
    pub(crate) fn game(&self) -> Result<Game, Error> {
        let params: Vec<_> =
            self.params.iter().map(|text| param(text)).collect::<Result<_, _>>()?;
        self.rules()?.game(&params)
    }

    fn rules(&self) -> Result<Rules, Error> {
        let name = self.game.to_string_lossy();
        let is_a_path = name == "-" || name.contains(['.', '/', '\\']) || self.game.exists();
        match games::rules(&name) {
            Err(_) if is_a_path => Rules::parse(&name, input::read(&self.game)?),
            bundled => bundled,
        }
    }

    /// `usual` is how choices are made unless `--play` says otherwise.
    pub(crate) fn options(&self, usual: Style) -> Options {
        let styles = if self.play.is_empty() { &[usual][..] } else { &self.play };
        let styles = styles.iter().map(|style| match style {
            Style::Best => Play::Best,
            Style::Random => Play::Random,
        });
        let limit = self.max_memory.or_else(half_the_machine);
        let control = limit.map_or_else(Control::new, |bytes| Control::new().max_memory(bytes));
        Options::new().play(styles).control(control)
    }
}

fn param(text: &str) -> Result<(&str, i64), Error> {
    let Some((name, value)) = text.split_once('=') else {
        let hint = "write `name=value` with no spaces, such as `players=3`";
        return Err(bad_input(format!("`{text}` does not set a parameter"), Some(hint)));
    };
    let value =
        value.parse::<Integer>().ok().and_then(|number| number.to_i64()).ok_or_else(|| {
            let hint =
                "a value is one whole number that fits in 64 bits, such as `12`, `1_000` or `1e6`";
            bad_input(format!("`{name}` cannot be `{value}`"), Some(hint))
        })?;
    Ok((name, value))
}

/// Half of the memory, or of a container's allowance, if the system tells.
fn half_the_machine() -> Option<u64> {
    let ram = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
    let system = System::new_with_specifics(ram).ok()?;
    let total = Some(system.total_memory()).filter(|&total| total > 0)?;
    Some(system.cgroup_limits().map_or(total, |limits| limits.total_memory) / 2)
}
