//! Every way that a refusal of dice notation offers is followed, and its odds are held to ones worked out by hand.
use impish::prelude::*;

use crate::common::assert_close;
use Dialect::{Foundry, Roll20};

fn read(dialect: Option<Dialect>, text: &str) -> Result<Die<i64>, Error> {
    dialect.map_or_else(|| Die::parse(text), |site| Die::parse_as(site, text))
}

/// Makes the call at the end of a line of advice.
fn followed(line: &str) -> Die<i64> {
    let call = line.split_once("use Die::parse").unwrap_or_else(|| panic!("no call in: {line}")).1;
    let dialect = [Roll20, Foundry].into_iter().find(|site| call.starts_with(&format!("_as(Dialect::{site:?}")));
    let text = call.split_once('"').unwrap().1.strip_suffix("\")").unwrap().replace("\\\"", "\"");
    read(dialect, &text).unwrap_or_else(|error| panic!("{line}\n{error}"))
}

/// Each meaning is some words of its line, and its mean.
#[track_caller]
fn assert_offers(dialect: Option<Dialect>, text: &str, meanings: &[(&str, f64)]) {
    let message = read(dialect, text).expect_err(text).to_string();
    let lines: Vec<&str> = message.lines().skip(3).collect();
    assert_eq!(lines.len(), meanings.len(), "{message}");
    for (line, (words, mean)) in lines.into_iter().zip(meanings) {
        let got = followed(line).mean().unwrap();
        assert!(line.contains(words) && (got - mean).abs() < 1e-9, "{text}: {line} has a mean of {got}, not {mean}");
    }
}

// A die that explodes with a chance of p is thrown 1 / (1 - p) times on average.

#[test]
fn x_may_multiply_or_explode() {
    assert_offers(None, "3d6x2", &[("multiply", 21.0), ("explode each 2", 10.5 * 1.2)]);
    assert_offers(None, "2d10x10", &[("multiply", 110.0), ("explode each 10", 11.0 / 0.9)]);
    assert_offers(None, "3d6 x 2 + 1d6x2", &[("multiply", 28.0), ("explode each 2", 14.0 * 1.2)]);
    assert_offers(None, "5d4x10", &[("multiply", 125.0)]);
    assert_offers(None, "2d6x(1d4)", &[("multiply", 17.5)]);
    assert_offers(None, "{1d2,1d2}kh1x4", &[("multiply", 7.0)]);
}

#[test]
fn cs_on_one_die_may_only_mark_a_critical() {
    assert_offers(None, "1d20cs>=19+5", &[("keep the face", 15.5), ("1 or 0", 5.1)]);
    assert_offers(None, "2d20kh1cs>=19+5", &[("keep the face", 18.825), ("1 or 0", 5.19)]);
    assert_offers(None, "1d20cs20", &[("Roll20's way", 10.5), ("Foundry's way", 0.05)]);
}

#[test]
fn modifiers_after_counting() {
    // There are 7/9 extra dice on average, and 0.7 re-rolled ones.
    for text in ["7d10cs>=8x", "7d10cs>7x"] {
        assert_offers(None, text, &[("count them too", 7.0 / 3.0), ("add their faces", 2.1 + 5.5 * 7.0 / 9.0)]);
    }
    assert_offers(None, "7d10cs>=8!", &[("count them too", 7.0 / 3.0)]);
    assert_offers(None, "7d10cs>=8rr1", &[("count them too", 7.0 / 3.0), ("add their faces", 2.1 + 0.7 * 6.0)]);
    assert_offers(None, "6d10cs>=8cf=1", &[("take one off", 1.2), ("earlier count", 1.8), ("this count", 0.6)]);
}

#[test]
fn keeping_or_dropping_too_many() {
    assert_offers(None, "2d6d8", &[("add a d8", 11.5), ("how many d8", 31.5), ("drop them all", 0.0)]);
    assert_offers(None, "4d6d4", &[("add a d4", 16.5), ("how many d4", 35.0), ("drop them all", 0.0)]);
    assert_offers(None, "2d20kh3", &[("keep them all", 21.0), ("allow that", 21.0)]);
}

#[test]
fn a_condition_may_be_about_the_total() {
    // Of the 216 throws of 3d6, 135 reach 10, and 27 make 10. Of the 36 of 2d6, 21 reach 7.
    assert_offers(None, "3d6>=10", &[("total of 3d6", 0.625), ("each die", 0.0)]);
    assert_offers(None, "3d6<=10", &[("total of 3d6", 0.5), ("each die", 3.0)]);
    assert_offers(None, "3d6=10", &[("total of 3d6", 0.125), ("each die", 0.0)]);
    assert_offers(None, "3d6>10", &[("11 or more", 0.5)]);
    assert_offers(None, "4dF>=2", &[("total of 4dF", 15.0 / 81.0), ("each die", 0.0)]);
    assert_offers(None, "1d6+1d6>=5", &[("total of 1d6+1d6", 30.0 / 36.0), ("each die", 3.5 + 1.0 / 3.0)]);
    assert_offers(None, "{2d6+3}>=10", &[("total of 2d6+3", 21.0 / 36.0), ("single dice", 0.0)]);
    for dialect in [None, Some(Roll20), Some(Foundry)] {
        assert_offers(dialect, "2d6+3>=10", &[("total of 2d6+3", 21.0 / 36.0)]);
        assert_offers(dialect, "2d6+3<=9", &[("total of 2d6+3", 15.0 / 36.0)]);
    }
    // The only total of 7d10 below 8 is seven 1s.
    assert_offers(None, "7d10!>=8", &[("explode on 8", 38.5 / 0.7), ("count", 7.0 / 3.0), ("total", 1.0 - 1e-7)]);
    assert_offers(None, "1d6!>=8", &[("explode on 8", 3.5), ("total", 5.0 / 36.0)]);
}

