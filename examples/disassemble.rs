//! Lists the code that a game compiles to, for tuning the compiler and the machine.
//!
//! ```text
//! cargo run --example disassemble -- pig goal=50
//! cargo run --example disassemble -- my.game players=3
//! ```

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::ExitCode;

use evenhand::{Error, ErrorKind, Rules, games, internal};

const USAGE: &str = "cargo run --example disassemble -- GAME-or-FILE [name=value ...]";

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{}", error.report());
            ExitCode::from(2)
        }
    }
}

fn run() -> Result<(), Error> {
    let arguments: Vec<String> =
        std::env::args_os().skip(1).map(|text| text.to_string_lossy().into_owned()).collect();
    let Some((name, params)) = arguments.split_first().filter(|(name, _)| !name.starts_with('-'))
    else {
        return Err(bad_input("name a game".to_owned()).with_hint(format!("write `{USAGE}`")));
    };
    let listing = internal::disassemble(&rules(name)?.game_from(params)?);
    match io::stdout().write_all(listing.as_bytes()) {
        // A reader such as `head` may stop early.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(bad_input(format!("cannot write the listing: {error}")))
        }
        _ => Ok(()),
    }
}

/// The rules in a file, or else the bundled game of that name.
fn rules(name: &str) -> Result<Rules, Error> {
    if !Path::new(name).is_file() && !name.contains(['/', '\\', '.']) {
        return games::rules(name).map_err(|error| {
            let names = Vec::from_iter(games::names()).join(", ");
            error.with_hint(format!("give the path of a rules file, or one of {names}"))
        });
    }
    let mut bytes = Vec::new();
    File::open(name)
        .and_then(|file| file.take(Rules::MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| bad_input(format!("cannot read `{name}`: {error}")))?;
    Rules::parse(name, bytes)
}

fn bad_input(message: String) -> Error {
    Error::new(ErrorKind::BadInput, message)
}
