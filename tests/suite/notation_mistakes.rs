//! Dice notation that is refused, and what the refusal says.
use impish::prelude::*;
use rand::RngExt;

use crate::common::{assert_close, assert_error, generator};

fn refusal(text: &str) -> String {
    Die::parse(text).unwrap_err().to_string()
}

/// The characters that have carets under them.
fn marked(message: &str) -> String {
    let lines: Vec<&str> = message.lines().filter(|line| line.starts_with("    ")).collect();
    lines[0].chars().zip(lines[1].chars()).filter(|&(_, below)| below == '^').map(|(above, _)| above).collect()
}

#[test]
fn a_mistake_is_named_and_its_place_is_marked() {
    for (text, place, cause) in [
        ("2d6+", "", "must come here"),
        ("2d", "", "number of sides"),
        ("2d6 1d8", "1", "sign such as +"),
        ("2d6 d8", "d", "sign such as +"),
        ("2d20kh 1d4", "1", "sign such as +"),
        ("2(1d6)", "(", "sign such as +"),
        ("(1d6+2", "(", "has no )"),
        ("1d6+2)", ")", "closes nothing"),
        ("1d6[fire", "[", "has no ]"),
        ("2d6 Fire", "Fire", "square brackets"),
        ("2d6+3 damage", "damage", "square brackets"),
        ("4d6 drop lowest", "drop", "4d6dl1"),
        ("6#4d6k3", "#", "what follows"),
        ("12 (2d8 + 3)", "12", "leave it out"),
        ("1d20+@str", "@", "character sheet"),
        ("1d20+5>=15", ">", "{1d20+5}cs>=15"),
        ("4d6+2kh3", "k", "straight after"),
        ("5d4x10", "x", "5d4*10"),
        ("2d6 x 5", "x", "2d6 * 5"),
        ("1d6/2", "1d6/2", "floor( )"),
        ("6/(1d2-1)", "(1d2-1)", "divided by 0"),
        ("(1d4-2)d6", "(1d4-2)", "can be -1"),
        ("3d0", "0", "sides is 0"),
        ("1.2.3", "1.2.3", "as a number"),
        ("4d6f1", "f1", "write both"),
        ("4d6>=1f1", "f1", "both a success and a failure"),
        ("4d6even", "even", "doesn't read it"),
        ("{1d6,1d8}!", "!", "after braces"),
        ("1+d1!", "d1!", "for ever"),
        ("2d6x>=1", "2d6x>=1", "for ever"),
        ("2d6rr<=6", "2d6rr<=6", "for ever"),
        ("99999999999999999999*1d6", "99999999999999999999*1d6", "limit"),
        ("9223372036854775807+1d6", "1d6", "overflows"),
        ("1d6kh99999999999999999999", "99999999999999999999", "too large"),
    ] {
        let message = refusal(text);
        assert!(message.contains(cause) && marked(&message) == place, "{text}: {message}");
    }
    assert_error(Die::parse(" \n"), &["empty"]);
}

#[test]
fn a_total_in_braces_can_be_asked_to_reach_a_number() {
    // The faces from 10 to 20 do.
    assert_close(Die::parse("{1d20+5}>=15").unwrap().probability(&1), 11.0 / 20.0, 1e-15);
}

#[test]
fn what_is_too_large_is_refused() {
    for text in ["1000000000d6", "1d1000000000", "1000000d6", "1000d1000*1000d1000", "1d1000000x>=2", "(9999d9)d6"] {
        assert!(Die::parse(text).unwrap_err().is_limit(), "{text}");
    }
    assert_error(Die::parse(&"(".repeat(1_000)), &["limit of 50"]);
    assert_error(Die::parse(&"{floor(".repeat(200)), &["limit of 50"]);
    assert_error(Die::parse(&"1+".repeat(1_001)), &["2,002 characters"]);
    assert_eq!(Die::parse(&format!("{}d1{}", "(".repeat(50), ")".repeat(50))).unwrap(), Die::always(1));
    assert_eq!(Die::parse(&format!("{}1", "-".repeat(1_999))).unwrap(), Die::always(-1));
    assert_eq!(Die::parse(&format!("{}1", "1+".repeat(999))).unwrap(), Die::always(1_000));
}

#[test]
fn where_the_sites_differ_both_readings_are_given() {
    let expected = "Roll20 and Foundry read this in different ways.
    2d6r<2
       ^
Roll20's way: Throw two d6, re-roll any die that shows 2 or less until it doesn't, and add them. \
For that, use Die::parse(\"2d6rr<=2\")
Foundry's way: Throw two d6, re-roll any die that shows 1 or less once, and add them. \
For that, use Die::parse(\"2d6ro<=1\")";
    assert_eq!(refusal("2d6r<2"), expected);
}

#[test]
fn a_dialect_refuses_the_other_sites_spelling() {
    assert_error(Die::parse_as(Dialect::Foundry, "3d6!"), &["Roll20's spelling", "write x"]);
    assert_error(Die::parse_as(Dialect::Foundry, "7d10>=8"), &["put cs before"]);
    assert_error(Die::parse_as(Dialect::Roll20, "2d6rr1"), &["Foundry's spelling", "write r"]);
}

#[test]
fn any_text_gives_a_sound_die_or_a_marked_error() {
    let pieces: Vec<&str> =
        "d|d|d3|2d4|1|2|3|0|dF|+|-|*|/|(|)|{|}|,|[|]|[[|]]|kh|kl|k|dl|dh|r|ro|rr|!|!!|!p|x|xo|cs|cf|df|f\
        |min|max|floor(|<|>|>=|<=|=| |.|#|−|é|İ|🎲|\u{0}|/r |9223372036854775807"
            .split('|')
            .collect();
    let (mut random, mut dice) = (generator(20), 0);
    for _ in 0..20_000 {
        let start = ["", "2d3", "{d2,d3}"][random.random_range(0..3)].to_string();
        let text =
            (0..random.random_range(1..7)).fold(start, |text, _| text + pieces[random.random_range(0..pieces.len())]);
        let dialect = [None, Some(Dialect::Roll20), Some(Dialect::Foundry)][random.random_range(0..3)];
        match dialect.map_or_else(|| Die::parse(&text), |site| Die::parse_as(site, &text)) {
            Ok(die) => {
                assert_close(die.iter().map(|(_, chance)| chance).sum(), 1.0, 1e-9);
                dice += 1;
            }
            Err(error) => {
                assert!(["^", "is empty"].iter().any(|part| error.to_string().contains(part)), "{text}: {error}")
            }
        }
    }
    assert!(dice > 1_000, "only {dice} of the texts were dice");
}
