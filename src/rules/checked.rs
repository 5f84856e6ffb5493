//! A rules file that has been read and checked.

use std::fmt;
use std::sync::Arc;

use super::caption::Names;
use super::game::Game;
use super::program::{Definition, Program};
use super::syntax::parse;
use super::{check, compile, leak, params};
use crate::collections::Map;
use crate::error::{Cause, Error, Result};
use crate::file::decode::{decode, normalised};
use crate::limits::FILE_BYTES;
use crate::source::Source;
use crate::text::{closest, did_you_mean, listed};
use crate::wording::Message;
use crate::work::{Control, Ledger};

/// A rules file that has been read and checked. Set its parameters to get a [`Game`].
///
/// ```
/// let rules = evenhand::Rules::parse(
///     "first-six.game",
///     "players 2
///      param tries = 10
///      table left = tries
///      turn { if d6 == 6 { win }; left -= 1; if left == 0 { end \"no six\" } }",
/// )?;
/// assert_eq!(rules.title(), "first-six");
/// let game = rules.game(&[("players", 3), ("tries", 6)])?;
/// assert_eq!(game.players(), 3);
/// # Ok::<(), evenhand::Error>(())
/// ```
#[derive(Clone)]
pub struct Rules {
    source: Arc<Source>,
    program: Arc<Program>,
    names: Arc<Names>,
    /// About the memory that the source and the program take.
    bytes: usize,
    /// What compiling a game may take.
    memory: Ledger,
}

#[derive(Debug, thiserror::Error)]
enum ParamError {
    #[error("this game has no parameter `{name}`")]
    Unknown { name: String, hint: String },
    #[error("`{0}` is set twice")]
    SetTwice(String),
}

impl Cause for ParamError {
    fn hint(&self) -> Option<impl Into<Message>> {
        match self {
            Self::Unknown { hint, .. } => Some(hint.clone()),
            Self::SetTwice(_) => None,
        }
    }
}

impl Rules {
    /// The size of the largest file that is read. Whoever reads a stream can stop one byte past it.
    pub const MAX_BYTES: usize = FILE_BYTES;

    /// Reads rules from text or from a file's bytes, in UTF-8, UTF-16 or an older encoding, which
    /// is guessed.
    ///
    /// `name` is what errors call the file.
    ///
    /// # Errors
    ///
    /// The first mistake in the rules, with its place.
    pub fn parse(name: &str, text: impl AsRef<[u8]>) -> Result<Self> {
        Self::parse_with(name, text, &Control::new())
    }

    /// As [`parse`](Self::parse), where reading the rules and making their games keep to the
    /// control's memory limit.
    ///
    /// ```
    /// use evenhand::{Control, Rules};
    ///
    /// let text = "players 2\ntable cell[1..900_000] = 0\nturn { win }";
    /// assert!(text.len() <= Rules::MAX_BYTES);
    /// let rules = Rules::parse_with("wide.game", text, &Control::new().max_memory(1 << 20))?;
    /// assert!(rules.game(&[]).unwrap_err().is_out_of_memory());
    /// # Ok::<(), evenhand::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first mistake in the rules, or the limit.
    pub fn parse_with(name: &str, text: impl AsRef<[u8]>, control: &Control) -> Result<Self> {
        let bytes = text.as_ref();
        Self::of(Source::new(name, decode(name, bytes)?), bytes.len(), control.ledger())
    }

    /// As [`parse`](Self::parse), for text alone. A program that calls only this is built without
    /// the tables of other encodings, which matters in a browser.
    ///
    /// ```
    /// let rules = evenhand::Rules::from_text("first", "players 2\nturn { win }")?;
    /// assert_eq!(rules.title(), "first");
    /// # Ok::<(), evenhand::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first mistake in the rules, with its place.
    pub fn from_text(name: &str, text: &str) -> Result<Self> {
        Self::of(Source::new(name, normalised(name, text)?), text.len(), Ledger::default())
    }

    /// Parses and checks. `file_bytes` is the memory that the caller's copy of the file takes.
    fn of(source: Source, file_bytes: usize, memory: Ledger) -> Result<Self> {
        let source = Arc::new(source);
        let mut text_held = memory.estimate();
        text_held.record(file_bytes + source.text().len());
        let (mut program, tree_bytes) = parse::parse(source.text(), &memory)
            .and_then(|(declarations, _held)| check::check(&declarations, &memory))
            .map_err(|error| error.in_source(&source))?;
        let leaks = leak::check(&program).map_err(|error| error.in_source(&source))?;
        program.warnings.extend(leaks);
        let bytes = source.text().len() + tree_bytes;
        let names = Arc::new(names_of(&program, source.name()));
        Ok(Self { source, program: Arc::new(program), names, bytes, memory })
    }

