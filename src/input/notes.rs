const MOST_NOTES: usize = 20;

/// What the user should know of how files were read. Past a few, notes are only counted.
#[derive(Debug, Default)]
pub(super) struct Notes {
    shown: Vec<String>,
    more: u64,
    marks: u64,
}

impl Notes {
    pub fn push(&mut self, note: String) {
        if self.shown.len() < MOST_NOTES { self.shown.push(note) } else { self.more += 1 }
    }

    pub fn absorb(&mut self, other: Self) {
        self.extend(other.shown);
        self.more += other.more;
        self.marks += other.marks;
    }

    /// Counts marks that were dropped.
    pub fn count_marks(&mut self, marks: u64) {
        self.marks += marks;
    }

    pub fn take(&mut self) -> Vec<String> {
        let Self { mut shown, more, marks } = std::mem::take(self);
        shown.extend((more > 0).then(|| format!("and {more} more notes on lines or files")));
        shown.extend((marks > 0).then(|| {
            format!("skipped {marks} mark{}, as asked", if marks == 1 { "" } else { "s" })
        }));
        shown
    }
}

impl Extend<String> for Notes {
    fn extend<I: IntoIterator<Item = String>>(&mut self, notes: I) {
        notes.into_iter().for_each(|note| self.push(note));
    }
}
