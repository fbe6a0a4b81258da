//! Dice notation that has an answer: published ones, and ones worked out by hand.
use impish::prelude::*;

use crate::common::assert_close;
use Dialect::{Foundry, Roll20};

fn parsed(text: &str) -> Die<i64> {
    Die::parse(text).unwrap()
}

fn on(site: Dialect, text: &str) -> Die<i64> {
    Die::parse_as(site, text).unwrap()
}

fn mean(die: &Die<i64>) -> String {
    die.fractions().unwrap().mean().unwrap().to_string()
}

#[test]
fn known_means_are_exact() {
    for (text, expected) in [
        ("2d20kl1+5", "487/40"),
        ("(1d8+1d6+4)*2", "24"),
        ("2d6ro<=2+3", "34/3"),
        ("8d6min2", "88/3"),
        ("{2d6,d8,d10}kh2", "2203/160"),
        ("d%", "101/2"),
        ("4dF+1", "1"),
        ("floor(1d6/2)", "3/2"),
        ("ceil(1d6/2)", "2"),
        ("round(-1d2/2)", "-1/2"),
        ("max(1, 1d4-2)", "5/4"),
        ("abs(1d3-2)", "2/3"),
        ("1d2/2*4", "3"),
        ("10-2-3*1d1", "5"),
        ("0d6+1", "1"),
        ("d10000", "10001/2"),
        ("3d10000", "30003/2"),
        ("d10000ro<=5000", "12501/2"),
        ("1d6xo", "49/12"),
        ("{1d20+5}>=15", "11/20"),
    ] {
        assert_eq!(mean(&parsed(text)), expected, "{text}");
    }
    assert_eq!(mean(&on(Roll20, "{2d6+d8+d10}kh2")), "527/45");
    assert_eq!(mean(&on(Foundry, "{2d6+d8+d10}kh2")), "17");
}

#[test]
fn known_chances_are_exact() {
    assert_eq!(parsed("(1d4)d6").fractions().unwrap().probability(&7).to_string(), "163/2592");
    let botch = parsed("6d10>=8f1").fractions().unwrap().probability_of(|&successes| successes < 0);
    assert_eq!(botch.to_string(), "60143/500000");
}

#[test]
fn an_exploded_die_is_separate_unless_it_compounds() {
    assert_close(parsed("5d10!kh3").mean().unwrap(), 21.953_662_5, 1e-9);
    assert_close(parsed("5d10!!kh3").mean().unwrap(), 24.512_605_027_04, 1e-9);
    assert_eq!(parsed("5d10!kh3").max().unwrap(), 30);
    for die in [on(Foundry, "7d10x=10cs>=8"), parsed("7d10xcs>=8"), on(Roll20, "7d10>8!"), parsed("7d10>=8!")] {
        assert_close(die.mean().unwrap(), 7.0 / 3.0, 1e-10);
    }
}

#[test]
fn explosions_are_followed_until_under_a_trillionth_is_left() {
    // Sixteen sixes in a row have a chance of 3.5e-13, and fifteen of 2.1e-12.
    let die = parsed("d6!");
    assert_eq!(die.max().unwrap(), 15 * 6 + 5);
    assert!(die.to_string().contains("under 1e-12") && (&die + 1).to_string().contains("under 1e-12"));
    assert!(die.exact().unwrap().to_string().contains("under 1e-12"));
    assert!(die.fractions().unwrap().to_string().contains("under 1e-12"));
    assert!(!parsed("3d6x2=6").to_string().contains("1e-12"));
}

#[test]
fn the_manuals_two_columns_agree() {
    for (roll20, foundry) in [
        ("2d6ro<2", "2d6r<=2"),
        ("2d6ro<2", "2d6r<3"),
        ("2d6r1", "2d6rr1"),
        ("3d6!", "3d6x"),
        ("3d6!>5", "3d6x>=5"),
        ("7d10>8", "7d10cs>7"),
        ("7d10>8!", "7d10x=10cs>=8"),
        ("6d10>8f1", "6d10cs>=8df=1"),
        ("6d10=1", "6d10cf=1"),
        ("4d6kh3r1", "4d6rr1kh3"),
    ] {
        assert_eq!(on(Roll20, roll20), on(Foundry, foundry), "{roll20}");
    }
}

#[test]
fn text_is_taken_as_it_is_pasted() {
    let expected = Die::sides(6).sum_of(2) * 3 - 1;
    for text in [
        "2D6*3-1",
        "  2 d6 × 3 − 1\n",
        "/r 2d6*3-1",
        "/ROLL [[2d6]]*3–1",
        "[[/r 2d6*3-1]]",
        "!r 3x2d6-1 # damage",
        "(2d6[fire]) x 3 + -1[curse]",
        "２ｄ６＊３－１",
        "\u{feff}2d6\u{a0}*\u{200b}3-1",
    ] {
        assert_eq!(parsed(text), expected, "{text}");
    }
    assert_eq!(parsed("7d10≥8"), Die::sides(10).successes(7, |&face| face >= 8));
}

#[test]
fn the_meaning_comes_first_in_words() {
    for (text, words) in [
        ("4d6kh3", "Throw four d6 and add the highest three."),
        ("d20", "Throw one d20."),
        ("2d20kl1+5", "Throw two d20 and take the lowest. Then add 5."),
        ("4d6d1", "Throw four d6, drop the lowest, and add the rest."),
        ("(1d4)d6", "For X, throw one d4. Throw X d6 and add them."),
        ("2*(1d8+4)", "For X, throw one d8, then add 4. Start with 2. Then multiply by X."),
        (
            "7d10xcs>=8",
            "Throw seven d10, throw an extra die whenever a die shows 10, and count 1 for each die that shows 8 or more.",
        ),
    ] {
        assert_eq!(parsed(text).to_string().lines().next(), Some(words));
    }
    assert!(!(parsed("4d6kh3") + 1).to_string().contains("Throw"), "the words no longer hold");
}

#[test]
fn what_is_only_like_a_mistake_is_read() {
    for (text, expected) in [
        ("7d10>=8", 2.1),
        ("7d10x10cs>=8", 7.0 / 3.0),
        ("1d10x=10cs>=8", 1.0 / 3.0),
        ("3d6>=5+2d8>=5", 2.0),
        ("3d6>=1", 3.0),
        ("1d20>=25", 0.0),
        ("2d20kh2", 21.0),
        ("3d6x-1", 11.6),
        // Each die needs a 6, and then 2 or more.
        ("3d6>=8!!", 5.0 / 12.0),
        ("{2d20kh1+5}>=15", 1.0 - 0.45 * 0.45),
    ] {
        assert_close(parsed(text).mean().unwrap(), expected, 1e-10);
    }
}
