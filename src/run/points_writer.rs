//! Writes the points of each game that a run plays.

use std::{
    fmt::Write as _,
    io::{self, BufWriter, Seek, Write},
    path::{Path, PathBuf},
};

use crate::{
    error::{Fallible, Fault, require},
    game::Game,
    options::SAVE_POINTS,
    system::{
        atomic_file::AtomicFile,
        npy_header::{self, INT32},
        spreadsheet,
    },
};

/// Writes a game a row and a player a column. The file appears only once it is whole.
#[derive(Debug)]
pub(super) struct PointsWriter {
    path: PathBuf,
    file: BufWriter<AtomicFile>,
    /// Otherwise it is a `.npy` of `int32`, which is signed so that two columns can be subtracted.
    is_csv: bool,
    players: usize,
    games_written: u64,
}

fn cannot_write(path: &Path) -> impl FnOnce(io::Error) -> Fault {
    |cause| Fault::writing(path.display())(cause).about(SAVE_POINTS)
}

/// The players' patterns. They are quoted, so that 001 and 6,6 stay as they are.
fn csv_header(game: &Game) -> String {
    let cell = |name: &String| format!("\"{}\"", spreadsheet::text(name).replace('"', "\"\""));
    Vec::from_iter(game.patterns().iter().map(cell)).join(",") + "\n"
}

impl PointsWriter {
    pub fn create(path: &Path, game: &Game) -> Fallible<Self> {
        let ends_in =
            |wanted| path.extension().is_some_and(|found| found.eq_ignore_ascii_case(wanted));
        require!(
            (ends_in("npy") || ends_in("csv")) && !path.is_dir(),
            about = SAVE_POINTS,
            [SAVE_POINTS, " writes a NumPy or CSV file; give it a name that ends in .npy or .csv"]
        );
        let is_csv = ends_in("csv");
        let mut file =
            BufWriter::new(AtomicFile::create_unnamed(path).map_err(cannot_write(path))?);
        // An array's header only holds its place until the shape is known.
        let header =
            if is_csv { csv_header(game).into_bytes() } else { npy_header::for_rows(INT32, 0, 0) };
        file.write_all(&header).map_err(cannot_write(path))?;
        Ok(Self { path: path.into(), file, is_csv, players: game.player_count(), games_written: 0 })
    }

    pub fn games_written(&self) -> u64 {
        self.games_written
    }

    /// Appends whole games, a number for each player.
    pub fn write(&mut self, points: &[u32]) -> Fallible<()> {
        let bytes = if self.is_csv {
            let mut text = String::new();
            for (number, place) in points.iter().zip((1..=self.players).cycle()) {
                _ = write!(text, "{number}{}", if place == self.players { '\n' } else { ',' });
            }
            text.into_bytes()
        } else {
            points.iter().flat_map(|number| number.to_le_bytes()).collect()
        };
        self.games_written += (points.len() / self.players) as u64;
        self.file.write_all(&bytes).map_err(cannot_write(&self.path))
    }

    /// Returns what the user should be told. The file is left as it was unless the draft holds all
    /// the `games` that were played.
    pub fn finish(self, games: u64) -> Fallible<Option<String>> {
        let Self { path, file, is_csv, players, games_written } = self;
        if games_written != games || games == 0 {
            return Ok(Some(format!(
                "{} was not written, as the run ended too soon",
                path.display()
            )));
        }
        let commit = || {
            let mut file = file.into_inner().map_err(|failed| failed.into_error())?;
            if !is_csv {
                file.rewind()?;
                file.write_all(&npy_header::for_rows(INT32, games, players as u64))?;
            }
            file.commit()
        };
        commit().map(|_| None).map_err(cannot_write(&path))
    }
}
