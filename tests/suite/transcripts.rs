use crate::common::expected;
use crate::common::known_games::{ChutesAndLadders, one_shot, rules};
use impish::prelude::*;

fn script(name: &str) -> Vec<i64> {
    expected(&format!("{name}.draws")).split_whitespace().map(|draw| draw.parse().unwrap()).collect()
}

#[test]
fn the_exercises_transcripts_match_byte_for_byte() {
    for name in ["chase-escape", "chase-capture"] {
        let play = Chase::default().replay(&script(name)).unwrap();
        assert_eq!(play.transcript(), expected(&format!("{name}.txt")));
        assert_eq!(format!("{play}\n"), play.transcript());
    }
    assert_eq!(Race::default().replay(&script("race")).unwrap().transcript(), expected("race.txt"));
}

#[test]
fn the_chases_verdict_applies_before_the_first_second() {
    let verdict = |chase: Chase| chase.replay(&[]).unwrap().to_string();
    assert_eq!(
        verdict(Chase::default().head_start(0)),
        "SADLY, ITS BACK TO THE TOWER FOR THE IMP AFTER A 0 SECOND-CHASE."
    );
    for chase in [Chase::default().head_start(50), Chase::default().head_start(0).exit(0)] {
        assert!(verdict(chase).starts_with("THE IMP HAS ESCAPED TO FREEDOM AFTER 0 SECONDS."));
    }
}

#[test]
fn a_golem_that_must_pass_can_share_a_foot() {
    let play = Chase::default().head_start(2).exit(10).golem_must_pass(true).replay(&[1, 3, 1, 3]).unwrap();
    let lines: Vec<&str> = play.transcript().lines().collect();
    assert_eq!(lines[..2], ["G-I-------X 0s", "---*------X 1s"]);
    assert_eq!(*play.outcome(), Fate::Captured);
}

#[test]
fn a_long_tunnel_is_drawn_to_scale() {
    let chase = Chase::default().exit(4_000_000_000_u32).head_start(2_000_000_000).imp_speed(100_000_000..=100_000_000);
    let play = chase.play_seed(1).unwrap();
    let lines: Vec<&str> = play.transcript().lines().collect();
    assert_eq!(lines[0], "(Drawn to scale: each character is 40000000 feet.)");
    assert_eq!(lines[1], format!("G{}I{}X 0s", "-".repeat(49), "-".repeat(49)));
    assert_eq!(
        Chase::default().exit(1_000_000).head_start(500).simulate(4).unwrap().outcomes().count(&Fate::Escaped),
        4
    );
}

#[test]
fn a_race_can_end_three_ways() {
    let ending =
        |race: Race, draws: &[i64]| race.finish(2).replay(draws).unwrap().to_string().lines().last().map(String::from);
    assert_eq!(ending(Race::default(), &[0, 2]).unwrap(), "Bowser wins the race.");
    assert_eq!(ending(Race::default(), &[1, 2, 2]).unwrap(), "Mario wins the race.");
    assert_eq!(ending(Race::default().allow_ties(true), &[1, 2, 2]).unwrap(), "The race is a tie.");
}

#[test]
fn strife_tells_each_turn() {
    // Job 1, then rolls with a card after tiles 2 and 29 and a house on tile 17.
    let play = Strife::career().die(8).replay(&[1, 2, 4, 8, 8, 0, 8, 4, 1, 6]).unwrap();
    let words: Vec<String> =
        play.transcript().lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(
        words,
        [
            "START. Hired as Drawbridge Operator at $50,000. Balance $5,000",
            "Turn 1: rolled 2, to tile 2. STRIFE card: -$5,000. Balance $0",
            "Turn 2: rolled 8, to tile 9. PAYDAY: +$50,000. CAREER: same job. Balance $50,000",
            "Turn 3: rolled 8, to tile 17. 2 PAYDAYS: +$100,000. HOUSE: -$25,000. Balance $125,000",
            "Turn 4: rolled 8, to tile 25. Balance $125,000",
            "Turn 5: rolled 4, to tile 29. PAYDAY: +$50,000. STRIFE card: +$10,000. Balance $185,000",
            "Turn 6: rolled 6, to tile 30. RETIRE: +$25,000. Balance $210,000",
            "Retired after 6 turns with $210,000.",
        ]
    );
}

#[test]
fn a_users_game_gets_a_transcript_for_free() {
    let play = ChutesAndLadders::default().replay(&[1, 2, 6, 5, 5, 2, 6]).unwrap();
    assert!(play.transcript().starts_with("Start: 0\nTurn 1: rolled 1 → 38\n"));

    let three_dice = one_shot(|dice| (0..3).map(|_| dice.roll(1..=6)).sum::<u32>());
    assert!(three_dice.replay(&[6, 3, 2]).unwrap().transcript().starts_with("Start: rolled 6, 3, 2 → 11\n"));

    let turn = |prize: &mut Option<&str>, dice: &mut Dice| {
        *prize = dice.chance(1, 4).then(|| dice.pick(&["hat", "goat"]));
        dice.note(|| "a drum roll");
    };
    assert_eq!(
        rules(|_| None, turn, |prize| *prize).replay(&[0, 1, 1]).unwrap().transcript(),
        "Start: None\n\
         Turn 1: missed a 1 in 4 chance, a drum roll → None\n\
         Turn 2: hit a 1 in 4 chance, picked \"goat\", a drum roll → Some(\"goat\")\n\
         Outcome after 2 turns: goat\n"
    );
}

#[test]
fn the_exercises_functions_follow_the_rules() {
    // These take no seed. A move with a chance of 1 in 20 is missed by 2,000 tries less than once in 10^44 runs.
    let moves = |step: fn(u32) -> Result<u32, Error>| {
        let tally: Tally<u32> = (0..2_000).map(|_| step(40).unwrap()).collect();
        tally.iter().map(|(&position, _)| position).collect::<Vec<_>>()
    };
    assert_eq!(moves(move_mario), (40..=50).collect::<Vec<_>>());
    assert_eq!(moves(move_bowser), [41, 42]);
    assert!(chase_simple((5, 5), (1, 1), 5, 10).unwrap());
    assert!(!chase_simple((1, 1), (5, 5), 4, 10).unwrap());
    assert!(chase_simple((1, 1), (5, 5), 9, 10).unwrap());
}
