//! Numbers and values, written for people.

use std::fmt::{Debug, Display};

/// Groups the digits before the decimal point: `-1,234.5`.
pub fn commas(number: impl Display) -> String {
    let mut text = number.to_string();
    let first_digit = usize::from(text.starts_with('-'));
    let mut end = text.find('.').unwrap_or(text.len());
    while end > first_digit + 3 {
        end -= 3;
        text.insert(end, ',');
    }
    text
}

pub(crate) fn with_dollar_sign(number: &str) -> String {
    number.strip_prefix('-').map_or_else(|| format!("${number}"), |digits| format!("-${digits}"))
}

pub fn dollars(amount: impl Display) -> String {
    with_dollar_sign(&commas(amount))
}

/// `1 game`, `10,000 games`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", commas(count), if count == 1 { "" } else { "s" })
}

/// `a 7`, `an 8`, `an 18,000`.
pub(crate) fn with_article(number: u64) -> String {
    let digits = commas(number);
    let spoken_first = digits.split(',').next().unwrap_or_default();
    format!(
        "{} {number}",
        if spoken_first.starts_with('8') || matches!(spoken_first, "11" | "18") { "an" } else { "a" }
    )
}

pub fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

pub fn decimals(value: f64, places: usize) -> String {
    let digits = format!("{:.places$}", value.abs());
    let is_zero = digits.bytes().all(|byte| matches!(byte, b'0' | b'.'));
    commas(if value < 0.0 && !is_zero { format!("-{digits}") } else { digits })
}

/// The decimal places that show so many of a number's digits.
pub(crate) fn places_for(value: f64, digits: u8) -> usize {
    (f64::from(digits) - 1.0 - value.abs().log10().floor()).clamp(0.0, 15.0) as usize
}

/// About four significant digits, and enough of them to tell a near-certainty from 1.
pub fn number(value: f64) -> String {
    let size = value.abs();
    if size.is_infinite() {
        return if value > 0.0 { "∞" } else { "-∞" }.to_string();
    }
    if size != 0.0 && !(1e-4..1e15).contains(&size) {
        return format!("{value:.2e}");
    }
    let places_to_show = |small: f64, digits: f64| (digits - 1.0 - small.log10().floor()).max(4.0) as usize;
    let is_whole = (size - size.round()).abs() <= 1e-14 * size;
    let places = match size {
        _ if is_whole || size >= 10_000.0 => 0,
        1000.0.. => 1,
        10.0.. => 2,
        1.0.. => 3,
        0.5.. => places_to_show(1.0 - size, 1.0),
        _ => places_to_show(size, 3.0),
    };
    decimals(value, places)
}

/// The probability of something that can happen. One that is lost to underflow doesn't read as 0.
pub(crate) fn probability(chance: f64) -> String {
    if chance < 1e-300 { "less than 1e-300".to_string() } else { number(chance) }
}

/// A probability as people say it: `about 1 game in 17,000`, or `about 12% of games`.
pub(crate) fn share_of_games(share: f64) -> String {
    let games = format!("{:.1e}", 1.0 / share);
    match share {
        ..1e-300 => "less than 1 game in 1e300".to_string(),
        ..1e-12 => format!("about 1 game in {games}"),
        ..0.05 => format!("about 1 game in {}", decimals(games.parse().unwrap_or(1.0 / share), 0)),
        ..0.995 => format!("about {:.0}% of games", 100.0 * share),
        _ => "nearly all games".to_string(),
    }
}

/// A user's value as a table cell. Its `Debug` form is all that every type has in common.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Name {
    pub text: String,
    pub is_number: bool,
}

impl Name {
    pub fn of(value: &dyn Debug) -> Name {
        let debug = format!("{value:?}");
        let inside = |quote: char| debug.strip_prefix(quote)?.strip_suffix(quote);
        if let Some(escaped) = inside('"').or_else(|| inside('\'')) {
            return Name { text: unescape(escaped), is_number: false };
        }
        let is_number = debug.parse::<f64>().is_ok_and(f64::is_finite);
        Name { text: if debug == "()" { "Finished".to_string() } else { debug }, is_number }
    }

    pub fn number(&self) -> Option<f64> {
        self.text.parse().ok().filter(|_| self.is_number)
    }

    pub fn integer(&self) -> Option<i128> {
        self.text.parse().ok().filter(|_| self.is_number)
    }
}

/// Undoes the escapes that `Debug` puts in a string.
fn unescape(escaped: &str) -> String {
    let mut text = String::new();
    let mut chars = escaped.chars();
    while let Some(char) = chars.next() {
        text.extend(if char != '\\' {
            Some(char)
        } else {
            match chars.next() {
                Some('n') => Some('\n'),
                Some('r') => Some('\r'),
                Some('t') => Some('\t'),
                Some('0') => Some('\0'),
                Some('u') => {
                    let hex: String = chars.by_ref().skip(1).take_while(|&char| char != '}').collect();
                    u32::from_str_radix(&hex, 16).ok().and_then(char::from_u32)
                }
                other => other,
            }
        });
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_well_at_every_size() {
        for (value, expected) in [
            (0.0, "0"),
            (0.797_835, "0.7978"),
            (0.000_896_69, "0.000897"),
            (0.999_999_2, "0.9999992"),
            (1.0 - f64::EPSILON, "1"),
            (2.69e-11, "2.69e-11"),
            (10.175, "10.18"),
            (-249_974.25, "-249,974"),
            (f64::INFINITY, "∞"),
        ] {
            assert_eq!(number(value), expected);
        }
        assert_eq!([dollars(-20_000), dollars(999), dollars(1_000_000)], ["-$20,000", "$999", "$1,000,000"]);
        let shares = ["about 1 game in 17,000", "about 12% of games", "about 1 game in 5.0e19"];
        assert_eq!([5.72e-5, 0.1234, 2e-20].map(share_of_games), shares);
        assert_eq!(decimals(-0.001, 2), "0.00");
        assert_eq!(
            [1, 8, 11, 18, 83, 110, 18_000].map(with_article).join(" "),
            "a 1 an 8 an 11 an 18 an 83 a 110 an 18000"
        );
    }

    #[test]
    fn strings_keep_their_text_and_never_count_as_numbers() {
        for text in ["007", "say \"hi\"\\\n\t", "e\u{301}\u{7f}", ""] {
            assert_eq!(Name::of(&text), Name { text: text.to_string(), is_number: false });
        }
        assert_eq!(Name::of(&-7).integer(), Some(-7));
    }
}
