//! The literals that a call can stand in for: not those in patterns, types or constants, which the compiler must know.

use std::ops::Range;

use serde_json::{Value, json};
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Expr, Item, Lit, Stmt, UnOp};

use crate::names::arguments;

pub fn editable(statement: &Stmt) -> Vec<Value> {
    let mut literals = Literals(Vec::new());
    literals.visit_stmt(statement);
    literals.0
}

struct Literals(Vec<Value>);

impl Literals {
    /// `place` takes in the literal's minus sign, if it has one.
    fn add(&mut self, literal: &Lit, place: Range<usize>) {
        let (kind, text) = match literal {
            Lit::Int(it) if it.suffix().starts_with('f') => ("decimal", None),
            Lit::Int(_) => ("whole", None),
            Lit::Float(_) => ("decimal", None),
            Lit::Bool(_) => ("switch", None),
            Lit::Str(it) => ("text", Some(it.value())),
            Lit::Char(it) => ("letter", Some(it.value().to_string())),
            _ => return,
        };
        let (start, end, suffix) = (place.start, place.end, literal.suffix());
        self.0.push(json!({ "kind": kind, "start": start, "end": end, "suffix": suffix, "text": text }));
    }
}

fn as_literal(expression: &Expr) -> Option<&Lit> {
    match expression {
        Expr::Lit(it) => Some(&it.lit),
        Expr::Unary(it) if matches!((&it.op, &*it.expr), (UnOp::Neg(_), Expr::Lit(_))) => as_literal(&it.expr),
        _ => None,
    }
}

/// In `3_000_000_000 as u64` the cast gives the literal its type, which it wouldn't do for a call.
fn takes_its_type_from_a_cast(expression: &Expr) -> bool {
    match expression {
        Expr::Lit(_) => true,
        Expr::Paren(it) => takes_its_type_from_a_cast(&it.expr),
        Expr::Unary(it) => takes_its_type_from_a_cast(&it.expr),
        _ => false,
    }
}

impl Visit<'_> for Literals {
    fn visit_expr(&mut self, expression: &Expr) {
        match (expression, as_literal(expression)) {
            (_, Some(literal)) => self.add(literal, expression.span().byte_range()),
            (Expr::Repeat(array), _) => self.visit_expr(&array.expr),
            (Expr::Const(_), _) => {}
            (Expr::Cast(cast), _) if takes_its_type_from_a_cast(&cast.expr) => {}
            _ => visit::visit_expr(self, expression),
        }
    }

    /// An `impl` holds a game's rules, where looking up an edit would slow every turn.
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Fn(function) if function.sig.constness.is_none() => self.visit_block(&function.block),
            Item::Mod(module) => visit::visit_item_mod(self, module),
            _ => {}
        }
    }

    /// A played game says how to repeat it, by putting `play_seed(7)` in place of `play()`.
    fn visit_expr_method_call(&mut self, call: &syn::ExprMethodCall) {
        visit::visit_expr_method_call(self, call);
        if (call.method == "play" || call.method == "play_yourself") && call.args.is_empty() {
            let (start, end) = (call.method.span().byte_range().start, call.span().byte_range().end);
            self.0.push(json!({ "kind": "seed", "start": start, "end": end, "suffix": "", "text": null }));
        }
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let name = call.path.segments.last().map_or_else(String::new, |last| last.ident.to_string());
        let format_string = match name.as_str() {
            "vec" => None,
            "format" | "print" | "println" | "eprint" | "eprintln" | "panic" => Some(0),
            "write" | "writeln" | "assert" => Some(1),
            "assert_eq" | "assert_ne" => Some(2),
            _ => return,
        };
        for (place, argument) in arguments(call).unwrap_or_default().iter().enumerate() {
            if Some(place) != format_string {
                self.visit_expr(argument);
            }
        }
    }

    fn visit_attribute(&mut self, _: &syn::Attribute) {}
    fn visit_generic_argument(&mut self, _: &syn::GenericArgument) {}
    fn visit_pat(&mut self, _: &syn::Pat) {}
    fn visit_type(&mut self, _: &syn::Type) {}
}
