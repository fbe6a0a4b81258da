//! The playouts, on a game's own states and choices.

use std::hash::Hash;

use super::habits::Habits;
use super::tree::{ROOT, Tree};
use crate::dice::{Dice, derived_seed};
use crate::engine::computer::hasty::{Hasty, never_ended};
use crate::engine::computer::settings::Settings;
use crate::engine::computer::thought::Thought;
use crate::error::Result;
use crate::progress::Meter;
use crate::rules::{
    ChoiceGame, Found, Game, Internal, PlayedBy, Recollections, Sight, Strategy, checked_worth, luck_before_choice,
    offered, require_few_players, view_of,
};

/// So many of the root's deals are kept, for each of its choices to meet.
const SHARED_DEALS: usize = 4_096;
/// The most of the playouts that may begin at other nodes than the root.
const FOR_OTHERS: f64 = 0.4;
const PLAYOUTS_BETWEEN_CHECKS: u64 = 64;

/// `stand_in` is any state that looks like the true one to the mover. A bad draw unwinds to the caller.
pub fn search<G>(settings: &Settings<'_, G>, stand_in: &G::State, meter: &Meter) -> Result<Thought>
where
    G: ChoiceGame<State: Clone + Eq + Hash>,
{
    let game = settings.game;
    require_few_players(game.player(stand_in))?;
    let mut search = Search {
        settings,
        hasty: PlayedBy { game, strategy: Hasty::<G, true>(settings.rule_of_thumb) },
        tree: Tree::new(),
        habits: Habits::new(),
        views: Found::with_capacity(0),
        choices: Vec::new(),
        deals: Vec::new(),
        dice: Dice::for_simulation(derived_seed(settings.seed, 0), settings.limits.draws_when_playing()),
    };
    search.node_at(stand_in, game.player(stand_in), &offered(game, stand_in), 0)?;
    let first_round = search.choices.len() as u64;
    let (playouts, mut for_others) = (settings.playouts.max(first_round), 0);
    for done in 0..playouts {
        let may_be_anothers = done >= first_round && (for_others as f64) < FOR_OTHERS * done as f64;
        let start = search.tree.take_neediest().filter(|_| may_be_anothers).unwrap_or(ROOT);
        for_others += u64::from(start != ROOT);
        search.play_out(start)?;
        if done.is_multiple_of(PLAYOUTS_BETWEEN_CHECKS) {
            meter.set(done, 0);
            settings.require_room(search.bytes())?;
        }
    }
    Ok(search.tree.thought(playouts, &mut search.dice))
}

struct Search<'a, G: ChoiceGame> {
    settings: &'a Settings<'a, G>,
    hasty: PlayedBy<'a, G, Hasty<'a, G, true>>,
    tree: Tree,
    habits: Habits<G::Choice>,
    /// One for each node, and a choice for each edge.
    views: Found<G::State>,
    choices: Vec<G::Choice>,
    deals: Vec<G::State>,
    dice: Dice,
}

