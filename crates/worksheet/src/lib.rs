//! Printable activities. The data flows one way:
//!
//! 1. [`Activity`] reads a teacher's Markdown file.
//! 2. `expand` runs Tera for one [`Version`], computing answers and figures with the library.
//! 3. `parse` reads the result into the blocks of `model`, giving a [`Worksheet`].
//! 4. A [`Document`] is one edition of that (sheet, key or notes) for one reader.
//! 5. `pdf` and `html` lay a document out with the files in `templates/`, and `export`
//!    writes it for other programs.
//! 6. `class` does all that for each student on a roster.

mod activity;
mod answer;
mod archive;
mod assets;
mod built_in;
mod catalogs;
pub mod class;
mod course;
mod dialect;
mod document;
mod expand;
mod export;
mod folder;
mod format;
mod front;
mod html;
mod large_print;
mod legible;
pub mod lint;
mod mark;
mod material;
mod math;
mod model;
mod notes;
mod number;
mod order;
mod parse;
mod pdf;
mod picture;
mod points;
mod runs;
mod sheet;
mod signature;
mod source;
mod templates;
mod version;
mod walk;
mod words;
mod xml;

pub use activity::Activity;
pub use built_in::BuiltIn;
pub use catalogs::starting_catalog;
pub use course::Course;
pub use document::{Document, Edition, Layout, Paper, Recipient, Worksheet};
pub use export::Bank;
pub use folder::Reads;
pub use format::{Format, Writer};
pub use front::Kind;
pub use mark::{MarkedField, MarkedQuestion};
pub use material::Material;
pub use math::mathml;
pub use pdf::PdfRenderer;
pub use runs::{RunRequest, Runner};
pub use templates::Templates;
pub use version::{Code, Version};
