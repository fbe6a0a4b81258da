//! Equilibria of random games, against answers that are worked out apart from impish.

mod games;
mod sequence_form;

use impish::prelude::*;
use rand::RngExt;

use crate::common::{assert_error, generator};
use games::{Choice, LayeredGame, State, View, payoff};
use sequence_form::{InformationSet, Plan, SIGNS, SequenceForm};

const GAMES: usize = 600;

struct Case {
    seed: u64,
    game: LayeredGame,
    form: SequenceForm,
}

fn cases() -> impl Iterator<Item = Case> {
    (0..GAMES as u64).map(|seed| {
        let game = LayeredGame::new(seed);
        Case { seed, form: SequenceForm::new(&game, view_in(&game)), game }
    })
}

fn view_in(game: &LayeredGame) -> impl Fn(&State) -> View {
    |state| game.spot(state).view
}

impl Case {
    #[track_caller]
    fn assert_same(&self, actual: f64, expected: f64) {
        assert!((actual - expected).abs() <= 1e-9, "seed {}: {actual}, against {expected}", self.seed);
    }

    #[track_caller]
    fn assert_between(&self, value: f64, (low, high): (f64, f64)) {
        assert!(low - 1e-9 <= value && value <= high + 1e-9, "seed {}: {value}, against {low} to {high}", self.seed);
    }

    fn can_choose(&self, player: usize) -> bool {
        self.form.sets[player].iter().any(|set| set.sequences.len() > 1)
    }

    /// Both players' plans, from mixes that must each add up to 1.
    fn plans(&self, chance_after: impl Fn(usize, &InformationSet, Choice) -> Option<f64>) -> [Plan; 2] {
        [0, 1].map(|player| {
            let chance = |set: &InformationSet, choice| {
                let chance = chance_after(player, set, choice).filter(|chance| (0.0..=1.0).contains(chance));
                chance
                    .unwrap_or_else(|| panic!("seed {}: no chance at {} after {:?}", self.seed, set.view, set.history))
            };
            for set in &self.form.sets[player] {
                self.assert_same((0..set.sequences.len()).map(|choice| chance(set, choice)).sum(), 1.0);
            }
            self.form.plan(player, chance)
        })
    }

    /// For each view, a list of equally likely choices.
    fn random_strategy(&self, player: usize) -> Vec<Vec<Choice>> {
        let mut random = generator(!self.seed - player as u64);
        let mix = |&choices: &usize| (0..random.random_range(1..=5)).map(|_| random.random_range(0..choices)).collect();
        self.game.choices_by_view.iter().map(mix).collect()
    }

    fn plan_of(&self, player: usize, strategy: &[Vec<Choice>]) -> Plan {
        self.form.plan(player, |set, choice| {
            let mix = &strategy[set.view];
            mix.iter().filter(|&&other| other == choice).count() as f64 / mix.len() as f64
        })
    }

    /// Every plan that always makes the same choice on seeing the same view.
    fn forgetful_plans(&self, player: usize) -> impl Iterator<Item = Plan> {
        let counts = &self.game.choices_by_view;
        (0..counts.iter().product()).map(move |number: usize| {
            let digit = |view: View| number / counts[..view].iter().product::<usize>() % counts[view];
            self.form.plan(player, |set, choice| f64::from(digit(set.view) == choice))
        })
    }
}

#[track_caller]
fn assert_share(what: &str, games: usize, least_percent: usize) {
    assert!(100 * games >= least_percent * GAMES, "only {games} of {GAMES} games {what}");
}

fn best_for(player: usize, totals: impl Iterator<Item = f64>) -> f64 {
    SIGNS[player] * totals.map(|total| SIGNS[player] * total).fold(f64::MIN, f64::max)
}

#[test]
fn the_oracle_replies_as_well_as_the_best_of_all_pure_strategies() {
    let mut listed = 0;
    for case in cases() {
        let player = case.seed as usize % 2;
        let Some(replies) = case.form.pure_plans(1 - player, 2_000) else { continue };
        let plan = case.plan_of(player, &case.random_strategy(player));
        let best = best_for(1 - player, replies.iter().map(|reply| case.form.mean(player, &plan, reply)));
        case.assert_same(case.form.against_best_reply(player, &plan), best);
        listed += 1;
    }
    assert_share("have few enough strategies to list", listed, 70);
}

