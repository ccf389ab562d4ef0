//! A document as a Word file that is easy to edit: named styles, automatic numbers, real tables
//! and native equations. Lengths are in twips, twenty to the point.

mod blocks;
mod body;
mod masthead;
mod math;
mod run;
mod tables;
mod text;

use std::sync::Arc;

use self::body::{At, Body, DECLARATION, SCHEMAS};
use self::run::{Look, run};
use self::text::{Paragraph, TAB};
use super::bitmaps::Bitmaps;
use crate::document::{Data, Document, Paper};
use crate::picture::Picture;
use crate::xml::{escape, package};
use hanoi_lab_core::Result;
use hanoi_lab_files::seal;

const MARGIN: u32 = 1080;
/// Above and below. Smaller than the PDF's margins, so that each PDF page fits on one Word page.
const END_MARGIN: u32 = 860;

pub fn word(document: &Document, bitmaps: &Bitmaps) -> Result<Vec<u8>> {
    let data = document.data();
    let (width, height) = match data.layout.paper {
        Paper::Letter => (12240, 15840),
        Paper::A4 => (11906, 16838),
    };
    let bitmap = |picture: Arc<Picture>| Ok((picture.name.clone(), bitmaps.of(&picture)?));
    let mut body = Body {
        bitmaps: data
            .pictures()
            .into_iter()
            .map(bitmap)
            .collect::<Result<_>>()?,
        links: Vec::new(),
        lists: Vec::new(),
        drawings: 0,
        size: if data.layout.large_print { 18 } else { 11 },
        page_height: height - 2 * END_MARGIN,
        phrases: document.phrases().clone(),
    };
    let at = At {
        width: width - 2 * MARGIN,
        indent: 0,
        style: "",
        align: "",
        keep: false,
        in_question: false,
        look: Look::default(),
    };
    // The first list is that of the questions, which the style `Question` names.
    body.list("decimal", "%1.", 1, body.step(), "<w:rPr><w:b/></w:rPr>");
    let text = body.masthead(&data, at) + &body.document(data.blocks, at);
    let section = format!(
        "<w:sectPr><w:headerReference w:type=\"default\" r:id=\"header\"/>\
         <w:footerReference w:type=\"default\" r:id=\"footer\"/><w:pgSz w:w=\"{width}\" w:h=\"{height}\"/>\
         <w:pgMar w:top=\"{END_MARGIN}\" w:right=\"{MARGIN}\" w:bottom=\"{END_MARGIN}\" w:left=\"{MARGIN}\" \
         w:header=\"480\" w:footer=\"480\" w:gutter=\"0\"/></w:sectPr>"
    );
    let modern = "<w:compat><w:compatSetting w:name=\"compatibilityMode\" \
        w:uri=\"http://schemas.microsoft.com/office/word\" w:val=\"15\"/></w:compat>";
    let name = Paragraph::new(At {
        style: "Header",
        align: "right",
        ..at
    });
    let parts = [
        (
            "[Content_Types].xml",
            include_str!("content-types.xml").to_owned(),
        ),
        ("_rels/.rels", include_str!("package-rels.xml").to_owned()),
        (
            "docProps/core.xml",
            format!(include_str!("core.xml"), title = escape(&data.full_title)),
        ),
        (
            "word/document.xml",
            xml_file("document", &format!("<w:body>{text}{section}</w:body>")),
        ),
        ("word/_rels/document.xml.rels", body.relationships()),
        (
            "word/styles.xml",
            xml_file("styles", &styles(&data, body.size)),
        ),
        (
            "word/numbering.xml",
            xml_file("numbering", &body.numbering()),
        ),
        ("word/settings.xml", xml_file("settings", modern)),
        (
            "word/header.xml",
            xml_file("hdr", &name.with(&run(data.name, at.look))),
        ),
        (
            "word/footer.xml",
            xml_file("ftr", &footer(&data, &body.phrases.get("page-page"), at)),
        ),
    ];
    let mut files: Vec<_> = parts
        .iter()
        .map(|(name, xml)| (name.to_string(), xml.as_bytes()))
        .collect();
    let media = body.bitmaps.values();
    files.extend(media.map(|bitmap| (format!("word/media/{}", bitmap.name), &bitmap.bytes[..])));
    // A zip file ends with its comment, which a word processor drops when it saves.
    let placeholder = seal::of(b"");
    let mut bytes = package(&files, &placeholder)?;
    bytes.truncate(bytes.len() - placeholder.len());
    bytes.extend(seal::of(&bytes).into_bytes());
    Ok(bytes)
}

fn xml_file(root: &str, content: &str) -> String {
    let namespaces = [
        ("w", "wordprocessingml/2006/main"),
        ("r", "officeDocument/2006/relationships"),
        ("m", "officeDocument/2006/math"),
        ("wp", "drawingml/2006/wordprocessingDrawing"),
        ("a", "drawingml/2006/main"),
        ("pic", "drawingml/2006/picture"),
    ];
    let namespaces =
        namespaces.map(|(prefix, path)| format!(" xmlns:{prefix}=\"{SCHEMAS}/{path}\""));
    format!(
        "{DECLARATION}<w:{root}{}>{content}</w:{root}>",
        namespaces.concat()
    )
}

fn styles(data: &Data, size: u32) -> String {
    let small = if data.layout.large_print {
        size
    } else {
        size - 1
    };
    // Word counts in half points.
    format!(
        include_str!("styles.xml"),
        language = escape(data.language),
        size = 2 * size,
        small = 2 * small,
        heading = 2 * (size + 3),
        title = 2 * (size + 10),
    )
}

fn footer(data: &Data, page_label: &str, at: At) -> String {
    let page = format!(
        "<w:fldSimple w:instr=\"PAGE\">{}</w:fldSimple>",
        run("1", at.look)
    );
    let version = run(&data.version, at.look);
    let pieces = [
        version,
        run(&data.edition_name, at.look.bold()),
        run(&format!("{page_label} "), at.look) + &page,
    ];
    let line = Paragraph::new(At {
        style: "Footer",
        ..at
    });
    line.tab("center", at.width / 2, "none")
        .tab("right", at.width, "none")
        .with(&pieces.join(TAB))
}
