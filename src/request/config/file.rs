//! Reads a config's TOML into settings, each with its line.

use std::{io::Read, ops::Range, path::Path};

use encoding_rs_io::DecodeReaderBytes;
use toml::de::{DeTable, DeValue};

use super::{keys, settings::Setting};
use crate::{
    error::{Fallible, Fault, require},
    numbers::sorting::sort_by_key,
    request::data::plain_name,
    system::location::Location,
};

const LARGEST_CONFIG: u64 = 1 << 20;
const SECTIONS: [&str; 4] = ["title", "text", "defaults", "experiment"];

pub(in crate::request) struct Config {
    pub(super) location: Location,
    pub preface: Preface,
    pub(super) defaults: Vec<Setting>,
    /// Each experiment's first line, and its settings.
    pub(super) experiments: Vec<(usize, Vec<Setting>)>,
}

/// What a config says before its experiments.
#[derive(Default)]
pub(in crate::request) struct Preface {
    pub title: Option<String>,
    pub text: Option<String>,
}

/// Finds the line of a place in a text.
struct LineEnds(Vec<usize>);

impl LineEnds {
    fn line_of(&self, span: Range<usize>) -> usize {
        self.0.partition_point(|&end| end < span.start) + 1
    }
}

impl Config {
    pub fn read(location: &Location) -> Fallible<Self> {
        let text = text_of(location)?;
        let lines = LineEnds(text.match_indices('\n').map(|(at, _)| at).collect());
        let mut config = Self {
            location: location.clone(),
            preface: Preface::default(),
            defaults: Vec::new(),
            experiments: Vec::new(),
        };
        let document = DeTable::parse(&text).map_err(|error| {
            config.fault(
                lines.line_of(error.span().unwrap_or(0..0)),
                format!("this is not valid TOML: {}", error.message()),
            )
        })?;
        for (key, value) in document.get_ref() {
            config.add_section(
                &key.get_ref().to_lowercase(),
                lines.line_of(key.span()),
                value.get_ref(),
                &lines,
            )?;
        }
        require!(
            !config.experiments.is_empty(),
            "{location} has no [[experiment]]; `penney run --help` shows one"
        );
        sort_by_key(&mut config.experiments, |(line, _)| *line);
        let shared = keys::shared();
        match config.defaults.iter().find(|setting| !shared.contains(&&*setting.key)) {
            Some(Setting { key, line, .. }) => Err(config.fault(*line, keys::unknown(key, shared))),
            None => Ok(config),
        }
    }

    pub(super) fn fault(&self, line: usize, problem: String) -> Fault {
        Fault::input(format!("{}, line {line}", self.location), problem)
    }

    /// The folder that the config's paths start from.
    pub(super) fn folder(&self) -> &Path {
        self.location.path().and_then(|path| path.parent()).unwrap_or(Path::new(""))
    }

    fn add_section(
        &mut self,
        key: &str,
        line: usize,
        value: &DeValue,
        lines: &LineEnds,
    ) -> Fallible<()> {
        let problem = match (key, value) {
            ("defaults", DeValue::Table(table)) => {
                let settings = self.settings(table, lines)?;
                self.defaults.extend(settings);
                return Ok(());
            }
            ("experiment", DeValue::Array(tables))
                if tables.iter().all(|table| table.get_ref().is_table()) =>
            {
                for (span, table) in tables
                    .iter()
                    .filter_map(|table| Some((table.span(), table.get_ref().as_table()?)))
                {
                    let settings = self.settings(table, lines)?;
                    self.experiments.push((lines.line_of(span), settings));
                }
                return Ok(());
            }
            ("title" | "text", DeValue::String(words)) => {
                let Preface { title, text } = &mut self.preface;
                let field = if key == "title" { title } else { text };
                *field = Some(words.to_string());
                return Ok(());
            }
            ("title" | "text", _) => format!("`{key}` is text in quotes"),
            ("defaults" | "experiment", _) => {
                "write the headings as [defaults] and [[experiment]]".into()
            }
            _ if keys::shared().contains(&key) => {
                format!("`{key}` belongs under [defaults] or an [[experiment]]")
            }
            _ => keys::unknown(key, SECTIONS.into_iter().chain(keys::shared())),
        };
        Err(self.fault(line, problem))
    }

    fn settings(&self, table: &DeTable, lines: &LineEnds) -> Fallible<Vec<Setting>> {
        let mut settings: Vec<Setting> = Vec::new();
        for (key, value) in table {
            let line = lines.line_of(key.span());
            let key = plain_name(key.get_ref());
            let refusal =
                |problem: &str| self.fault(line, format!("`{key}` {problem}")).about_name(&key);
            let words = words(value.get_ref())
                .ok_or_else(|| refusal("takes a value or a list of values"))?;
            if settings.iter().any(|other| other.key == key) {
                return Err(refusal("is given twice"));
            }
            settings.push(Setting { key, words, line });
        }
        sort_by_key(&mut settings, |setting| setting.line);
        Ok(settings)
    }
}

fn text_of(location: &Location) -> Fallible<String> {
    let mut bytes = Vec::new();
    let mut text = String::new();
    let read =
        location.open().and_then(|file| file.take(LARGEST_CONFIG + 1).read_to_end(&mut bytes));
    let size = read.map_err(Fault::reading(location))? as u64;
    require!(size <= LARGEST_CONFIG, "{location} is past the limit of 1 MiB for a config");
    let is_text = DecodeReaderBytes::new(&bytes[..]).read_to_string(&mut text).is_ok();
    require!(is_text, "{location} is not UTF-8 text");
    Ok(text)
}

/// Numbers are passed on as they were typed, so that 0.1 stays exactly a tenth.
fn words(value: &DeValue) -> Option<Vec<String>> {
    let word = |value: &DeValue| match value {
        DeValue::String(text) => Some(text.to_string()),
        DeValue::Integer(number) => {
            Some(i128::from_str_radix(number.as_str(), number.radix()).ok()?.to_string())
        }
        DeValue::Float(number) => Some(number.as_str().trim_start_matches('+').into()),
        DeValue::Boolean(flag) => Some(flag.to_string()),
        _ => None,
    };
    // A list within a list is a row of weights.
    let word_or_row = |value: &DeValue| match value {
        DeValue::Array(row) => {
            Some(row.iter().map(|cell| word(cell.get_ref())).collect::<Option<Vec<_>>>()?.join(","))
        }
        single => word(single),
    };
    match value {
        DeValue::Array(values) if !values.is_empty() => {
            values.iter().map(|value| word_or_row(value.get_ref())).collect()
        }
        single => Some(vec![word(single)?]),
    }
}
