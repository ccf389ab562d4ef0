//! The definitions in a cell of Rust, without the statements that a student ran beside them.

use std::collections::BTreeSet;

use crate::course::code::{self, Token};

const WITH_BODY: [&str; 7] = [
    "fn",
    "struct",
    "enum",
    "impl",
    "trait",
    "mod",
    "macro_rules",
];
const WITH_SEMICOLON: [&str; 4] = ["use", "const", "static", "type"];

#[derive(Clone)]
pub(super) struct RustItem {
    pub text: String,
    pub is_function: bool,
    /// The name that it defines. An `impl` and a `use` have none.
    pub name: Option<String>,
    /// The names in its first line, one of which code must mention to need it.
    head: BTreeSet<String>,
}

/// The item that begins at the first of `tokens`, and how many of them it takes.
fn item_at(cell: &str, tokens: &[Token]) -> Option<(RustItem, usize)> {
    let text = |place: usize| tokens.get(place).map_or("", |token| token.text);
    let mut keyword = 0;
    loop {
        keyword = match (text(keyword), text(keyword + 1)) {
            ("#", "[") | ("pub", "(") => code::closing(tokens, keyword + 1)? + 1,
            ("pub", _) | ("const", "fn") => keyword + 1,
            _ => break,
        };
    }
    let kind = text(keyword);
    let has_body = WITH_BODY.contains(&kind);
    if !has_body && !WITH_SEMICOLON.contains(&kind) {
        return None;
    }
    let mut body = keyword;
    while body < tokens.len() && text(body) != ";" && !(has_body && text(body) == "{") {
        body = code::closing(tokens, body).map_or(tokens.len(), |end| end + 1);
    }
    let last = code::closing(tokens, body).unwrap_or(tokens.len() - 1);
    let head = tokens[keyword + 1..body].iter();
    let mut head = head.filter(|it| it.is_name() && it.text != "mut" || it.text == "*");
    let name = (!["impl", "use"].contains(&kind))
        .then(|| head.next())
        .flatten();
    let item = RustItem {
        text: cell[tokens[0].at.start..tokens[last].at.end].to_owned(),
        is_function: kind == "fn",
        name: name.map(|token| token.text.to_owned()),
        head: match name {
            Some(name) => [name.text.to_owned()].into(),
            None => head.map(|token| token.text.to_owned()).collect(),
        },
    };
    Some((item, last + 1))
}

pub(super) fn of(cell: &str) -> Vec<RustItem> {
    let tokens = code::tokens(cell);
    let mut items = Vec::new();
    let mut place = 0;
    while let Some(token) = tokens.get(place) {
        let before = place.checked_sub(1).map(|place| &tokens[place]);
        let may_begin = before.is_none_or(|it| {
            matches!(it.text, ";" | "}") || cell[it.at.end..token.at.start].contains('\n')
        });
        match may_begin.then(|| item_at(cell, &tokens[place..])).flatten() {
            Some((item, length)) => {
                items.push(item);
                place += length;
            }
            None => place = code::closing(&tokens, place).unwrap_or(place) + 1,
        }
    }
    items
}

pub(super) fn defines(cell: &str, function: &str) -> bool {
    let is_it = |item: &RustItem| item.is_function && item.name.as_deref() == Some(function);
    cell.contains(function) && of(cell).iter().any(is_it)
}

/// Whether two cells differ only in spaces and comments.
pub(super) fn is_same_code(one: &str, other: &str) -> bool {
    let texts = |cell| code::tokens(cell).into_iter().map(|token| token.text);
    texts(one).eq(texts(other))
}

/// The items that `rust` needs, directly or not. Of several with one name, the first is taken.
pub(super) fn needed<'i>(rust: &str, known: &[&'i RustItem]) -> Vec<&'i RustItem> {
    let mut wanted = code::names(rust);
    // Nothing shows what `use a::*` brings in.
    wanted.insert("*".to_owned());
    let mut found: Vec<&RustItem> = Vec::new();
    while let Some(next) = known.iter().find(|item| {
        let is_same =
            |it: &&RustItem| it.text == item.text || it.name.is_some() && it.name == item.name;
        !item.head.is_disjoint(&wanted) && !found.iter().any(is_same)
    }) {
        wanted.extend(code::names(&next.text));
        found.push(next);
    }
    found
}

pub(super) fn joined(items: &[&RustItem]) -> String {
    items.iter().map(|item| item.text.clone() + "\n").collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_function_brings_what_it_needs_and_no_statement() {
        let cell = "use std::cmp::{max, min};\nuse a::b;\nconst N: [u8; 2] = { [1; 2] };\n\
            let x = S(1); struct S(u8);\nshow(x)\n#[trace]\npub fn f() -> S { S(max(N[0], g())) }\n\
            impl S { fn h() {} }\nfn g() -> u8 { 1 }\nfn g() -> u8 { 2 }\nfn unused() {}\nf()";
        let items = of(cell);
        let found = needed("f", &Vec::from_iter(&items));
        let starts = Vec::from_iter(found.iter().map(|it| &it.text[..7]));
        let expected = [
            "#[trace", "use std", "const N", "struct ", "impl S ", "fn g() ",
        ];
        assert_eq!(starts, expected);
        assert!(!joined(&found).contains("{ 2 }"));
    }
}
