//! What the words of a class list mean, in the languages of `headings.toml`.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;

/// The top of `headings.toml` explains each.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[serde(rename_all = "snake_case")]
pub(super) enum Meaning {
    Full,
    Name,
    Given,
    Preferred,
    Middle,
    Family,
    SecondFamily,
    Id,
    Login,
    Email,
    Team,
    Section,
    Filler,
    Labels,
    TestStudent,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Term {
    pub meaning: Meaning,
    /// Of two headings with one meaning, the lower rank is used.
    pub rank: usize,
    pub family_first: bool,
}

#[derive(Deserialize)]
struct Vocabulary {
    language: Vec<Language>,
}

#[derive(Deserialize)]
struct Language {
    #[serde(rename = "code")]
    _code: String,
    #[serde(default)]
    family_first: bool,
    #[serde(flatten)]
    words: HashMap<Meaning, Vec<String>>,
}

/// By [`key`]. A word such as "student" has two meanings.
static TERMS: LazyLock<HashMap<String, Vec<Term>>> = LazyLock::new(|| {
    let vocabulary: Vocabulary =
        toml::from_str(include_str!("headings.toml")).expect("headings.toml is valid");
    let mut terms = HashMap::<String, Vec<Term>>::new();
    let mut rank = 0;
    for language in vocabulary.language {
        for (meaning, words) in language.words {
            for word in words {
                rank += 1;
                terms.entry(key(&word)).or_default().push(Term {
                    meaning,
                    rank,
                    family_first: language.family_first,
                });
            }
        }
    }
    terms
});

/// The letters and digits of `text`, in lower case and without accents.
pub(super) fn key(text: &str) -> String {
    let letters = text.nfd().filter(|c| c.is_alphanumeric());
    letters.nfc().flat_map(char::to_lowercase).collect()
}

pub(super) fn without_remark(text: &str) -> &str {
    text.split(['(', '[', '（']).next().unwrap_or(text)
}

fn terms(text: &str) -> impl Iterator<Item = Term> + use<> {
    TERMS.get(&key(text)).into_iter().flatten().copied()
}

pub(super) fn means(text: &str, meaning: Meaning) -> bool {
    terms(without_remark(text)).any(|term| term.meaning == meaning)
}

/// Of two headings that have this meaning, the one with the lower rank is used.
pub(super) fn rank(heading: &str, meaning: Meaning) -> Option<usize> {
    let found = terms(without_remark(heading)).find(|term| term.meaning == meaning);
    found.map(|term| term.rank)
}

/// What a column holds, if its heading says so.
pub(super) fn look_up(heading: &str) -> Option<Term> {
    let exact = |text: &str| terms(text).find(|term| term.meaning <= Meaning::Team);
    let short = without_remark(heading);
    exact(heading).or_else(|| exact(short)).or_else(|| {
        let words = short.split(|c: char| !c.is_alphanumeric());
        let telling = words.filter(|word| !means(word, Meaning::Filler));
        // Only these words are dropped, so that "Parent's first name" stays unknown.
        exact(&telling.collect::<String>())
    })
}
