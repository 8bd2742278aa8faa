//! Reads a NumPy array whose last axis is a row.

use std::io::{self, BufRead, Read, Seek, SeekFrom};

use half::f16;

use super::{
    Notes, Reached, RowReader,
    open_file::{OpenFile, Seekable},
};
use crate::{Fault, bytes::word_of, error::Fallible, npy_header::Header, symbols::CHUNK};

/// An array in Fortran order is turned into rows this many elements at a time.
const TRANSPOSED: u64 = 1 << 20;

#[derive(Clone, Copy)]
enum Kind {
    Unsigned,
    Signed,
    Float,
    Complex,
}

/// How one number is stored.
#[derive(Clone, Copy)]
struct Element {
    kind: Kind,
    bytes: usize,
    big_endian: bool,
}

impl Element {
    /// From a type such as `<u4`: the byte order, the kind, and the bytes.
    fn of(header: &Header) -> Option<Self> {
        let descr = header.descr.as_str()?;
        let (kind, bytes) = descr.strip_prefix(['<', '>', '|'])?.split_at_checked(1)?;
        let bytes = bytes.parse().ok()?;
        let kind = match (kind, bytes) {
            ("b" | "u", 1..=8) => Kind::Unsigned,
            ("i", 1..=8) => Kind::Signed,
            ("f", 2 | 4 | 8) => Kind::Float,
            ("c", 8 | 16) => Kind::Complex,
            _ => return None,
        };
        Some(Self { kind, bytes, big_endian: descr.starts_with('>') })
    }

    fn value(self, bytes: &[u8]) -> f64 {
        let bits = word_of(bytes, self.big_endian);
        match (self.kind, bytes.len()) {
            (Kind::Complex, size) => {
                let part = |bytes| Self { kind: Kind::Float, ..self }.value(bytes);
                if part(&bytes[size / 2..]) == 0.0 { part(&bytes[..size / 2]) } else { f64::NAN }
            }
            (Kind::Float, 2) => f16::from_bits(bits as u16).into(),
            (Kind::Float, 4) => f32::from_bits(bits as u32).into(),
            (Kind::Float, _) => f64::from_bits(bits),
            (Kind::Signed, size) => ((bits << (64 - 8 * size)) as i64 >> (64 - 8 * size)) as f64,
            (Kind::Unsigned, _) => bits as f64,
        }
    }
}

/// An array in Fortran order, of which some rows at a time are gathered from its columns.
struct Columns {
    file: Box<dyn Seekable>,
    data_start: u64,
    first_row: u64,
    rows: u64,
    /// Column after column.
    gathered: Vec<u8>,
}

pub(super) struct NpyRows {
    name: String,
    reader: Box<dyn BufRead + Send>,
    columns: Option<Columns>,
    element: Element,
    /// The symbol that each of the numbers 0 to 9 stands for.
    digits: [Option<u8>; 10],
    leading_axes: Vec<u64>,
    rows: u64,
    row_length: u64,
    /// The rows begun, and how much of the last is still to be read.
    row: u64,
    unread: u64,
    bytes: Vec<u8>,
}

impl NpyRows {
    pub fn new(mut input: OpenFile, faces: Option<&str>) -> Fallible<Self> {
        let (name, file, mut reader) =
            (input.name.clone(), input.seekable.take(), input.into_reader());
        let fault = |problem: String| Fault::input(&name, problem);
        let header = Header::read(&mut reader)
            .map_err(|cause| fault(format!("the NumPy header is damaged or cut off ({cause})")))?;
        let data_start = header.size;
        let element = Element::of(&header).ok_or_else(|| {
            let descr = crate::error::quoted(header.descr.as_str().unwrap_or("records"));
            fault(format!("the array's type is {descr}; save it as numbers, such as uint8"))
        })?;
        let (&row_length, leading_axes) = header
            .shape
            .split_last()
            .ok_or_else(|| fault("the array is a single number".into()))?;
        let rows = leading_axes.iter().try_fold(1u64, |rows, &axis| rows.checked_mul(axis));
        let fits =
            |rows: &u64| rows.checked_mul(row_length).is_some_and(|elements| elements < 1 << 58);
        let rows = rows
            .filter(fits)
            .ok_or_else(|| fault("the array's shape is impossibly large".into()))?;

        let columns = match file {
            _ if !header.fortran_order || rows <= 1 => None,
            Some(file) if row_length <= TRANSPOSED => {
                Some(Columns { file, data_start, first_row: 0, rows: 0, gathered: Vec::new() })
            }
            Some(_) => {
                return Err(fault(format!(
                    "rows in Fortran order are limited to {TRANSPOSED} numbers; save it in C order"
                )));
            }
            None => {
                return Err(fault(
                    "an array in Fortran order cannot come through a pipe; give the file's name"
                        .into(),
                ));
            }
        };
        let symbol = |digit: char| faces.unwrap_or("01").chars().position(|face| face == digit);
        let digits = std::array::from_fn(|digit| {
            symbol(char::from(b'0' + digit as u8)).map(|symbol| symbol as u8)
        });
        let (leading_axes, rows) = (leading_axes.to_vec(), if row_length == 0 { 0 } else { rows });
        Ok(Self {
            name,
            reader,
            columns,
            element,
            digits,
            leading_axes,
            rows,
            row_length,
            row: 0,
            unread: 0,
            bytes: Vec::new(),
        })
    }

