//! The ZIP archive of a workbook, for what the reader of cells neither checks nor tells.

use std::io::{BufRead, BufReader, Cursor};

use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::error::unreadable;
use crate::error::{Cause, Result};
use crate::limits::{Limit, SHEET_BYTES, WORKBOOK_BYTES, WORKBOOK_TEXT_BYTES};

pub(super) struct Package<'b> {
    archive: ZipArchive<Cursor<&'b [u8]>>,
    /// The tab that was open when the workbook was saved, from 0.
    pub(super) active_tab: usize,
}

/// What a tab has that its cells' values do not show.
#[derive(Default)]
pub(super) struct Marks {
    pub(super) has_formulas: bool,
    pub(super) hidden_rows: Vec<usize>,
}

impl<'b> Package<'b> {
    /// Refuses a small file that unpacks to more than can be held.
    pub(super) fn open(file: &str, bytes: &'b [u8]) -> Result<Self> {
        let archive = ZipArchive::new(Cursor::new(bytes)).map_err(|it| unreadable(file, it))?;
        let mut package = Self { archive, active_tab: 0 };
        package.require_within_limits(file)?;
        let mut active = None;
        package.visit("xl/workbook.xml", |name, element| {
            if name == "workbookView" && active.is_none() {
                active = Some(attribute(element, "activeTab").and_then(|tab| tab.parse().ok()));
            }
        });
        package.active_tab = active.flatten().unwrap_or(0);
        Ok(package)
    }

    /// The sizes that an archive states can be wrong, so its parts are also unpacked and counted.
    fn require_within_limits(&mut self, file: &str) -> Result<()> {
        let too_large = || Err(Limit::Workbook(file.to_owned()).into_error());
        let mut left = WORKBOOK_BYTES as u64;
        for index in 0..self.archive.len() {
            let part = self.archive.by_index(index).map_err(|it| unreadable(file, it))?;
            let name = String::from_utf8_lossy(part.name_raw()).to_lowercase();
            if !name.ends_with(".xml") && !name.ends_with(".rels") {
                continue;
            }
            // Worksheets are read as a stream, but shared strings and styles are held whole.
            let most =
                if name.contains("worksheets") { left } else { left.min(SHEET_BYTES as u64) };
            if part.size() > most {
                return too_large();
            }
            let (mut part, mut size, mut since_a_tag) = (BufReader::new(part), 0, 0);
            while let chunk @ [_, ..] = part.fill_buf().map_err(|it| unreadable(file, it))? {
                let length = chunk.len();
                since_a_tag = if chunk.contains(&b'<') { 0 } else { since_a_tag + length };
                size += length as u64;
                if size > most || since_a_tag > WORKBOOK_TEXT_BYTES {
                    return too_large();
                }
                part.consume(length);
            }
            left -= size;
        }
        Ok(())
    }

    pub(super) fn has_annotations(&self) -> bool {
        let mut names = self.archive.file_names();
        names.any(|name| {
            name.is_ok_and(|name| name.contains("comments") || name.contains("drawings/"))
        })
    }

    /// The workbook links each tab by an id to the part that holds its cells.
    pub(super) fn marks_in(&mut self, tab: usize) -> Marks {
        let (mut links, mut path, mut marks) = (Vec::new(), None, Marks::default());
        self.visit("xl/workbook.xml", |name, element| {
            links.extend((name == "sheet").then(|| attribute(element, "id")));
        });
        self.visit("xl/_rels/workbook.xml.rels", |_, element| {
            if links.get(tab) == Some(&attribute(element, "Id")) {
                path = attribute(element, "Target");
            }
        });
        let path = path.unwrap_or_default();
        let path = path.strip_prefix('/').map_or_else(|| format!("xl/{path}"), str::to_owned);
        let is_found = self.visit(&path, |name, element| {
            marks.has_formulas |= name == "f";
            if name == "row"
                && matches!(attribute(element, "hidden").as_deref(), Some("1" | "true"))
            {
                marks
                    .hidden_rows
                    .extend(attribute(element, "r").and_then(|it| it.parse::<usize>().ok()));
            }
        });
        // If the part cannot be found, the tab may have formulas.
        marks.has_formulas |= !is_found;
        marks.hidden_rows.sort_unstable();
        marks
    }

    /// Gives each element of a part, after its name. Returns whether there is such a part. A fault
    /// in it is left for the reader of cells to report.
    fn visit(&mut self, path: &str, mut visit: impl FnMut(&str, &BytesStart<'_>)) -> bool {
        let Ok(part) = self.archive.by_name(path) else { return false };
        let (mut reader, mut buffer) =
            (quick_xml::Reader::from_reader(BufReader::new(part)), Vec::new());
        loop {
            match reader.read_event_into(&mut buffer) {
                Ok(Event::Start(it) | Event::Empty(it)) => visit(it.local_name().as_ref(), &it),
                Ok(Event::Eof) | Err(_) => return true,
                Ok(_) => {}
            }
            buffer.clear();
        }
    }
}

fn attribute(element: &BytesStart<'_>, name: &str) -> Option<String> {
    let found = element.attributes().flatten().find(|it| it.key.local_name().as_ref() == name)?;
    Some(found.value.into_owned())
}
