use super::{Width, rows::Rows};

/// A long pattern is matched in passes of this many terms, whose pointers all fit in registers.
const TERMS_A_PASS: usize = 10;
const STEPS_AT_ONCE: usize = 4;
/// Matching a shorter run only once saves less than it costs to store.
const SHORTEST_SHARED_RUN: usize = 5;

/// A lane has a pattern where it is in all of its terms.
#[derive(Clone, Copy)]
enum Term {
    /// The lanes that got `symbol` `back` steps ago.
    Symbol { symbol: u8, back: usize },
    /// The lanes where the shared run ended `back` steps ago.
    SharedRun { back: usize },
}

/// Finds where patterns appear in a block, overlaps included.
///
/// A best reply is nearly the pattern that it answers, so the longest run of symbols that two
/// players have in common is matched once for both.
pub(super) struct Finder<W: Width> {
    width: W,
    patterns: Vec<Vec<Term>>,
    shared_run: Vec<Term>,
    /// Where the shared run ends, from `lead` steps before the block on.
    shared: Vec<W::Row>,
    lead: usize,
}

/// The terms of `symbols`, of which the last came `back` steps ago.
fn terms(symbols: &[u8], back: usize) -> impl Iterator<Item = Term> {
    symbols.iter().rev().zip(back..).map(|(&symbol, back)| Term::Symbol { symbol, back })
}

/// The length of the longest run that two patterns share, and where it starts in each.
fn longest_shared_run(a: &[u8], b: &[u8]) -> (usize, [usize; 2]) {
    let starts = (0..a.len()).flat_map(|in_a| (0..b.len()).map(move |in_b| [in_a, in_b]));
    let length = |[in_a, in_b]: [usize; 2]| {
        a[in_a..].iter().zip(&b[in_b..]).take_while(|(a, b)| a == b).count()
    };
    starts.map(|starts| (length(starts), starts)).max().unwrap_or_default()
}

impl<W: Width> Finder<W> {
    pub fn new(width: W, patterns: &[&[u8]], steps: usize) -> Self {
        let whole = patterns.iter().map(|pattern| terms(pattern, 0).collect()).collect();
        let mut finder =
            Self { width, patterns: whole, shared_run: Vec::new(), shared: Vec::new(), lead: 0 };
        if let [a, b] = patterns
            && let (length @ SHORTEST_SHARED_RUN.., starts) = longest_shared_run(a, b)
        {
            for ((pattern, start), own) in patterns.iter().zip(starts).zip(&mut finder.patterns) {
                let (before, after) = (&pattern[..start], &pattern[start + length..]);
                let run = Term::SharedRun { back: after.len() };
                *own = terms(before, length + after.len())
                    .chain(terms(after, 0))
                    .chain([run])
                    .collect();
                finder.lead = finder.lead.max(after.len());
            }
            finder.shared_run = terms(&a[starts[0]..][..length], 0).collect();
            finder.shared = vec![width.none(); finder.lead + steps];
        }
        finder
    }

    /// Writes, for each pattern and each step of the block, the lanes where it has just appeared.
    #[inline(never)]
    pub fn find(&mut self, rows: &Rows<W>, appeared: &mut [Vec<W::Row>]) {
        if !self.shared_run.is_empty() {
            intersect(
                self.width,
                &self.shared_run,
                Sources { rows, shared: &[], early: self.lead },
                &mut self.shared,
            );
        }
        for (terms, appeared) in self.patterns.iter().zip(appeared) {
            intersect(
                self.width,
                terms,
                Sources { rows, shared: &self.shared, early: 0 },
                &mut appeared[..rows.steps],
            );
        }
    }
}

/// Where terms get their rows, for results that start `early` steps before the block.
#[derive(Clone, Copy)]
struct Sources<'a, W: Width> {
    rows: &'a Rows<W>,
    shared: &'a [W::Row],
    early: usize,
}

impl<'a, W: Width> Sources<'a, W> {
    #[inline(always)]
    fn track(self, term: Term) -> &'a [W::Row] {
        match term {
            Term::Symbol { symbol, back } => self.rows.track(symbol, back + self.early),
            Term::SharedRun { back } => &self.shared[self.shared.len() - self.rows.steps - back..],
        }
    }
}

#[inline(never)]
fn intersect<W: Width>(width: W, terms: &[Term], sources: Sources<W>, lanes: &mut [W::Row]) {
    width.run(
        #[inline(always)]
        || {
            let (first, rest) = terms.split_at((terms.len() - 1) % TERMS_A_PASS + 1);
            macro_rules! first_pass {
            ($($count:literal),+) => {
                match first.len() {
                    $($count => pass::<W, $count>(width, first, sources, lanes, false),)+
                    _ => unreachable!("no pass is longer"),
                }
            };
        }
            first_pass!(1, 2, 3, 4, 5, 6, 7, 8, 9, 10);
            for (number, terms) in rest.chunks(TERMS_A_PASS).enumerate() {
                // After two passes, usually no lane of the block still matches, and the rest is spared.
                if number > 0 && !any_in(width, lanes) {
                    break;
                }
                pass::<W, TERMS_A_PASS>(width, terms, sources, lanes, true);
            }
        },
    );
}

#[inline(always)]
fn pass<W: Width, const TERMS: usize>(
    width: W,
    terms: &[Term],
    sources: Sources<W>,
    lanes: &mut [W::Row],
    narrows: bool,
) {
    // Several steps an iteration, or the loop's own counting would cost as much as short passes do.
    let (groups, rest) = lanes.as_chunks_mut::<STEPS_AT_ONCE>();
    let mut grouped: [&[[W::Row; STEPS_AT_ONCE]]; TERMS] = [&[]; TERMS];
    let mut left: [&[W::Row]; TERMS] = [&[]; TERMS];
    for at in 0..TERMS {
        let track = sources.track(terms[at]);
        (grouped[at], left[at]) =
            (&track.as_chunks().0[..groups.len()], &track[groups.len() * STEPS_AT_ONCE..]);
    }
    for (number, group) in groups.iter_mut().enumerate() {
        let mut lanes = if narrows { *group } else { [width.all(); STEPS_AT_ONCE] };
        for track in grouped {
            for step in 0..STEPS_AT_ONCE {
                lanes[step] &= track[number][step];
            }
        }
        *group = lanes;
    }
    for (step, lanes) in rest.iter_mut().enumerate() {
        *lanes = matching::<W, TERMS>(if narrows { *lanes } else { width.all() }, &left, step);
    }
}

/// Those of `lanes` that are in all of `tracks` at `step`.
#[inline(always)]
pub(super) fn matching<W: Width, const LENGTH: usize>(
    mut lanes: W::Row,
    tracks: &[&[W::Row]; LENGTH],
    step: usize,
) -> W::Row {
    for track in tracks {
        lanes &= track[step];
    }
    lanes
}

#[inline(always)]
fn any_in<W: Width>(width: W, rows: &[W::Row]) -> bool {
    let mut lanes = width.none();
    for &row in rows {
        lanes |= row;
    }
    width.any(lanes)
}
