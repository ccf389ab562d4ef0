//! Keeping the labels of figures large enough to read.

use crate::document::{Edition, Layout, Worksheet};
use crate::model::{Block, Figure};
use crate::source::Origin;
use crate::walk::{Node, walk};

/// What one size of print gives a figure. Lengths are in points on the page.
#[derive(Clone, Copy)]
pub struct Print {
    /// The least size of a label.
    pub label: f64,
    /// How many times a layout enlarges a figure.
    pub zoom: f64,
    /// Inside a question, on A4: the narrowest place where a figure usually stands.
    width: f64,
    height: f64,
}

impl Print {
    pub const NORMAL: Self = Self {
        label: 8.0,
        zoom: 1.0,
        width: 466.0,
        height: 610.0,
    };
    pub const LARGE: Self = Self {
        label: 16.0,
        zoom: 18.0 / 11.0,
        width: 453.0,
        height: 585.0,
    };

    /// The width of the widest figure that is legible, as a multiple of its smallest label.
    pub fn width_in_labels(self) -> f64 {
        self.width / self.label
    }

    /// The size of the smallest label when the figure fills the page, if that is too small.
    fn shortfall(self, figure: &Figure) -> Option<f64> {
        let width = self.width.min(self.height * figure.width / figure.height);
        let label = self.label * width / (figure.least_width * self.zoom);
        (label < self.label).then_some(label)
    }
}

/// A figure that no layout can print with labels of the least size.
pub struct SmallFigure {
    pub origin: Origin,
    pub problem: String,
}

pub const ADVICE: &str =
    "show less in it: fewer disks or pictures, a smaller `depth`, or `moves=false`";

impl Worksheet {
    pub(crate) fn small_figures(&self, layout: Layout) -> Vec<SmallFigure> {
        let (print, when) = match layout.large_print {
            true => (Print::LARGE, "in large print, "),
            false => (Print::NORMAL, ""),
        };
        let mut found = Vec::new();
        walk(self.blocks_for(Edition::Key, layout), &mut |node| {
            let Node::Block(Block::Figures { figures }) = node else {
                return;
            };
            found.extend(figures.iter().filter_map(|figure| {
                let size = (print.shortfall(figure)? * 10.0).floor() / 10.0;
                let problem = format!(
                    "{when}this figure fits the page only with labels of {size} pt, under the {} pt \
                     that readers need",
                    print.label
                );
                let origin = figure.origin;
                Some(SmallFigure { origin, problem })
            }));
        });
        found
    }

    /// A warning for each figure whose labels will be too small.
    pub fn figure_warnings(&self, layout: Layout) -> Vec<String> {
        let warning = |SmallFigure { origin, problem }| {
            format!("{}: {problem}; {ADVICE}", self.sources.place(origin))
        };
        let mut warnings: Vec<_> = self
            .small_figures(layout)
            .into_iter()
            .map(warning)
            .collect();
        warnings.dedup();
        warnings
    }
}
