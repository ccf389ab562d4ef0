//! Habits from Python and Java, and the Rust to write in their place. These are looked for only in
//! a cell that the compiler has refused.

use ra_ap_rustc_lexer::{LiteralKind, TokenKind};

use super::Problem;
use super::signature::{self, rust_type};
use crate::course::code::{self, Function, Token, closing, line_at};
use crate::words::from_full_width;

/// Words that Rust spells in another way.
const WORDS: [(&str, &str); 6] = [
    ("elif", "else if"),
    ("and", "&&"),
    ("or", "||"),
    ("True", "true"),
    ("False", "false"),
    ("var", "let"),
];

/// The tokens of one line, and one of them that is being looked at.
struct Place<'p> {
    cell: &'p str,
    line: &'p [Token<'p>],
    index: usize,
}

/// Every habit in a cell, in order.
pub(super) fn find(cell: &str, known: &[Function]) -> Vec<Problem> {
    let tokens = code::tokens_and_comments(cell);
    let is_one_line = |a: &Token, b: &Token| !cell[a.at.start..b.at.start].contains('\n');
    let mut problems = Vec::new();
    for line in tokens.chunk_by(is_one_line) {
        // What follows a Python comment's sign is not code.
        let comment =
            (0..line.len()).find_map(|index| Some((index, Place { cell, line, index }.hash()?)));
        let line = &line[..comment.as_ref().map_or(line.len(), |(index, _)| *index)];
        match signature::foreign(cell, line, known) {
            Some(problem) => problems.push(problem),
            None => problems
                .extend((0..line.len()).filter_map(|index| Place { cell, line, index }.habit())),
        }
        problems.extend(comment.map(|(_, problem)| problem));
    }
    problems
}

