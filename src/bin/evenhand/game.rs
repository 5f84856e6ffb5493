//! The arguments that `odds` and `play` share.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::{ValueEnum, ValueHint};
use evenhand::internal::{FILE_BYTES, SWEEP_RUNS, bad_input};
use evenhand::odds::{Options, Play};
use evenhand::{Control, Error, Game, Integer, Rules, games};
use sysinfo::{MemoryRefreshKind, RefreshKind, System};

use crate::failure::say;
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

/// Each parameter with the values that it takes.
type Settings = Vec<(String, Vec<i64>)>;

impl GameArgs {
    pub(crate) fn path(&self) -> &Path {
        &self.game
    }

    pub(crate) fn rules(&self) -> Result<Rules, Error> {
        let name = self.game.to_string_lossy();
        let is_a_path = name == "-" || name.contains(['.', '/', '\\']) || self.game.exists();
        match games::rules(&name) {
            Err(_) if is_a_path => Rules::parse(&name, input::read(&self.game, FILE_BYTES)?),
            Ok(bundled) if self.game.is_file() => {
                say(&format!(
                    "warning: this is the bundled `{name}`; for the file here, write `./{name}`"
                ));
                Ok(bundled)
            }
            bundled => bundled,
        }
    }

    pub(crate) fn game(&self, rules: &Rules) -> Result<Game, Error> {
        let param =
            |text| name_and_value(text).and_then(|(name, value)| Ok((name, number(name, value)?)));
        rules.game(
            &self.params.iter().map(String::as_str).map(param).collect::<Result<Vec<_>, _>>()?,
        )
    }

    /// The settings, if any value is a range or a list.
    pub(crate) fn sweep(&self) -> Result<Option<Settings>, Error> {
        let param = |text| {
            name_and_value(text)
                .and_then(|(name, list)| Ok((name.to_owned(), numbers(name, list)?)))
        };
        let is_sweep = self.params.iter().any(|text| text.contains(',') || text.contains(".."));
        is_sweep.then(|| self.params.iter().map(String::as_str).map(param).collect()).transpose()
    }

    /// `usual` is how choices are made unless `--play` says otherwise.
    pub(crate) fn options(&self, usual: Style) -> Options {
        let styles = if self.play.is_empty() { &[usual][..] } else { &self.play };
        Options::new().play(styles.iter().map(|style| match style {
            Style::Best => Play::Best,
            Style::Random => Play::Random,
        }))
    }

    pub(crate) fn control(&self, threads: Option<NonZeroUsize>) -> Control {
        let control = threads.into_iter().fold(Control::new(), Control::threads);
        self.max_memory.or_else(half_the_machine).into_iter().fold(control, Control::max_memory)
    }
}

fn name_and_value(text: &str) -> Result<(&str, &str), Error> {
    text.split_once('=').ok_or_else(|| {
        let hint = "write `name=value` with no spaces, such as `players=3`";
        bad_input(format!("`{text}` does not set a parameter"), Some(hint))
    })
}

fn number(name: &str, text: &str) -> Result<i64, Error> {
    text.parse::<Integer>().ok().and_then(|number| number.to_i64()).ok_or_else(|| {
        let hint = "a value is a whole number that fits in 64 bits, such as `12`, `1_000` or `1e6`; \
                    `odds` also takes `2..6` and `10,20`";
        bad_input(format!("`{name}` cannot be `{text}`"), Some(hint))
    })
}

/// The values of `1..3,10`. Past the limit on a sweep it stops, and leaves the refusal to that.
fn numbers(name: &str, list: &str) -> Result<Vec<i64>, Error> {
    let mut values = Vec::new();
    for part in list.split(',') {
        let (low, high) = part.split_once("..").unwrap_or((part, part));
        let (low, high) = (number(name, low)?, number(name, high)?);
        if low > high {
            return Err(bad_input(
                format!("the range `{part}` for `{name}` is empty"),
                Some("put the lower end first"),
            ));
        } else if part.len() == 3 && part.starts_with('0') && !values.is_empty() {
            let hint = "a comma parts the values of a sweep: write a thousand as `1000` or `1_000`";
            return Err(bad_input(format!("`{name}` cannot be `{list}`"), Some(hint)));
        }
        values.extend((low..=high).take((SWEEP_RUNS + 1).saturating_sub(values.len())));
    }
    Ok(values)
}

/// Half of the memory, or of a container's allowance, if the system tells.
fn half_the_machine() -> Option<u64> {
    let ram = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
    let system = System::new_with_specifics(ram).ok()?;
    let total = Some(system.total_memory()).filter(|&total| total > 0)?;
    Some(system.cgroup_limits().map_or(total, |limits| limits.total_memory) / 2)
}
