//! MathML read aloud, for the alternative text that an accessible PDF needs. It says what is
//! written and works nothing out, so it gives no answer away.

use roxmltree::Node;

use super::nodes::{children, has_bar, leaf};
use hanoi_lab_core::phrases::{Arg, Phrases};

/// Symbols that are read alike, and the name of their phrase.
#[rustfmt::skip]
const SYMBOLS: &[(&str, &str)] = &[
    ("+", "plus"), ("−-", "minus"), ("±", "plus-or-minus"), ("×·⋅∗", "times"),
    ("/÷", "divided-by"), ("=", "equals"), ("≠", "is-not-equal-to"), ("≈", "is-approximately"),
    ("≡", "is-congruent-to"), ("<", "is-less-than"), (">", "is-greater-than"),
    ("≤", "is-at-most"), ("≥", "is-at-least"), ("→", "to"), ("⇒⟹", "implies"),
    ("⇔", "if-and-only-if"), ("(", "open-bracket"), (")", "close-bracket"),
    ("[", "open-square-bracket"), ("]", "close-square-bracket"), ("{", "open-brace"),
    ("}", "close-brace"), ("|‾¯", "bar"), ("⌊", "floor-of"), ("⌋", "end-floor"),
    ("⌈", "ceiling-of"), ("⌉", "end-ceiling"), ("…⋯⋮", "and-so-on"), ("!", "factorial"),
    ("′", "prime"), ("∑", "the-sum"), ("∏", "the-product"), ("∫", "the-integral"),
    ("∞", "infinity"), ("∈", "is-in"), ("∉", "is-not-in"), ("⊆", "is-a-subset-of"),
    ("∪", "union"), ("∩", "intersection"), ("∅", "the-empty-set"), ("⊕", "exclusive-or"),
    ("∧", "and"), ("∨", "or"), ("¬", "not"), ("∀", "for-all"), ("∃", "there-exists"),
    ("≫", "much-greater-than"), ("α", "alpha"), ("β", "beta"), ("θ", "theta"), ("Θ", "big-theta"),
    ("Ω", "big-omega"), ("λ", "lambda"), ("π", "pi"), ("φϕ", "phi"), ("Δ", "delta"),
    ("ˆ^\u{302}", "hat"), ("\u{20D7}", "vector"),
];

pub(super) fn speak(math: Node, phrases: &Phrases) -> String {
    let speaker = Speaker(phrases);
    let said = speaker.say(math);
    match said.split_whitespace().collect::<Vec<_>>().join(" ") {
        words if words.is_empty() => speaker.word("space"),
        words => words.replace(" ,", ","),
    }
}

struct Speaker<'a>(&'a Phrases);

impl Speaker<'_> {
    fn word(&self, name: &str) -> String {
        self.phrase(name, &[])
    }

    fn phrase(&self, name: &str, values: &[(&str, String)]) -> String {
        let args = values.iter().map(|(name, text)| (*name, Arg::Text(text)));
        self.0.with(&format!("math-{name}"), &Vec::from_iter(args))
    }

    fn say(&self, node: Node) -> String {
        let parts = children(node);
        let part = |index: usize| parts.get(index).map(|&it| self.say(it)).unwrap_or_default();
        // Without an audible end, "2 to the power n minus 1" could be either of two formulas.
        let closed = |index: usize, end: &str| match parts.get(index) {
            Some(&inner) if !children(inner).is_empty() => {
                format!("{}, {},", part(index), self.word(end))
            }
            _ => part(index),
        };
        let power = |base, index| {
            self.phrase(
                "power",
                &[("base", base), ("power", closed(index, "end-power"))],
            )
        };
        let sub = || self.phrase("sub", &[("base", part(0)), ("index", closed(1, "end-sub"))]);
        let pair = |name, first, second| self.phrase(name, &[(first, part(0)), (second, part(1))]);
        let is_big = parts
            .first()
            .is_some_and(|&base| ["∑", "∏", "∫"].contains(&leaf(base).as_str()));
        match node.tag_name().name() {
            "mi" | "mn" | "mo" => {
                let text = leaf(node);
                let is_it = |symbols: &str| symbols.chars().any(|symbol| text.chars().eq([symbol]));
                let found = SYMBOLS.iter().find(|(symbols, _)| is_it(symbols));
                found.map_or(text, |(_, name)| self.word(name))
            }
            "mtext" => leaf(node),
            "mphantom" => String::new(),
            "msubsup" | "munderover" if is_big => self.phrase(
                "range",
                &[("operator", part(0)), ("from", part(1)), ("to", part(2))],
            ),
            "msub" | "munder" if is_big => pair("over", "operator", "set"),
            "msup" => match part(1).as_str() {
                "2" => self.phrase("squared", &[("base", part(0))]),
                "3" => self.phrase("cubed", &[("base", part(0))]),
                mark if mark == self.word("prime") => format!("{} {mark}", part(0)),
                _ => power(part(0), 1),
            },
            "msub" => sub(),
            "msubsup" | "munderover" => power(sub(), 2),
            "munder" | "mover" if ["⏟", "⏞"].contains(&part(1).as_str()) => part(0),
            "mover" if node.has_attribute("accent") => format!("{} {}", part(0), part(1)),
            "munder" => pair("below", "base", "mark"),
            "mover" => pair("above", "base", "mark"),
            "mfrac" if !has_bar(node) => pair("choose", "top", "bottom"),
            "mfrac" => self.phrase(
                "fraction",
                &[("top", part(0)), ("bottom", closed(1, "end-fraction"))],
            ),
            "msqrt" => self.phrase("square-root", &[("inside", self.row(&parts))]),
            "mroot" => pair("root", "inside", "index"),
            "mtable" => Vec::from_iter(parts.iter().map(|&line| self.say(line))).join("; "),
            _ => self.row(&parts),
        }
    }

    /// Reads `T(n)` as "T of n", and all else symbol by symbol.
    fn row(&self, parts: &[Node]) -> String {
        let mut words = Vec::new();
        let mut rest = parts;
        while let [first, after @ ..] = rest {
            words.push(self.say(*first));
            rest = after;
            let name = leaf(*first);
            let is_function = name.starts_with(|c: char| c.is_uppercase() || "fgh".contains(c));
            if is_function && after.first().is_some_and(|&open| leaf(open) == "(") {
                words.push(self.word("of"));
                if let [_, only, close, after @ ..] = after
                    && leaf(*close) == ")"
                {
                    words.push(self.say(*only));
                    rest = after;
                }
            }
        }
        words.join(" ")
    }
}
