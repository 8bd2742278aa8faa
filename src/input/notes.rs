use super::ReadAs;
use crate::numbers::digits::counted_plainly;

const MOST_NOTES: usize = 20;
/// Of many files that are read alike, only so many are shown.
const MOST_ALIKE: usize = 2;

/// What the user should know of how files were read. Past a few, notes are only counted.
#[derive(Debug, Default)]
pub(crate) struct Notes {
    shown: Vec<String>,
    more: u64,
    marks: u64,
    read_as: Vec<ReadAs>,
}

impl Notes {
    pub fn push(&mut self, note: String) {
        if self.shown.len() < MOST_NOTES { self.shown.push(note) } else { self.more += 1 }
    }

    pub fn absorb(&mut self, other: Self) {
        self.extend(other.shown);
        self.more += other.more;
        self.marks += other.marks;
        other.read_as.into_iter().for_each(|file| self.read_as(file));
    }

    pub fn read_as(&mut self, file: ReadAs) {
        let form = |file: &ReadAs| (file.notation.clone(), file.lines_before_data, file.bits);
        let alike = self.read_as.iter().filter(|other| form(other) == form(&file)).count();
        if alike < MOST_ALIKE && self.read_as.len() < MOST_NOTES {
            self.read_as.push(file);
        }
    }

    pub fn take_read_as(&mut self) -> Vec<ReadAs> {
        std::mem::take(&mut self.read_as)
    }

    pub fn part_of_a_word(&mut self, left: usize) {
        self.push(match left {
            1 => "the last byte is less than a word, and was left out".into(),
            _ => format!("the last {left} bytes are less than a word, and were left out"),
        });
    }

    /// Counts marks that were dropped.
    pub fn count_marks(&mut self, marks: u64) {
        self.marks += marks;
    }

    pub fn take(&mut self) -> Vec<String> {
        let mut shown = std::mem::take(&mut self.shown);
        let more = std::mem::take(&mut self.more);
        let marks = std::mem::take(&mut self.marks);
        shown.extend((more > 0).then(|| format!("and {more} more notes on lines or files")));
        shown.extend(
            (marks > 0).then(|| format!("skipped {}, as asked", counted_plainly(marks, "mark"))),
        );
        shown
    }
}

impl Extend<String> for Notes {
    fn extend<I: IntoIterator<Item = String>>(&mut self, notes: I) {
        notes.into_iter().for_each(|note| self.push(note));
    }
}
