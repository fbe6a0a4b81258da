//! Splits cells into items and statements, and lists what each defines, what it mentions, and its literals.
//!
//! It reads a JSON list of cells' sources, and writes a list of their pieces, for `impish_lab/export/live/cells.py`.
//! Places are counted in bytes.

mod items;
mod literals;
mod names;

use proc_macro2::TokenStream;
use quote::ToTokens;
use serde_json::{Value, json};
use syn::parse::{ParseStream, Parser};
use syn::spanned::Spanned;
use syn::{Attribute, Block, Stmt};

fn main() -> Result<(), serde_json::Error> {
    let cells: Vec<String> = serde_json::from_reader(std::io::stdin().lock())?;
    serde_json::to_writer(std::io::stdout().lock(), &Vec::from_iter(cells.iter().map(|cell| parsed(cell))))
}

fn parsed(cell: &str) -> Value {
    let parser = |input: ParseStream| {
        // Such as `#![allow(unused)]`. A page's build shows no warnings anyway.
        Attribute::parse_inner(input)?;
        Block::parse_within(input)
    };
    match parser.parse_str(cell) {
        Ok(statements) => {
            let statements = Vec::from_iter(statements.iter().filter(|it| !is_lone_semicolon(it)).map(piece));
            json!({ "pieces": statements })
        }
        Err(error) => json!({ "error": format!("{error}, on line {}", error.span().start().line) }),
    }
}

fn is_lone_semicolon(statement: &Stmt) -> bool {
    matches!(statement, Stmt::Expr(syn::Expr::Verbatim(tokens), _) if tokens.is_empty())
}

fn piece(statement: &Stmt) -> Value {
    let (place, tokens): (_, TokenStream) = (statement.span().byte_range(), statement.to_token_stream());
    let mut piece = json!({
        "start": place.start,
        "end": place.end,
        "words": names::words(tokens.clone()),
        "paths": names::paths(tokens),
        "has_changing_static": items::has_changing_static(statement),
        "literals": literals::editable(statement),
    });
    match statement {
        Stmt::Item(item) => piece["item"] = items::describe(item),
        Stmt::Local(local) => piece["binds"] = json!(names::bound_by(&local.pat)),
        Stmt::Expr(_, semicolon) => piece["has_value"] = json!(semicolon.is_none()),
        Stmt::Macro(call) => piece["has_value"] = json!(call.semi_token.is_none()),
    }
    piece["variables"] = json!(names::free_variables(statement));
    piece
}