    /// Fills `bytes` with the next piece of the present row.
    fn read_bytes(&mut self) -> io::Result<()> {
        let size = self.element.bytes;
        let Some(columns) = &mut self.columns else {
            let elements = self.unread.min(CHUNK as u64);
            self.unread -= elements;
            self.bytes.resize(elements as usize * size, 0);
            return self.reader.read_exact(&mut self.bytes);
        };
        // Rows are numbered with the last axis running fastest, but stored with the first.
        let (mut stored, mut rest) = (0, self.row - 1);
        for axis in self.leading_axes.iter().rev() {
            (stored, rest) = (stored * axis + rest % axis, rest / axis);
        }
        if !(columns.first_row..columns.first_row + columns.rows).contains(&stored) {
            let is_in_order = self.leading_axes.contains(&self.rows);
            let batch = TRANSPOSED / self.row_length;
            let batch = if is_in_order || self.rows <= batch { batch } else { 1 };
            columns.first_row = stored / batch * batch;
            columns.rows = batch.min(self.rows - columns.first_row);
            columns.gathered.resize((columns.rows * self.row_length) as usize * size, 0);
            for (bytes, column) in
                columns.gathered.chunks_mut(columns.rows as usize * size).zip(0..)
            {
                let element = column * self.rows + columns.first_row;
                columns.file.seek(SeekFrom::Start(columns.data_start + element * size as u64))?;
                columns.file.read_exact(bytes)?;
            }
        }
        let elements = columns.gathered.chunks(size).skip((stored - columns.first_row) as usize);
        self.bytes.clear();
        self.bytes.extend(elements.step_by(columns.rows as usize).flatten());
        self.unread = 0;
        Ok(())
    }
}

impl RowReader for NpyRows {
    fn read(&mut self, symbols: &mut Vec<u8>, _notes: &mut Notes) -> Fallible<Reached> {
        if self.unread == 0 {
            if self.row == self.rows {
                return Ok(Reached::EndOfFile);
            }
            (self.row, self.unread) = (self.row + 1, self.row_length);
        }
        self.read_bytes().map_err(|cause| match cause.kind() {
            io::ErrorKind::UnexpectedEof => Fault::input(
                self.place(),
                format!("the file is cut off; its header promises {} rows", self.rows),
            ),
            _ => Fault::reading(&self.name)(cause),
        })?;
        let is_plain = self.element.bytes == 1 && self.digits[..2] == [Some(0), Some(1)];
        if is_plain && self.bytes.iter().fold(0, |seen, byte| seen | byte) < 2 {
            symbols.extend(&self.bytes);
        } else {
            for bytes in self.bytes.chunks(self.element.bytes) {
                let value = self.element.value(bytes);
                let symbol =
                    self.digits.get(value as usize).filter(|_| value == f64::from(value as u8));
                let problem = || {
                    format!(
                        "{value} is not a symbol of this game; 1 is heads or red, and 0 tails or black"
                    )
                };
                symbols.push(
                    symbol
                        .copied()
                        .flatten()
                        .ok_or_else(|| Fault::input(self.place(), problem()))?,
                );
            }
        }
        Ok(if self.unread == 0 { Reached::EndOfRow } else { Reached::MidRow })
    }

    fn place(&self) -> String {
        format!("{}, row {}", self.name, self.row)
    }
}
