//! The names that a piece of code mentions. A name too many only makes a cell wait for another that it doesn't need.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{TokenStream, TokenTree};
use syn::parse::ParseStream;
use syn::visit::{self, Visit};
use syn::{Expr, Pat, Stmt, Token};

/// Every name, and every `{name}` in a string. A field or a method keeps its dot.
pub fn words(tokens: TokenStream) -> BTreeSet<String> {
    let (mut found, mut dots) = (BTreeSet::new(), 0);
    for token in tokens {
        match &token {
            TokenTree::Ident(name) => _ = found.insert(format!("{}{name}", if dots == 1 { "." } else { "" })),
            TokenTree::Group(group) => found.extend(words(group.stream())),
            TokenTree::Literal(literal) => found.extend(captures(&literal.to_string())),
            TokenTree::Punct(_) => {}
        }
        dots = if matches!(token, TokenTree::Punct(mark) if mark.as_char() == '.') { dots + 1 } else { 0 };
    }
    found
}

/// The variables of a format string: `total` and `width` in `{total:>width$}`.
fn captures(text: &str) -> Vec<String> {
    let insides = text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    let names = insides.flat_map(|inside| inside.split(|char: char| !char.is_alphanumeric() && char != '_'));
    names.map(|name| name.trim_start_matches('0').to_string()).filter(|name| !name.is_empty()).collect()
}

/// Every name with the `::` parts that follow it, such as `fs::read`. A lone name counts if it is called.
pub fn paths(tokens: TokenStream) -> BTreeSet<String> {
    let (mut found, mut path) = (BTreeSet::new(), String::new());
    for token in tokens {
        match token {
            TokenTree::Ident(name) if path.ends_with("::") || path == "." => path += &name.to_string(),
            TokenTree::Ident(name) => path = name.to_string(),
            TokenTree::Punct(mark) if mark.as_char() == ':' => path.push(':'),
            TokenTree::Punct(mark) => path = mark.to_string(),
            TokenTree::Group(group) => {
                found.insert(std::mem::take(&mut path));
                found.extend(paths(group.stream()));
            }
            TokenTree::Literal(_) => path.clear(),
        }
        if path.contains("::") {
            found.insert(path.clone());
        }
    }
    found.retain(|path| path.starts_with(char::is_alphabetic) && !path.ends_with(':'));
    found
}

/// The variables that a pattern makes, and whether each is `mut`.
pub fn bound_by(pattern: &Pat) -> BTreeMap<String, bool> {
    struct Bindings(BTreeMap<String, bool>);
    impl Visit<'_> for Bindings {
        fn visit_pat_ident(&mut self, it: &syn::PatIdent) {
            self.0.insert(it.ident.to_string(), it.mutability.is_some());
            visit::visit_pat_ident(self, it);
        }
    }
    let mut bindings = Bindings(BTreeMap::new());
    bindings.visit_pat(pattern);
    bindings.0
}

/// A macro's arguments, if they are expressions between commas, or as in `vec![item; count]`.
pub fn arguments(call: &syn::Macro) -> Option<Vec<Expr>> {
    let parser = |input: ParseStream| {
        let mut arguments = Vec::new();
        while !input.is_empty() {
            arguments.push(input.parse()?);
            if !input.is_empty() && input.parse::<Token![,]>().is_err() {
                input.parse::<Token![;]>()?;
            }
        }
        Ok(arguments)
    };
    call.parse_body_with(parser).ok()
}

/// The names that a statement uses as values without making them itself.
pub fn free_variables(statement: &Stmt) -> BTreeSet<String> {
    let mut scopes = Scopes::default();
    scopes.visit_stmt(statement);
    scopes.free
}

#[derive(Default)]
struct Scopes {
    bound: Vec<String>,
    free: BTreeSet<String>,
}

impl Scopes {
    fn mention(&mut self, names: impl IntoIterator<Item = String>) {
        self.free.extend(names.into_iter().filter(|name| !self.bound.contains(name)));
    }

    fn within<'a>(&mut self, patterns: impl IntoIterator<Item = &'a Pat>, visit: impl FnOnce(&mut Scopes)) {
        let outer = self.bound.len();
        self.bound.extend(patterns.into_iter().flat_map(|pattern| bound_by(pattern).into_keys()));
        visit(self);
        self.bound.truncate(outer);
    }
}

impl Visit<'_> for Scopes {
    fn visit_expr(&mut self, expression: &Expr) {
        match expression {
            Expr::Path(it) => self.mention(it.path.get_ident().map(ToString::to_string)),
            Expr::Closure(it) => self.within(&it.inputs, |scopes| scopes.visit_expr(&it.body)),
            Expr::ForLoop(it) => {
                self.visit_expr(&it.expr);
                self.within([&*it.pat], |scopes| scopes.visit_block(&it.body));
            }
            _ => visit::visit_expr(self, expression),
        }
    }

    fn visit_arm(&mut self, arm: &syn::Arm) {
        self.within([&arm.pat], |scopes| visit::visit_arm(scopes, arm));
    }

    fn visit_block(&mut self, block: &syn::Block) {
        self.within([], |scopes| visit::visit_block(scopes, block));
    }

    fn visit_local(&mut self, local: &syn::Local) {
        visit::visit_local(self, local);
        self.bound.extend(bound_by(&local.pat).into_keys());
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let Some(arguments) = arguments(call) else { return self.mention(words(call.tokens.clone())) };
        for argument in &arguments {
            match argument {
                Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(text), .. }) => self.mention(captures(&text.value())),
                other => self.visit_expr(other),
            }
        }
    }

    fn visit_item(&mut self, _: &syn::Item) {}
}
