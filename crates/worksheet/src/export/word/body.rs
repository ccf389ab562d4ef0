//! What is known while the text of a document is written.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::run::Look;
use crate::picture::Picture;
use crate::xml::escape;
use hanoi_lab_core::phrases::Phrases;

pub(super) const DECLARATION: &str =
    "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";
pub(super) const SCHEMAS: &str = "http://schemas.openxmlformats.org";

/// What the text of a document collects for the package's other parts.
pub(super) struct Body {
    /// By the name of the picture that each stands for.
    pub bitmaps: BTreeMap<String, Arc<Picture>>,
    pub links: Vec<String>,
    /// The one level of each list's numbering.
    pub lists: Vec<String>,
    pub drawings: usize,
    /// The size of the text, in points.
    pub size: u32,
    pub page_height: u32,
    pub phrases: Phrases,
}

/// The surroundings of a block.
#[derive(Clone, Copy)]
pub(super) struct At {
    /// From the left of the page's text or of the cell, whatever the indent.
    pub width: u32,
    pub indent: u32,
    pub style: &'static str,
    pub align: &'static str,
    /// Whether to stay on the page of what follows.
    pub keep: bool,
    pub in_question: bool,
    pub look: Look,
}

impl Body {
    /// The indent of a question or a list.
    pub(super) fn step(&self) -> u32 {
        40 * self.size
    }

    /// Starts a list whose text stands at `indent`, and gives its number.
    pub(super) fn list(
        &mut self,
        format: &str,
        mark: &str,
        start: u64,
        indent: u32,
        look: &str,
    ) -> usize {
        self.lists.push(format!(
            "<w:lvl w:ilvl=\"0\"><w:start w:val=\"{start}\"/><w:numFmt w:val=\"{format}\"/>\
             <w:lvlText w:val=\"{mark}\"/><w:lvlJc w:val=\"left\"/>\
             <w:pPr><w:ind w:left=\"{indent}\" w:hanging=\"{}\"/></w:pPr>{look}</w:lvl>",
            self.step()
        ));
        self.lists.len()
    }

    pub(super) fn numbering(&self) -> String {
        let definitions = self.lists.iter().zip(1..).map(|(level, id)| {
            format!("<w:abstractNum w:abstractNumId=\"{id}\">{level}</w:abstractNum>")
        });
        let uses = (1..=self.lists.len())
            .map(|id| format!("<w:num w:numId=\"{id}\"><w:abstractNumId w:val=\"{id}\"/></w:num>"));
        definitions.chain(uses).collect()
    }

    pub(super) fn relationships(&self) -> String {
        let entry = |id: &str, kind: &str, target: &str, mode: &str| {
            let kind = format!("{SCHEMAS}/officeDocument/2006/relationships/{kind}");
            format!(
                "<Relationship Id=\"{id}\" Type=\"{kind}\" Target=\"{}\"{mode}/>",
                escape(target)
            )
        };
        let parts = ["styles", "numbering", "settings", "header", "footer"];
        let mut all = parts
            .map(|name| entry(name, name, &format!("{name}.xml"), ""))
            .concat();
        for Picture { name, .. } in self.bitmaps.values().map(Arc::as_ref) {
            all += &entry(
                &format!("image{name}"),
                "image",
                &format!("media/{name}"),
                "",
            );
        }
        for (url, nth) in self.links.iter().zip(1..) {
            all += &entry(
                &format!("link{nth}"),
                "hyperlink",
                &url.replace(' ', "%20"),
                " TargetMode=\"External\"",
            );
        }
        format!(
            "{DECLARATION}<Relationships xmlns=\"{SCHEMAS}/package/2006/relationships\">{all}</Relationships>"
        )
    }
}