#[test]
fn the_bounds_are_close_and_hold_the_value_of_the_linear_program() {
    let (mut need_a_mix, mut have_one_chooser) = (0, 0);
    for case @ Case { seed, game, form } in &Vec::from_iter(cases()) {
        let (solved, value) = (game.equilibrium(view_in(game), payoff).unwrap(), form.value());
        case.assert_between(value, solved.bounds());
        case.assert_between(solved.value(), solved.bounds());
        case.assert_same(solved.gap(), solved.bounds().1 - solved.bounds().0);
        assert!(solved.gap() < 1e-5, "seed {seed}: the gap is {}", solved.gap());

        let must_mix = |player| {
            let falls_short = |plan: &Plan| (form.against_best_reply(player, plan) - value).abs() > 1e-3;
            form.pure_plans(player, 300).is_some_and(|plans| plans.iter().all(falls_short))
        };
        need_a_mix += usize::from(must_mix(0) || must_mix(1));
        have_one_chooser += usize::from(case.can_choose(0) != case.can_choose(1));
    }
    assert_share("need a mix", need_a_mix, 15);
    assert_share("have only one player with choices", have_one_chooser, 10);
}

#[test]
fn each_bound_is_what_the_best_reply_to_the_mixes_gets() {
    let mut have_a_wide_gap = 0;
    for case @ Case { seed, game, form } in &Vec::from_iter(cases()) {
        let loose = game.equilibrium_within(0.1, view_in(game), payoff).unwrap();
        assert!(loose.gap() <= 0.1, "seed {seed}: the gap is {}", loose.gap());
        have_a_wide_gap += usize::from(loose.gap() > 0.01);
        for solved in [loose, game.equilibrium(view_in(game), payoff).unwrap()] {
            let plans = case.plans(|player, set, choice| solved.chance_after(player, &set.history, &set.view, &choice));
            case.assert_same(solved.bounds().0, form.against_best_reply(0, &plans[0]));
            case.assert_same(solved.bounds().1, form.against_best_reply(1, &plans[1]));
            case.assert_same(solved.value(), form.mean(0, &plans[0], &plans[1]));
        }
    }
    assert_share("have bounds that differ", have_a_wide_gap, 15);
}

#[test]
fn with_nothing_hidden_the_value_is_that_of_best_play() {
    let mut turn_on_hidden_things = 0;
    for case @ Case { seed, game, form } in &Vec::from_iter(cases()) {
        let (solved, best) = (game.equilibrium(|&state| state, payoff).unwrap(), game.best(payoff).unwrap().value());
        case.assert_between(best, solved.bounds());
        case.assert_between(solved.value(), solved.bounds());
        assert!(solved.gap() < 1e-5, "seed {seed}: the gap is {}", solved.gap());
        turn_on_hidden_things += usize::from((form.value() - best).abs() > 1e-3);
    }
    assert_share("are worth something else with hidden things", turn_on_hidden_things, 40);
}

#[test]
fn with_nothing_hidden_even_the_turns_that_never_arise_are_played_as_well_as_can_be() {
    for Case { seed, game, .. } in cases() {
        let (solved, best) = (game.equilibrium(|&state| state, payoff).unwrap(), game.best(payoff).unwrap());
        let form = SequenceForm::new(&game, |state| best.states().iter().position(|other| other == state).unwrap());
        for (player, set) in (0..2).flat_map(|player| form.sets[player].iter().map(move |set| (player, set))) {
            let state = |view: View| best.states()[view];
            let history = Vec::from_iter(set.history.iter().map(|&(view, choice)| (state(view), choice)));
            let chance = |choice| solved.chance_after(player, &history, &state(set.view), &choice).unwrap();
            // A choice may be offered twice.
            let worths = std::collections::BTreeMap::from_iter(best.worths(&state(set.view)));
            let mean: f64 = worths.into_iter().map(|(choice, worth)| chance(choice) * worth).sum();
            let value = best.value_of(&state(set.view)).unwrap();
            assert!((mean - value).abs() < 1e-3, "seed {seed}, after {history:?}: {mean}, not {value}");
        }
    }
}

