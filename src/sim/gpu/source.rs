//! Joins WGSL files and their constants into one shader, and unrolls its `for` loops.
//!
//! Rows stay in registers only if every array is indexed by constants, and WGSL has no way to ask
//! for that. So here a `for` is always unrolled, and its counter is a constant. Loops that are to
//! run as loops use `while` or `loop`.

use std::{collections::HashMap, fmt::Display};

#[derive(Debug, Default)]
pub(super) struct Source {
    declarations: String,
    /// The constants that may bound a `for`.
    numbers: HashMap<&'static str, usize>,
    files: Vec<&'static str>,
}

/// The head of `for (var counter = start; counter < end; counter++) {`.
struct ForLoop<'a> {
    indent: &'a str,
    counter: &'a str,
    start: &'a str,
    end: &'a str,
}

impl<'a> ForLoop<'a> {
    fn opened_by(line: &'a str) -> Option<Self> {
        let (indent, head) = line.split_once("for (var ")?;
        let (counter, head) = head.split_once(" = ")?;
        let (start, head) = head.split_once(&format!("; {counter} < "))?;
        let end = head.strip_suffix(&format!("; {counter}++) {{"))?;
        Some(Self { indent, counter, start, end })
    }

    fn is_closed_by(&self, line: &str) -> bool {
        line.strip_prefix(self.indent) == Some("}")
    }
}

impl Source {
    pub fn add_file(&mut self, text: &'static str) {
        self.files.push(text);
    }

    pub fn define(&mut self, name: &str, value: impl Display) {
        self.declarations += &format!("const {name} = {value};\n");
    }

    pub fn define_number(&mut self, name: &'static str, value: usize) {
        self.define(name, format_args!("{value}u"));
        self.numbers.insert(name, value);
    }

    pub fn define_array(&mut self, name: &str, items: impl IntoIterator<Item = String>) {
        self.define(name, format_args!("array({})", Vec::from_iter(items).join(", ")));
    }

    pub fn text(&self) -> String {
        let lines: Vec<&str> = self.files.iter().flat_map(|file| file.lines()).collect();
        self.declarations.clone() + &self.unrolled(&lines)
    }

    fn unrolled(&self, lines: &[&str]) -> String {
        let mut text = String::new();
        let mut lines = lines.iter().copied();
        while let Some(line) = lines.next() {
            let Some(head) = ForLoop::opened_by(line) else {
                text.extend([line, "\n"]);
                continue;
            };
            let body: Vec<&str> =
                lines.by_ref().take_while(|line| !head.is_closed_by(line)).collect();
            let body = self.unrolled(&body);
            for value in self.value_of(head.start)..self.value_of(head.end) {
                text += &format!("{{ const {} = {value}u;\n{body}}}\n", head.counter);
            }
        }
        text
    }

    fn value_of(&self, bound: &str) -> usize {
        let literal = || bound.strip_suffix('u')?.parse().ok();
        let value = self.numbers.get(bound).copied().or_else(literal);
        value.expect("a `for` is bounded by literals or by defined numbers")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nested_for_loops_are_unrolled_and_other_loops_are_kept() {
        let mut source = Source::default();
        source.define_number("TWO", 2);
        source.add_file(
            "for (var a = 0u; a < TWO; a++) {
  for (var b = 1u; b < TWO; b++) {
    while c {
    }
  }
}
for (var never = TWO; never < 2u; never++) {
  gone
}
after",
        );
        let inner = "{ const b = 1u;\n    while c {\n    }\n}\n";
        assert_eq!(
            source.text(),
            format!(
                "const TWO = 2u;\n{{ const a = 0u;\n{inner}}}\n{{ const a = 1u;\n{inner}}}\nafter\n"
            )
        );
    }
}
