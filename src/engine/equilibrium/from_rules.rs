//! From the user's rules to the result. This is the generic layer, so it only gathers and hands on.

use std::fmt::Debug;
use std::hash::Hash;
use std::sync::Arc;

use super::names::{Names, places_of};
use super::recall::{Obstacle, Recall};
use super::refusal::{self, FEWER_STATES, NOTHING_HIDDEN};
use super::result::Equilibrium;
use super::secrecy::{Secrecy, shows_too_much};
use super::solved::{Solved, unit_for};
use super::survey::{NO_VIEW, Survey};
use crate::dice::caught;
use crate::engine::best::{Origin, Owner, Unfolded, Unfolding, checked_payoff, range_of};
use crate::engine::explore::{Budget, Driver};
use crate::error::{Result, require};
use crate::rules::{ChoiceGame, Found, Internal};

/// Views may own memory, so it is counted again after so many nodes.
const NODES_BETWEEN_CHECKS: usize = 256;
/// What the survey and the lists here take for each node.
const BYTES_PER_NODE: usize = 16;

#[inline(never)]
pub(crate) fn equilibrium<G: ChoiceGame<State: Clone + Eq + Hash>, View: Clone + Debug + Eq + Hash>(
    game: &G,
    gap: Option<f64>,
    view: &dyn Fn(&G::State) -> View,
    payoff: &dyn Fn(&G::Outcome) -> f64,
) -> Result<Equilibrium<G::State, View, G::Choice>> {
    let limits = game.limits();
    game.check()?;
    limits.check()?;
    if let Some(gap) = gap {
        require!(gap > 0.0 && gap.is_finite(), "the gap is {gap:?}, but it must be a number above 0, such as 0.001");
    }
    let (form, survey, names, hides_nothing) = Budget::run(&limits, Driver::EQUILIBRIUM, limits.steps, |budget| {
        let unfolding = Unfolding {
            keeps_choices: true,
            fewer_states: FEWER_STATES,
            on_third_player: refusal::third_player,
            refuses_secrets: false,
            ..Unfolding::of(game)
        };
        let Unfolded { model, places, leaves, choices, .. } = unfolding.from(Origin::Start, &|_, _| false, budget)?;
        let bytes = model.bytes() + places.footprint().least_bytes + size_of_val(&choices[..]);
        let bytes = bytes + BYTES_PER_NODE * model.nodes().len();

        let (mut payoffs, mut view_numbers) = (vec![0.0; model.nodes().len()], vec![NO_VIEW; model.nodes().len()]);
        let (mut views, mut secrecy) = (Found::with_capacity(0), Secrecy::new());
        caught(|| {
            for node in leaves.iter().map(|&node| node as usize) {
                payoffs[node] = checked_payoff(game, places.state(node), payoff)?;
            }
            for node in model.nodes().filter(|&node| model.owner(node) != Owner::Chance) {
                if !game.is_fixed(places.state(node), Internal) {
                    view_numbers[node] = views.find_or_add(&view(places.state(node)));
                    if let Some(twin) = secrecy.first_that_looks_like(game, places.state(node), node)?
                        && view_numbers[twin] != view_numbers[node]
                    {
                        let (states, mover) =
                            ([twin, node].map(|it| places.state(it)), game.player(places.state(node)));
                        return Err(shows_too_much(
                            mover,
                            [states[0], states[1]],
                            [&view(states[0]), &view(states[1])],
                        ));
                    }
                }
                if node.is_multiple_of(NODES_BETWEEN_CHECKS) {
                    budget.check_memory(bytes + views.footprint().least_bytes + secrecy.bytes())?;
                }
            }
            Ok(())
        })?;

        drop(secrecy);

        let state = |node: usize| places.state(node) as &dyn Debug;
        let survey = Survey::of(&model, &view_numbers, &payoffs).map_err(|nodes| refusal::endless(&nodes, &state))?;
        let hides_nothing = refusal::hides_nothing(&model, &view_numbers);
        let same_choice = |first: usize, second: usize| choices[first] == choices[second];
        let explain = |obstacle: Obstacle| match obstacle {
            Obstacle::TooLarge(limit, name) => refusal::too_large(limit, name, hides_nothing, &survey, &limits),
            Obstacle::DifferentChoices(nodes) => {
                let offered = nodes.map(|node| game.choices(places.state(node)));
                let (player, view) = (game.player(places.state(nodes[0])), view(places.state(nodes[0])));
                refusal::different_choices(player, &view, nodes.map(state), [&offered[0], &offered[1]])
            }
        };
        let recall = Recall::new(&model, &survey, &same_choice, unit_for(&survey));
        let (form, menus) =
            recall.follow_all(&view_numbers, bytes + views.footprint().least_bytes, budget).map_err(explain)?;

        let menus = menus.iter().map(|menu| menu.rows.iter().filter_map(|&row| choices[row].clone()).collect());
        let (positions, nodes) = places.into_positions();
        let view_numbers = nodes.iter().map(|&node| view_numbers[node as usize]).collect();
        let payoff_range = range_of(&mut leaves.iter().map(|&node| payoffs[node as usize]));
        let payoffs = nodes.iter().map(|&node| payoffs[node as usize]).collect();
        let names = Names {
            positions,
            view_numbers,
            payoffs,
            payoff_range,
            views,
            menus: menus.collect(),
            places: places_of(&form),
        };
        Result::Ok((form, survey, names, hides_nothing))
    })?;
    let solved = Solved::of(form, &survey, gap, &limits)?;
    let mut remarks = Vec::new();
    remarks.extend((hides_nothing && solved.summary.stakes > 0.0).then(|| NOTHING_HIDDEN.to_string()));
    Ok(Equilibrium { names: Arc::new(names), solved, remarks })
}
