//! A sheet's cells by line and slot, whichever way round it is. A *slot* is the place of a round,
//! or of something that stands among the rounds.

use std::ops::Range;

use crate::deal::input::sheet::header::{HeadedTable, Side};
use crate::deal::input::sheet::headings::is_a_counter;
use crate::deal::input::sheet::table::{Address, SheetRow};

#[derive(Clone, Debug)]
pub(super) struct RoundGrid {
    pub(super) table: HeadedTable,
    pub(super) has_rounds_down: bool,
    /// Without padding.
    width: usize,
}

impl RoundGrid {
    pub(super) fn new(table: HeadedTable) -> Self {
        let width = table.rows.iter().map(SheetRow::width).fold(table.headings.width(), usize::max);
        Self { has_rounds_down: table.side == Side::Rounds, table, width }
    }

    /// With every row as wide as the headings.
    pub(super) fn into_table(mut self) -> HeadedTable {
        for row in &mut self.table.rows {
            row.cells.resize(row.cells.len().max(self.width), String::new());
        }
        self.table
    }

    /// A line and a slot as a row and a column. It is its own inverse.
    fn turned<T>(&self, line: T, slot: T) -> (T, T) {
        if self.has_rounds_down { (slot, line) } else { (line, slot) }
    }

    fn ranges(&self) -> (Range<usize>, Range<usize>) {
        self.turned(0..self.table.rows.len(), self.table.side_column + 1..self.width)
    }

    pub(super) fn lines(&self) -> Range<usize> {
        self.ranges().0
    }

    pub(super) fn slots(&self) -> Range<usize> {
        self.ranges().1
    }

    /// With no line it is the slot's label, and with no slot the line's.
    fn cell(&self, line: Option<usize>, slot: Option<usize>) -> (&SheetRow, usize) {
        let (row, column) = self.turned(line, slot);
        let row = row.map_or(&self.table.headings, |row| &self.table.rows[row]);
        (row, column.unwrap_or(self.table.side_column))
    }

    fn text(&self, line: Option<usize>, slot: Option<usize>) -> &str {
        let (row, column) = self.cell(line, slot);
        row.cell(column).trim()
    }

    pub(super) fn address(&self, line: Option<usize>, slot: Option<usize>) -> Address {
        let (row, column) = self.cell(line, slot);
        Address { row: row.number, column }
    }

    pub(super) fn get(&self, line: usize, slot: usize) -> &str {
        self.text(Some(line), Some(slot))
    }

    pub(super) fn line_label(&self, line: usize) -> &str {
        self.text(Some(line), None)
    }

    pub(super) fn slot_label(&self, slot: usize) -> &str {
        self.text(None, Some(slot))
    }

    /// The word that goes before a round's bare number: under `Week`, 3 is `Week 3`.
    fn counter(&self) -> Option<&str> {
        Some(self.text(None, None)).filter(|corner| self.has_rounds_down && is_a_counter(corner))
    }

    pub(super) fn heading(&self, slot: usize) -> String {
        let label = self.slot_label(slot);
        let counter = self.counter().filter(|_| label.parse::<u8>().is_ok());
        counter.map_or_else(|| label.to_owned(), |counter| format!("{counter} {label}"))
    }

    /// A cell that says the same already is left as it was typed.
    pub(super) fn set(&mut self, line: usize, slot: usize, text: &str) {
        if self.get(line, slot) != text.trim() {
            let (row, column) = self.turned(line, slot);
            self.table.rows[row].set(column, text);
        }
    }

    pub(super) fn rename_slot(&mut self, slot: usize, label: &str) {
        match self.has_rounds_down {
            true => self.table.rows[slot].set(self.table.side_column, label),
            false => self.table.headings.set(slot, label),
        }
    }

    pub(super) fn add_line(&mut self, label: &str) -> usize {
        if self.has_rounds_down { self.add_column(label) } else { self.add_row(label) }
    }

    pub(super) fn add_slot(&mut self, heading: &str) -> usize {
        let is_numbered = self.slots().any(|slot| self.heading(slot) != self.slot_label(slot));
        let number = self.counter().filter(|_| is_numbered).and_then(|it| heading.strip_prefix(it));
        let label = number.unwrap_or(heading).trim();
        if self.has_rounds_down { self.add_row(label) } else { self.add_column(label) }
    }

    fn add_row(&mut self, label: &str) -> usize {
        let number = self.table.rows.last().unwrap_or(&self.table.headings).number + 1;
        let mut row = SheetRow { number, cells: Vec::new() };
        row.set(self.table.side_column, label);
        self.table.rows.push(row);
        self.table.rows.len() - 1
    }

    fn add_column(&mut self, label: &str) -> usize {
        self.table.headings.set(self.width, label);
        self.width += 1;
        self.width - 1
    }
}
