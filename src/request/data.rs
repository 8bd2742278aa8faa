//! A request as plain data, and its serde form.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize, Serializer};

use super::value::{Item, Value};
use crate::options::Key;

/// A command and its options, as plain data. The options have the command line's names and take its
/// values; the arguments are `patterns`, `pattern`, `length`, `file`, `files` and `config`.
///
/// ```
/// use penney::{Format, Request, Verdict};
///
/// let request = Request::new("sim").set("patterns", ["HHH", "THH"]).set("games", 1e6).set("seed", 1);
/// let answer = request.run()?;
/// assert_eq!(answer.verdict(), Some(Verdict::Pass));
/// let mut json = Vec::new();
/// answer.write(Format::Json, &mut json)?;
/// # Ok::<(), penney::Fault>(())
/// ```
///
/// To serde it is one map, with the command under `command`:
///
/// ```
/// let request: penney::Request = serde_json::from_str(r#"{"command": "table", "length": 3, "heads": 0.6}"#)?;
/// assert_eq!(request.run()?.record().unwrap().races().count(), 28);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "SerializedRequest")]
#[must_use]
pub struct Request {
    pub(super) command: String,
    /// In the order that they were set.
    pub(super) options: Vec<(String, Value)>,
}

#[derive(Deserialize)]
struct SerializedRequest {
    command: String,
    #[serde(flatten)]
    options: BTreeMap<String, Value>,
}

impl From<SerializedRequest> for Request {
    fn from(SerializedRequest { command, options }: SerializedRequest) -> Self {
        options
            .into_iter()
            .fold(Self::new(&command), |request, (name, value)| request.set(&name, value))
    }
}

/// A command's or an option's name, however it was spelled: `Save_Decks` is `save-decks`.
pub(super) fn plain_name(name: &str) -> String {
    name.to_lowercase().replace('_', "-")
}

impl Request {
    /// `sim`, `odds`, `table`, `best`, `rng-test`, `run` or `merge`, with no options yet.
    pub fn new(command: &str) -> Self {
        Self { command: plain_name(command), options: Vec::new() }
    }

    /// Sets an option, in place of any value that it had. Its name may have `_` for `-`.
    pub fn set(mut self, option: &str, value: impl Into<Value>) -> Self {
        let name = plain_name(option);
        let value = value.into();
        self.options.retain(|(other, _)| *other != name);
        self.options.push((name, value));
        self
    }

    /// The option's values; none if it is not set.
    pub(super) fn items(&self, key: Key) -> &[Item] {
        self.options.iter().find(|(name, _)| name == key.name).map_or(&[], |(_, value)| &value.0)
    }
}

impl Serialize for Request {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let command = ("command".to_string(), Value::from(&*self.command));
        serializer.collect_map(
            [&command].into_iter().chain(&self.options).map(|(name, value)| (name, value)),
        )
    }
}
