//! An option's value, as any front end gives it.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{numbers::fraction::Fraction, system::location::Memory};

/// An option's value in a [`Request`](crate::Request): text as it would be typed, a number, true or
/// false, a path, [`Memory`], or a list of those. `None` and the empty list leave the option out.
///
/// A float stands for the decimal that it prints as, so `0.6` is exactly 3/5.
#[derive(Clone, Debug, Default)]
pub struct Value(pub(super) Vec<Item>);

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub(super) enum Item {
    Text(String),
    /// Kept apart from text, for a path need not be Unicode.
    Path(PathBuf),
    #[serde(serialize_with = "serialize_memory")]
    Memory(Memory),
}

impl Item {
    /// As it would be typed; for memory, its name.
    pub fn shown(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Path(path) => path.display().to_string(),
            Self::Memory(memory) => memory.name.clone(),
        }
    }
}

macro_rules! from {
    ($($kind:ty),+ => |$value:ident| $item:expr) => {$(
        impl From<$kind> for Value {
            fn from($value: $kind) -> Self {
                Self(vec![$item])
            }
        }
    )+};
}

from!(&str, String, bool, i32, i64, u32, u64, usize, f64, Fraction => |value| Item::Text(value.to_string()));
from!(&Path => |path| Item::Path(path.into()));
from!(PathBuf => |path| Item::Path(path));
from!(Memory => |memory| Item::Memory(memory));

impl<T: Into<Value>> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        Self(values.into_iter().flat_map(|value| value.into().0).collect())
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.into_iter().collect()
    }
}

impl<T: Into<Value>> From<Vec<T>> for Value {
    fn from(values: Vec<T>) -> Self {
        values.into_iter().collect()
    }
}

impl<T: Into<Value>, const COUNT: usize> From<[T; COUNT]> for Value {
    fn from(values: [T; COUNT]) -> Self {
        values.into_iter().collect()
    }
}

fn serialize_memory<S: Serializer>(memory: &Memory, serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct File<'a> {
        name: &'a str,
        bytes: Vec<u8>,
    }
    let mut bytes = Vec::new();
    std::io::Read::read_to_end(&mut memory.reader(), &mut bytes)
        .map_err(serde::ser::Error::custom)?;
    File { name: &memory.name, bytes }.serialize(serializer)
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0[..] {
            [only] => only.serialize(serializer),
            items => items.serialize(serializer),
        }
    }
}

/// Memory is an object with a `name`, and `text` or `bytes`.
impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(
            untagged,
            expecting = "an option takes text, a number, true or false, a file's name and text or bytes, or a list"
        )]
        enum Given {
            Nothing(()),
            Flag(bool),
            Whole(u64),
            Number(f64),
            Text(String),
            List(Vec<Value>),
            FileOfText { name: String, text: String },
            FileOfBytes { name: String, bytes: Vec<u8> },
        }
        Ok(match Given::deserialize(deserializer)? {
            Given::Nothing(()) => Self::default(),
            Given::Flag(flag) => flag.into(),
            Given::Whole(number) => number.into(),
            Given::Number(number) => number.into(),
            Given::Text(text) => text.into(),
            Given::List(values) => values.into(),
            Given::FileOfText { name, text } => Memory::file(&name, text).into(),
            Given::FileOfBytes { name, bytes } => Memory::file(&name, bytes).into(),
        })
    }
}
