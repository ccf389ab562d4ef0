//! A finished picture.

use std::fmt;

use base64::Engine;

use super::markup::escape;

/// A black-and-white SVG picture with a description in words.
///
/// ```
/// let figure = hanoi::view::pegs(&"BBA".parse()?, 3);
/// assert!(figure.svg().starts_with("<svg"));
/// assert_eq!(figure.alt(), "Peg A holds disk 3. Peg B holds disks 2, 1. Peg C is empty.");
/// # Ok::<(), hanoi::Error>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct Figure {
    pub(super) svg: String,
    pub(super) alt: String,
    pub(super) size: (f64, f64),
    pub(super) smallest_text: Option<f64>,
    pub(super) rows: Vec<Figure>,
}

impl Figure {
    /// The whole SVG document.
    pub fn svg(&self) -> &str {
        &self.svg
    }

    /// What the picture shows, for a reader who cannot see it.
    pub fn alt(&self) -> &str {
        &self.alt
    }

    /// The natural width and height, in CSS pixels. Text is 10 to 15 of them high.
    #[doc(hidden)]
    pub fn size(&self) -> (f64, f64) {
        self.size
    }

    /// The width, as a multiple of the size of the smallest label; 0 if there is no label.
    #[doc(hidden)]
    pub fn width_in_labels(&self) -> f64 {
        self.smallest_text.map_or(0.0, |size| self.size.0 / size)
    }

    /// The figure in strips that may go on different pages; none if it must stay whole.
    #[doc(hidden)]
    pub fn rows(&self) -> &[Figure] {
        &self.rows
    }

    /// An `<img>` element. Unlike inline SVG, it survives in an untrusted notebook.
    pub(crate) fn img(&self) -> String {
        // Inside an image, this query asks about the page round it, and so follows Jupyter's theme.
        const DARK: &str = "<style>@media (prefers-color-scheme: dark) \
            { :root { filter: invert(0.933) } }</style></svg>";
        let themed = self.svg.replacen("</svg>", DARK, 1);
        format!(
            r#"<img alt="{}" width="{}" src="data:image/svg+xml;base64,{}">"#,
            escape(&self.alt),
            self.size().0,
            base64::engine::general_purpose::STANDARD.encode(themed)
        )
    }
}

impl fmt::Debug for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.alt)
    }
}
