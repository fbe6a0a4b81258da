//! How the end of a game is told: by the rules' own `ending`, or else from what is known.

use impish::prelude::*;

use crate::common::choice_rules::{Rules, payoff};
use crate::common::hidden_games::{Kuhn, KuhnHand, own_card, winnings};
use crate::common::{assert_says, typing};

/// Kuhn's poker, with an `ending` for a pot of 2.
#[derive(Clone)]
struct Worded {
    narrates: bool,
}

impl ChoiceGame for Worded {
    type State = KuhnHand;
    type Choice = char;
    type Outcome = i32;

    fn start(&self, dice: &mut Dice) -> KuhnHand {
        Kuhn(3).start(dice)
    }

    fn player(&self, hand: &KuhnHand) -> usize {
        Kuhn(3).player(hand)
    }

    fn choices(&self, hand: &KuhnHand) -> Vec<char> {
        Kuhn(3).choices(hand)
    }

    fn turn(&self, hand: &mut KuhnHand, choice: &char, dice: &mut Dice) {
        Kuhn(3).turn(hand, choice, dice);
    }

    fn outcome(&self, hand: &KuhnHand) -> Option<i32> {
        Kuhn(3).outcome(hand)
    }

    fn narrate(&self, turn: &Turn<'_, KuhnHand, i32>) -> Option<String> {
        self.narrates.then(|| turn.state().1.clone())
    }

    fn ending(&self, &won: &i32, you: Option<usize>) -> Option<String> {
        let loser = usize::from(won > 0);
        let who = if you == Some(loser) { "You".to_string() } else { format!("Player {loser}") };
        (won.abs() == 2).then(|| format!("{who} lost 2 chips."))
    }
}

const WORDED: Worded = Worded { narrates: false };

/// Player 0 gets the jack, and player 1 the king.
fn jack_and_king() -> u64 {
    (0..).find(|&seed| Kuhn(3).played_by(|_| 'b').play_seed(seed).unwrap().states()[0].0 == [0, 2]).unwrap()
}

fn told<G: Game<State: Clone + std::fmt::Debug, Outcome: std::fmt::Debug>>(game: G) -> String {
    game.play_seed(jack_and_king()).unwrap().to_string()
}

#[test]
fn the_rules_sentence_ends_a_transcript_through_every_wrapper() {
    const END: &str = "\nAfter 2 turns: Player 0 lost 2 chips.";
    let (betting, solved) = (WORDED.played_by(|_| 'b'), WORDED.equilibrium(own_card, winnings).unwrap());
    for transcript in [
        told(WORDED.played_by(|_| 'b')),
        told(WORDED.with_player(1, |_| 'b').played_by(|_| 'b')),
        told(WORDED.patiently().played_by(|_| 'b')),
        told(WORDED.adjust_limits(|limits| limits).played_by(|_| 'b')),
        told(WORDED.with_player(0, |_| 'b').with_player(1, |_| 'b').played_as(&solved)),
        told(betting.patiently()),
        told(betting.scored_for(0)),
        told(betting.starting_from(([0, 2], String::new()))),
    ] {
        assert!(transcript.ends_with(END) && !transcript.contains("Outcome"), "{transcript}");
    }
    assert_eq!(told(Worded { narrates: true }.played_by(|_| 'b')), format!("b\nbb{END}"));
    assert!(told(betting.ever(|_| false)).ends_with(&format!("Outcome after 2 turns: false{END}")));
    assert!(told(betting.after(1, |_| 7)).ends_with("Outcome after 1 turn: 7"));
    assert!(told(WORDED.played_by(|_| 'p')).ends_with("Outcome after 2 turns: -1"));
}

