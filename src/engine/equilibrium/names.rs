//! The user's states, views and choices, behind the numbers that the solver knows them by.

use std::fmt::Debug;
use std::hash::Hash;

use super::sequence_form::SequenceForm;
use super::survey::NO_VIEW;
use crate::rules::{Found, sort_key};
use crate::text::Name;

pub struct Names<State, View, Choice> {
    pub positions: Found<State>,
    /// For each position.
    pub view_numbers: Vec<u32>,
    /// For each position. It is 0 where the game goes on.
    pub payoffs: Vec<f64>,
    pub payoff_range: (f64, f64),
    pub views: Found<View>,
    pub menus: Vec<Vec<Choice>>,
    /// Every information set, in order.
    pub places: Vec<Place>,
}

/// An information set, and where to find it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub view: u32,
    pub player: usize,
    pub set: u32,
}

pub fn places_of(form: &SequenceForm) -> Vec<Place> {
    let of =
        |player: usize| (0..).zip(&form.sides[player].sets).map(move |(set, it)| Place { view: it.view, player, set });
    let mut places = Vec::from_iter(of(0).chain(of(1)));
    places.sort_unstable();
    places
}

impl<State: Eq + Hash, View, Choice> Names<State, View, Choice> {
    /// The number of what the player to move sees.
    pub fn view_at(&self, state: &State) -> Option<u32> {
        self.positions.node(state).map(|node| self.view_numbers[node - 1]).filter(|&view| view != NO_VIEW)
    }
}

impl<State, View: Eq + Hash, Choice> Names<State, View, Choice> {
    pub fn number_of(&self, view: &View) -> Option<u32> {
        self.views.node(view).map(|node| node as u32)
    }

    pub fn places_with(&self, view: &View) -> &[Place] {
        let Some(view) = self.number_of(view) else { return &[] };
        let from = &self.places[self.places.partition_point(|place| place.view < view)..];
        &from[..from.partition_point(|place| place.view == view)]
    }
}

/// What a table needs of them, so that the code which makes it needn't be generic.
pub trait Glossary {
    fn view(&self, view: u32) -> Name;
    fn sort_key(&self, view: u32) -> Vec<i128>;
    fn choice(&self, menu: u32, place: usize) -> Name;
    /// Where one menu's choice is on another.
    fn find(&self, menu: u32, place: usize, other_menu: u32) -> Option<usize>;
}

impl<State, View: Debug + Hash, Choice: Debug + PartialEq> Glossary for Names<State, View, Choice> {
    fn view(&self, view: u32) -> Name {
        let view = self.views.state(view as usize);
        match format!("{view:?}").as_str() {
            "()" | "\"\"" => Name::of(&"Nothing"),
            _ => Name::of(view),
        }
    }

    fn sort_key(&self, view: u32) -> Vec<i128> {
        sort_key(self.views.state(view as usize))
    }

    fn choice(&self, menu: u32, place: usize) -> Name {
        Name::of(&self.menus[menu as usize][place])
    }

    fn find(&self, menu: u32, place: usize, other_menu: u32) -> Option<usize> {
        let (choice, others) = (&self.menus[menu as usize][place], &self.menus[other_menu as usize]);
        let is_in_place = menu == other_menu || others.get(place) == Some(choice);
        if is_in_place { Some(place) } else { others.iter().position(|other| other == choice) }
    }
}
