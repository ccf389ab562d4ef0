//! From one of the library's drawings to a figure whose labels can be read on the page.

use std::iter::empty;

use tera::Value;

use super::args::Args;
use super::expansion::Expansion;
use super::functions::place;
use crate::answer::Answer;
use crate::legible::Print;
use crate::model::{Completed, Figure};
use crate::picture::{Image, POINTS_PER_PIXEL, Picture};
use hanoi_lab_core::{Result, view};

/// Keeps a label above its least size, whatever a layout rounds.
const SAFETY: f64 = 1.002;

/// One of the library's figures, with the text that stands for it in a version code.
pub(super) struct Drawing<'a> {
    /// The usual form, and those of `narrower` that have been needed so far.
    forms: Vec<view::Figure>,
    narrower: Box<dyn Iterator<Item = view::Figure> + 'a>,
    signature: String,
}

impl<'a> Drawing<'a> {
    pub fn new(figure: view::Figure, signature: String) -> Self {
        Self {
            forms: vec![figure],
            narrower: Box::new(empty()),
            signature,
        }
    }

    /// Adds other forms of the same figure, in the order in which to try them.
    pub fn or_narrower(self, forms: impl IntoIterator<Item = view::Figure> + 'a) -> Self {
        let narrower = Box::new(forms.into_iter());
        Self { narrower, ..self }
    }

    pub fn usual(&self) -> &view::Figure {
        &self.forms[0]
    }

    fn form(&mut self, index: usize) -> Option<&view::Figure> {
        let missing = (index + 1).saturating_sub(self.forms.len());
        self.forms.extend(self.narrower.by_ref().take(missing));
        self.forms.get(index)
    }

    /// The first form that is legible in `print`, or else the narrowest.
    fn choose(&mut self, print: Print) -> usize {
        let mut index = 0;
        while let Some(form) = self.form(index) {
            if form.width_in_labels() * SAFETY <= print.width_in_labels() {
                return index;
            }
            index += 1;
        }
        let widths = self.forms.iter().map(view::Figure::width_in_labels);
        let narrowest = widths.enumerate().min_by(|a, b| a.1.total_cmp(&b.1));
        narrowest.map_or(0, |(index, _)| index)
    }
}

pub(super) fn show<'a>(
    expansion: &Expansion,
    args: &Args,
    mut drawn: Drawing<'a>,
    mut completed: Option<Drawing<'a>>,
) -> Result<Value> {
    expansion.spend(drawn.usual().svg().len())?;
    let signatures = (
        drawn.signature.clone(),
        completed.as_ref().map(|done| done.signature.clone()),
    );
    let (form, done) = forms_for(Print::NORMAL, &mut drawn, completed.as_mut());
    let mut figure = sized(Print::NORMAL, form, done)?;
    figure.signature = signatures.0;
    if let (Some(done), Some(signature)) = (figure.answer.get_mut(), signatures.1) {
        done.signature = signature;
    }
    let (form, done) = forms_for(Print::LARGE, &mut drawn, completed.as_mut());
    let row = |(index, row)| {
        let done = done.and_then(|done| done.rows().get(index));
        sized(Print::LARGE, row, done.filter(|&done| done != row))
    };
    figure.large_print = Answer::new(match form.rows() {
        [] => vec![sized(Print::LARGE, form, done)?],
        rows => rows.iter().enumerate().map(row).collect::<Result<_>>()?,
    });
    place(expansion, figure, args)
}

/// The same form of both drawings. The completed one has all the labels, so it decides which.
fn forms_for<'d, 'a>(
    print: Print,
    drawn: &'d mut Drawing<'a>,
    mut completed: Option<&'d mut Drawing<'a>>,
) -> (&'d view::Figure, Option<&'d view::Figure>) {
    let index = completed.as_deref_mut().unwrap_or(drawn).choose(print);
    let index = drawn.form(index).map_or(0, |_| index);
    (
        &drawn.forms[index],
        completed.map(|done| &done.forms[index]),
    )
}

/// At its natural size, or as much larger as its labels need.
fn sized(print: Print, form: &view::Figure, completed: Option<&view::Figure>) -> Result<Figure> {
    let labels = completed.unwrap_or(form).width_in_labels();
    let least_width = SAFETY * labels * print.label / print.zoom;
    let (width, height) = form.size();
    let unit = POINTS_PER_PIXEL.max(least_width / width);
    let image = Image {
        picture: Picture::drawn(form.svg()),
        width: width * unit,
        height: height * unit,
    };
    Ok(Figure {
        to_complete: completed.is_some(),
        answer: Answer::new(completed.map(|done| Completed {
            picture: Picture::drawn(done.svg()),
            alt: done.alt().to_owned(),
            signature: String::new(),
        })),
        least_width,
        ..Figure::described(image, form.alt())?
    })
}
