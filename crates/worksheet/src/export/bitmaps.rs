//! Pictures as PNG or JPEG, the two kinds that every word processor and learning system shows.

use std::collections::HashMap;
use std::io::Cursor;
use std::sync::{Arc, Mutex, PoisonError};

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};
use resvg::{tiny_skia, usvg};
use typst::foundations::Bytes;
use typst::visualize::{ExchangeFormat, RasterImage};

use crate::pdf::FontLoader;
use crate::picture::Picture;
use hanoi_lab_core::{Error, Result};

/// 288 dots to the inch, which prints sharply.
const ZOOM: f32 = 3.0;
const LONGEST_SIDE: f32 = 2400.0;
/// A class's versions share most of their pictures, but there may be no end to the rest.
const CACHE_LIMIT: usize = 500;

#[derive(Default)]
pub struct Bitmaps {
    fonts: FontLoader,
    made: Mutex<HashMap<String, Arc<Picture>>>,
}

impl Bitmaps {
    pub(super) fn of(&self, picture: &Arc<Picture>) -> Result<Arc<Picture>> {
        let made = || self.made.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(bitmap) = made().get(&picture.name) {
            return Ok(bitmap.clone());
        }
        let bytes = match ExchangeFormat::detect(&picture.bytes) {
            Some(ExchangeFormat::Png | ExchangeFormat::Jpg) => return Ok(picture.clone()),
            Some(format) => recode(&picture.bytes, format),
            None => self.draw(&picture.bytes)?,
        };
        let bytes = bytes.ok_or_else(|| {
            Error::new("an image could not be turned into PNG").with_hint("save it as PNG yourself")
        })?;
        let (stem, _) = picture.name.split_once('.').unwrap_or_default();
        let bitmap = Arc::new(Picture {
            name: format!("{stem}.png"),
            media_type: "image/png",
            bytes,
        });
        let mut made = made();
        if made.len() >= CACHE_LIMIT {
            made.clear();
        }
        made.insert(picture.name.clone(), bitmap.clone());
        Ok(bitmap)
    }

    fn draw(&self, svg: &[u8]) -> Result<Option<Vec<u8>>> {
        let mut options = usvg::Options {
            font_family: "Libertinus Serif".into(),
            ..Default::default()
        };
        // A picture may not bring in other files from this computer.
        options.image_href_resolver.resolve_string = Box::new(|_, _| None);
        let database = options.fontdb_mut();
        for font in &self.fonts.cover(str::from_utf8(svg).ok(), "en")?.fonts {
            database.load_font_source(fontdb::Source::Binary(Arc::new(font.data().clone())));
        }
        database.set_serif_family("Libertinus Serif");
        database.set_monospace_family("DejaVu Sans Mono");
        Ok(usvg::Tree::from_data(svg, &options).ok().and_then(|tree| {
            let (width, height) = (tree.size().width(), tree.size().height());
            let zoom = ZOOM.min(LONGEST_SIDE / width.max(height));
            let mut pixels = tiny_skia::Pixmap::new(
                (width * zoom).ceil() as u32,
                (height * zoom).ceil() as u32,
            )?;
            // Black lines on nothing would vanish in a dark theme.
            pixels.fill(tiny_skia::Color::WHITE);
            resvg::render(
                &tree,
                tiny_skia::Transform::from_scale(zoom, zoom),
                &mut pixels.as_mut(),
            );
            encode(&pixels)
        }))
    }
}

/// Line art needs no filter, and trying each one on every row would double the time.
fn encode(pixels: &tiny_skia::Pixmap) -> Option<Vec<u8>> {
    let mut png = Vec::new();
    let (width, height) = (pixels.width(), pixels.height());
    PngEncoder::new_with_quality(&mut png, CompressionType::Default, FilterType::NoFilter)
        .write_image(pixels.data(), width, height, ExtendedColorType::Rgba8)
        .ok()?;
    Some(png)
}

fn recode(bytes: &[u8], format: ExchangeFormat) -> Option<Vec<u8>> {
    let image = RasterImage::plain(Bytes::new(bytes.to_vec()), format).ok()?;
    let mut png = Cursor::new(Vec::new());
    image
        .dynamic()
        .write_to(&mut png, image::ImageFormat::Png)
        .ok()?;
    Some(png.into_inner())
}
