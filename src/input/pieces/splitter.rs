use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

pub(super) const DELIMITERS: [u8; 5] = [b',', b';', b'\t', b'|', b' '];

/// The cells of one whole line.
pub(in crate::input) fn cells_of(line: &[u8], delimiter: u8) -> Vec<String> {
    let mut splitter = Splitter::new(delimiter);
    let cells = if splitter.take(&[line, b"\n"].concat()) { splitter.cells() } else { Vec::new() };
    cells.into_iter().map(|cell| String::from_utf8_lossy(cell).trim().into()).collect()
}

/// Splits rows into cells, following quotes.
pub(in crate::input) struct Splitter {
    reader: Reader,
    delimiter: u8,
    /// The cells of the row so far, one after another, and where each ends.
    text: Vec<u8>,
    ends: Vec<usize>,
}

impl Splitter {
    pub fn new(delimiter: u8) -> Self {
        let reader = ReaderBuilder::new().delimiter(delimiter).build();
        Self { reader, delimiter, text: Vec::new(), ends: Vec::new() }
    }

    pub fn start_row(&mut self) {
        self.reader.reset();
        self.text.clear();
        self.ends.clear();
    }

    /// Takes more of the row, and returns whether that ended it.
    pub fn take(&mut self, piece: &[u8]) -> bool {
        // To the reader, an empty piece is the end of the file.
        if piece.is_empty() {
            return false;
        }
        let bytes = self.text.len();
        let cells = self.ends.len();
        self.text.resize(bytes + piece.len() + 1, 0);
        self.ends.resize(cells + piece.len() + 1, 0);
        let (result, _, more_bytes, more_cells) =
            self.reader.read_record(piece, &mut self.text[bytes..], &mut self.ends[cells..]);
        self.text.truncate(bytes + more_bytes);
        self.ends.truncate(cells + more_cells);
        result == ReadRecordResult::Record
    }

    pub fn cells(&self) -> Vec<&[u8]> {
        let cell = |at: usize| {
            self.text[if at == 0 { 0 } else { self.ends[at - 1] }..self.ends[at]].trim_ascii()
        };
        // Spaces line columns up, so a run of them is one delimiter.
        (0..self.ends.len())
            .map(cell)
            .filter(|cell| self.delimiter != b' ' || !cell.is_empty())
            .collect()
    }
}
