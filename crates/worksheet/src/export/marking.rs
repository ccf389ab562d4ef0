//! What a learning system compares a typed answer with.

use bigdecimal::{BigDecimal, Zero};
use serde::Serialize;

use super::accepted::{as_move, is_prose, number_forms, text_forms};
use crate::model::{Expected, Inline};
use crate::number::{Number, plain, with_commas};

/// Learning systems compare numbers as floats, and would take a near miss for a longer one.
const EXACT_DIGITS: u64 = 12;
/// Nobody types a longer answer letter for letter as the key has it.
const TYPED_LIMIT: usize = 30;

#[derive(Clone, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum Marking {
    Number {
        value: String,
        tolerance: String,
        least: String,
        most: String,
        /// For a blank in Canvas, which takes only text.
        accepted: Vec<String>,
    },
    Text {
        accepted: Vec<String>,
    },
}

impl Marking {
    /// For `::: answer number=` or `text=`.
    pub(crate) fn of_expected(expected: &Expected) -> Self {
        match expected {
            Expected::Number { value, tolerance } => {
                let parse = |text| Number::parse(text).expect("the parser has checked it");
                Self::number(&parse(value), parse(tolerance).value)
            }
            Expected::Text { accepted } => {
                let mut forms = accepted.clone();
                for form in accepted.iter().flat_map(|text| text_forms(text)) {
                    if !forms.contains(&form) {
                        forms.push(form);
                    }
                }
                Self::Text { accepted: forms }
            }
        }
    }

    /// `None` if the blank holds a formula or a sentence.
    pub(crate) fn of_blank(answer: &[Inline]) -> Option<Self> {
        let text = keystrokes(answer)?;
        let text = text.trim();
        // `0101` is a code, in which the zeros count.
        let is_code = matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..]);
        if let Some(number) = Number::parse(text).filter(|_| !is_code) {
            return Some(Self::number(&number, BigDecimal::zero()));
        }
        let is_short = (1..=TYPED_LIMIT).contains(&text.chars().count());
        (is_short && !is_prose(text)).then(|| Self::Text {
            accepted: text_forms(text),
        })
    }

    fn number(number: &Number, mut tolerance: BigDecimal) -> Self {
        if tolerance.is_zero() {
            tolerance = number.default_tolerance();
        }
        let value = number.plain();
        if tolerance.is_zero() && number.value.is_integer() && number.value.digits() > EXACT_DIGITS
        {
            let grouped = with_commas(&value);
            return Self::Text {
                accepted: vec![value, grouped],
            };
        }
        Self::Number {
            value,
            least: plain(&(&number.value - &tolerance)),
            most: plain(&(&number.value + &tolerance)),
            tolerance: plain(&tolerance),
            accepted: number_forms(number),
        }
    }

    /// The answer as the key has it.
    pub(crate) fn model(&self) -> &str {
        match self {
            Self::Number { value, .. } => value,
            Self::Text { accepted } => &accepted[0],
        }
    }
}

fn keystrokes(content: &[Inline]) -> Option<String> {
    let piece = |inline: &Inline| match inline {
        Inline::Text { text } | Inline::Code { text } => Some(text.clone()),
        Inline::Emphasis { content } | Inline::Strong { content } => keystrokes(content),
        Inline::Math(math) => {
            let tex = math.tex.replace("{,}", ",");
            let tex = tex.replace(r"\rightarrow", "→").replace(r"\to ", "→");
            // Anything with an operator has many right forms.
            let is_simple =
                Number::parse(&tex).is_some() || tex.len() == 1 || as_move(&tex).is_some();
            is_simple.then_some(tex)
        }
        Inline::Link { .. } | Inline::Break | Inline::Blank(_) => None,
    };
    content.iter().map(piece).collect()
}
