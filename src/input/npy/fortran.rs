//! Puts an array in Fortran order into C order, in constant memory and linear time.

use std::io::{self, Read, Seek, SeekFrom, Write};

use tempfile::SpooledTempFile;

use super::SPOOLED_BYTES;

const TILE_BYTES: u64 = 1 << 22;

/// The last axis is stored slowest. Each pass moves the slowest axis behind those that are still
/// out of order, where it joins the element.
pub(super) fn in_c_order(
    data: impl Read,
    shape: &[u64],
    element_bytes: u64,
) -> io::Result<SpooledTempFile> {
    let mut elements = shape.iter().product::<u64>();
    let mut size = element_bytes;
    let mut file = SpooledTempFile::new(SPOOLED_BYTES);
    if io::copy(&mut data.take(elements * size), &mut file)? < elements * size {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    for &axis in shape.iter().rev().filter(|&&axis| axis > 1) {
        elements /= axis;
        if elements > 1 {
            file = transposed(&mut file, (axis, elements), size, TILE_BYTES)?;
        }
        size *= axis;
    }
    file.rewind().map(|()| file)
}

/// Turns a matrix about its diagonal a tile at a time, so that both files are used in long runs.
fn transposed(
    from: &mut SpooledTempFile,
    (rows, columns): (u64, u64),
    size: u64,
    tile_bytes: u64,
) -> io::Result<SpooledTempFile> {
    let mut to = SpooledTempFile::new(SPOOLED_BYTES);
    let room = (tile_bytes / size).max(1);
    let tile_rows = room.isqrt().max(room / columns).min(rows);
    let tile_columns = room / tile_rows;
    let mut tile = Vec::new();
    let mut turned = Vec::new();
    for top in (0..rows).step_by(tile_rows as usize) {
        for left in (0..columns).step_by(tile_columns as usize) {
            let height = tile_rows.min(rows - top);
            let width = tile_columns.min(columns - left);
            let start = (top * columns + left) * size;
            let end = (left * rows + top) * size;
            if room == 1 {
                from.seek(SeekFrom::Start(start))?;
                to.seek(SeekFrom::Start(end))?;
                io::copy(&mut Read::take(&mut *from, size), &mut to)?;
                continue;
            }
            // Runs that span the whole matrix follow on from each other.
            tile.resize((height * width * size) as usize, 0);
            let run = if width == columns { tile.len() } else { (width * size) as usize };
            for (bytes, row) in tile.chunks_mut(run).zip(0..) {
                from.seek(SeekFrom::Start(start + row * columns * size))?;
                from.read_exact(bytes)?;
            }
            turned.clear();
            for column in 0..width as usize {
                turned.extend(
                    tile.chunks(size as usize).skip(column).step_by(width as usize).flatten(),
                );
            }
            let run = if height == rows { turned.len() } else { (height * size) as usize };
            for (bytes, column) in turned.chunks(run).zip(0..) {
                to.seek(SeekFrom::Start(end + column * rows * size))?;
                to.write_all(bytes)?;
            }
        }
    }
    Ok(to)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::testing::seeded;

    fn contents(mut file: SpooledTempFile) -> Vec<u8> {
        let mut bytes = Vec::new();
        file.rewind().and_then(|()| file.read_to_end(&mut bytes)).unwrap();
        bytes
    }

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn every_shape_comes_out_in_c_order(shape in prop::collection::vec(1..5u64, 1..5)) {
            let stored: Vec<u8> = (0..shape.iter().product::<u64>()).map(|at| at as u8).collect();
            let place = |at: &u8| shape.iter().rev().fold((0, u64::from(*at)), |(place, rest), axis| (place * axis + rest % axis, rest / axis)).0 as u8;
            prop_assert_eq!(contents(in_c_order(&stored[..], &shape, 1).unwrap()), Vec::from_iter(stored.iter().map(place)));
        }

        #[test]
        fn the_size_of_a_tile_changes_nothing(rows in 1..12u64, columns in 1..12u64, size in 1..3u64, tile_bytes in 1..60u64) {
            let mut file = SpooledTempFile::new(SPOOLED_BYTES);
            file.write_all(&Vec::from_iter((0..rows * columns * size).map(|at| at as u8))).unwrap();
            let [small, whole] = [tile_bytes, TILE_BYTES].map(|bytes| contents(transposed(&mut file, (rows, columns), size, bytes).unwrap()));
            prop_assert_eq!(small, whole);
        }
    }
}
