//! Dates, and calendars as another parser reads them.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use super::{on, output, players};
use crate::support::folder;

/// By UID: the sequence, the date and the summary.
type Events = BTreeMap<String, (u64, String, String)>;

/// Does what a calendar program does.
fn import(events: &mut Events, path: &Path) {
    let text = fs::read_to_string(path).unwrap();
    assert!(text.split_inclusive('\n').all(|line| line.ends_with("\r\n") && line.len() <= 77));
    let calendars = Vec::from_iter(ical::IcalParser::new(text.as_bytes()).map(Result::unwrap));
    assert_eq!(calendars.len(), 1);
    for event in &calendars[0].events {
        let get = |name: &str| {
            event.properties.iter().find(|it| it.name == name).unwrap().value.clone().unwrap()
        };
        let (uid, sequence) = (get("UID"), get("SEQUENCE").parse().unwrap());
        assert!(get("DTSTAMP").ends_with('Z') && get("DTEND") > get("DTSTART"));
        assert!(events.remove(&uid).is_none_or(|old| old.0 < sequence));
        if get("STATUS") != "CANCELLED" {
            events.insert(uid, (sequence, get("DTSTART"), get("SUMMARY")));
        }
    }
}

fn listed(events: &Events) -> Vec<String> {
    let mut all =
        Vec::from_iter(events.values().map(|(_, date, summary)| format!("{date} {summary}")));
    all.sort();
    all
}

#[test]
fn importing_after_a_repair_gives_the_repaired_deal() {
    let place = folder("calendars");
    let files =
        format!("--out {0}/all.ics --calendars {0}/own --format csv --seed 1", place.display());
    let rules = "--items Day*2,Night --sit-out --repeat";
    let sheet =
        output(&players(5), &format!("draw {rules} --rounds 10 --start 2027-01-04 {files}"));
    let (mut all, mut own) = (Events::new(), vec![Events::new(); 5]);
    let mut assert_imported = |sheet: &str| {
        import(&mut all, &place.join("all.ics"));
        let rows = Vec::from_iter(sheet.lines().map(|line| Vec::from_iter(line.split(','))));
        let mut everyone = Vec::new();
        for (row, events) in rows[1..].iter().zip(&mut own) {
            import(events, &place.join(format!("own/{}.ics", row[0])));
            let duties = rows[0].iter().zip(row).skip(1).filter(|it| !["off", "-"].contains(it.1));
            let duties = Vec::from_iter(
                duties.map(|(date, item)| format!("{} {item}", date.replace('-', ""))),
            );
            assert_eq!(listed(events), duties);
            everyone.extend(duties.iter().map(|it| format!("{it}: {}", row[0])));
        }
        everyone.sort();
        assert_eq!(listed(&all), everyone);
    };
    assert_imported(&sheet);
    assert_imported(&output(
        &sheet,
        &format!("repair {rules} --from 2027-01-25 --leave P2 --start 2027-01-04 {files}"),
    ));
}

#[test]
fn names_stay_text() {
    let (path, long) = (folder("calendar-names").join("all.ics"), "é".repeat(90));
    let sheet =
        format!("name,2027-01-09\n\"A, B; C\\D\",END:VEVENT {long} (H)\nEND:VEVENT {long},");
    output(&sheet, &format!("league --out {}", path.display()));
    let mut events = Events::new();
    import(&mut events, &path);
    assert_eq!(listed(&events), [format!(r"20270109 A\, B\; C\\D v END:VEVENT {long}")]);
}

#[test]
fn dates_go_on_as_they_have_begun() {
    for (headings, options, next) in [
        ("2027-01-04,2027-01-11", "", "2027-01-18,2027-01-25"),
        ("21/12/2026,04/01/2027,11/01/2027", "", "18/01/2027,25/01/2027"),
        ("1/4/2027,1/11/2027", "", "1/18/2027,1/25/2027"),
        ("31 Dec 2026,31 Jan 2027", "", "28 Feb 2027,31 Mar 2027"),
        ("Nov 2026,Dec 2026", "", "Jan 2027,Feb 2027"),
        ("21 Dec,28 Dec", "", "4 Jan,11 Jan"),
        ("2027-01-05,2027-01-07,2027-01-12", "", "2027-01-14,2027-01-19"),
        ("2027-01-04", "--every 2weeks", "2027-01-18,2027-02-01"),
        ("2027-01-08", "--every weekday", "2027-01-11,2027-01-12"),
        ("2027-01-04,2027-01-11", "--start 2027-03-01", "2027-03-01,2027-03-08"),
        ("Week 1", "--from 2 --start 2027-03-01 --every day", "2027-03-01,2027-03-02"),
        ("01/01/2027,01/02/2027", "", "Round 3,Round 4"),
        ("Week 1,Week 2", "", "Week 3,Week 4"),
    ] {
        let rounds = headings.split(',').count() + 2;
        let sheet = output(
            &format!("name,{headings}\nAnn"),
            &format!("draw --items 9 --rounds {rounds} {options} --format csv"),
        );
        assert_eq!(sheet.lines().next().unwrap(), format!("name,{headings},{next}"));
    }
    let sheet =
        output("Week,Bins\n1,\n2,", "draw --players Ann --repeat --start 2027-01-04 --format csv");
    assert_eq!(sheet, "Week,Bins\n2027-01-04,Ann\n2027-01-11,Ann\n");
}

#[test]
fn a_calendar_needs_sure_dates() {
    let path = folder("calendar-undated").join("all.ics");
    for (headings, cause) in [
        ("Week 1", "not a whole date"),
        ("4 Jan", "not a whole date"),
        ("01/02/2027", "day or the month"),
    ] {
        let ran = on(
            &format!("name,{headings}\nAnn"),
            &format!("draw --items a --out {}", path.display()),
        );
        assert!(ran.code == 2 && ran.err.contains(cause) && !path.exists(), "{}", ran.err);
    }
}
