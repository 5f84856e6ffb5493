//! Dice as other programs write them, such as `4d6kh3`, and the form that works here.

/// What to write in place of the word, if it is a roll in another notation.
pub(crate) fn hint(word: &str) -> Option<String> {
    let lower = word.to_lowercase();
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let (count, rest) = lower.split_once('d')?;
    let (sides, suffix) =
        rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
    if is_digits(count) && !sides.is_empty() {
        return match suffix {
            "" => Some(format!("write `{lower}`, in small letters")),
            _ => with_suffix(if count.is_empty() { "1" } else { count }, sides, suffix),
        };
    }
    // `nd6` and `2dn`: a name in place of one of the numbers.
    match word.rsplit_once('d')? {
        (name, sides) if !name.is_empty() && !sides.is_empty() && is_digits(sides) => {
            Some(total_of(name, sides))
        }
        _ if !count.is_empty() && is_digits(count) && !rest.is_empty() => {
            Some(total_of(count, &word[count.len() + 1..]))
        }
        _ => None,
    }
}

/// For a count of dice, or of sides, that is not a plain number.
pub(crate) fn total_of(count: &str, sides: &str) -> String {
    format!("for the total of {count} dice, write `sum(cards(roll(1..{sides}, {count})))`")
}

/// For a die that is rolled again on its highest face.
pub(super) fn exploding(sides: &str) -> String {
    format!(
        "a die that explodes needs a most: write `let total = 0; let last = {sides}; \
         repeat 10 {{ if last == {sides} {{ last = d{sides}; total += last }} }}`"
    )
}

/// For `kh3`, `dl1` and the like, which keep or drop the highest or lowest dice.
fn with_suffix(count: &str, sides: &str, suffix: &str) -> Option<String> {
    let letters = suffix.trim_end_matches(|c: char| c.is_ascii_digit());
    let number: u64 = suffix[letters.len()..].parse().unwrap_or(1);
    let rest = count.parse::<u64>().ok()?.saturating_sub(number);
    let (end, kept) = match letters {
        "k" | "kh" | "h" => ("top", number),
        "kl" | "l" => ("bottom", number),
        "d" | "dl" => ("top", rest),
        "dh" => ("bottom", rest),
        "e" | "x" => return Some(exploding(sides)),
        _ => return None,
    };
    Some(format!("write `sum({end}(roll(1..{sides}, {count}), {kept}))`"))
}

#[cfg(test)]
mod tests {
    use super::hint;

    #[test]
    fn each_notation_gets_its_own_dice() {
        let cases = [
            ("4d6kh3", "sum(top(roll(1..6, 4), 3))"),
            ("4D6dl1", "sum(top(roll(1..6, 4), 3))"),
            ("2d20kl", "sum(bottom(roll(1..20, 2), 1))"),
            ("5d8dh2", "sum(bottom(roll(1..8, 5), 3))"),
            ("nd6", "sum(cards(roll(1..6, n)))"),
            ("diced10", "sum(cards(roll(1..10, dice)))"),
            ("3dSides", "sum(cards(roll(1..Sides, 3)))"),
            ("2D6", "2d6"),
        ];
        for (typed, form) in cases {
            assert!(hint(typed).unwrap().contains(&format!("`{form}`")), "{typed}");
        }
        assert_eq!(["dice", "card", "3x", "2d", "d6zz"].map(hint), [const { None }; 5]);
    }
}
