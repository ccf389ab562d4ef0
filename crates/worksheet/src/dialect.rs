//! Whose rules an activity is read by.

/// A version code holds a digest of the printed text. So the key of a sheet that an earlier
/// release printed is made by that release's rules, wherever they give other text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Current,
    /// Floats print in full, every choice is shuffled, any two dollar signs enclose maths, a bar
    /// always ends a table's cell, `| blank` hides only the last term of a value, text that
    /// looks like an answer may print, and every generated phrase is in English.
    V0_1,
}

impl Dialect {
    pub const ALL: [Self; 2] = [Self::Current, Self::V0_1];
}
