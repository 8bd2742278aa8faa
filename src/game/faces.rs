//! How a die's faces are typed: `d20`, `2-12`, `red,black,green`, or side by side as in `ACGT`.

use crate::{
    error::{Fallible, quoted, require},
    limits,
    options::{DIE, WEIGHTS},
};

/// The most characters in a face.
const LONGEST_NAME: usize = 64;

/// Reads digits alone, where `parse` would also take a sign.
fn whole_number(text: &str) -> Option<u64> {
    if text.bytes().all(|digit| digit.is_ascii_digit()) { text.parse().ok() } else { None }
}

/// The first and last face of `d20` or `2-12`.
pub(crate) fn numbered_range(text: &str) -> Option<(u64, u64)> {
    if let Some(sides) = text.strip_prefix(['d', 'D']) {
        return Some((1, whole_number(sides)?));
    }
    let (first, last) = text.split_once(['-', '–'])?;
    Some((whole_number(first)?, whole_number(last)?)).filter(|(first, last)| first < last)
}

/// Whether commas separate the faces. A lone comma among other marks, as in `.,;`, is itself a
/// face.
fn is_list(text: &str) -> bool {
    match text.split(',').collect::<Vec<_>>()[..] {
        [_] => false,
        [a, b] => [a, b].iter().all(|name| name.chars().any(char::is_alphanumeric)),
        _ => true,
    }
}

/// A face for each character.
pub(super) fn side_by_side(text: &str) -> Vec<String> {
    text.chars().map(String::from).collect()
}

/// The faces that `text` names, in any of the notations. [`check`] says whether they make a die.
pub(crate) fn read(text: &str) -> Fallible<Vec<String>> {
    if let Some((first, last)) = numbered_range(text) {
        let limit = limits::FACES as u64;
        require!(
            first < last && last - first < limit,
            about = DIE,
            [DIE, " ", quoted(text), " is not a die of 2 to {limit} faces"]
        );
        return Ok((first..=last).map(|face| face.to_string()).collect());
    }
    Ok(if is_list(text) {
        text.split(',').map(|name| name.trim().into()).collect()
    } else {
        side_by_side(text)
    })
}

/// Text that [`read`] turns back into these faces.
pub(super) fn typed(faces: &[String]) -> String {
    let is_read_back = |text: &String| read(text).is_ok_and(|read| read == faces);
    let range = format!("{}-{}", faces[0], faces[faces.len() - 1]);
    [faces.concat(), format!("d{}", faces.len()), range]
        .into_iter()
        .find(is_read_back)
        .unwrap_or_else(|| faces.join(","))
}

/// Advice for faces such as `20`, which were probably meant as a number of sides.
pub(super) fn advice(faces: &[String]) -> Option<String> {
    let text = faces.concat();
    if text.len() != faces.len() || text.starts_with('0') {
        return None;
    }
    let sides = whole_number(&text).filter(|sides| (2..=limits::FACES as u64).contains(sides))?;
    Some(format!("for a die numbered 1 to {sides}, write d{sides}"))
}

/// Refuses too few or too many faces, and any that could not be typed or told from another.
pub(crate) fn check(faces: &[String]) -> Fallible<()> {
    let count = faces.len();
    let limit = limits::FACES;
    let advice =
        advice(faces).unwrap_or_else(|| "write it as d6, 2-12, ACGT or red,black,green".into());
    require!(
        (2..=limit).contains(&count),
        about = DIE,
        [DIE, " needs 2 to {limit} faces, and has {count}; {advice}"]
    );
    let has_long_names = faces.iter().any(|face| face.chars().count() > 1);
    for (at, face) in faces.iter().enumerate() {
        let shown = quoted(face);
        let is_visible =
            !face.is_empty() && face.trim() == face && !face.contains(char::is_control);
        require!(is_visible, about = DIE, [DIE, " has the invisible face {shown}; {advice}"]);
        require!(
            face.chars().count() <= LONGEST_NAME,
            about = DIE,
            [DIE, " has the face {shown}; the limit is {LONGEST_NAME} characters"]
        );
        require!(
            !has_long_names || !face.contains(','),
            about = DIE,
            [DIE, " has a comma within the face {shown}"]
        );
        require!(
            !faces[..at].contains(face),
            about = DIE,
            [
                DIE,
                " has the face {shown} twice; give each once, and use ",
                WEIGHTS,
                ", or {advice}"
            ]
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_notation_gives_its_faces_and_is_typed_back() {
        let cases = [
            ("d4", "1 2 3 4"),
            ("D3", "1 2 3"),
            ("8-11", "8 9 10 11"),
            ("red, black", "red black"),
            ("-1,0,1", "-1 0 1"),
            ("d,6", "d 6"),
            ("a-z", "a - z"),
            ("6-1", "6 - 1"),
            (".,;", ". , ;"),
            ("20", "2 0"),
            ("dx", "d x"),
        ];
        for (text, expected) in cases {
            let faces = read(text).unwrap();
            assert_eq!((faces.join(" "), read(&typed(&faces)).unwrap()), (expected.into(), faces));
        }
        assert!(
            ["d1", "d65", "0-64", "0-18446744073709551615"].iter().all(|text| read(text).is_err())
        );
    }
}
