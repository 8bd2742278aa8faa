const MOST_NOTES: usize = 20;

/// What the user should know of how files were read. Past a few, notes are only counted.
#[derive(Debug, Default)]
pub(super) struct Notes {
    shown: Vec<String>,
    more: u64,
}

impl Notes {
    pub fn push(&mut self, note: String) {
        if self.shown.len() < MOST_NOTES { self.shown.push(note) } else { self.more += 1 }
    }

    pub fn take(&mut self) -> Vec<String> {
        let Self { mut shown, more } = std::mem::take(self);
        shown.extend((more > 0).then(|| format!("and {more} more notes on lines or files")));
        shown
    }
}

impl Extend<String> for Notes {
    fn extend<I: IntoIterator<Item = String>>(&mut self, notes: I) {
        notes.into_iter().for_each(|note| self.push(note));
    }
}
