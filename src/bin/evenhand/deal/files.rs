//! The files that `deal draw` writes.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use clap::ValueHint;
use evenhand::Error;
use evenhand::deal::Deal;
use evenhand::internal::{bad_input, report};

use super::problem::ProblemArgs;
use crate::failure::say;
use crate::save::{Draft, is_same_file, save};

#[derive(Debug, clap::Args)]
pub(crate) struct Files {
    /// Write the sheet to this .csv, .tsv or .xlsx file
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with = "samples")]
    out: Option<PathBuf>,

    /// Write a file for each player in this folder, and keep the deal off the screen
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath, conflicts_with = "samples")]
    pub(super) split: Option<PathBuf>,
}

fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

impl Files {
    /// Fails before the draw if a file could not be written, or something would be lost.
    pub(super) fn check(&self, inputs: &ProblemArgs, is_workbook: bool) -> Result<(), Error> {
        let Some(out) = &self.out else { return Ok(()) };
        let refuse =
            |why: &str, hint| Err(bad_input(format!("`{}` {why}", out.display()), Some(hint)));
        if is_workbook && inputs.sheet.as_ref().is_some_and(|sheet| is_same_file(sheet, out)) {
            refuse("is the input, and a workbook's formatting would be lost", "write to a new file")
        } else if inputs.lists().any(|list| is_same_file(list, out)) {
            refuse("is a list of names that is being read", "write to a new file")
        } else if !["csv", "tsv", "tab", "txt", "xlsx", ""].contains(&ending(out).as_str()) {
            refuse(
                "is not a kind of sheet that can be written",
                "end its name with .csv, .tsv or .xlsx",
            )
        } else {
            Draft::check(out)
        }
    }

    /// Gives a sentence for each thing that it wrote.
    pub(super) fn write(&self, deal: &Deal, inputs: &ProblemArgs) -> Result<String, Error> {
        let mut written = String::new();
        if let Some(folder) = &self.split {
            let cannot = |error| {
                bad_input(format!("cannot make the folder `{}`: {error}", folder.display()), None)
            };
            check_envelopes(folder, deal, inputs)?;
            fs::create_dir_all(folder).map_err(cannot)?;
            report::reveals(deal)
                .try_for_each(|(name, text)| save(&folder.join(name), text.as_bytes()))?;
            written += &format!("Wrote a file for each player in {}.\n", folder.display());
        }
        if let Some(out) = &self.out {
            let sheet = deal.to_sheet();
            let bytes = match ending(out).as_str() {
                "xlsx" => sheet.to_xlsx()?,
                "tsv" | "tab" => sheet.to_tsv().into(),
                _ => sheet.to_csv().into(),
            };
            save(out, &bytes)?;
            written += &format!("Wrote the sheet to {}.\n", out.display());
        }
        Ok(written)
    }
}

/// Refuses to write over an input, and warns of files that may be left from an earlier draw.
fn check_envelopes(folder: &Path, deal: &Deal, inputs: &ProblemArgs) -> Result<(), Error> {
    let paths: HashSet<PathBuf> =
        report::reveals(deal).map(|(name, _)| folder.join(name)).collect();
    let present = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut others = Vec::new();
    for path in present.filter(|path| ending(path) == "txt") {
        let is_input =
            inputs.lists().chain(inputs.sheet.as_deref()).any(|input| is_same_file(input, &path));
        if is_input && paths.contains(&path) {
            let cause = format!("`{}` is being read, and --split would replace it", path.display());
            return Err(bad_input(cause, Some("use another folder")));
        } else if !is_input && !paths.contains(&path) {
            others.push(path);
        }
    }
    if let Some(first) = others.iter().min() {
        let rest = if others.len() > 1 {
            format!(", like {} more there", others.len() - 1)
        } else {
            String::new()
        };
        say(&format!("warning: `{}` is not part of this draw{rest}", first.display()));
    }
    Ok(())
}
