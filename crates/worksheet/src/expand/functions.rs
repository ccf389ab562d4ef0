//! The functions and filters that any activity can call, whatever its subject.

use std::sync::Arc;

use tera::{Kwargs, State, Tera, Value};

use super::args::{Args, function};
use super::budget::{TURN_LIMIT, too_many_turns};
use super::expansion::Expansion;
use super::numbers;
use super::output::{SLOT, Slot, without_stamps};
use crate::answer::Answer;
use crate::model::{Completed, Figure};
use crate::source::Span;
use crate::words;
use hanoi_lab_core::{Error, Result};

/// A longer answer would not fit on one line of large print.
const BLANK_LIMIT: usize = 60;
const POINTS_PER_CM: f64 = 72.0 / 2.54;

pub(super) fn register(tera: &mut Tera, expansion: &Arc<Expansion>) {
    function(
        tera,
        expansion,
        "_call",
        &["file", "start", "end"],
        |expansion, args| {
            let bytes = args.need("start")?..args.need("end")?;
            expansion.gathered().call = Some(Span {
                file: args.need("file")?,
                bytes,
            });
            Ok(Value::none())
        },
    );
    function(
        tera,
        expansion,
        "range",
        &["start", "end", "step_by"],
        range,
    );
    function(
        tera,
        expansion,
        "pick",
        &["name", "from"],
        |expansion, args| {
            let mut options = args.list("from")?;
            Ok(options.swap_remove(expansion.version.pick(args.need("name")?, options.len())))
        },
    );
    function(
        tera,
        expansion,
        "shuffle",
        &["name", "from"],
        |expansion, args| {
            Ok(expansion
                .version
                .shuffle(args.need("name")?, &args.list("from")?)
                .into())
        },
    );
    function(tera, expansion, "read", &["path"], |expansion, args| {
        Ok(expansion
            .assets
            .folder
            .read_text(args.need("path")?)?
            .trim_end()
            .into())
    });
    let known = &["path", "alt", "width", "caption", "answer", "answer_alt"];
    function(tera, expansion, "image", known, image);

    words::register_phrase(tera, expansion.phrases());

    let expansion = expansion.clone();
    tera.register_filter("blank", move |answer: &Value, args: Kwargs, _: &State| {
        let result = Args::checked("blank", &["width"], args);
        result
            .and_then(|args| blank(&expansion, answer, &args))
            .map_err(|error| expansion.fail(error))
    });
}

/// Tera's `range`, with the limit and the message of a loop.
fn range(_: &Expansion, args: &Args) -> Result<Value> {
    let start: i64 = args.get("start")?.unwrap_or(0);
    let end: i64 = args.need("end")?;
    let step: i64 = args.get("step_by")?.unwrap_or(1);
    if step == 0 {
        return Err(Error::new("`step_by` is 0").with_hint("give a step such as 1 or -1"));
    }
    let numbers = std::iter::successors(Some(start), |n| n.checked_add(step));
    let numbers = numbers.take_while(|&n| if step > 0 { n < end } else { n > end });
    let numbers: Vec<Value> = numbers.take(TURN_LIMIT + 1).map(Value::from).collect();
    if numbers.len() > TURN_LIMIT {
        return Err(too_many_turns());
    }
    Ok(numbers.into())
}

fn blank(expansion: &Expansion, answer: &Value, args: &Args) -> Result<String> {
    let text = without_stamps(&numbers::shown(answer, expansion.dialect).to_string());
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    if text.is_empty() || answer.is_undefined() || answer.is_none() {
        return Err(Error::new("this blank has no answer").with_hint(
            "put the answer before the bar, as in `[= 7 | blank =]`, and text in quotes",
        ));
    }
    if text.contains(SLOT) {
        return Err(Error::new("a blank cannot hold another blank or a figure")
            .with_hint("`| blank` hides the whole value before it; put brackets round the part to hide, with its `| blank`"));
    }
    let width = args.get("width")?;
    if text.chars().count().max(width.unwrap_or(0)) > BLANK_LIMIT {
        return Err(Error::new(format!(
            "a blank holds text of at most {BLANK_LIMIT} characters"
        ))
        .with_hint("use several blanks, or put the answer after `::: answer`"));
    }
    expansion.keep(Slot::Blank {
        answer: text,
        width,
    })
}

fn image(expansion: &Expansion, args: &Args) -> Result<Value> {
    let image = expansion.assets.image(args.need("path")?)?;
    let mut figure = Figure::described(image, args.get("alt")?.unwrap_or_default())?;
    if let Some(path) = args.get("answer")? {
        let Figure {
            picture,
            alt,
            signature,
            ..
        } = Figure::described(expansion.assets.image(path)?, args.need("answer_alt")?)?;
        figure.to_complete = true;
        figure.answer = Answer::new(Some(Completed {
            picture,
            alt,
            signature,
        }));
    }
    place(expansion, figure, args)
}

/// Gives a figure the `width` and `caption` in `args`, and keeps it.
pub(super) fn place(expansion: &Expansion, mut figure: Figure, args: &Args) -> Result<Value> {
    if let Some(width) = args.get::<&Value>("width")? {
        let Some(cm) = width.as_f64().filter(|cm| (0.2..=30.0).contains(cm)) else {
            return Err(Error::new(format!("`{width}` is not a width for a figure"))
                .with_hint("give a number of centimeters, from 0.2 to 30"));
        };
        figure.resize(cm * POINTS_PER_CM);
    }
    let caption = args.get::<&str>("caption")?.unwrap_or_default().to_owned();
    let figure = Box::new(figure);
    Ok(expansion.keep(Slot::Figure { figure, caption })?.into())
}
