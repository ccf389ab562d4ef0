//! Plain formulas such as `2^(n-1) * floor(n/2)`, written as TeX. What is TeX already stays as it is.

/// Each with what it becomes. A longer one comes before any that it starts with.
const WORDS: [(&str, &str); 6] = [
    ("log2", r"\log_2 "),
    ("log", r"\log "),
    ("lg", r"\lg "),
    (" and ", r",\ "),
    ("//", "/"),
    ("*", r" \cdot "),
];

const ROUNDINGS: [(&str, &str, &str); 2] = [
    ("floor", r"\lfloor ", r" \rfloor "),
    ("ceil", r"\lceil ", r" \rceil "),
];

pub fn as_tex(formula: &str) -> String {
    let formula = formula.replace("**", "^").replace('$', "");
    let mut tex = String::new();
    let mut rest = formula.as_str();
    while let Some((piece, after)) = next_piece(rest) {
        tex += &piece;
        rest = after;
    }
    tex.trim().to_owned()
}

/// The TeX for the start of `text`, and what follows that.
fn next_piece(text: &str) -> Option<(String, &str)> {
    let first = text.chars().next()?;
    let rest = &text[first.len_utf8()..];
    if first == '\\' {
        let (name, after) = split_run(rest, char::is_alphabetic);
        return Some((format!("\\{name}"), after));
    }
    if matches!(first, '^' | '_')
        && let Some((script, after)) = long_script(rest.trim_start())
    {
        return Some((format!("{first}{{{}}}", as_tex(script)), after));
    }
    for (name, open, close) in ROUNDINGS {
        if let Some((inside, after)) = text.strip_prefix(name).and_then(bracketed) {
            return Some((format!("{open}{}{close}", as_tex(inside)), after));
        }
    }
    let word = (WORDS.iter()).find_map(|(word, tex)| Some((*tex, text.strip_prefix(word)?)));
    Some(word.map_or((first.into(), rest), |(tex, after)| (tex.into(), after)))
}

/// An exponent or index at the start of `text`, of which TeX would take only the first character.
fn long_script(text: &str) -> Option<(&str, &str)> {
    if text.starts_with('(') {
        return bracketed(text);
    }
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let after = if ["log", "lg", "floor", "ceil"]
        .iter()
        .any(|name| unsigned.starts_with(name))
    {
        let (_, argument) = split_run(unsigned, |c| c.is_alphanumeric() || c == '_');
        let bare = || split_run(argument.trim_start(), char::is_alphanumeric).1;
        bracketed(argument).map_or_else(bare, |(_, after)| after)
    } else {
        let digits = || split_run(unsigned, |c| c.is_ascii_digit()).1;
        unsigned.strip_prefix('n').unwrap_or_else(digits)
    };
    let script = &text[..text.len() - after.len()];
    (script.len() > 1).then_some((script, after))
}

fn split_run(text: &str, test: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !test(c)).unwrap_or(text.len()))
}

/// What is in the round brackets at the start of `text`, and what follows them.
fn bracketed(text: &str) -> Option<(&str, &str)> {
    let inside = text.trim_start().strip_prefix('(')?;
    let mut depth = 1;
    let end = inside.find(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0
    })?;
    Some((&inside[..end], &inside[end + 1..]))
}

#[cfg(test)]
mod tests {
    use super::as_tex;
    use hanoi_lab_core::check::Sequence;

    #[test]
    fn tex_stays_as_it_is() {
        for tex in [
            r"4 \cdot 2^n - 1",
            r"n \log_2 n",
            r"\frac{3^{n+1}}{2}",
            "a_{n-1}",
        ] {
            assert_eq!(as_tex(tex), tex);
        }
    }

    #[test]
    fn the_tex_of_a_formula_has_its_values() {
        for (plain, tex) in [
            ("2**(n-1)", "2^{n-1}"),
            ("n^10", "n^{10}"),
            ("3^log2(n)", r"3^{\log_2 (n)}"),
            ("2^floor(n/(1+1))", r"2^{\lfloor n/(1+1) \rfloor}"),
            ("n*ceil(n/3)", r"n \cdot \lceil n/3 \rceil"),
            ("nlogn", r"n\log n"),
        ] {
            assert_eq!(as_tex(plain), tex);
            let sequence = Sequence::new(&format!("0T(n-1) + {plain}"), "T(1) = 0").unwrap();
            sequence.verify(tex, &[2, 3, 4, 9]).unwrap();
        }
    }
}
