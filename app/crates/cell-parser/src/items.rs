//! What an item brings into a notebook.

use quote::ToTokens;
use serde_json::{Value, json};
use syn::visit::Visit;
use syn::{ImplItem, Item, StaticMutability, Stmt, Type, UseTree};

use crate::names::words;

pub fn describe(item: &Item) -> Value {
    let named = |name: &syn::Ident, attributes: &[syn::Attribute]| {
        let may_be_absent = name == "_" || attributes.iter().any(|attribute| attribute.path().is_ident("cfg"));
        json!({ "name": name.to_string(), "can_be_imported": !may_be_absent })
    };
    match item {
        Item::Const(it) => named(&it.ident, &it.attrs),
        Item::Enum(it) => named(&it.ident, &it.attrs),
        Item::ExternCrate(it) => named(it.rename.as_ref().map_or(&it.ident, |rename| &rename.1), &it.attrs),
        Item::Fn(it) => named(&it.sig.ident, &it.attrs),
        Item::Mod(it) => named(&it.ident, &it.attrs),
        Item::Static(it) => named(&it.ident, &it.attrs),
        Item::Struct(it) => named(&it.ident, &it.attrs),
        Item::Trait(it) => named(&it.ident, &it.attrs),
        Item::Type(it) => named(&it.ident, &it.attrs),
        Item::Union(it) => named(&it.ident, &it.attrs),
        Item::Macro(it) => json!({ "name": it.ident.as_ref().map(ToString::to_string) }),
        Item::Use(it) => json!({ "imports": imports(&it.tree, if it.leading_colon.is_some() { "::" } else { "" }) }),
        Item::Impl(it) => {
            let method =
                |item: &ImplItem| if let ImplItem::Fn(it) = item { Some(it.sig.ident.to_string()) } else { None };
            json!({ "owner": owner(&it.self_ty), "methods": Vec::from_iter(it.items.iter().filter_map(method)) })
        }
        _ => json!({}),
    }
}

/// The kernel gives each cell new statics, which a page can't do.
pub fn has_changing_static(statement: &Stmt) -> bool {
    struct Statics(bool);
    impl Visit<'_> for Statics {
        fn visit_item_static(&mut self, it: &syn::ItemStatic) {
            let can_change = |word: &String| word.starts_with("Atomic") || word == "Mutex" || word == "RwLock";
            self.0 |= matches!(it.mutability, StaticMutability::Mut(_))
                || words(it.ty.to_token_stream()).iter().any(can_change);
        }
    }
    let mut statics = Statics(false);
    statics.visit_stmt(statement);
    statics.0
}

fn owner(self_type: &Type) -> String {
    match self_type {
        Type::Reference(it) => owner(&it.elem),
        Type::Path(it) => it.path.segments.last().map_or_else(String::new, |last| last.ident.to_string()),
        other => other.to_token_stream().to_string(),
    }
}

/// Each path, with the name that it goes by: `*` for a glob.
fn imports(tree: &UseTree, prefix: &str) -> Vec<(String, String)> {
    let path = |name: &syn::Ident| {
        if name == "self" { prefix.trim_end_matches(':').into() } else { format!("{prefix}{name}") }
    };
    match tree {
        UseTree::Path(it) => imports(&it.tree, &format!("{prefix}{}::", it.ident)),
        UseTree::Name(it) => {
            let path: String = path(&it.ident);
            vec![(path.clone(), path.rsplit(':').next().unwrap_or_default().to_string())]
        }
        UseTree::Rename(it) => vec![(path(&it.ident), it.rename.to_string())],
        UseTree::Glob(_) => vec![(format!("{prefix}*"), "*".to_string())],
        UseTree::Group(it) => it.items.iter().flat_map(|tree| imports(tree, prefix)).collect(),
    }
}
