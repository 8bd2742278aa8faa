use super::{Block, Medium, Phrase, Table, phrase::is_short, sweep::even_lines};
use crate::exact::{ClosedForms, Comparison};

pub fn blocks(forms: &ClosedForms, medium: Medium) -> Vec<Block> {
    let title = Block::Title(forms.game.in_words_on("a coin with heads at p"));
    let body =
        if forms.game.is_table() { vec![Block::Table(pairs(forms, medium))] } else { race(forms) };
    [title].into_iter().chain(body).collect()
}

fn race(forms: &ClosedForms) -> Vec<Block> {
    let mut names = forms.game.patterns();
    let chances = &forms.chances[0];
    let waits = &forms.waiting_times;
    let is_alone = names.len() == 1;
    names.extend((!chances[names.len()].is_zero()).then(|| "draw".into()));
    let mut blocks = Vec::new();
    let chances = &chances[..names.len()];
    let line =
        |label: String, formula| Block::Equation(Phrase::from(label) + Phrase::formula(formula));
    if is_alone {
        return vec![line("Mean waiting time: ".into(), &waits[0])];
    } else if chances.iter().chain(waits).all(is_short) {
        let table = Table::default()
            .left("Pattern", names.clone())
            .left("Chance", chances.iter().map(Phrase::formula))
            .left(
                "Waiting time",
                (0..names.len()).map(|player| waits.get(player).map(Phrase::formula)),
            );
        blocks.push(Block::Table(table));
    } else {
        for (what, formulas) in [("Chance", chances), ("Waiting time", waits)] {
            blocks.extend(
                names
                    .iter()
                    .zip(formulas)
                    .map(|(name, formula)| line(format!("{what} of {name}: "), formula)),
            );
        }
    }
    blocks.extend(forms.mean_length.iter().map(|length| line("Mean length: ".into(), length)));
    blocks.extend(forms.evenness.iter().flat_map(|evenness| even_lines(evenness, "at any bias")));
    blocks
}

/// A matrix if it fits, and else a row for each pair.
fn pairs(forms: &ClosedForms, medium: Medium) -> Table {
    let patterns = forms.game.patterns();
    let caption = format!("The chance that {}.", medium.pairing("beats"));
    let matrix = medium.matrix(caption, &patterns, |mine, theirs| {
        forms.between(mine, theirs).map(Phrase::formula)
    });
    if matrix.width() <= medium.width.min(120) {
        return matrix;
    }
    let named =
        |side: usize| Vec::from_iter(forms.game.lineups().map(|pair| patterns[pair[side]].clone()));
    Table::captioned("The chance that the pattern beats the opponent, who wins the rest.")
        .left("Pattern", named(0))
        .left("Opponent", named(1))
        .left("Chance", forms.chances.iter().map(|chances| Phrase::formula(&chances[0])))
}

pub fn comparison(comparison: &Comparison) -> Vec<Block> {
    let mut blocks = Vec::new();
    for claim in &comparison.0 {
        let name = claim.pattern.as_deref().unwrap_or("the draw");
        let line = Phrase::from(format!("Expected for {name}: ")) + Phrase::formula(&claim.expect);
        let value = |text: &str| Phrase::number(super::numbers::abbreviated(text));
        blocks.push(Block::Equation(match &claim.differs {
            None => line + ", which is right",
            Some(differs) => {
                let there = differs
                    .heads
                    .as_ref()
                    .map(|heads| Phrase::from("at p = ") + Phrase::fraction(heads) + " ");
                let found = differs.expect.as_deref().map_or("undefined".into(), value);
                line + ", which "
                    + there.unwrap_or_default()
                    + "is "
                    + found
                    + ", not "
                    + value(&differs.exact)
            }
        }));
    }
    blocks.push(Block::Verdict(comparison.verdict(), "(compared exactly with --expect)".into()));
    blocks
}
