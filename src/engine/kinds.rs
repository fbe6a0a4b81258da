//! What the drivers ask of a game's types. These traits are our own only for their messages, and can't be named
//! outside this crate.

use std::hash::Hash;

#[diagnostic::on_unimplemented(
    message = "simulate can't count outcomes of the type `{Self}`, so use sample(games) if they are decimal numbers, or else give your own type #[derive(PartialEq, Eq, Hash, PartialOrd, Ord)]",
    label = "its outcomes can't be counted"
)]
pub trait Countable: Ord + Hash {}

#[diagnostic::do_not_recommend]
impl<T: Ord + Hash> Countable for T {}

#[diagnostic::on_unimplemented(
    message = "exact odds can't list outcomes of the type `{Self}`, so use sample(games) if they are decimal numbers, or else give your own type #[derive(PartialEq, Eq, PartialOrd, Ord)]",
    label = "its outcomes can't be listed"
)]
pub trait Listable: Ord {}

#[diagnostic::do_not_recommend]
impl<T: Ord> Listable for T {}

#[diagnostic::on_unimplemented(
    message = "exact odds can't list states of the type `{Self}`, so use simulate(games) or sample(games) if they hold decimal numbers, or else give your own type #[derive(Clone, PartialEq, Eq, Hash)]",
    label = "its states can't be listed"
)]
pub trait Explorable: Clone + Eq + Hash {}

#[diagnostic::do_not_recommend]
impl<T: Clone + Eq + Hash> Explorable for T {}
