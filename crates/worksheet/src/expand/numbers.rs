//! How computed numbers print. Tera would write `8.0` and `0.7000000000000001`, and has no setting
//! for that, so a filter is added wherever an author's value becomes text.

use bigdecimal::RoundingMode;
use tera::{Kwargs, State, Tera, TeraResult, Value};

use super::edits::Edits;
use super::tag::{Tag, Token};
use crate::dialect::Dialect;
use crate::number::{Number, with_commas, without_noise};

const FILTER: &str = "| _shown";

pub(super) fn register(tera: &mut Tera, dialect: Dialect, groups_digits: bool) {
    tera.register_filter("_shown", move |value: &Value, _: Kwargs, _: &State| {
        shown(value, dialect)
    });
    tera.register_filter("commas", move |value: &Value, _: Kwargs, _: &State| {
        commas(value, groups_digits)
    });
    if dialect == Dialect::Current {
        tera.register_filter("round", round);
    }
}

/// `value`, with each float replaced by something that Tera prints well.
pub(super) fn shown(value: &Value, dialect: Dialect) -> Value {
    if dialect == Dialect::V0_1 {
        return value.clone();
    }
    if let Some(items) = value.as_array() {
        return items
            .iter()
            .map(|item| shown(item, dialect))
            .collect::<Vec<_>>()
            .into();
    }
    let float = value.as_f64().filter(|_| value.is_f64());
    let Some(text) = float
        .and_then(Number::from_float)
        .map(|number| number.to_string())
    else {
        return value.clone();
    };
    // In a list, text would get quotation marks.
    let whole = text.parse::<i64>().ok().map(Value::from);
    let decimal = text.parse::<f64>().ok().map(Value::from);
    let number = whole
        .or(decimal)
        .filter(|number| number.to_string() == text);
    number.unwrap_or_else(|| text.into())
}

fn commas(value: &Value, groups_digits: bool) -> TeraResult<String> {
    if !value.is_number() {
        return Err(tera::Error::message(format!(
            "`commas` needs a number, and got `{value}`"
        )));
    }
    let text = shown(value, Dialect::Current).to_string();
    Ok(if groups_digits {
        with_commas(&text)
    } else {
        text
    })
}

/// Tera's `round` in decimal arithmetic, so that 1.005 rounds up as it does on paper.
fn round(float: f64, args: Kwargs, _: &State) -> TeraResult<f64> {
    let mode = match args.get::<&str>("method")? {
        None => RoundingMode::HalfUp,
        Some("ceil") => RoundingMode::Ceiling,
        Some("floor") => RoundingMode::Floor,
        Some(other) => {
            let cause = format!("`round` has no method `{other}`, only `ceil` and `floor`");
            return Err(tera::Error::message(cause));
        }
    };
    let places = args.get::<i64>("precision")?.unwrap_or(0).clamp(-308, 340);
    let rounded = without_noise(float).map(|value| value.with_scale_round(places, mode));
    Ok(rounded
        .and_then(|value| value.to_string().parse().ok())
        .unwrap_or(float))
}

/// Adds the filter to what `tag` prints, and to what it joins into text.
pub(super) fn add_filters(tag: &Tag, edits: &mut Edits) {
    let tokens = &tag.tokens[..];
    let mut wrap = |operand: &[Token]| {
        let is_text = matches!(operand, [only] if only.text.starts_with(['"', '\'', '`']));
        if let (Some(first), Some(last), false) = (operand.first(), operand.last(), is_text) {
            edits.insert(first.start, "(");
            edits.insert(last.end, format!(") {FILTER} "));
        }
    };
    for (index, _) in tokens
        .iter()
        .enumerate()
        .filter(|(_, token)| token.text == "~")
    {
        wrap(left_operand(&tokens[..index]));
        wrap(right_operand(&tokens[index + 1..]));
    }
    let is_path = tokens
        .iter()
        .all(|token| token.is_name() || token.text == ".");
    if tag.prints && !is_path && tag.text(0) != "<" {
        wrap(tokens);
    }
    for pair in tokens.windows(2) {
        if pair[0].text == "|" && ["join", "str"].contains(&pair[1].text) {
            edits.insert(pair[0].start, FILTER);
        }
    }
    // Tera explains an unknown name well only if the name is printed directly.
    if tag.prints && is_path && !tokens.is_empty() {
        let path = tokens.iter().map(|token| token.text).collect::<String>();
        let before = if tag.trims_before { "-" } else { "" };
        let after = if tag.trims_after { "-" } else { "" };
        let start = tag.range.start;
        let end = tag.range.end;
        let test = format!("[%{before} if {path} is float %][= {path} {FILTER} =][% else %][");
        edits.replace(start..start + 1, test);
        edits.replace(end - 1..end, format!("][% endif {after}%]"));
    }
}

/// Whether a token ends an operand of `~`, by binding more loosely or by separating values.
fn is_boundary(token: &Token) -> bool {
    const WORDS: &str = "and or not in is if elif else for + - == != < > <= >= = , : ...";
    WORDS.split(' ').any(|word| word == token.text)
}

/// How much `token` deepens the brackets.
fn opens(token: &Token) -> i32 {
    match token.text {
        "(" | "[" | "{" => 1,
        ")" | "]" | "}" => -1,
        _ => 0,
    }
}

/// Empty after another `~`, whose right operand it is.
fn left_operand<'t, 'a>(before: &'t [Token<'a>]) -> &'t [Token<'a>] {
    let mut depth = 0;
    for (index, token) in before.iter().enumerate().rev() {
        depth -= opens(token);
        if depth == 0 && token.text == "~" {
            return &[];
        }
        if depth < 0 || depth == 0 && is_boundary(token) && !is_sign(before, index) {
            return &before[index + 1..];
        }
    }
    before
}

fn right_operand<'t, 'a>(after: &'t [Token<'a>]) -> &'t [Token<'a>] {
    let mut depth = 0;
    for (index, token) in after.iter().enumerate() {
        depth += opens(token);
        let is_star = |at: usize| after.get(at).is_some_and(|token| token.text == "*");
        let is_power = is_star(index) && (is_star(index + 1) || is_star(index.wrapping_sub(1)));
        let is_product = ["~", "*", "/", "%"].contains(&token.text) && !is_power;
        if depth < 0 || depth == 0 && (is_product || is_boundary(token) && !is_sign(after, index)) {
            return &after[..index];
        }
    }
    after
}

/// Whether the token at `index` is the sign of a number.
fn is_sign(tokens: &[Token], index: usize) -> bool {
    tokens[index].text == "-" && (index == 0 || !tokens[index - 1].ends_value())
}