#[test]
fn you_are_the_one_person_at_the_keyboard() {
    let (seed, solved) = (jack_and_king(), WORDED.equilibrium(own_card, winnings).unwrap());
    let Some(said) = typing("b\n".repeat(6), || {
        let (against_one, best) = (WORDED.with_player(1, |_| 'b'), WORDED.best(winnings).unwrap());
        for (play, loser) in [
            (against_one.play_yourself_seed(seed), "You"),
            (against_one.coached_by(&best).play_yourself_seed(seed), "You"),
            (WORDED.as_player(0, &solved).play_yourself_seed(seed), "You"),
            (WORDED.with_player(0, |_| 'b').play_yourself_seed(seed), "Player 0"),
            (WORDED.play_yourself_seed(seed), "Player 0"),
        ] {
            assert!(play.unwrap().to_string().ends_with(&format!("After 2 turns: {loser} lost 2 chips.")));
        }
    }) else {
        return;
    };
    assert_eq!(said.matches("\nAfter 2 turns: You lost 2 chips.\n").count(), 3, "{said}");
    assert!(!["Outcome after", "You lost 2.", "You were"].iter().any(|words| said.contains(words)), "{said}");
}

#[test]
fn with_no_sentence_an_equilibrium_says_what_you_won_or_lost() {
    let (seed, solved) = (jack_and_king(), Kuhn(3).equilibrium(own_card, winnings).unwrap());
    let Some(said) = typing("b\nb\n", || {
        for player in [0, 1] {
            Kuhn(3).as_player(player, &solved).play_yourself_seed(seed).unwrap();
        }
    }) else {
        return;
    };
    // A king always calls. A jack that has passed always folds, and one that has bluffed loses more.
    let won = if said.contains("Outcome after 3 turns: -1") { "-1\nYou won 1.\n" } else { "-2\nYou won 2.\n" };
    assert_says(&said, &["Outcome after 2 turns: -2\nYou lost 2.\n", "You are player 1", won]);
}

/// Each player takes 0 or 1, and the outcome is 1 if they take the same. With `scoring`, they score what they take.
fn matching(scoring: bool) -> Rules<'static, Vec<usize>> {
    let turn = move |taken: &mut Vec<usize>, choice: usize, dice: &mut Dice| {
        if scoring {
            dice.score_for(taken.len(), 5 * choice);
        }
        taken.push(choice);
    };
    Rules {
        start: Vec::new(),
        player: &|taken| taken.len(),
        choices: &|_| 2,
        turn: crate::common::choice_rules::for_good(turn),
        outcome: &|taken| (taken.len() == 2).then(|| i64::from(taken[0] == taken[1])),
    }
}

#[test]
fn with_no_sentence_a_coach_or_the_points_say_what_they_know() {
    let (game, scored) = (matching(false), matching(true));
    let Some(said) = typing("#1\n".repeat(20), || {
        let computer = game.computer(|&same, player| f64::from((same == 1) == (player == 0)));
        let best = game.best(payoff).unwrap();
        let (first, second) = (game.with_player(1, |_| 1), game.with_player(0, |_| 1));
        first.coached_by(&computer).play_yourself().unwrap();
        second.coached_by(&computer).play_yourself().unwrap();
        game.coached_by(&computer).play_yourself().unwrap();
        first.coached_by(&best).play_yourself().unwrap();
        second.coached_by(&best).play_yourself().unwrap();
        scored.with_player(1, |_| 1).play_yourself().unwrap();
        scored.play_yourself().unwrap();
        second.play_yourself().unwrap();
    }) else {
        return;
    };
    assert_says(
        &said,
        &[
            "Outcome after 2 turns: 0\nYou lost. The game was worth 0 to you, and 1 to player 1.\n",
            "\nYou won. The game was worth 1 to you, and 0 to player 0.\n",
            "\nPlayer 0 won. The game was worth 1 to player 0, and 0 to player 1.\n",
            "\nThat is the worst result for you. The game was worth 0 to you.\n",
            "\nThat is the best result for you. The game was worth 0 to player 0, and lower is better for you.\n",
            "\nYou lost on points. You scored 0, and player 1 scored 5.\n",
            "\nNobody came out ahead on points. Player 0 scored 0, and player 1 scored 0.\n",
            "Outcome after 2 turns: 0\nYou were player 1.\n",
        ],
    );
}
