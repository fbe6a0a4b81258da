/// A site's way of reading dice notation, for [`Die::parse_as`](crate::Die::parse_as).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// Roll20: `<` and `>` include their number, `r` re-rolls until it stops, and `!` explodes.
    Roll20,
    /// Foundry Virtual Tabletop: `<` and `>` leave their number out, `r` re-rolls once, and `x` explodes.
    Foundry,
}