impl Place<'_> {
    fn habit(&self) -> Option<Problem> {
        const HABITS: [fn(&Place) -> Option<Problem>; 14] = [
            |place| place.odd_character(),
            |place| place.single_quotes(),
            |place| place.left_over_todo(),
            |place| place.power(),
            |place| place.floor_division(),
            |place| place.assignment_as_test(),
            |place| place.word(),
            |place| place.colon(),
            |place| place.type_first(),
            |place| place.print(),
            |place| place.decorator(),
            |place| place.increment(),
            |place| place.ternary(),
            |place| place.cast(),
        ];
        HABITS.iter().find_map(|habit| habit(self))
    }

    fn token(&self) -> &Token<'_> {
        &self.line[self.index]
    }

    /// The token this many places on, or back.
    fn near(&self, offset: isize) -> Option<&Token<'_>> {
        self.line.get(self.index.checked_add_signed(offset)?)
    }

    fn text(&self, offset: isize) -> &str {
        self.near(offset).map_or("", |token| token.text)
    }

    fn follows_value(&self) -> bool {
        self.near(-1).is_some_and(|token| {
            token.is_name() || token.text == ")" || matches!(token.kind, TokenKind::Literal { .. })
        })
    }

    fn problem(&self, sentence: impl Into<String>) -> Problem {
        Problem::new(sentence, Some(self.token().at.clone()))
    }

    fn replacing(&self, sentence: impl Into<String>, text: impl Into<String>) -> Option<Problem> {
        Some(
            self.problem(sentence)
                .editing(self.token().at.clone(), text),
        )
    }

    fn hash(&self) -> Option<Problem> {
        if self.text(0) != "#" || matches!(self.text(1), "[" | "!" | "trace") {
            return None;
        }
        self.replacing("In Rust a comment begins with `//`, not `#`.", "//")
    }

    fn decorator(&self) -> Option<Problem> {
        let name = self.near(1).filter(|name| name.text == "trace")?;
        let sentence = "This is written `#[trace]`, with square brackets.";
        let bracket = self.near(2).filter(|token| token.text == "]");
        let at = self.token().at.start..bracket.unwrap_or(name).at.end;
        matches!(self.text(0), "@" | "#").then(|| self.problem(sentence).editing(at, "#[trace]"))
    }

    /// What a word processor or an East Asian keyboard makes of a sign.
    fn odd_character(&self) -> Option<Problem> {
        let odd: char = self.text(0).parse().ok()?;
        let plain = match odd {
            '‘' | '’' | '`' | '´' => '\'',
            '“' | '”' | '„' => '"',
            '−' | '–' => '-',
            '×' => '*',
            _ => from_full_width(odd)?,
        };
        let sentence = "This symbol looks like one that Rust knows, but it is a different \
                        character. Type it again with a plain English keyboard.";
        self.replacing(sentence, plain)
    }

    fn single_quotes(&self) -> Option<Problem> {
        let start = self.token().at.start;
        let rest = self.cell[start..line_at(self.cell, start).end].strip_prefix('\'')?;
        let (inside, _) = rest.split_once('\'')?;
        let is_text = inside.chars().count() > 1 && !inside.starts_with('\\');
        let at = start..start + inside.len() + 2;
        (is_text && matches!(self.text(-1), "=" | "(" | ",")).then(|| {
            Problem::new(
                "Text needs double quotes. Single quotes are for one letter.",
                Some(at.clone()),
            )
            .editing(at, format!("\"{inside}\""))
        })
    }

    fn left_over_todo(&self) -> Option<Problem> {
        let end = self.near(3).filter(|_| self.text(0) == "todo")?.at.end;
        let next = code::tokens(&self.cell[end..]).into_iter().next()?;
        next.is_name()
            .then(|| self.problem("Delete `todo!()`: your own code takes its place."))
    }

    fn power(&self) -> Option<Problem> {
        if (self.text(0), self.text(1)) != ("*", "*") || !self.follows_value() {
            return None;
        }
        let at = self.token().at.start..self.near(1)?.at.end;
        let problem = Problem::new(
            "Rust has no `**`: a power is written with `.pow(...)`.",
            Some(at),
        );
        let base = self.near(-1)?;
        let exponent = self.near(2).zip(closing(self.line, self.index + 2));
        let Some((first, last)) = exponent.filter(|_| !matches!(self.text(3), "(" | ".")) else {
            return Some(problem.advising("For example, 2 to the power of `n` is `2_u64.pow(n)`."));
        };
        let end = self.line[last].at.end;
        let exponent = &self.cell[first.at.start..end];
        let exponent = if first.text == "(" {
            exponent.to_owned()
        } else {
            format!("({exponent})")
        };
        // Rust must be told which kind of number a bare 2 is.
        let is_bare = matches!(
            base.kind,
            TokenKind::Literal {
                kind: LiteralKind::Int { .. },
                ..
            }
        );
        let kind = if is_bare { "_u64" } else { "" };
        Some(problem.editing(base.at.end..end, format!("{kind}.pow{exponent}")))
    }

    fn floor_division(&self) -> Option<Problem> {
        let rest = self.text(0).strip_prefix("//")?.trim_start();
        let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_division =
            after.len() < rest.len() && !after.trim_start().starts_with(char::is_alphabetic);
        let at = self.token().at.start..self.token().at.start + 2;
        (is_division && self.follows_value()).then(|| {
            let sentence =
                "In Rust `//` begins a comment. One `/` divides whole numbers and rounds down.";
            Problem::new(sentence, Some(at.clone())).editing(at, "/")
        })
    }

    fn assignment_as_test(&self) -> Option<Problem> {
        let before = &self.line[..self.index];
        let keyword = before
            .iter()
            .rposition(|token| matches!(token.text, "if" | "elif" | "while"))?;
        let is_in_test =
            (before[keyword..].iter()).all(|token| !matches!(token.text, "{" | ":" | "let"));
        let is_first = self.text(0) == "=" && !matches!(self.text(-1), "=" | "<" | ">" | "!");
        let signs = self.line[self.index..]
            .iter()
            .take_while(|token| token.text == "=");
        let at = self.token().at.start..signs.last()?.at.end;
        (is_in_test && is_first && at.len() != 2 && !matches!(self.text(1), "<" | ">")).then(|| {
            let sentence = "To ask whether two values are equal, write `==`, with two signs.";
            Problem::new(sentence, Some(at.clone())).editing(at, "==")
        })
    }

    fn word(&self) -> Option<Problem> {
        if self.text(0) == "not" && matches!(self.text(-1), "if" | "elif" | "while" | "and" | "or")
        {
            return Some(self.problem("In Rust `not` is written `!`, as in `!(n == 1)`."));
        }
        let small = self.text(0).to_lowercase();
        if small != self.text(0) && matches!(&*small, "if" | "else" | "return" | "let" | "while") {
            return self.replacing(
                format!("In Rust `{small}` is written in lowercase letters."),
                small,
            );
        }
        let (word, rust) = WORDS.iter().find(|(word, _)| *word == self.text(0))?;
        let is_own_name = self.text(-1) == "." || *word == "var" && !self.near(1)?.is_name();
        (self.replacing(format!("In Rust `{word}` is written `{rust}`."), *rust))
            .filter(|_| !is_own_name)
    }

    fn colon(&self) -> Option<Problem> {
        let first = self.line.iter().find(|token| token.text != "}")?;
        let is_block = matches!(first.text, "if" | "elif" | "else" | "while" | "for");
        let is_path = self.text(-1) == ":" || self.text(1) == ":";
        let has_brace = self.line[..self.index]
            .iter()
            .any(|token| token.text == "{");
        if self.text(0) != ":" || !is_block || is_path || has_brace {
            return None;
        }
        let problem = self.replacing("In Rust a block begins with `{`, not `:`.", " {")?;
        let last = self.line.iter().rfind(|token| !token.is_comment())?;
        Some(match last.text {
            ":" => problem.advising("End each block with `}`, and each command in it with `;`."),
            ";" => problem.editing(last.at.end..last.at.end, " }"),
            _ => problem.editing(last.at.end..last.at.end, "; }"),
        })
    }

    /// `int count = 0;`
    fn type_first(&self) -> Option<Problem> {
        rust_type(self.text(0))?;
        if self.text(-2) == "for" {
            let sentence = "In Rust a loop that counts is written like `for i in 0..n {`.";
            return Some(self.problem(sentence));
        }
        let is_declared = self.index == 0 && self.near(1)?.is_name() && self.text(2) == "=";
        (self.replacing(
            "In Rust a new name is made with `let`, and needs no type.",
            "let",
        ))
        .filter(|_| is_declared)
    }

    fn increment(&self) -> Option<Problem> {
        let sign = self.text(0);
        let is_doubled = matches!(sign, "+" | "-") && self.text(1) == sign;
        if !is_doubled || !self.follows_value() || !matches!(self.text(2), ";" | "}" | "") {
            return None;
        }
        let at = self.token().at.start..self.near(1)?.at.end;
        let sentence = format!("In Rust `{sign}{sign}` is written `{sign}= 1`.");
        Some(Problem::new(sentence, Some(at.clone())).editing(at, format!(" {sign}= 1")))
    }

    fn ternary(&self) -> Option<Problem> {
        let has_colon = self.line[self.index..]
            .iter()
            .any(|token| token.text == ":");
        (self.text(0) == "?" && has_colon)
            .then(|| self.problem("In Rust `test ? a : b` is written `if test { a } else { b }`."))
    }

    /// `(long) n`
    fn cast(&self) -> Option<Problem> {
        let kind = rust_type(self.text(1)).unwrap_or(self.text(1));
        let value = self
            .near(3)
            .filter(|value| value.is_name() && self.text(4) != "(")?;
        let is_cast = (self.text(0), self.text(2)) == ("(", ")") && matches!(kind, "u32" | "u64");
        let at = self.token().at.start..value.at.end;
        is_cast.then(|| {
            Problem::new(
                "In Rust a value is changed to another type with `as`.",
                Some(at.clone()),
            )
            .editing(at, format!("{} as {kind}", value.text))
        })
    }

    fn print(&self) -> Option<Problem> {
        let is_call = matches!(self.text(0), "print" | "println" | "printf") && self.text(1) == "(";
        (is_call && (self.text(-1) != "." || self.text(-2) == "out")).then(|| {
            self.problem("In Rust, printing is written like `println!(\"{n}\");`.")
                .advising("To move a disk, do not print: write `move_disk(n, source, dest);`.")
        })
    }
}
