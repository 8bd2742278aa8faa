use crate::{
    error::{Fallible, Fault},
    options::{Key, OUTPUT, THREADS, Takes},
    request::{
        Request,
        file_uses::FileUse,
        options::Options,
        outputs::OutputFile,
        question::{CheckedCommand, Question},
        readers,
    },
};

pub(crate) struct Command {
    pub name: &'static str,
    /// The option that the command line takes without a name.
    pub(super) argument: Key,
    /// The others, besides `output`, which every command has.
    pub(super) options: &'static [&'static [Key]],
    pub(super) read: fn(Options) -> Fallible<Box<dyn CheckedCommand>>,
}

impl Command {
    pub fn keys(&self) -> impl Iterator<Item = Key> + use<> {
        [self.argument]
            .into_iter()
            .chain(self.options.iter().copied().flatten().copied())
            .chain([OUTPUT])
    }

    pub fn key(&self, name: &str) -> Option<Key> {
        self.keys().find(|key| key.name == name)
    }

    pub(in crate::request) fn check(&self, request: &Request) -> Fallible<Question> {
        if let Some((name, _)) = request.options.iter().find(|(name, _)| self.key(name).is_none()) {
            let problem = unknown_key(name, self.keys().map(|key| key.name));
            return Err(Fault::invalid(format!("for `{}`, {problem}", self.name)).about_name(name));
        }
        let options = Options { request, argument: Some(self.argument) };
        let outputs = OutputFile::all_in(options)?;
        let ask = (self.read)(options)?;
        let mut file_uses = FileUse::all_in(options)?;
        ask.complete_file_uses(&mut file_uses);
        let threads = options.value(THREADS, readers::small)?;
        Ok(Question { ask, outputs, threads, command_line: self.command_line(request), file_uses })
    }

    /// The words after `penney` that ask the same.
    pub(in crate::request) fn command_line(&self, request: &Request) -> Vec<String> {
        let words = |key: Key| -> Vec<String> {
            request.items(key).iter().map(|item| item.shown()).collect()
        };
        let keys = request.options.iter().filter_map(|(name, _)| self.key(name));
        let mut options = Vec::new();
        for key in
            keys.filter(|&key| key != self.argument && Options { request, argument: None }.has(key))
        {
            let name = key.name;
            match key.takes {
                Takes::Flag => options.push(format!("--{name}")),
                Takes::List => options.push(format!("--{name}={}", words(key).join(","))),
                _ => options.extend(words(key).iter().map(|word| format!("--{name}={word}"))),
            }
        }
        let command = vec![self.name.to_string()];
        let arguments = words(self.argument);
        if arguments.iter().any(|word| word.starts_with('-')) {
            [command, options, vec!["--".into()], arguments].concat()
        } else {
            [command, arguments, options].concat()
        }
    }
}

pub(in crate::request) fn nearest(
    word: &str,
    known: impl IntoIterator<Item = &'static str>,
) -> &'static str {
    let word: String = word.chars().take(64).collect();
    known
        .into_iter()
        .min_by_key(|known| strsim::damerau_levenshtein(&word, known))
        .unwrap_or_default()
}

pub(in crate::request) fn unknown_key(
    key: &str,
    known: impl IntoIterator<Item = &'static str>,
) -> String {
    format!("unknown key `{}`; did you mean `{}`?", key.escape_debug(), nearest(key, known))
}
