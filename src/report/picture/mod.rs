//! Pictures, drawn with plotters. No meaning rests on colour alone: series also differ in their
//! dashes or marks, and the heat map runs from light to dark.

mod chart;
mod convergence;
mod evidence;
mod heat_map;
mod lengths;
mod sweep;

use std::io::{self, Write};

use chart::{Canvas, FONT, Painted};
use plotters::{prelude::*, style::register_font};

use crate::{Record, RngReport, report::Contents};

/// A PNG has this many pixels to each unit of an SVG.
const PNG_SCALE: u32 = 2;

#[derive(Clone, Copy)]
pub enum Picture<'a> {
    HeatMap(&'a Record),
    Convergence(&'a Record),
    Lengths(&'a Record),
    Sweep(&'a Record),
    Evidence(&'a RngReport),
}

/// The pictures of an answer. The first is the one that an image file gets.
pub fn of(contents: &Contents) -> Vec<Picture<'_>> {
    match contents {
        Contents::Record(record, _) if record.game().is_table() => vec![Picture::HeatMap(record)],
        Contents::Record(record, _) if record.game().is_sweep() => vec![Picture::Sweep(record)],
        Contents::Record(record, _) => {
            let has_lengths =
                record.race().quantity().is_some_and(|quantity| quantity.distribution.is_some());
            let lengths = has_lengths.then_some(Picture::Lengths(record));
            lengths
                .into_iter()
                .chain(record.games().map(|_| Picture::Convergence(record)))
                .collect()
        }

        Contents::Rng(report) => vec![Picture::Evidence(report)],
        _ => Vec::new(),
    }
}

pub fn first(contents: &Contents) -> io::Result<Picture<'_>> {
    of(contents).into_iter().next().ok_or_else(|| io::Error::other("this result has no picture"))
}

impl Picture<'_> {
    pub fn description(self) -> &'static str {
        match self {
            Self::HeatMap(_) => "A heat map of each pattern's wins against each other",
            Self::Convergence(_) => "The running estimate closing in on the exact value",
            Self::Lengths(_) => "The distribution of the games' lengths or tricks",
            Self::Sweep(_) => "Each player's chance against the chance of heads",
            Self::Evidence(_) => "The evidence against the generator as more is read",
        }
    }

    fn size(self) -> (u32, u32) {
        match self {
            Self::HeatMap(_) => heat_map::SIZE,
            Self::Sweep(record) if sweep::has_deviations(record) => (800, 720),
            _ => (800, 500),
        }
    }

    fn paint<B: DrawingBackend>(self, backend: B, scale: u32) -> io::Result<()> {
        register_font(FONT, FontStyle::Normal, dejavu::sans::regular())
            .map_err(|_| io::Error::other("the built-in font is damaged"))?;
        let canvas = Canvas { area: backend.into_drawing_area(), scale };
        let paint = || -> Painted<B> {
            canvas.area.fill(&WHITE)?;
            match self {
                Self::HeatMap(record) => heat_map::paint(&canvas, record),
                Self::Convergence(record) => convergence::paint(&canvas, record),
                Self::Lengths(record) => lengths::paint(&canvas, record),
                Self::Sweep(sweep) => sweep::paint(&canvas, sweep),
                Self::Evidence(report) => evidence::paint(&canvas, report),
            }?;
            canvas.area.present()
        };
        paint().map_err(|cause| io::Error::other(format!("the picture could not be made: {cause}")))
    }

    pub fn svg(self) -> io::Result<String> {
        let mut svg = String::new();
        self.paint(SVGBackend::with_string(&mut svg, self.size()), 1)?;
        Ok(svg)
    }

    pub fn write_png(self, out: &mut impl Write) -> io::Result<()> {
        let (width, height) = (self.size().0 * PNG_SCALE, self.size().1 * PNG_SCALE);
        let mut pixels = vec![0; 3 * (width * height) as usize];
        self.paint(BitMapBackend::with_buffer(&mut pixels, (width, height)), PNG_SCALE)?;
        let mut encoder = png::Encoder::new(out, width, height);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&pixels)?;
        Ok(writer.finish()?)
    }
}
