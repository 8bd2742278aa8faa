//! Patterns as a tree in which those that begin alike share a branch.

use super::WILDCARD;

/// The beginning of one or more patterns.
pub(super) struct Prefix<'a> {
    pub symbols: &'a [u8],
    /// Each symbol or wildcard that some pattern goes on with, and the prefix that this makes.
    pub children: Vec<(u8, usize)>,
    /// A bit for each player who has this as a whole pattern.
    pub finishers: u64,
    /// The fewest further symbols that complete a pattern.
    pub least_to_go: usize,
    /// The fewest that complete one whatever they are, if only wildcards are left of it.
    pub sure_to_go: Option<usize>,
}

impl<'a> Prefix<'a> {
    fn new(symbols: &'a [u8]) -> Self {
        Self {
            symbols,
            children: Vec::new(),
            finishers: 0,
            least_to_go: usize::MAX,
            sure_to_go: None,
        }
    }

    /// The prefixes that this one becomes when `symbol` falls.
    pub fn grown_by(&self, symbol: u8) -> impl Iterator<Item = usize> {
        let fits = move |wanted: u8| wanted == symbol || wanted == WILDCARD;
        self.children.iter().filter(move |&&(wanted, _)| fits(wanted)).map(|&(_, child)| child)
    }

    /// Notes a pattern that goes on from here with `rest`.
    fn leads_to(&mut self, rest: &[u8]) {
        self.least_to_go = self.least_to_go.min(rest.len());
        if rest.iter().all(|&symbol| symbol == WILDCARD) {
            self.sure_to_go = Some(self.sure_to_go.map_or(rest.len(), |sure| sure.min(rest.len())));
        }
    }
}

/// Every prefix of the patterns, which come with their `owners`. The first is the empty one.
pub(super) fn prefixes_of<'a>(patterns: &[&'a [u8]], owners: &[usize]) -> Vec<Prefix<'a>> {
    let mut tree = vec![Prefix::new(&[])];
    for (pattern, owner) in patterns.iter().zip(owners) {
        let mut at = 0;
        for (done, &symbol) in pattern.iter().enumerate() {
            tree[at].leads_to(&pattern[done..]);
            let known = tree[at].children.iter().find(|&&(wanted, _)| wanted == symbol);
            at = match known {
                Some(&(_, child)) => child,
                None => {
                    let child = tree.len();
                    tree[at].children.push((symbol, child));
                    tree.push(Prefix::new(&pattern[..=done]));
                    child
                }
            };
        }
        tree[at].finishers |= 1 << owner;
    }
    tree
}