    /// The same rules, whose games are compiled in what this ledger has free.
    pub(crate) fn within(self, memory: Ledger) -> Self {
        Self { memory, ..self }
    }

    /// The title that the rules give, or else the file's name without its folder and `.game`.
    pub fn title(&self) -> &str {
        &self.names.title
    }

    /// What the rules are allowed to say, but are unlikely to mean. Each has its place and a hint.
    ///
    /// ```
    /// let text = "players 1\nturn { let dice = roll(1..6, 3); if 6 in dice { win }; end }";
    /// let warning = evenhand::Rules::parse("six.game", text)?.warnings().next().unwrap();
    /// assert_eq!(warning.marked_text(), Some("dice"));
    /// assert!(warning.hint().unwrap().contains("cards("));
    /// # Ok::<(), evenhand::Error>(())
    /// ```
    pub fn warnings(&self) -> impl Iterator<Item = Error> {
        self.program.warnings.iter().map(|warning| warning.clone().in_source(&self.source))
    }

    /// The game with these parameters changed from their defaults. `players` is one of them.
    ///
    /// # Errors
    ///
    /// If a name is unknown, a `require` refuses the values, or a declaration fails with them.
    pub fn game(&self, params: &[(&str, i64)]) -> Result<Game> {
        let mut settings: Map<&str, Option<i64>> = self.param_names().map(|n| (n, None)).collect();
        for &(name, value) in params {
            let setting = settings.get_mut(name).ok_or_else(|| self.unknown(name).into_error())?;
            if setting.replace(value).is_some() {
                return Err(ParamError::SetTwice(name.to_owned()).into_error());
            }
        }
        // Several threads may be making games of these rules.
        let memory = self.memory.snapshot();
        let mut rules_held = memory.estimate();
        rules_held.record(self.bytes);
        let compiled = compile::compile(&self.program, |name| settings[name], &memory)
            .map_err(|error| error.in_source(&self.source))?;
        Ok(Game::new(
            Arc::clone(&self.names),
            Arc::clone(&self.source),
            self.bytes,
            params,
            compiled,
        ))
    }

    /// As [`game`](Self::game), with parameters as people type them.
    ///
    /// ```
    /// let game = evenhand::games::rules("pig")?.game_from(["players=3", "goal=1e3"])?;
    /// assert!(game.params().any(|param| param == ("goal", 1000)));
    /// # Ok::<(), evenhand::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If one is mistyped, and those of [`game`](Self::game).
    pub fn game_from(&self, params: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Game> {
        let texts: Vec<_> = params.into_iter().collect();
        let settings: Result<Vec<_>> =
            texts.iter().map(|text| params::value(text.as_ref())).collect();
        self.game(&settings?)
    }

    /// The names of the parameters in the order of the file, `players` among them. A default can
    /// depend on other parameters, so only a [`Game`] has their values.
    ///
    /// ```
    /// let rules = evenhand::games::rules("pig")?;
    /// assert!(rules.param_names().eq(["players", "goal", "head_start"]));
    /// # Ok::<(), evenhand::Error>(())
    /// ```
    pub fn param_names(&self) -> impl Iterator<Item = &str> {
        param_names(&self.program)
    }

    fn unknown(&self, name: &str) -> ParamError {
        let all =
            || format!("it has {}", listed(self.param_names().map(|n| format!("`{n}`")), "and"));
        let hint = closest(name, self.param_names()).map_or_else(all, did_you_mean);
        ParamError::Unknown { name: name.to_owned(), hint }
    }
}

fn param_names(program: &Program) -> impl Iterator<Item = &str> {
    program.definitions.iter().filter_map(|definition| match definition {
        Definition::Players(_) => Some("players"),
        Definition::Param(name, _) => Some(name.as_str()),
        _ => None,
    })
}

fn names_of(program: &Program, path: &str) -> Names {
    let file = path.rsplit(['/', '\\']).next().unwrap_or_default();
    let stem = if file == "-" { "Untitled" } else { file.strip_suffix(".game").unwrap_or(file) };
    let mut params: Vec<String> = param_names(program).map(str::to_owned).collect();
    params.sort_by_key(|name| name != "players");
    Names { title: program.title.as_deref().unwrap_or(stem).to_owned(), params }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rules").field("title", &self.title()).finish_non_exhaustive()
    }
}
