//! How a die's faces are typed: `d20`, `2d6`, `2-12`, `A-Z`, `00,0-36`, or side by side as in `ACGT`.

use crate::{
    error::{Fallible, quoted, require},
    limits,
    options::{DIE, WEIGHTS},
};

/// The most characters in a face.
const LONGEST_NAME: usize = 64;
const HYPHENS: [char; 2] = ['-', '–'];

/// Reads digits alone, where `parse` would also take a sign.
fn whole_number(text: &str) -> Option<u64> {
    if text.bytes().all(|digit| digit.is_ascii_digit()) { text.parse().ok() } else { None }
}

/// How many dice `2d6` or `d20` has, and how many sides each.
fn dice(text: &str) -> Option<(u64, u64)> {
    let (count, sides) = text.split_once(['d', 'D'])?;
    Some((if count.is_empty() { 1 } else { whole_number(count)? }, whole_number(sides)?))
        .filter(|&(count, _)| count > 0)
}

/// The first and last face of `d20` or `2-12`.
pub(crate) fn numbered_range(text: &str) -> Option<(u64, u64)> {
    dice(text).filter(|&(count, _)| count == 1).or_else(|| ends_of_numbers(text))
}

fn ends_of_numbers(text: &str) -> Option<(u64, u64)> {
    let (first, last) = text.split_once(HYPHENS)?;
    Some((whole_number(first)?, whole_number(last)?)).filter(|(first, last)| first < last)
}

fn ends_of_letters(text: &str) -> Option<(char, char)> {
    let [first, hyphen, last] = text.chars().collect::<Vec<_>>().try_into().ok()?;
    let are_of_one_case =
        [char::is_lowercase, char::is_uppercase].iter().any(|is| is(first) && is(last));
    (HYPHENS.contains(&hyphen) && are_of_one_case && first < last).then_some((first, last))
}

/// The ways in which each total of `2d6` can be thrown, from the lowest. `None` unless the `text`,
/// which [`read`] has accepted, is a sum of several dice.
pub(crate) fn weights_of_a_sum(text: &str) -> Option<Vec<u64>> {
    let (count, sides) = dice(text).filter(|&(count, _)| count > 1)?;
    let sides = sides as usize;
    let with_one_more = |ways: Vec<u64>, _| {
        let total =
            |at: usize| ways[at.saturating_sub(sides - 1)..ways.len().min(at + 1)].iter().sum();
        (0..ways.len() + sides - 1).map(total).collect()
    };
    Some((0..count).fold(vec![1], with_one_more))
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

/// Whether any face has several characters, so that patterns need separators.
pub(super) fn are_long(faces: &[String]) -> bool {
    faces.iter().any(|face| face.chars().count() > 1)
}

/// A face for each character.
pub(super) fn side_by_side(text: &str) -> Vec<String> {
    text.chars().map(String::from).collect()
}

/// The faces that `text` names, in any of the notations. [`check`] says whether they make a die.
pub(crate) fn read(text: &str) -> Fallible<Vec<String>> {
    if let Some((count, sides)) = dice(text) {
        return numbered(text, count, count.saturating_mul(sides));
    } else if !is_list(text) {
        return Ok(in_range(text)?.unwrap_or_else(|| side_by_side(text)));
    }
    let mut faces = Vec::new();
    for item in text.split(',').map(str::trim) {
        faces.extend(in_range(item)?.unwrap_or_else(|| vec![item.into()]));
    }
    Ok(faces)
}

/// The faces of `2-12` or `A-Z`.
fn in_range(text: &str) -> Fallible<Option<Vec<String>>> {
    if let Some((first, last)) = ends_of_letters(text) {
        check_ends(text, first.into(), last.into())?;
        return Ok(Some((first..=last).map(String::from).collect()));
    }
    ends_of_numbers(text).map(|(first, last)| numbered(text, first, last)).transpose()
}

fn numbered(text: &str, first: u64, last: u64) -> Fallible<Vec<String>> {
    check_ends(text, first, last).map(|()| (first..=last).map(|face| face.to_string()).collect())
}

fn check_ends(text: &str, first: u64, last: u64) -> Fallible<()> {
    let limit = limits::FACES as u64;
    require!(
        first < last && last - first < limit,
        about = DIE,
        [DIE, " ", quoted(text), " is not a die of 2 to {limit} faces"]
    );
    Ok(())
}

/// A warning for faces that were probably meant as something else: `20` as `d20`, or `6-1` as a range.
pub(crate) fn note(faces: &[String]) -> Option<String> {
    if let Some(advice) = advice(faces) {
        return Some(format!("this die has only the faces {}; {advice}", faces.join(" and ")));
    }
    // The d of an alphabet joins nothing.
    let joins = |three: &[String]| {
        three[1].contains(HYPHENS) && three[1].chars().count() == 1
            || three[1].eq_ignore_ascii_case("d") && !three[0].eq_ignore_ascii_case("c")
    };
    let is_like_a_range = |face: &String| {
        face.split_once(HYPHENS).is_some_and(|(first, last)| {
            [first, last].iter().all(|end| end.chars().count() == 1 || whole_number(end).is_some())
        })
    };
    let starts_like_dice =
        faces.len() > 2 && faces[0].eq_ignore_ascii_case("d") && whole_number(&faces[1]).is_some();
    (faces.windows(3).any(joins)
        || starts_like_dice
        || faces.iter().any(|face| {
            is_like_a_range(face) || dice(face).is_some() && !face.starts_with(['d', 'D'])
        }))
    .then(|| {
        let listed = Vec::from_iter(faces.iter().map(|face| quoted(face))).join(", ");
        format!(
            "this die has the {} faces {listed}; a range is written 1-6 or A-Z, and dice d6 or 2d6",
            faces.len()
        )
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
    let has_long_names = are_long(faces);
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
    fn a_sum_has_its_weights() {
        assert_eq!(weights_of_a_sum("2d6").unwrap(), [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]);
        assert_eq!(weights_of_a_sum("63d2").unwrap().iter().sum::<u64>(), 1 << 63);
        assert_eq!(weights_of_a_sum("1d6"), None);
    }

    #[test]
    fn what_looks_like_a_range_or_dice_but_is_not_gets_a_note() {
        let has_note = |text| note(&read(text).unwrap()).is_some();
        assert!(["6-1", "a-Z", "2d6+1", "d6+1", "20", "9-1,x"].into_iter().all(has_note));
        assert!(
            !["A-Z", "abcdef", "d6", "2d6", "-1,0,1", "+-", "off-white,red"]
                .into_iter()
                .any(has_note)
        );
    }

    #[test]
    fn each_notation_gives_its_faces_and_is_typed_back() {
        let cases = [
            ("d4", "1 2 3 4"),
            ("D3", "1 2 3"),
            ("8-11", "8 9 10 11"),
            ("red, black", "red black"),
            ("-1,0,1", "-1 0 1"),
            ("d,6", "d 6"),
            ("a-d", "a b c d"),
            ("a-Z", "a - Z"),
            ("1d4", "1 2 3 4"),
            ("2D3", "2 3 4 5 6"),
            ("00,0-2,X-Z", "00 0 1 2 X Y Z"),
            ("a,-,z", "a - z"),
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
            ["d1", "d65", "13d6", "2d0", "0,1-99", "0-64", "0-18446744073709551615"]
                .iter()
                .all(|text| read(text).is_err())
        );
    }
}