#[test]
fn a_d66_may_be_two_dice() {
    assert_offers(None, "2*d66", &[("each digit", 77.0), ("66 sides", 67.0)]);
    assert_offers(None, "d666", &[("each digit", 388.5), ("666 sides", 333.5)]);
}

#[test]
fn foundry_is_not_given_what_it_would_misread() {
    let on_foundry = |text, mean| assert_offers(Some(Foundry), text, &[("what it says", mean)]);
    on_foundry("7d10xcs>=8", 7.0 / 3.0);
    on_foundry("6d6cs", 1.0);
    on_foundry("2d2khmin2", 2.0);
    on_foundry("2d6dl0", 7.0);
    assert!(read(Some(Foundry), "7d10xcs>=8").unwrap_err().to_string().ends_with("Foundry, \"7d10x=10cs>=8\")"));
    // The number that is lost here is the one that Foundry supplies. A 1 becomes 3.5 on average.
    assert_close(read(Some(Foundry), "4d6xr1").unwrap().mean().unwrap(), 4.8 * 23.5 / 6.0, 1e-9);
}

#[test]
fn other_programs_spellings_are_translated() {
    assert_offers(None, "3d6e6", &[("Avrae", 12.6), ("Dice Maiden", 10.5 * 7.0 / 6.0)]);
    assert_offers(None, "3d6 e5", &[("Avrae", 12.6), ("Dice Maiden", 14.0)]);
    assert_offers(None, "3d6e", &[("top face", 12.6), ("Dice Maiden", 10.5 * 7.0 / 6.0)]);
    // The higher of two d6 has a mean of 161/36, and the lower 91/36.
    let (higher, lower) = (161.0 / 36.0, 91.0 / 36.0);
    for (text, words, mean) in [
        ("8d6mi2", "below 2", 88.0 / 3.0),
        ("6d6ma5", "above 5", 20.0),
        ("3d6e>=5", "5 or more", 15.75),
        ("1d6ra6", "one extra die", 3.5 * 7.0 / 6.0),
        ("2d6pl1", "drop the lowest", higher),
        ("2d6ph1", "drop the highest", lower),
        ("(1d6, 1d6)kh1", "choose", higher),
        ("3d6 ie5", "5 or more", 15.75),
        ("2d6 ir2", "2 or less", 9.0),
        ("2d6 irg5", "5 or more", 5.0),
        ("3d6 rg5", "once", 8.5),
        ("7d10 t8", "8 or more", 2.1),
        ("7d10 tl2", "2 or less", 1.4),
        ("7d10 ie10 t8", "explode", 7.0 / 3.0),
        ("output [highest 3 of 4d6] named \"Ability\"", "odds", 15_869.0 / 1_296.0),
        ("[lowest 1 of 2d6]+1", "lowest", lower + 1.0),
        ("[highest of d6 and d6]", "higher", higher),
        ("[absolute d3-2]", "minus sign", 2.0 / 3.0),
        ("[count 6 in 12d6]", "count", 2.0),
        ("3d[explode d6]", "extra throw", 12.6),
    ] {
        for dialect in [None, Some(Roll20), Some(Foundry)] {
            assert_offers(dialect, text, &[(words, mean)]);
        }
    }
}

#[test]
fn a_word_gets_an_example_that_suits_it() {
    for (text, example, mean) in [
        ("1d20+5 adv", "2d20kh1", 13.825),
        ("d20 dis", "2d20kl1", 7.175),
        ("4d6-L", "4d6dl1", 15_869.0 / 1_296.0),
        ("4d6-H", "4d6dh1", 21.0 - 15_869.0 / 1_296.0),
        ("4d6 keep 3", "4d6kh3", 15_869.0 / 1_296.0),
        ("3d6 exploding", "3d6!", 12.6),
        ("4d6 reroll 1", "4d6ro1", 47.0 / 3.0),
        ("1d20+5 vs 15", "{1d20+5}cs>=15", 0.55),
        ("1@3d6", "3d6kh1", 119.0 / 24.0),
        ("3d6ms>=10", "3d6-10", 0.5),
    ] {
        let message = Die::parse(text).unwrap_err().to_string();
        assert!(message.contains(example), "{message}");
        assert_close(Die::parse(example).unwrap().mean().unwrap(), mean, 1e-9);
    }
    assert!(!Die::parse("2d6 fire").unwrap_err().to_string().contains("kh"));
}

#[test]
fn each_sites_reading_can_be_asked_for() {
    for text in ["2d6ro<2", "7d10>8", "4d6r1kh3", "4d6kh3r1", "5d10cs>7", "3d6!>5", "{2d6+d8}kh2", "3d6>6", "2d6r1!"] {
        let message = Die::parse(text).unwrap_err().to_string();
        assert_eq!(message.matches("'s way: ").count(), 2, "{message}");
        for line in message.lines().skip(3) {
            let words = line.split_once("way: ").unwrap().1.split_once(" For that, ").unwrap().0;
            assert_eq!(followed(line).to_string().lines().next(), Some(words), "{message}");
        }
    }
}

#[test]
fn a_second_fault_leaves_advice_for_the_first() {
    let message = Die::parse("3d6x2+1d4r1").unwrap_err().to_string();
    assert!(message.contains("To multiply, write * in place of x"), "{message}");
    assert_offers(None, "3d6*2+1d4r1", &[("Roll20", 24.0), ("Foundry", 21.0 + 11.5 / 4.0)]);
}
