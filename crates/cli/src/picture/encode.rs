//! Writes images as PNG and GIF.

use super::render::Image;
use color_quant::NeuQuant;
use heft3d_view::internal::palette;
use rayon::prelude::*;
use std::io::{self, Write};

/// The index that leaves a pixel as it was in the frame before. The indices below it are colours.
const UNCHANGED: u8 = u8::MAX;
/// How long the last frame stays before the animation starts again.
const LAST_FRAME_SECONDS: f64 = 1.0;
/// The quantiser learns from one pixel in this many.
const SAMPLING: i32 = 3;
/// The pixels of each shade of each body colour that it learns from too, for bodies that only other frames show.
const SWATCH: usize = 200;
/// An ordered dither, which hides the steps in a gradient and holds still between frames.
const DITHER: [[i8; 2]; 2] = [[-2, 0], [1, -1]];

pub fn still(image: &Image, out: impl Write) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, image.size.width as u32, image.size.height as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(image.pixels.as_flattened())?;
    Ok(writer.finish()?)
}

/// A looping GIF that is written frame by frame. One palette serves them all, so nothing flickers.
pub struct Animation<W: Write> {
    encoder: gif::Encoder<W>,
    colours: NeuQuant,
    /// The colour of each pixel in the frame before, and its index.
    shown: Vec<([u8; 3], u8)>,
    frame_seconds: f64,
    /// The time that rounding to a GIF's hundredths of a second has lost so far.
    owed: f64,
}

impl<W: Write> Animation<W> {
    /// Chooses the palette from some typical frames, and writes the header.
    pub fn begin(typical: &[&Image; 2], frame_seconds: f64, out: W) -> io::Result<Self> {
        let shades =
            palette::of_movers().flat_map(|colour| (2..=11).map(move |tenths| colour * (tenths as f32 / 10.0)));
        let swatches = shades.flat_map(|shade| [palette::srgb(&shade); SWATCH]);
        let pixels = typical.iter().flat_map(|image| image.pixels.iter().copied()).chain(swatches);
        let colours = NeuQuant::new(SAMPLING, UNCHANGED.into(), &pixels.flat_map(opaque).collect::<Vec<_>>());
        let (size, shown) = (typical[0].size, vec![([0; 3], UNCHANGED); typical[0].pixels.len()]);
        let mut encoder = gif::Encoder::new(out, size.width as u16, size.height as u16, &colours.color_map_rgb())
            .map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        Ok(Self { encoder, colours, shown, frame_seconds, owed: 0.0 })
    }

    pub fn add(&mut self, image: &Image) -> io::Result<()> {
        let (width, height) = (image.size.width, image.size.height);
        let colours = &self.colours;
        let changes = image.pixels.par_iter().zip(&mut self.shown).enumerate().map(|(at, (&pixel, shown))| {
            if shown.0 == pixel && shown.1 != UNCHANGED {
                return UNCHANGED;
            }
            let dithered = pixel.map(|level| level.saturating_add_signed(DITHER[at / width % 2][at % width % 2]));
            let index = colours.index_of(&opaque(dithered)) as u8;
            if std::mem::replace(shown, (pixel, index)).1 == index { UNCHANGED } else { index }
        });
        let mut frame =
            gif::Frame::from_indexed_pixels(width as u16, height as u16, changes.collect::<Vec<_>>(), Some(UNCHANGED));
        self.owed += 100.0 * self.frame_seconds;
        (frame.delay, frame.dispose) = (self.owed.round() as u16, gif::DisposalMethod::Keep);
        self.owed -= f64::from(frame.delay);
        self.encoder.write_frame(&frame).map_err(io::Error::other)
    }

    pub fn end_with(mut self, image: &Image) -> io::Result<()> {
        self.frame_seconds = LAST_FRAME_SECONDS;
        self.add(image)?;
        self.encoder.into_inner().map(drop).map_err(io::Error::other)
    }
}

fn opaque([red, green, blue]: [u8; 3]) -> [u8; 4] {
    [red, green, blue, u8::MAX]
}
