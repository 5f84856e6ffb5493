//! The files that a deal is written to.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use evenhand::Error;
use evenhand::deal::{Problem, Sheet};
use evenhand::report::deal::{self as report, Calendars};

use super::outcome::Outcome;
use super::sources::Inputs;
use crate::host::files::{Claim, Outputs, is_regular};
use crate::host::{bad_input, read};

#[derive(Clone, Debug, Default)]
pub(crate) struct Destinations {
    /// The sheet or the calendar, as its name's ending says.
    pub(crate) out: Option<PathBuf>,
    /// The folder of envelopes.
    pub(crate) split: Option<PathBuf>,
    /// The folder of each player's calendar.
    pub(crate) calendars: Option<PathBuf>,
}

/// The files, once they are known to be fit to write.
pub(crate) struct Files {
    destinations: Destinations,
    outputs: Outputs,
    /// Each has one for each player, or none.
    envelopes: Vec<Claim>,
    calendars: Vec<Claim>,
    sheet: Option<Claim>,
}

fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

impl Destinations {
    /// Fails before the draw if a file could not be written, or something would be lost.
    pub(crate) fn claim(
        self,
        mut outputs: Outputs,
        problem: &Problem,
        inputs: &Inputs,
        warn: &mut dyn FnMut(&str),
    ) -> Result<Files, Error> {
        let mut envelopes = Vec::new();
        inputs
            .lists
            .iter()
            .for_each(|it| outputs.spare(it, "is a list of names that is being read"));
        if let Some(workbook) = inputs.sheet.as_ref().filter(|_| inputs.is_workbook) {
            outputs.spare(workbook, "is the input, and a workbook's formatting would be lost");
        }
        if self.out.as_deref().is_some_and(|out| ending(out) == "ics") {
            Calendars::names(problem).map(drop)?;
            inputs.sheet.iter().for_each(|it| outputs.spare(it, "is the sheet that is being read"));
        }
        self.split
            .iter()
            .chain(&self.calendars)
            .try_for_each(|folder| outputs.claim_folder(folder))?;
        let sheet = self.out.as_deref().map(|out| claim_sheet(out, &mut outputs)).transpose()?;
        if let Some(folder) = &self.split {
            inputs.sheet.iter().for_each(|it| outputs.spare(it, "is the sheet that is being read"));
            let mut ours = HashSet::new();
            for (name, player) in report::envelope_names(problem).zip(problem.players()) {
                let path = folder.join(&name);
                envelopes.push(outputs.claim(&path)?);
                require_replaceable(&path, "an envelope", |it| {
                    report::is_an_envelope(it, player, problem)
                })?;
                ours.insert(OsString::from(name));
            }
            let others = inputs.lists.iter().chain(&inputs.sheet).chain(&self.out);
            ours.extend(others.filter_map(|path| path.file_name()).map(OsString::from));
            leftovers(folder, &ours).inspect(|warning| warn(warning));
        }
        let mut calendars = Vec::new();
        if let Some(folder) = &self.calendars {
            for path in Calendars::names(problem)?.map(|name| folder.join(name)) {
                calendars.push(outputs.claim(&path)?);
                require_replaceable(&path, "a calendar", Calendars::is_one)?;
            }
        }
        Ok(Files { destinations: self, outputs, envelopes, calendars, sheet })
    }
}

fn claim_sheet(path: &Path, outputs: &mut Outputs) -> Result<Claim, Error> {
    if ["csv", "tsv", "tab", "txt", "xlsx", "ics", ""].contains(&ending(path).as_str()) {
        return outputs.claim(path);
    }
    let cause = format!("`{}` is not a kind of sheet that can be written", path.display());
    Err(bad_input(cause, Some("end its name with .csv, .tsv, .xlsx or .ics")))
}

/// The user named the folder and not this file, so only one from an earlier draw may be replaced.
fn require_replaceable(
    path: &Path,
    newcomer: &str,
    is_ours: impl Fn(&[u8]) -> bool,
) -> Result<(), Error> {
    if !is_regular(path) || is_ours(&read(path, Sheet::MAX_BYTES)?) {
        return Ok(());
    }
    let cause = format!(
        "`{}` is not from an earlier draw, and {newcomer} would replace it",
        path.display()
    );
    Err(bad_input(cause, Some("move it, or use another folder")))
}

/// A warning of text files that may be left from an earlier draw.
fn leftovers(folder: &Path, ours: &HashSet<OsString>) -> Option<String> {
    let present = fs::read_dir(folder).into_iter().flatten().flatten();
    let others = present.filter(|entry| !ours.contains(&entry.file_name())).map(|it| it.path());
    let others: Vec<PathBuf> = others.filter(|path| ending(path) == "txt").collect();
    let (first, more) = (others.iter().min()?, others.len() - 1);
    let rest = if more > 0 { format!(", like {more} more there") } else { String::new() };
    Some(format!("`{}` is not part of this draw{rest}", first.display()))
}

impl Files {
    pub(crate) fn are_secret(&self) -> bool {
        self.destinations.split.is_some()
    }

    /// Gives a sentence for each thing that it wrote. After a repair, only those who must be told get a
    /// new envelope.
    pub(crate) fn write(
        self,
        outcome: &Outcome,
        warn: &mut dyn FnMut(&str),
    ) -> Result<String, Error> {
        let Self { destinations, mut outputs, envelopes, calendars, sheet } = self;
        let (deal, to_tell, mut written) = (outcome.deal(), outcome.to_tell(), String::new());
        for (player, (envelope, text)) in envelopes.iter().zip(report::envelopes(deal)).enumerate()
        {
            if to_tell.as_ref().is_none_or(|to_tell| to_tell[player]) {
                outputs.stage(envelope, text.as_bytes())?;
            }
        }
        let whom = if to_tell.is_some() { "each who must be told" } else { "each player" };
        let has_envelopes = to_tell.is_none_or(|to_tell| to_tell.contains(&true));
        written.extend(
            destinations
                .split
                .iter()
                .filter(|_| has_envelopes)
                .map(|it| format!("Wrote a file for {whom} in {}.\n", it.display())),
        );
        if let Some(folder) = &destinations.calendars {
            let all = Calendars::new(deal, SystemTime::now())?;
            calendars
                .iter()
                .zip(all.by_player())
                .try_for_each(|(claim, text)| outputs.stage(claim, text.as_bytes()))?;
            written += &format!("Wrote a calendar for each player in {}.\n", folder.display());
        }
        let (mut losses, out) = (None, sheet.zip(destinations.out.as_ref()));
        if let Some((claim, out)) = out.as_ref().filter(|(_, out)| ending(out) == "ics") {
            outputs.stage(claim, Calendars::new(deal, SystemTime::now())?.whole().as_bytes())?;
            written += &format!("Wrote the calendar to {}.\n", out.display());
        } else if let Some((claim, out)) = out {
            let sheet = deal.to_sheet();
            let bytes = match ending(out).as_str() {
                "xlsx" => sheet.to_xlsx()?,
                "tsv" | "tab" => sheet.to_tsv().into(),
                _ => sheet.to_csv().into(),
            };
            outputs.stage(&claim, &bytes)?;
            if sheet.is_workbook() && ending(out) == "xlsx" {
                losses = Some((sheet.workbook_losses().join("; "), out));
            }
            written += &format!("Wrote the sheet to {}.\n", out.display());
        }
        outputs.commit()?;
        if let Some((losses, out)) = losses {
            warn(&format!("`{}` is a new workbook, without {losses}", out.display()));
        }
        Ok(written)
    }
}
