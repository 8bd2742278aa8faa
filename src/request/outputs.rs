//! The files of a request's `output` option.

use std::path::PathBuf;

use super::option_values::OptionValues;
use crate::{
    error::{Fallible, Fault, require},
    limits,
    options::{LENGTHS, OUTPUT},
    report::{Format, Report, TextStyle},
    system::atomic_file::AtomicFile,
};

#[derive(Clone, Debug)]
pub(super) struct OutputFile {
    pub path: PathBuf,
    pub format: Format,
}

/// Refuses a format that this build was made without.
pub(super) fn check_built(format: Format) -> Fallible<()> {
    let feature = format.missing_feature().unwrap_or_default();
    require!(feature.is_empty(), about = OUTPUT, "this format needs penney's `{feature}` feature");
    Ok(())
}

impl OutputFile {
    pub fn all_in(options: OptionValues) -> Fallible<Vec<Self>> {
        let file = |path: PathBuf| {
            let format = Format::of_file(&path)
                .map_err(|problem| options.invalid(OUTPUT, &path.to_string_lossy(), problem))?;
            check_built(format).map(|()| Self { path, format })
        };
        options.paths(OUTPUT)?.into_iter().map(file).collect()
    }

    fn cannot_write(&self) -> impl FnOnce(std::io::Error) -> Fault {
        |cause| Fault::writing(self.path.display())(cause).about(OUTPUT)
    }

    /// Finds out that the file cannot be written before any work is spent on it.
    pub fn check_path(&self) -> Fallible<()> {
        AtomicFile::create(&self.path).map(drop).map_err(self.cannot_write())
    }

    /// Refuses a picture or a graph of a result that has none.
    pub fn check_fit(&self, has_picture: impl Fn() -> bool, has_graph: bool) -> Fallible<()> {
        let path = self.path.display();
        require!(
            self.format != Format::Dot || has_graph,
            about = OUTPUT,
            [OUTPUT, " {path}: only `odds` on one endless race has a graph"]
        );
        require!(
            !matches!(self.format, Format::Svg | Format::Png) || has_picture(),
            about = OUTPUT,
            [
                OUTPUT,
                " {path}: pictures are of one `sim`, `table`, `rng-test`, ",
                LENGTHS,
                " or sweep, of the margin between two players, or of an endless race of up to ",
                limits::DIAGRAM_PLAYERS.to_string(),
                " players, ",
                limits::DIAGRAM_STATES.to_string(),
                " states and ",
                limits::DIAGRAM_ARROWS.to_string(),
                " arrows; try .html, or .dot for a larger race"
            ]
        );
        Ok(())
    }

    pub fn write(&self, report: &Report) -> Fallible<()> {
        let write = || {
            let mut file = AtomicFile::create(&self.path)?;
            report.write(self.format, TextStyle::default(), &mut file)?;
            file.commit().map(drop)
        };
        write().map_err(self.cannot_write())
    }
}
