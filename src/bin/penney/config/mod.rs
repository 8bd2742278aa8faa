//! Config files. Each experiment is turned into a command line and given to the same parser.

mod entry;
mod keys;

use std::{
    fs::File,
    io::Read,
    ops::Range,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use encoding_rs_io::DecodeReaderBytes;
pub use entry::{Entry, Overrides};
use toml::de::{DeTable, DeValue};

const LARGEST_CONFIG: u64 = 1 << 20;
const SECTIONS: [&str; 2] = ["defaults", "experiment"];

/// A key and its value, as the words that would follow the option.
#[derive(Clone)]
struct Setting {
    key: String,
    words: Vec<String>,
    line: usize,
}

pub struct Config {
    path: PathBuf,
    defaults: Vec<Setting>,
    /// Each with the line that it starts on.
    experiments: Vec<(usize, Vec<Setting>)>,
}

impl Config {
    pub fn read(path: &Path) -> Result<Self> {
        let name = path.display();
        let mut bytes = Vec::new();
        let read =
            File::open(path).and_then(|file| file.take(LARGEST_CONFIG + 1).read_to_end(&mut bytes));
        ensure!(
            read.with_context(|| format!("cannot read {name}"))? as u64 <= LARGEST_CONFIG,
            "{name} is past the limit of 1 MiB for a config"
        );
        let mut text = String::new();
        DecodeReaderBytes::new(&bytes[..])
            .read_to_string(&mut text)
            .with_context(|| format!("{name} is not UTF-8 text"))?;

        let newlines: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
        let line_of =
            |span: Range<usize>| newlines.partition_point(|&newline| newline < span.start) + 1;
        let document = DeTable::parse(&text).map_err(|error| {
            anyhow!(
                "{name}, line {}: this is not valid TOML: {}",
                line_of(error.span().unwrap_or(0..0)),
                error.message()
            )
        })?;
        let settings = |table: &DeTable| -> Result<Vec<Setting>> {
            let mut settings: Vec<Setting> = Vec::new();
            for (key, value) in table {
                let (line, key) =
                    (line_of(key.span()), key.get_ref().to_lowercase().replace('_', "-"));
                let words = words(value.get_ref()).with_context(|| {
                    format!("{name}, line {line}: `{key}` takes a value or a list of values")
                })?;
                ensure!(
                    settings.iter().all(|other| other.key != key),
                    "{name}, line {line}: `{key}` is given twice"
                );
                settings.push(Setting { key, words, line });
            }
            settings.sort_by_key(|setting| setting.line);
            Ok(settings)
        };

        let mut config = Self { path: path.into(), defaults: Vec::new(), experiments: Vec::new() };
        for (key, value) in document.get_ref() {
            let (line, key) = (line_of(key.span()), key.get_ref().to_lowercase());
            match (key.as_str(), value.get_ref()) {
                ("defaults", DeValue::Table(table)) => config.defaults.extend(settings(table)?),
                ("experiment", DeValue::Array(tables))
                    if tables.iter().all(|table| table.get_ref().is_table()) =>
                {
                    for (span, table) in tables
                        .iter()
                        .filter_map(|table| Some((table.span(), table.get_ref().as_table()?)))
                    {
                        config.experiments.push((line_of(span), settings(table)?));
                    }
                }
                ("defaults" | "experiment", _) => bail!(
                    "{name}, line {line}: write the headings as [defaults] and [[experiment]]"
                ),
                _ if keys::shared().contains(&key) => bail!(
                    "{name}, line {line}: `{key}` belongs under [defaults] or an [[experiment]]"
                ),
                _ => bail!(
                    "{name}, line {line}: {}",
                    keys::unknown(
                        &key,
                        SECTIONS.map(String::from).into_iter().chain(keys::shared())
                    )
                ),
            }
        }
        ensure!(
            !config.experiments.is_empty(),
            "{name} has no [[experiment]]; `penney run --help` shows one"
        );
        config.experiments.sort_by_key(|(line, _)| *line);
        Ok(config)
    }

    /// Every experiment as a parsed command.
    pub fn entries(&self, overrides: &Overrides) -> Result<Vec<Entry>> {
        let shared = keys::shared();
        if let Some(Setting { key, line, .. }) =
            self.defaults.iter().find(|setting| !shared.contains(&setting.key))
        {
            bail!("{}, line {line}: {}", self.path.display(), keys::unknown(key, shared));
        }
        let mut entries: Vec<Entry> = Vec::new();
        for (number, (line, settings)) in self.experiments.iter().enumerate() {
            let entry = Entry::new(self, number + 1, *line, settings, overrides)?;
            if let Some(twin) = entries.iter().find(|other| other.file_stem == entry.file_stem) {
                return Err(entry.places.blame(&format!(
                    "its name is too like '{}'; give each experiment its own",
                    twin.name
                )));
            }
            entries.push(entry);
        }
        Ok(entries)
    }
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
    match value {
        DeValue::Array(values) if !values.is_empty() => {
            values.iter().map(|value| word(value.get_ref())).collect()
        }
        single => Some(vec![word(single)?]),
    }
}
