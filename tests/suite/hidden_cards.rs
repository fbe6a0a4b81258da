//! `hide` and `redeal`, and the computer that they keep honest.

use std::hash::Hash;

use impish::prelude::*;

use crate::common::card_games::{
    CardGame, KuhnForThree, LeducCards, Letters, TwentyOne, WHIST, against_random_play, computer_choice, contest,
    flat_choice, own, view,
};
use crate::common::{assert_close, assert_error, assert_says};

/// Player 0 has a secret from 1 to 4, and takes a sure 0.4 or dares player 1 to guess it. A wrong guess pays 1.
#[derive(Clone, Copy, Default)]
pub struct Dare {
    pub shows_secret: bool,
    pub flaw: Option<Flaw>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Flaw {
    RedealsOwnCard,
    ChoicesTellSecret,
    OrderTellsSecret,
    RedealsWithNoLuck,
}

/// The secret, or 0 where it is hidden, and the choices so far.
pub type Dared = (u8, Vec<u8>);

pub fn dare_worth(&tenths: &u8, player: usize) -> f64 {
    f64::from(if player == 0 { tenths } else { 10 - tenths }) / 10.0
}

impl ChoiceGame for Dare {
    type State = Dared;
    type Choice = u8;
    type Outcome = u8;

    fn start(&self, dice: &mut Dice) -> Dared {
        let secret = dice.roll(1..=4);
        dice.note(|| format!("the secret is {secret}"));
        (secret, Vec::new())
    }

    fn player(&self, state: &Dared) -> usize {
        state.1.len()
    }

    fn choices(&self, (secret, moves): &Dared) -> Vec<u8> {
        match self.flaw {
            _ if moves.is_empty() => vec![0, 1],
            Some(Flaw::ChoicesTellSecret) => (1..=*secret + 1).collect(),
            Some(Flaw::OrderTellsSecret) => (0..4).map(|step| (secret + step + 3) % 4 + 1).collect(),
            _ => vec![1, 2, 3, 4],
        }
    }

    fn turn(&self, state: &mut Dared, &choice: &u8, _: &mut Dice) {
        state.1.push(choice);
    }

    fn outcome(&self, (secret, moves): &Dared) -> Option<u8> {
        match moves[..] {
            [0] => Some(4),
            [_, guess] => Some(if guess == *secret { 0 } else { 10 }),
            _ => None,
        }
    }

    fn hide(&self, state: &mut Dared, viewer: usize) {
        state.0 *= u8::from(viewer == 0 || self.shows_secret);
    }

