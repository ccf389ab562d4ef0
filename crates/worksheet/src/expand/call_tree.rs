//! The tree of a run that moves no disks: which boxes it has, and which parts are blank.

use tera::Value;

use super::args::Args;
use super::calls::{PlacedCall, in_order};
use crate::runs::Run;
use hanoi_lab_core::phrases::Phrases;
use hanoi_lab_core::view::{CallBox, CallTree, Entry};
use hanoi_lab_core::{Error, Result};

/// More than fit on a page.
const MOST_BOXES: usize = 300;

pub(super) fn too_large() -> Error {
    Error::new("this tree is too large to read on a page")
        .with_hint("give a smaller `depth`, or use smaller arguments")
}

pub(super) fn call_tree(phrases: &Phrases, run: &Run, args: &Args) -> Result<CallTree> {
    let depth = args.get("depth")?.unwrap_or(usize::MAX);
    let calls: Vec<_> = in_order(&run.trace, depth).take(MOST_BOXES + 1).collect();
    if calls.len() > MOST_BOXES {
        return Err(too_large());
    }
    let blank_calls = places(args, "blank", calls.len())?;
    let blank_results = places(args, "blank_results", calls.len())?;
    let shows_results = args.flag("results", true)?;
    let shows_counts = args.flag("counts", false)?;
    let call_box = |(place, &PlacedCall { id, level, .. }): (usize, &PlacedCall)| {
        let is_blank = blank_calls.contains(&place);
        let is_result_asked = blank_results.contains(&place);
        let result = run.result(id).filter(|_| shows_results || is_result_asked);
        let hidden = run.trace.totals(id).calls - 1;
        CallBox {
            level,
            function: run.function(id),
            args: Entry {
                text: run.args(id),
                is_blank,
            },
            result: result.map(|text| Entry {
                text,
                is_blank: is_blank || is_result_asked,
            }),
            folded: (level == depth && hidden > 0).then(|| match shows_counts && !is_blank {
                true => phrases.text(
                    "label-hides",
                    &[("amount", &phrases.count("calls", hidden))],
                ),
                false => "…".to_owned(),
            }),
        }
    };
    let boxes: Vec<_> = calls.iter().enumerate().map(call_box).collect();
    let has_no_result = |&place: &usize| boxes[place].result.is_none();
    if !blank_results.is_empty() && blank_results.iter().all(has_no_result) {
        return Err(
            Error::new("these calls return nothing, so no result can be blank")
                .with_hint("remove `blank_results`"),
        );
    }
    Ok(CallTree {
        heading: run.shared(),
        boxes,
        phrases: phrases.clone(),
    })
}

/// The places that an argument lists, or with `true` all of them.
fn places(args: &Args, name: &str, boxes: usize) -> Result<Vec<usize>> {
    let places = match args.get::<&Value>(name)?.and_then(Value::as_bool) {
        Some(all) => (0..boxes as u128).filter(|_| all).collect(),
        None => args.numbers(name)?,
    };
    if let Some(missing) = places.iter().find(|&&place| place >= boxes as u128) {
        return Err(
            Error::new(format!("the tree has no call {missing} for `{name}`")).with_hint(format!(
                "its calls are numbered from 0 to {}, in the order in which they begin",
                boxes - 1
            )),
        );
    }
    Ok(places.into_iter().map(|place| place as usize).collect())
}
