//! The tests of the public API. They are one program, since compiling each file apart takes much longer.

#[path = "../common/mod.rs"]
mod common;

mod advice;
mod as_player;
mod bad_input;
mod before_choice;
mod best_play;
mod chain_properties;
mod chances;
mod computer;
mod conformance;
mod corners;
mod cut_lists;
mod dice_and_cards;
mod dice_properties;
mod equilibrium;
mod equilibrium_oracle;
mod everyday;
mod exercise;
mod extremes;
mod given;
mod known_answers;
mod loops;
mod memo;
mod memory;
mod midgame;
mod notation;
mod notation_brute_force;
mod notation_mistakes;
mod notation_oracle;
mod one_set;
mod pictures;
mod play_yourself;
mod pools;
mod properties;
mod round_properties;
mod rounds;
mod seats;
mod seeds;
mod slips;
mod statistics;
mod tables;
mod transcripts;
mod what_if;