    fn redeal(&self, state: &mut Dared, dice: &mut Dice) {
        if self.flaw == Some(Flaw::RedealsWithNoLuck) {
            state.0 = state.0.max(1);
        } else if state.0 == 0 || self.flaw == Some(Flaw::RedealsOwnCard) {
            state.0 = dice.roll(1..=4);
        }
    }
}

fn with_flaw(flaw: Flaw) -> Dare {
    Dare { flaw: Some(flaw), ..Dare::default() }
}

/// Redeals what the mover can't see, at each turn of some random games.
fn looks_alike_means_thinks_alike<G: CardGame>(game: &G) {
    let mut differing = 0;
    for seed in 0..4 {
        let play = game.played_at_random().play_seed(seed).unwrap();
        for state in play.states().iter().filter(|state| game.outcome(state).is_none()) {
            let twin = experiment(|dice| {
                let mut twin = view(game, state);
                game.redeal(&mut twin, dice);
                twin
            });
            let twin = twin.play_seed(seed + 100).unwrap().outcome().clone();
            differing += usize::from(twin != *state);
            // Apart, so that neither can just remember the other's answer.
            let plain = || game.computer(own).playouts(60).seed(seed);
            let guided = || plain().rule_of_thumb(|seen| game.thumb(seen));
            assert_eq!((plain().choice(state), plain().worths(state)), (plain().choice(&twin), plain().worths(&twin)));
            assert_eq!(guided().advice(state).unwrap().to_string(), guided().advice(&twin).unwrap().to_string());
        }
    }
    assert!(differing >= 5);
}

#[test]
fn states_that_look_alike_get_the_same_choice_and_estimates() {
    looks_alike_means_thinks_alike(&Letters);
    looks_alike_means_thinks_alike(&WHIST);
    looks_alike_means_thinks_alike(&TwentyOne);
    looks_alike_means_thinks_alike(&KuhnForThree);
    looks_alike_means_thinks_alike(&LeducCards);
}

#[test]
fn it_guesses_no_better_than_chance_even_if_the_order_of_the_choices_tells() {
    for game in [Dare::default(), with_flaw(Flaw::OrderTellsSecret)] {
        let computer = game.computer(dare_worth);
        let dared = game.with_player(0, |_| 1);
        assert_close(dared.played_by(|state| computer.choice(state)).exact().unwrap().probability(&0), 0.25, 1e-12);
    }
}

/// If the searcher's secret leaked to the rival, to dare would be worth 0. If the rival settled on one guess, it would be
/// worth 0 or 1. Now and then the rival rules a guess out by bad luck, so this is held to the mean error.
#[test]
fn a_rival_in_the_search_uses_what_they_see_and_nothing_else() {
    for secret in 1..=4 {
        let (start, hidden, shown) = ((secret, Vec::new()), Dare::default(), Dare { shows_secret: true, flaw: None });
        let error = |seed| (hidden.computer(dare_worth).seed(seed).worths(&start)[1].1 - 0.75).abs();
        assert_close((0..40).map(error).sum::<f64>() / 40.0, 0.0, 0.06);
        assert_eq!(shown.computer(dare_worth).choice(&start), Some(0));
    }
}

#[test]
fn a_rule_of_thumb_is_given_only_the_movers_view() {
    let game = Dare::default();
    let computer = game.computer(dare_worth).rule_of_thumb(|(secret, moves): &Dared| {
        assert!(moves.is_empty() || *secret == 0);
        (!moves.is_empty()).then_some(2)
    });
    let dare = |secret| computer.playouts(100).worths(&(secret, Vec::new()))[1].1;
    assert!(dare(2) < 0.3 && dare(3) > 0.8);
}

#[test]
fn the_unit_and_the_zero_of_the_worth_dont_matter() {
    for seed in 0..10 {
        let state = Letters.played_at_random().play_seed(seed).unwrap().states()[0].clone();
        let [plain, huge] = [1.0, 2_f64.powi(200)].map(|unit| {
            Letters.computer(move |payoffs, player| unit * own(payoffs, player)).playouts(200).choice(&state)
        });
        assert_eq!(plain, huge);
    }
    let shifted = Dare::default();
    let shifted = shifted.computer(|outcome, player| 1e9 + dare_worth(outcome, player));
    assert_eq!(shifted.choice(&(1, Vec::new())), Some(1));
}

/// OpenSpiel's `ISMCTSBot` gets 0.46 to 0.53 and 1.1 to 1.4, by its constant. Random play gets 0.
#[test]
fn it_plays_poker_well() {
    assert!(against_random_play(&KuhnForThree, 2_000, 0).unwrap() > 0.4);
    assert!(against_random_play(&LeducCards, 500, 0).unwrap() > 1.0);
}

#[test]
fn it_pushes_its_luck_better_than_playouts_with_no_tree() {
    let game = &TwentyOne;
    let [ours, theirs, error] = contest(
        game,
        &|it, dice| computer_choice(game, it, 200, dice),
        &|it, dice| flat_choice(game, it, 200, dice),
        200,
    )
    .unwrap();
    assert!(ours - theirs > 2.0 * error, "{ours} {theirs} {error}");
}

#[test]
fn best_refuses_to_peek_but_not_where_the_mover_sees_all() {
    let (game, payoff) = (Dare::default(), |&tenths: &u8| f64::from(tenths));
    let refusal = ["would have to peek", "player 1 sees only (0, [1])", "computer(", "equilibrium("];
    assert_error(game.best(payoff), &refusal);
    assert_error(game.adjust_limits(|limits| limits.branches(2)).best(payoff), &refusal);
    assert_error(game.patiently().best_by_rounds(|state| state.1.len() == 1, payoff), &refusal);
    assert_close(game.with_player(1, |_| 1).best(payoff).unwrap().value(), (4.0 + 3.0 * 10.0) / 4.0, 1e-12);
    let open = Dare { shows_secret: true, flaw: None }.best(payoff).unwrap();
    assert_says(&open.to_string(), &["Best play is worth 4", "Every player saw everything."]);
}

#[test]
fn equilibrium_refuses_a_view_that_shows_too_much() {
    let (game, payoff) = (Dare::default(), |&tenths: &u8| f64::from(tenths));
    assert_error(game.equilibrium(Clone::clone, payoff), &["shows more than hide leaves", "player 1", "(1, [1])"]);
    let honest = game.equilibrium(|state| state.1.is_empty().then_some(state.0), payoff).unwrap();
    assert_close(honest.value(), 7.5, 1e-4);
}

#[test]
fn seats_says_what_the_players_saw() {
    let game = Dare::default();
    assert_says(&game.computer(dare_worth).playouts(20).seats(20).unwrap().to_string(), &["only its own view"]);
    assert_says(&game.played_at_random().seats(dare_worth, 20).unwrap().to_string(), &["hidden things and all"]);
    assert_says(&Half::<0>.computer(|_, _| 0.0).seats(20).unwrap().to_string(), &["Every player saw everything."]);
}

#[test]
fn a_pair_that_disagrees_is_an_error_that_names_the_state() {
    let advice = |flaw, state: Dared| with_flaw(flaw).computer(dare_worth).advice(&state);
    assert_error(
        advice(Flaw::RedealsOwnCard, (1, vec![])),
        &["don't agree", "view was (1, [])", "Hiding it again gave"],
    );
    assert_error(advice(Flaw::RedealsWithNoLuck, (1, vec![])), &["without ever using the dice", "(0, [1])"]);
    // The second is met only inside the search.
    for state in [(1, vec![1]), (1, vec![])] {
        assert_error(
            advice(Flaw::ChoicesTellSecret, state),
            &["takes out too much", "the view (0, [1])", "choices are"],
        );
    }
}

/// Two turns, with neither method, only `hide` or only `redeal`.
struct Half<const WHICH: u8>;

macro_rules! half {
    ($which:literal, $($method:tt)*) => {
        impl ChoiceGame for Half<$which> {
            type State = usize;
            type Choice = bool;
            type Outcome = ();

            fn start(&self, _: &mut Dice) -> usize { 0 }
            fn player(&self, turns: &usize) -> usize { *turns }
            fn choices(&self, _: &usize) -> Vec<bool> { vec![false, true] }
            fn turn(&self, turns: &mut usize, _: &bool, _: &mut Dice) { *turns += 1 }
            fn outcome(&self, turns: &usize) -> Option<()> { (*turns == 2).then_some(()) }
            $($method)*
        }
    };
}
half!(0,);
half!(1, fn hide(&self, _: &mut usize, _: usize) {});
half!(
    2,
    fn redeal(&self, _: &mut usize, dice: &mut Dice) {
        dice.deal(1, &mut Vec::<u8>::new());
    }
);

fn is_refused_everywhere<G: ChoiceGame<State: Clone + Eq + Hash + Send, Outcome = ()> + Sync>(game: &G, words: &str) {
    assert_error(game.computer(|_, _| 0.0).seats(2), &[words]);
    assert_error(game.patiently().computer(|_, _| 0.0).playtest(2, |_| ()), &[words]);
    assert_error(game.best(|_| 0.0), &[words]);
    assert_error(game.equilibrium(|_| (), |_| 0.0), &[words]);
    assert_error(game.with_dice_player(1, |state, dice| dice.pick(&game.choices(state))).play_yourself(), &[words]);
}

#[test]
fn one_method_without_the_other_is_an_error() {
    is_refused_everywhere(&Half::<1>, "have hide, but no redeal");
    is_refused_everywhere(&Half::<2>, "have redeal, but no hide");
}

/// A secret that never matters, and a choice between going round again and stopping for a point.
struct Circle {
    can_stop: bool,
}

impl ChoiceGame for Circle {
    type State = (u8, bool);
    type Choice = bool;
    type Outcome = ();

    fn start(&self, _: &mut Dice) -> (u8, bool) {
        (1, false)
    }

    fn choices(&self, _: &(u8, bool)) -> Vec<bool> {
        vec![false, true]
    }

    fn turn(&self, state: &mut (u8, bool), &stops: &bool, dice: &mut Dice) {
        state.1 = stops && self.can_stop;
        dice.score(if stops { 1 } else { -1 });
    }

    fn outcome(&self, state: &(u8, bool)) -> Option<()> {
        state.1.then_some(())
    }

    fn hide(&self, state: &mut (u8, bool), _: usize) {
        state.0 = 0;
    }

    fn redeal(&self, state: &mut (u8, bool), dice: &mut Dice) {
        state.0 = dice.roll(1..=2);
    }
}

#[test]
fn points_count_and_circles_end_or_are_refused() {
    let worths = Circle { can_stop: true }.computer(|_, _| 0.0).worths(&(1, false));
    assert!(worths[0].1 <= 0.0 && worths[1] == (true, 1.0), "{worths:?}");
    assert_error(
        Circle { can_stop: false }.computer(|_, _| 0.0).advice(&(1, false)),
        &["had not ended", "rule_of_thumb"],
    );
}