impl<G: ChoiceGame<State: Clone + Eq + Hash>> Search<'_, G> {
    fn bytes(&self) -> usize {
        let views = self.views.footprint().least_bytes;
        views + views / self.views.states.len() * self.deals.len() + size_of_val(&self.choices[..]) + self.tree.bytes()
    }

    /// The node for what the mover sees, and whether it is new.
    #[inline]
    fn node_at(&mut self, state: &G::State, mover: usize, choices: &[G::Choice], turn: u64) -> Result<(usize, bool)> {
        let node = self.views.find_or_add(&view_of(self.settings.game, state, mover)) as usize - 1;
        if let Some(known) = self.tree.nodes.get(node) {
            let (view, theirs) = (&self.views.states[node], &self.choices[known.edges.clone()]);
            Sight::<G> { mover: known.mover, view, choices: theirs }.require_same_turn(state, mover, choices);
            return Ok((node, false));
        }
        self.tree.add(mover, choices.len(), turn, &mut self.dice);
        self.choices.extend_from_slice(choices);
        Ok((node, true))
    }

    /// A state that fits a node's view.
    fn deal(&mut self, node: usize, edge: usize) -> G::State {
        if let Some(deal) = self.deals.get(self.tree.visits(edge)).filter(|_| node == ROOT) {
            return deal.clone();
        }
        let here = &self.tree.nodes[node];
        let sight =
            Sight { mover: here.mover, view: &self.views.states[node], choices: &self.choices[here.edges.clone()] };
        let deal = sight.redealt(self.settings.game, &mut self.dice, G::State::eq);
        if node == ROOT && self.deals.len() < SHARED_DEALS {
            self.deals.push(deal.clone());
        }
        deal
    }

    fn play_out(&mut self, start: usize) -> Result<()> {
        let Settings { game, worth, limits, .. } = self.settings;
        let (owner, first, edge) =
            (self.tree.nodes[start].mover, self.tree.nodes[start].turn, self.tree.edge_to_try(start));
        let (mut state, mut turns, mut is_in_tree) = (self.deal(start, edge), 1, true);
        self.dice.clear_points();
        self.tree.go_along(start, edge, 0.0);
        self.habits.note(owner, first, &self.choices[edge]);
        turn(*game, &mut state, owner, &self.choices[edge], &mut self.dice);
        let outcome = loop {
            match game.outcome(&state) {
                Some(outcome) => break outcome,
                None if turns >= limits.turns => return Err(never_ended(turns, &self.views.states[start])),
                None => self.take_turn(&mut state, owner, first + turns, &mut is_in_tree)?,
            }
            turns += 1;
        };
        let result = checked_worth(worth(&outcome, owner), owner)? + self.points_of(owner);
        self.habits.back_up(owner, self.tree.back_up(owner, result));
        Ok(())
    }

    fn points_of(&self, player: usize) -> f64 {
        // Points seldom need all 128 bits, which are slow to convert.
        let points = self.dice.points().of(player);
        i64::try_from(points).map_or_else(|_| wide(points), |points| points as f64)
    }

    #[inline]
    fn take_turn(&mut self, state: &mut G::State, owner: usize, number: u64, is_in_tree: &mut bool) -> Result<()> {
        let game = self.settings.game;
        self.dice.begin_turn();
        if game.is_fixed(state, Internal) {
            self.hasty.turn(state, &mut self.dice);
            return Ok(());
        }
        let (mover, choices) = (game.player(state), offered(game, state));
        require_few_players(mover)?;
        let choice = match &choices[..] {
            [only] => only.clone(),
            _ if *is_in_tree => self.choice_in_tree(state, &choices, owner, number, is_in_tree)?,
            _ => choices[self.hasty_place(state, &choices, number)].clone(),
        };
        if mover == owner && choices.len() > 1 {
            self.habits.note(owner, number, &choice);
        }
        turn(game, state, mover, &choice, &mut self.dice);
        Ok(())
    }

    /// A playout leaves the tree at its owner's first new view, or if it has come round in a circle.
    #[inline]
    fn choice_in_tree(
        &mut self,
        state: &G::State,
        choices: &[G::Choice],
        owner: usize,
        number: u64,
        is_in_tree: &mut bool,
    ) -> Result<G::Choice> {
        let mover = self.settings.game.player(state);
        let (node, is_new) = self.node_at(state, mover, choices, number)?;
        let (is_own, is_circle) = (mover == owner, self.tree.is_on_path(node));
        *is_in_tree = !(is_circle || (is_own && is_new));
        let learnt = match is_own {
            true => (!is_circle && !self.tree.is_young(node)).then(|| self.tree.edge_to_try(node)),
            false => self.tree.edge_to_follow(node, &mut self.dice),
        };
        let edge = learnt.unwrap_or_else(|| {
            let (place, edges) = (self.hasty_place(state, choices, number), self.tree.nodes[node].edges.clone());
            edges.clone().find(|&edge| self.choices[edge] == choices[place]).unwrap_or(edges.start)
        });
        if is_own && !is_circle {
            self.tree.go_along(node, edge, self.points_of(owner));
        }
        Ok(self.choices[edge].clone())
    }

    #[inline]
    fn hasty_place(&mut self, state: &G::State, choices: &[G::Choice], number: u64) -> usize {
        let (game, mover) = (self.settings.game, self.settings.game.player(state));
        if self.settings.rule_of_thumb.is_none() {
            return self.habits.choose(mover, number, choices, self.tree.spread(mover), &mut self.dice);
        }
        let choice = self.hasty.strategy.choose(game, state, &mut Recollections::default(), &mut self.dice);
        choices.iter().position(|it| *it == choice).unwrap_or(0)
    }
}

#[cold]
fn wide(points: i128) -> f64 {
    points as f64
}

#[inline]
fn turn<G: ChoiceGame>(game: &G, state: &mut G::State, mover: usize, choice: &G::Choice, dice: &mut Dice) {
    dice.begin_turn();
    dice.involve(mover);
    game.turn(state, choice, dice);
    luck_before_choice(game, state, dice);
}
