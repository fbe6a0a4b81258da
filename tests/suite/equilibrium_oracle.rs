//! Equilibria of random games, against answers that are worked out apart from impish.
