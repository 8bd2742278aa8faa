//! How each file of a recording begins, by which files that hold the same games are noticed.

use crate::{
    game::{Fingerprint, LONGEST_FINGERPRINT, Rules, SourceKind},
    numbers::sorting::sort_by,
};

#[derive(Default)]
pub(super) struct FileStarts {
    closed: Vec<(Start, Fingerprint)>,
    /// The file being read, and its first symbols.
    open: Option<(Start, Vec<u8>)>,
    symbols_read: u64,
}

struct Start {
    name: String,
    symbols_before: u64,
}

impl FileStarts {
    pub fn open(&mut self, name: String, rules: Option<&Rules>) {
        self.close(rules);
        self.open = Some((Start { name, symbols_before: self.symbols_read }, Vec::new()));
    }

    pub fn read(&mut self, symbols: &[u8]) {
        self.symbols_read += symbols.len() as u64;
        if let Some((_, first)) = &mut self.open {
            first.extend(&symbols[..symbols.len().min(LONGEST_FINGERPRINT - first.len())]);
        }
    }

    fn close(&mut self, rules: Option<&Rules>) {
        if let (Some((start, first)), Some(rules)) = (self.open.take(), rules) {
            let fingerprint = Fingerprint::new(rules, &first);
            self.closed.extend(fingerprint.is_telling(rules).then_some((start, fingerprint)));
        }
    }

    /// Of the files that the first `played` symbols reach: the fingerprints of all but the first,
    /// and a note on each two that begin alike.
    pub fn finish(&mut self, rules: &Rules, played: u64) -> (Vec<Fingerprint>, Vec<String>) {
        self.close(Some(rules));
        let mut files = std::mem::take(&mut self.closed);
        files.retain(|(start, _)| start.symbols_before < played);
        // Sorted, a fingerprint is followed by any that it is the start of.
        sort_by(&mut files, |a, b| a.1.cmp(&b.1));
        let what = match rules.source_kind() {
            SourceKind::Independent(_) | SourceKind::Markov(_) => "symbols",
            SourceKind::Deck { .. } => "decks",
        };
        let note = |pair: &[(Start, Fingerprint)]| {
            let [first, second] = [0, 1].map(|at| &pair[at].0.name);
            format!("{first} and {second} begin with the same {what}, which may be counted twice")
        };
        let mut notes = crate::input::Notes::default();
        notes.extend(files.windows(2).filter(|pair| pair[0].1.begins_like(&pair[1].1)).map(note));
        let later = files.into_iter().filter(|(start, _)| start.symbols_before > 0);
        (later.map(|(_, fingerprint)| fingerprint).collect(), notes.take())
    }
}
