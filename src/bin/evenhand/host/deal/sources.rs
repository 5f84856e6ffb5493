//! Where a deal's sheet, players and items come from.

use std::path::{Path, PathBuf};

use evenhand::deal::{NameList, Options, Problem, Role, Sheet};
use evenhand::wording::{Mention, Message, Term};
use evenhand::{Error, Integer};

use crate::host::{bad_input, read};

#[derive(Debug)]
pub(crate) enum SheetSource {
    File(PathBuf),
    /// The headings come first.
    #[allow(dead_code, reason = "only the Python package has rows")]
    Rows(Vec<Vec<String>>),
}

#[derive(Debug)]
#[allow(dead_code, reason = "the command's are all typed")]
pub(crate) enum Names {
    /// A count, a comma list, or the name of a file.
    Typed(String),
    File(PathBuf),
    Listed(Vec<String>),
}

#[derive(Debug, Default)]
pub(crate) struct Sources {
    pub(crate) sheet: Option<SheetSource>,
    pub(crate) players: Option<Names>,
    pub(crate) items: Option<Names>,
    /// This column and this tab are the sheet's, or with no sheet those of the file of players.
    pub(crate) name: Option<String>,
    pub(crate) tab: Option<String>,
    pub(crate) encoding: Option<String>,
}

/// Makes the problem from a sheet.
pub(crate) type Maker = fn(Sheet, &Options) -> Result<Problem, Error>;

/// The files that a problem was read from.
#[derive(Default)]
pub(crate) struct Inputs {
    pub(super) sheet: Option<PathBuf>,
    pub(super) is_workbook: bool,
    /// What had to be guessed in reading the sheet.
    pub(crate) guesses: Vec<Message>,
    pub(super) lists: Vec<PathBuf>,
}

impl Sources {
    /// `tell` hears what had to be guessed in reading a list of names.
    pub(crate) fn read(
        self,
        rules: Options,
        make: Maker,
        wording: fn(&Mention) -> String,
        tell: &mut dyn FnMut(&str),
    ) -> Result<(Problem, Inputs), Error> {
        let mut inputs = Inputs::default();
        let decoding = self.encoding.iter().fold(rules.clone(), Options::encoding);
        let pointed = self.name.iter().fold(decoding.clone(), Options::name_column);
        let pointed = self.tab.iter().fold(pointed, Options::tab);
        let (mut options, for_players) = match self.sheet {
            Some(_) => (pointed, &decoding),
            None => (rules, &pointed),
        };
        let tell = &mut |guess: &Message| tell(guess.worded(wording).as_str());
        if let Some(players) = self.players {
            options =
                options.players(players.read(Role::Player, for_players, &mut inputs, tell)?);
        }
        if self.sheet.is_none()
            && inputs.lists.is_empty()
            && (self.name.is_some() || self.tab.is_some())
        {
            let [name, tab] =
                [Term::NameColumn, Term::Tab].map(|it| Message::from(it).worded(wording));
            return Err(bad_input(
                format!("{name} and {tab} need a sheet, or a file of players"),
                None,
            ));
        }
        if let Some(items) = self.items {
            options = options.items(items.read(Role::Item, &decoding, &mut inputs, tell)?);
        }
        let sheet = match self.sheet {
            None => return Ok((Problem::from_options(&options)?, inputs)),
            Some(SheetSource::Rows(rows)) => Sheet::from_rows_with(rows, &options)?,
            Some(SheetSource::File(path)) => {
                let path = inputs.sheet.insert(path);
                Sheet::read_with(&path.to_string_lossy(), read(path, Sheet::MAX_BYTES)?, &options)?
            }
        };
        (inputs.is_workbook, inputs.guesses) = (sheet.is_workbook(), sheet.guesses().to_vec());
        Ok((make(sheet, &options)?, inputs))
    }
}

impl Names {
    fn read(
        self,
        role: Role,
        options: &Options,
        inputs: &mut Inputs,
        tell: &mut dyn FnMut(&Message),
    ) -> Result<Vec<String>, Error> {
        let path = match self {
            Self::Listed(names) => return Ok(names),
            Self::Typed(text) if !names_a_file(&text) => {
                return Ok(NameList::parse(role, &text)?.names().to_vec());
            }
            Self::Typed(text) => text.into(),
            Self::File(path) => path,
        };
        let list =
            NameList::read(role, &path.to_string_lossy(), read(&path, Sheet::MAX_BYTES)?, options)?;
        list.guesses().iter().for_each(tell);
        inputs.lists.push(path);
        Ok(list.names().to_vec())
    }
}

/// A mistyped file name must not become the name of a lone player.
fn names_a_file(text: &str) -> bool {
    let path = Path::new(text);
    let has_extension = path.extension().is_some_and(|ending| !ending.is_empty());
    let looks_like_a_file = text == "-" || text.contains(['/', '\\']) || has_extension;
    (path.is_file() || (looks_like_a_file && !text.contains(',')))
        && text.parse::<Integer>().is_err()
}