#[test]
fn the_best_reply_to_a_random_mix_wins_all_that_can_be_won() {
    let mut reward_memory = 0;
    for case @ Case { game, form, .. } in &Vec::from_iter(cases()) {
        let solved = game.equilibrium_within(0.1, view_in(game), payoff).unwrap();
        let memory_helps = [0, 1].map(|player| {
            let strategy = case.random_strategy(player);
            let plan = case.plan_of(player, &strategy);
            let best = form.against_best_reply(player, &plan);
            let reply = solved.best_reply_to(player, |&view, dice| dice.pick(&strategy[view]));
            if !case.can_choose(player) {
                assert_error(reply, &[&format!("player {player} has no choice to make")]);
                return false;
            }
            case.assert_same(reply.unwrap().value(), best);
            case.forgetful_plans(1 - player).all(|reply| (form.mean(player, &plan, &reply) - best).abs() > 1e-3)
        });
        reward_memory += usize::from(memory_helps.contains(&true));
    }
    assert_share("reward a reply that remembers", reward_memory, 30);
}

#[test]
fn playing_the_mixes_earns_their_value() {
    let mut have_scores = 0;
    for case @ Case { game, .. } in &Vec::from_iter(cases()) {
        let loose = game.equilibrium_within(0.1, view_in(game), payoff).unwrap();
        for (is_loose, solved) in [(true, loose), (false, game.equilibrium(view_in(game), payoff).unwrap())] {
            let odds = game.played_as(&solved).exact().unwrap();
            let (mean_payoff, mean_score) = (odds.outcomes().mean().unwrap(), odds.mean_score().unwrap());
            case.assert_same(mean_payoff + mean_score, solved.value());
            let standings = game.tournament(payoff).equilibrium_entrant("Mixes", &solved).exact().unwrap();
            case.assert_same(standings.value("Mixes", "Mixes").unwrap(), solved.value());
            have_scores += usize::from(!is_loose && mean_score.abs() > 1e-3);
        }
    }
    assert_share("have scores", have_scores, 30);
}

#[test]
fn a_view_has_one_chance_unless_its_histories_are_played_differently() {
    let (mut agree_somewhere, mut differ_somewhere) = (0, 0);
    for case @ Case { seed, game, form } in &Vec::from_iter(cases()) {
        let solved = game.equilibrium(view_in(game), payoff).unwrap();
        let after =
            |player, set: &InformationSet, choice| solved.chance_after(player, &set.history, &set.view, &choice);
        let plans = case.plans(after);
        let sets = || (0..2).flat_map(|player| form.sets[player].iter().map(move |set| (player, set)));
        let (mut agree, mut differ) = (false, false);
        for (view, &choices) in game.choices_by_view.iter().enumerate() {
            let (reached, unreached): (Vec<_>, Vec<_>) =
                sets().filter(|(_, set)| set.view == view).partition(|&(player, set)| plans[player][set.parent] > 0.0);
            // A view that the mixes never lead to is judged by all of its histories.
            let histories = if reached.is_empty() { unreached } else { reached };
            if histories.is_empty() {
                continue;
            }
            let mix = |(player, set)| Vec::from_iter((0..choices).map(|choice| after(player, set, choice).unwrap()));
            let mixes = Vec::from_iter(histories.into_iter().map(mix));
            let is_near_all =
                |choice: Choice, chance: f64| mixes.iter().all(|mix| (mix[choice] - chance).abs() <= 1e-3);
            let are_alike = mixes.iter().all(|mix| (0..choices).all(|choice| is_near_all(choice, mix[choice])));
            for choice in 0..choices {
                let chance = solved.chance(&view, &choice);
                let is_right = chance.map_or(!are_alike, |chance| is_near_all(choice, chance));
                assert!(is_right, "seed {seed}, view {view}, choice {choice}: {chance:?}, against {mixes:?}");
            }
            agree |= are_alike && choices > 1 && mixes.len() > 1;
            differ |= !are_alike;
        }
        agree_somewhere += usize::from(agree);
        differ_somewhere += usize::from(differ);
    }
    assert_share("play a view alike after several histories", agree_somewhere, 20);
    assert_share("play a view differently after different histories", differ_somewhere, 30);
}
