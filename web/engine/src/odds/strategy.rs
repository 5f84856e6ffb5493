//! Best play as a table.

use evenhand::{Control, Error, ErrorKind, odds, report};

use super::question::Question;

/// A longer table would not leave the page the memory to show it.
const MOST_BYTES: usize = 128 << 20;

fn solve(question: &Question, control: &Control) -> Result<odds::Strategy, Error> {
    odds::strategy(&question.setting.game()?, &question.options(control)?)
}

fn append(text: &mut String, line: &str) -> Result<(), Error> {
    if text.len() + line.len() > MOST_BYTES {
        let message =
            format!("the table is larger than the page's limit of {} MiB", MOST_BYTES >> 20);
        return Err(Error::new(ErrorKind::Limit, message).with_hint("try smaller parameters"));
    }
    text.push_str(line);
    Ok(())
}

/// A line for the headings and for each row, with tabs between the cells. So many rows are far
/// smaller as one string than as lists.
pub(crate) fn strategy_table(question: &Question, control: &Control) -> Result<String, Error> {
    let mut text = String::new();
    solve(question, control)?
        .for_each_row(|cells| append(&mut text, &(cells.join("\t") + "\n")))?;
    Ok(text)
}

pub(crate) fn strategy_csv(question: &Question, control: &Control) -> Result<String, Error> {
    let mut text = String::new();
    report::strategy_csv(&solve(question, control)?, |line| append(&mut text, line))?;
    Ok(text)
}
