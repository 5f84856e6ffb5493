//! A named text, and places in it.

use std::ops::Range;

use crate::wire::wire;

/// A range of bytes in a [`Source`].
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub(crate) struct Span {
    start: u32,
    end: u32,
}

wire!(struct Span { start, end });

impl Span {
    /// The limit on file size keeps every offset within 32 bits.
    pub(crate) fn new(range: Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32 }
    }

    pub(crate) fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }

    /// For a block, its closing brace.
    pub(crate) fn last_byte(self) -> Self {
        Self { start: self.end - 1, end: self.end }
    }

    pub(crate) fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Debug)]
pub(crate) struct Source {
    name: String,
    text: String,
}

wire!(struct Source { name, text });

impl Source {
    pub(crate) fn new(name: &str, text: String) -> Self {
        Self { name: name.to_owned(), text }
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn line_and_column(&self, span: Span) -> (usize, usize) {
        let before = &self.text[..span.range().start];
        let line_start = before.rfind('\n').map_or(0, |at| at + 1);
        (before.matches('\n').count() + 1, before[line_start..].chars().count() + 1)
    }

    /// A caret under one line says more than a bracket round a whole block.
    pub(crate) fn first_line_of(&self, span: Span) -> Range<usize> {
        let Range { start, end } = span.range();
        start..self.text[start..end].find('\n').map_or(end, |length| start + length)
    }
}
