//! The elements of each array of a `.npy` file, in C order.

use std::io::{self, BufRead, BufReader, Read};

use tempfile::SpooledTempFile;

use super::{Element, fortran};
use crate::{
    error::{Fallible, Fault, quoted},
    input::open_file::OpenFile,
    sim::stream::symbols::CHUNK,
    system::npy_header::NpyHeader,
};

pub(in crate::input) struct Arrays {
    pub name: String,
    reader: Box<dyn BufRead + Send>,
    /// The present array, if it had to be reordered.
    reordered: Option<BufReader<SpooledTempFile>>,
    pub element: Element,
    pub shape: Vec<u64>,
    /// The elements of the present array that are still to come.
    pub unread: u64,
    bytes: Vec<u8>,
}

/// The next array's header, and its type.
pub(super) fn read_header(reader: &mut impl Read) -> Result<(NpyHeader, Element), String> {
    let header = NpyHeader::read(reader)
        .map_err(|cause| format!("the NumPy header is damaged or cut off ({cause})"))?;
    let descr = header.descr.as_str().unwrap_or("records");
    let element = Element::of(descr).ok_or_else(|| {
        format!(
            "the array's type is {}; save it as numbers or strings, such as uint8",
            quoted(descr)
        )
    })?;
    let bytes = header
        .shape
        .iter()
        .try_fold(element.bytes as u64, |bytes, &axis| bytes.checked_mul(axis.max(1)));
    if bytes.is_none_or(|bytes| bytes >= 1 << 60) {
        return Err("the array's shape is impossibly large".into());
    } else if header.shape.is_empty() && !element.is_string() {
        return Err("the array is a single number".into());
    }
    Ok((header, element))
}

impl Arrays {
    /// Opens the first array.
    pub fn new(input: OpenFile) -> Fallible<Self> {
        let name = input.name.clone();
        let mut reader = input.into_reader();
        let (header, element) =
            read_header(&mut reader).map_err(|problem| Fault::input(&name, problem))?;
        let mut arrays = Self {
            name,
            reader,
            reordered: None,
            element,
            shape: Vec::new(),
            unread: 0,
            bytes: Vec::new(),
        };
        arrays.begin(header, element).map(|()| arrays)
    }

    fn begin(&mut self, header: NpyHeader, element: Element) -> Fallible<()> {
        self.element = element;
        self.unread = header.shape.iter().product();
        self.shape = header.shape;
        let reorder = || {
            fortran::in_c_order(&mut self.reader, &self.shape, element.bytes as u64)
                .map(BufReader::new)
        };
        let reordered = (header.fortran_order && self.unread > 0).then(reorder).transpose();
        self.reordered = reordered.map_err(|cause| self.fault(&self.name, cause))?;
        Ok(())
    }

    fn fault(&self, place: &str, cause: io::Error) -> Fault {
        match cause.kind() {
            io::ErrorKind::UnexpectedEof => Fault::input(
                place,
                format!("the file is cut off; its header promises the shape {:?}", self.shape),
            ),
            _ => Fault::reading(&self.name)(cause),
        }
    }

    /// Whether there are more elements, in this array or in one that was saved after it.
    pub fn has_more(&mut self) -> Fallible<bool> {
        while self.unread == 0 {
            if self.reader.fill_buf().map_err(Fault::reading(&self.name))?.is_empty() {
                return Ok(false);
            }
            let after = |problem| Fault::input(&self.name, format!("after an array, {problem}"));
            let (header, element) = read_header(&mut self.reader).map_err(after)?;
            self.begin(header, element)?;
        }
        Ok(true)
    }

    /// The next bytes of an array of bytes, as far as they are at hand. An error will come again in `read`.
    pub fn at_hand(&mut self) -> &[u8] {
        let bytes = match &mut self.reordered {
            _ if self.unread == 0 => return &[],
            Some(reordered) => reordered.fill_buf(),
            None => self.reader.fill_buf(),
        };
        let bytes = bytes.unwrap_or_default();
        &bytes[..self.unread.min(bytes.len() as u64) as usize]
    }

    /// Passes over some of the bytes at hand.
    pub fn pass(&mut self, bytes: usize) {
        self.unread -= bytes as u64;
        match &mut self.reordered {
            Some(reordered) => reordered.consume(bytes),
            None => self.reader.consume(bytes),
        }
    }

    /// The bytes of the present array's next elements: at least one, and at most `most`.
    pub fn read(&mut self, most: u64, place: impl FnOnce(&str) -> String) -> Fallible<&[u8]> {
        let elements = self.unread.min(most).min((CHUNK / self.element.bytes).max(1) as u64);
        self.unread -= elements;
        self.bytes.resize(elements as usize * self.element.bytes, 0);
        let read = match &mut self.reordered {
            Some(reordered) => reordered.read_exact(&mut self.bytes),
            None => self.reader.read_exact(&mut self.bytes),
        };
        read.map_err(|cause| self.fault(&place(&self.name), cause))?;
        Ok(&self.bytes)
    }
}
