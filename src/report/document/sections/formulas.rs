//! Chances as formulas in p, and how a user's own formulas compare with the exact values.

use crate::{
    exact::{CheckedClaims, ClosedForms},
    numbers::formula::Formula,
    report::{
        document::{
            model::{Block, Medium, Phrase, Table, is_short_formula},
            parts::{
                evenness::even_lines,
                pair_matrix::{cell_meaning, pair_matrix},
            },
        },
        numbers,
    },
};

/// In any medium, a matrix of formulas that is more characters wide gives way to a list.
const WIDEST_MATRIX: usize = 120;

pub fn blocks(forms: &ClosedForms, medium: Medium) -> Vec<Block> {
    let mut blocks = vec![Block::Title(forms.game.in_words_on("a coin with heads at p"))];
    if forms.game.is_table() {
        blocks.push(Block::Table(all_pairs(forms, medium)));
    } else {
        blocks.extend(one_race(forms));
    }
    blocks
}

/// A table if the formulas are short, and else a line for each.
fn one_race(forms: &ClosedForms) -> Vec<Block> {
    let mut names = forms.game.brief_names();
    let waits = &forms.waiting_times;
    if names.len() == 1 {
        let variance = forms.length.as_ref().map(|length| equation("Variance", &length.variance));
        return [equation("Mean waiting time", &waits[0])].into_iter().chain(variance).collect();
    }
    let draw = &forms.chances[0][names.len()];
    if !draw.is_zero() {
        names.push("draw".into());
    }
    let chances = &forms.chances[0][..names.len()];
    let mut blocks = Vec::new();
    if chances.iter().chain(waits).all(is_short_formula) {
        let wait_cells = (0..names.len()).map(|outcome| waits.get(outcome).map(Phrase::formula));
        let table = Table::default()
            .left("Pattern", names.clone())
            .left("Chance", chances.iter().map(Phrase::formula))
            .left("Waiting time", wait_cells);
        blocks.push(Block::Table(table));
    } else {
        for (name, chance) in names.iter().zip(chances) {
            blocks.push(equation(&format!("Chance of {name}"), chance));
        }
        for (name, wait) in names.iter().zip(waits) {
            blocks.push(equation(&format!("Waiting time of {name}"), wait));
        }
    }
    if let Some(length) = &forms.length {
        blocks.push(equation("Mean length", &length.mean));
        blocks.push(equation("Variance", &length.variance));
        let means = names.iter().zip(&length.mean_by_outcome);
        for (name, mean) in means.filter_map(|(name, mean)| Some((name, mean.as_ref()?))) {
            blocks.push(equation(&format!("Mean length for {name}"), mean));
        }
    }
    if let Some(evenness) = &forms.evenness {
        blocks.extend(even_lines(evenness, "at any bias"));
    }
    blocks
}

fn equation(label: &str, formula: &Formula) -> Block {
    Block::Equation(Phrase::from(format!("{label}: ")) + Phrase::formula(formula))
}

/// A matrix if it fits, and else a row for each pair.
fn all_pairs(forms: &ClosedForms, medium: Medium) -> Table {
    let patterns = forms.game.patterns();
    let caption = format!("The chance that {}.", cell_meaning(medium, "beats"));
    let cell = |mine, theirs| forms.between(mine, theirs).map(Phrase::formula);
    let matrix = pair_matrix(medium, &caption, &patterns, &cell);
    if matrix.width() <= medium.width.min(WIDEST_MATRIX) {
        return matrix;
    }
    Table::captioned("The chance that the pattern beats the opponent, who wins the rest.")
        .left("Pattern", forms.game.lineups().map(|pair| patterns[pair[0]].clone()))
        .left("Opponent", forms.game.lineups().map(|pair| patterns[pair[1]].clone()))
        .left("Chance", forms.chances.iter().map(|chances| Phrase::formula(&chances[0])))
}

/// A line for each formula of `--expect`, which says where it is wrong, and the verdict on them.
pub fn comparison(comparison: &CheckedClaims) -> Vec<Block> {
    let value = |text: &str| Phrase::number(numbers::abbreviated(text));
    let mut blocks = Vec::new();
    for claim in &comparison.0 {
        let name = claim.pattern.as_deref().unwrap_or("the draw");
        let mut line =
            Phrase::from(format!("Expected for {name}: ")) + Phrase::formula(&claim.expect);
        if let Some(difference) = &claim.differs {
            line = line + ", which ";
            if let Some(heads) = &difference.heads {
                line = line + "at p = " + Phrase::fraction(heads) + " ";
            }
            let claimed = difference.expect.as_deref().map_or("undefined".into(), value);
            line = line + "is " + claimed + ", not " + value(&difference.exact);
        } else {
            line = line + ", which is right";
        }
        blocks.push(Block::Equation(line));
    }
    blocks.push(Block::Verdict(comparison.verdict(), "(compared exactly with --expect)".into()));
    blocks
}
