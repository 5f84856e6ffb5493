//! Deals, and the sheets that they are read from and written to.

mod coins;
mod columns;
mod files;
mod jobs;
mod layouts;
mod library;
mod limits;
mod random_sheets;
mod rules;
mod shares;
mod workbooks;
