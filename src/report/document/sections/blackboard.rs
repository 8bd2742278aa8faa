//! Conway's method for one or two patterns, worked as it would be on a blackboard.

use console::{Alignment, measure_text_width, pad_str};
use dashu_int::UBig;

use crate::{
    exact::{Blackboard, LeadingNumber},
    game::{Game, Source},
    numbers::fraction::Fraction,
    report::{document::model::Block, numbers},
};

/// The sum behind a leading number wraps at this many characters.
const WIDEST_SUM: usize = 72;

/// `whole_game` follows the reason, in a game that ends.
pub fn blocks(board: &Blackboard, game: &Game, whole_game: Option<Block>) -> Vec<Block> {
    let sentences = board.rule.iter().chain([&board.reason]);
    let mut blocks = Vec::from_iter(sentences.cloned().map(Block::Prose).chain(whole_game));
    blocks.push(introduction(board, game));
    for number in &board.numbers {
        blocks.push(alignments(number, board.binary, game.rules().source()));
    }
    blocks.push(conclusion(board));
    blocks
}

fn introduction(board: &Blackboard, game: &Game) -> Block {
    let names = game.patterns();
    let players: Vec<String> =
        ["A", "B"].iter().zip(names).map(|(letter, name)| format!("{letter} = {name}")).collect();
    let worth = if board.binary {
        "The digits, read in binary, are the leading number."
    } else {
        "Each agreement is worth 1 over the chance of the symbols that agree, and the leading \
         number is their sum."
    };
    let scope = if board.rule.is_some() { " for that one race" } else { "" };
    Block::Line(format!(
        "Conway's method{scope}, with {}. Slide one pattern along under the other, and write 1 where the \
         end of the upper is the start of the lower. {worth}",
        players.join(" and ")
    ))
}

/// Works out one leading number. The lower pattern slides along under the upper, a line a place:
///
/// ```text
/// BA  THH
///     HHH     0  THH is not HHH
///      HHH    1  HH is HH
///       HHH   1  H is H
/// BA = 011 in binary = 3
/// ```
fn alignments(number: &LeadingNumber, is_binary: bool, source: &Source) -> Block {
    let LeadingNumber { name, ending, start, digits, value, terms } = number;
    let upper = source.split(ending);
    let lower = source.split(start);
    let separator = source.separator();
    // Faces of unequal length are lined up in columns.
    let widest = upper.iter().chain(&lower).map(|symbol| measure_text_width(symbol)).max();
    let column_width = match widest {
        Some(widest) if !separator.is_empty() => widest + 1,
        _ => 0,
    };
    let lined_up = |symbols: &[&str]| -> String {
        symbols.iter().map(|symbol| pad_str(symbol, column_width, Alignment::Left, None)).collect()
    };
    let width = measure_text_width(&(lined_up(&upper) + &lined_up(&lower)));
    let mut lines = vec![format!("{name}  {}", lined_up(&upper))];
    for (digit, overlap) in digits.chars().zip((1..=digits.len()).rev()) {
        let (passed, upper_end) = upper.split_at(upper.len() - overlap);
        let slid = " ".repeat(measure_text_width(&lined_up(passed))) + &lined_up(&lower);
        let padded = pad_str(&slid, width, Alignment::Left, None);
        let upper_end = upper_end.join(separator);
        let lower_start = lower[..overlap].join(separator);
        let relation = if digit == '1' { "is" } else { "is not" };
        lines.push(format!("    {padded}  {digit}  {upper_end} {relation} {lower_start}"));
    }
    let value = numbers::fraction(value);
    if is_binary {
        lines.push(format!("{name} = {digits} in binary = {value}"));
    } else if terms.len() > 1 {
        let sum = Vec::from_iter(terms.iter().map(numbers::fraction)).join(" + ");
        let options = textwrap::Options::new(WIDEST_SUM).subsequent_indent("     ");
        let equation = format!("{name} = {sum} = {value}");
        lines.extend(textwrap::wrap(&equation, options).into_iter().map(String::from));
    } else {
        lines.push(format!("{name} = {value}"));
    }
    Block::Figure(lines)
}

/// Puts the leading numbers into the formula for the odds, or for a lone pattern's waiting time.
fn conclusion(board: &Blackboard) -> Block {
    let values: Vec<String> =
        board.numbers.iter().map(|number| numbers::fraction(&number.value)).collect();
    match (&values[..], &board.odds) {
        ([aa, ab, bb, ba], Some(odds)) => {
            let [for_a, for_b] = odds.each_ref().map(numbers::fraction);
            let chance =
                board.chance_in_one_race(0).as_ref().map(numbers::exact).unwrap_or_default();
            Block::Figure(vec![
                "Odds of A to B = (BB - BA) : (AA - AB)".into(),
                format!("               = ({bb} - {ba}) : ({aa} - {ab})"),
                format!("               = {for_a} : {for_b}"),
                format!("A wins with chance {chance}"),
            ])
        }
        ([aa], _) if board.binary => {
            let wait = numbers::fraction(&Fraction(&board.numbers[0].value.0 * UBig::from(2u8)));
            Block::Figure(vec![format!("Waiting time = 2 x AA = 2 x {aa} = {wait}")])
        }
        ([aa], _) => Block::Figure(vec![format!("Waiting time = AA = {aa}")]),
        _ => Block::Line(
            "Conway's formula does not hold here, because one pattern contains the other: the \
             longer can at best finish together with the shorter, which is a draw. The chances \
             above allow for that."
                .into(),
        ),
    }
}
