/// A site's way of reading dice notation, for [`Die::parse_as`](crate::Die::parse_as).
///
/// A *modifier*, such as `kh3`, comes straight after the dice. Many take a *condition*, which says which faces they
/// apply to: a number such as `1` or `=1`, or a comparison such as `>=8`. With no condition, a re-roll and `cf` apply
/// to a 1, and an explosion and `cs` to the top face.
///
/// An extra die from an explosion is a die of its own, which can be kept, dropped or counted like any other. So
/// `5d10!kh3` can't go above 30. `5d10!!kh3` can, because it adds each extra throw to the die that earned it. A die
/// that would always explode, or always be re-rolled, is refused.
///
/// A roll may have up to 1,000,000 dice, and a die up to 1,000,000 sides. It can't use numbers from a character sheet.
/// Where a roll is not read, a [`Pool`](crate::Pool) can answer most such questions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// Roll20: `<` and `>` include their number, `r` re-rolls until it stops, and `!` explodes.
    ///
    /// `3d6!p` is *penetrating*: it takes 1 off each extra die. Such a die explodes on the face that it shows, and the
    /// 1 is taken off before the die is kept or counted. `6d10=1` counts the 1s. `{2d6+1d8+1d10}kh2` keeps the highest
    /// two of those four dice.
    ///
    /// The modifiers act in a fixed order, however they are written:
    ///
    /// 1. Dice are re-rolled and exploded as they are thrown. So a face that is re-rolled doesn't explode, and the
    ///    extra dice from an explosion can be re-rolled too.
    /// 2. Dice are kept and dropped, in the order written.
    /// 3. Successes and failures are counted.
    ///
    /// Two re-rolls of the same kind act as one, so `r1r2` re-rolls both 1s and 2s. The same goes for two explosions of
    /// the same kind. `cs` and `cf` only colour the dice in the chat, and `s` only sorts them, so they change no odds.
    ///
    /// A modifier after braces that hold one sum acts on the single dice in that sum. If it counts successes, a number
    /// in the sum is added to each die: `{3d20+5}>21` counts the d20s that reach 21 once 5 is added. If it only keeps
    /// or drops dice, the number is added once, at the end.
    ///
    /// These are refused:
    ///
    /// - `m` and `mt`, which find matching dice.
    /// - Rolls that Roll20's manual doesn't explain: `r` together with `ro`, two kinds of explosion, a face that is
    ///   both a success and a failure, and counting successes in braces whose sum has both a number and several rolls.
    Roll20,
    /// Foundry Virtual Tabletop: `<` and `>` leave their number out, `r` re-rolls once, and `x` explodes.
    ///
    /// `3d6xo` doesn't let the extra dice explode. `3d6x2=6` explodes on a 6, at most twice in the whole roll.
    /// `6d10cf=1` counts the 1s. `8d6max5` treats any die above 5 as a 5. `{3d6}cs>=10` is 1 if the total is 10 or
    /// more, and otherwise 0.
    ///
    /// The modifiers act from left to right, each on the dice that are still on the table. So `4d6r1x` doesn't re-roll
    /// the extra dice from its explosions, but `4d6x=6r1` does.
    ///
    /// Every modifier looks at the face that a die shows. `min`, `max`, `cs`, `cf` and `df` leave that face alone, and
    /// change only what the die adds to the total. If two of them change the same die, the later one wins. A `df` with
    /// no condition, straight after `cs`, takes one off for every die that wasn't a success. A modifier after braces
    /// always acts on the totals in them, and never on single dice.
    ///
    /// These are refused:
    ///
    /// - `7d10xcs>=8`, where the letters of two modifiers run together and Foundry loses the 8, and a `cs` or `cf` with
    ///   no number, for which Foundry counts nothing.
    /// - `even` and `odd`, which count even and odd dice; `ms`, which gives a margin of success; and `sf`, which
    ///   subtracts the faces of failures.
    /// - A limit on how often a modifier acts, such as the 2 in `x2=6`, unless that modifier comes first.
    /// - `df` after `cf`.
    /// - Keeping dice when two that show the same face could be worth different amounts, as in `2d6cs=6x=6kh1`.
    Foundry,
}
