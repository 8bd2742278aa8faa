//! Reads and writes the header of a NumPy `.npy` file.
//!
//! ```text
//! \x93NUMPY  1 0      118 0   {'descr': '|u1', 'fortran_order': False, 'shape': (10, 52), }
//! magic      version  length  a Python dictionary, padded to that length
//! ```

use std::io::{self, Read};

use serde::Deserialize;

pub(crate) const MAGIC: &[u8] = b"\x93NUMPY";
const LONGEST_DICTIONARY: u64 = 1 << 20;
/// A header that we write has this size whatever the shape, so it can be filled in last.
const WRITTEN_BYTES: usize = 128;

#[derive(Debug, Deserialize, PartialEq)]
pub(crate) struct NpyHeader {
    /// A string such as `<u4`, or for an array of records a list.
    pub descr: serde_json::Value,
    pub fortran_order: bool,
    pub shape: Vec<u64>,
    /// The bytes before the data.
    #[serde(skip)]
    pub size: u64,
}

impl NpyHeader {
    pub fn read(reader: &mut impl Read) -> io::Result<Self> {
        let mut start = [0; 8];
        reader.read_exact(&mut start)?;
        let major_version = start[MAGIC.len()];
        let field_bytes = if major_version == 1 { 2 } else { 4 };
        let mut length_field = [0; 8];
        reader.read_exact(&mut length_field[..field_bytes])?;
        let length = u64::from_le_bytes(length_field);
        if !start.starts_with(MAGIC)
            || !(1..=3).contains(&major_version)
            || length > LONGEST_DICTIONARY
        {
            return Err(io::Error::other("its version or length is not NumPy's"));
        }
        let mut dictionary = vec![0; length as usize];
        reader.read_exact(&mut dictionary)?;
        let header = serde_json::from_str(&as_json(&String::from_utf8_lossy(&dictionary)))
            .map_err(|_| io::Error::other("it does not give a type, an order and a shape"))?;
        let before_dictionary = (start.len() + field_bytes) as u64;
        Ok(Self { size: before_dictionary + length, ..header })
    }
}

/// The dictionary differs from JSON only in its punctuation. Python 2 put `L` after long integers.
fn as_json(dictionary: &str) -> String {
    let changes = [
        ("'", "\""),
        ("(", "["),
        (")", "]"),
        ("True", "true"),
        ("False", "false"),
        ("L,", ","),
        ("L]", "]"),
        (",]", "]"),
        (",}", "}"),
    ];
    let compact: String = dictionary.split_whitespace().collect();
    changes.into_iter().fold(compact, |text, (python, json)| text.replace(python, json))
}

/// The types of number that are written, as NumPy names them.
pub(crate) const UINT8: &str = "|u1";
pub(crate) const INT32: &str = "<i4";

/// The header of an array in C order.
pub(crate) fn for_rows(number_type: &str, rows: u64, row_length: u64) -> Vec<u8> {
    let shape = (rows, row_length);
    let dictionary =
        format!("{{'descr': '{number_type}', 'fortran_order': False, 'shape': {shape:?}, }}");
    // The version and the length take two bytes each, and the newline one.
    let padded = format!("{dictionary:width$}\n", width = WRITTEN_BYTES - MAGIC.len() - 5);
    [MAGIC, &[1, 0], &(padded.len() as u16).to_le_bytes(), padded.as_bytes()].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(version: u8, dictionary: &str) -> io::Result<NpyHeader> {
        let length = (dictionary.len() as u32).to_le_bytes();
        let length = &length[..if version == 1 { 2 } else { 4 }];
        NpyHeader::read(&mut &[MAGIC, &[version, 0], length, dictionary.as_bytes()].concat()[..])
    }

    #[test]
    fn every_version_and_style_of_dictionary_is_read() {
        let cases = [
            (1, "{'descr': '<i8', 'fortran_order': True, 'shape': (7,), }  \n", &[7][..]),
            (2, "{\"shape\":(3L, 52L),\"fortran_order\":True,\"descr\":\"<i8\"}", &[3, 52]),
            (3, "{'descr': '<i8', 'fortran_order': True, 'shape': ()}", &[]),
        ];
        for (version, dictionary, shape) in cases {
            let header = read(version, dictionary).unwrap();
            assert_eq!(
                (header.descr.as_str(), header.fortran_order, &*header.shape),
                (Some("<i8"), true, shape)
            );
        }
        let written = NpyHeader::read(&mut &for_rows(UINT8, u64::MAX, 4096)[..]).unwrap();
        assert_eq!((written.shape, written.size), (vec![u64::MAX, 4096], 128));
    }

    #[test]
    fn a_damaged_header_is_an_error() {
        for (version, dictionary) in [
            (4, "{'descr': '<i8', 'fortran_order': True, 'shape': ()}"),
            (1, "{'descr': '<i8', 'shape': (1,)}"),
            (1, "{'descr': '<i8', 'fortran_order': True, 'shape': (-1,)}"),
            (1, &"(".repeat(9999)),
        ] {
            assert!(read(version, dictionary).is_err());
        }
    }
}
