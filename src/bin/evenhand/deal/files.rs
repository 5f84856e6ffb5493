//! The files that `deal draw` writes.

use std::fs;
use std::path::{Path, PathBuf};

use clap::ValueHint;
use evenhand::Error;
use evenhand::deal::Deal;
use evenhand::internal::{bad_input, report};

use super::problem::ProblemArgs;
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
    pub(super) fn write(&self, deal: &Deal) -> Result<String, Error> {
        let mut written = String::new();
        if let Some(folder) = &self.split {
            let cannot = |error| {
                bad_input(format!("cannot make the folder `{}`: {error}", folder.display()), None)
            };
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
