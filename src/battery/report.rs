//! The result of the generator test, as it is shown and saved.

use std::{f64::consts::LN_10, path::Path};

use serde::{Deserialize, Serialize};

use crate::{
    error::{Fallible, Fault, Result},
    input::ReadAs,
    record::{FORMAT, SavedText},
    stats::Verdict,
    system::location::Location,
};

/// What the generator test found.
///
/// ```
/// use penney::{BitStream, RngTest, Verdict};
///
/// let randu = BitStream::from_generator("randu".parse()?, Some(1))?;
/// let report = RngTest::new().run(randu)?;
/// assert_eq!(report.verdict, Verdict::Fail);
/// assert_eq!(report.bytes, 1024);
/// assert_eq!(report.tests[0].name, "differences");
/// # Ok::<(), penney::Error>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RngReport {
    /// What was read, and how.
    pub source: String,
    /// A built-in generator's name.
    pub rng: Option<String>,
    /// The built-in generator's seed, or the first of its neighbouring seeds.
    pub seed: Option<u64>,
    /// The bytes read. Recorded flips count eight to a byte.
    pub bytes: u64,
    /// The bits tested.
    pub bits: u64,
    /// The p-value of the whole battery and all its looks together.
    pub p_value: f64,
    /// The same on a log scale, which does not round to 0.
    pub log10_p_value: f64,
    /// What the p-value says.
    pub verdict: Verdict,
    /// What the user might do, if some bits never changed.
    pub advice: Option<String>,
    /// The state of the test at each doubling, and at the end.
    pub looks: Vec<Look>,
    /// Each view's strongest finding, worst first.
    pub tests: Vec<TestResult>,
    /// What a user should be told of how the input was read.
    #[serde(default)]
    pub notes: Vec<String>,
    /// The threads and the time. Nothing else in the report depends on the machine.
    pub run: RngRun,
    /// The version of the battery: which views it had, and how much they read.
    #[serde(default = "one")]
    pub battery: u32,
    /// How many streams were tested together.
    #[serde(default = "one")]
    pub streams: usize,
    /// The decks or numbers that were tested. Then `bytes` and `bits` are the fair bits that they
    /// were turned into.
    #[serde(default)]
    pub count: Option<u64>,
    /// Where the cards came, if shuffles were tested.
    #[serde(default)]
    pub shuffles: Option<ShuffleCounts>,
    /// How often the values came, if a range or a die was tested.
    #[serde(default)]
    pub range: Option<RangeCounts>,
    /// How the files were read. Of many that were read alike, it has the first few.
    #[serde(default)]
    pub read_as: Vec<ReadAs>,
}

/// How often each card came to each place.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ShuffleCounts {
    /// The cards, in the order that they are taken to have had before each shuffle.
    pub starting_order: Vec<String>,
    /// The first place, from 0, of each band of places. In a deck of up to 64, each has one.
    pub band_starts: Vec<usize>,
    /// For the cards that start in each band, how often they came to each band.
    pub counts: Vec<Vec<u64>>,
}

/// How often the values of a range came.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RangeCounts {
    /// From the lowest values up. In a range of up to 128, each band is one value.
    pub bands: Vec<RangeBand>,
}

/// Some neighbouring values of a range.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RangeBand {
    /// The lowest value or face, as text, since it may be too large for a JSON reader.
    pub first: String,
    /// The highest.
    pub last: String,
    /// How often they came.
    pub count: u64,
    /// How often they would on average.
    pub expected: f64,
}

/// The default for counts that the reports of battery 1 lack.
fn one<T: From<u8>>() -> T {
    1.into()
}

/// The state of the test at one length.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Look {
    /// The bytes read up to this look.
    pub bytes: u64,
    /// The p-value of all the views and all the looks up to this one.
    pub p_value: f64,
    /// The same on a log scale.
    pub log10_p_value: f64,
    /// What the p-value says.
    pub verdict: Verdict,
    /// The decks or numbers read up to this look, if it is not of bits.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub count: Option<u64>,
}

/// The strongest finding of one view of the stream.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TestResult {
    /// The view's name.
    pub name: String,
    /// The finding's p-value, already corrected for the whole battery and all its looks.
    pub p_value: f64,
    /// The same on a log scale.
    pub log10_p_value: f64,
    /// What was seen and where, in words.
    pub finding: String,
    /// The bytes that the view read. A view of decks or numbers reads them all, and has none. Nor
    /// did battery 1 say.
    #[serde(default)]
    pub bytes: Option<u64>,
}

/// How the test went on this machine.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RngRun {
    /// The threads that it had.
    pub threads: usize,
    /// How long it took.
    pub seconds: f64,
    /// Whether it was stopped early.
    pub interrupted: bool,
}

/// The p-value, and its log to base 10, of an e-value given by its natural log.
pub(super) fn p_values(log_evidence: f64) -> (f64, f64) {
    if log_evidence > 0.0 { ((-log_evidence).exp(), -log_evidence / LN_10) } else { (1.0, 0.0) }
}

impl RngReport {
    /// Opens the JSON of a generator test; `None` if the file is another kind of result.
    ///
    /// ```
    /// use penney::{Error, RngReport};
    ///
    /// let folder = tempfile::tempdir()?;
    /// let path = folder.path().join("notes.txt");
    /// std::fs::write(&path, "not a result")?;
    /// assert!(matches!(RngReport::open(&path), Err(Error::Input { .. })));
    /// # Ok::<(), std::io::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the file cannot be read, is not a result of penney's, is in a format that this
    /// version does not read, or is a damaged generator test.
    pub fn open(path: impl AsRef<Path>) -> Result<Option<Self>> {
        Ok(Self::from_saved(&SavedText::read(&Location::Path(path.as_ref().into()))?)?)
    }

    /// What `count` counts.
    pub(crate) fn counted_thing(&self) -> &'static str {
        if self.shuffles.is_some() { "deck" } else { "value" }
    }

    pub(crate) fn from_saved(saved: &SavedText) -> Fallible<Option<Self>> {
        if saved.command != "rng-test" {
            return Ok(None);
        }
        saved.check_format(FORMAT)?;
        serde_json::from_slice(&saved.text)
            .map(Some)
            .map_err(|cause| Fault::input(&saved.name, format!("the result is damaged ({cause})")))
    }
}
