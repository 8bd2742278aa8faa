//! Conway's method for one or two patterns, worked as it would be on a blackboard.

use console::{Alignment, measure_text_width, pad_str};

use crate::{
    exact::{Blackboard, LeadingNumber},
    game::Source,
    record::Race,
    report::{document::model::Block, numbers},
};

pub fn blocks(board: &Blackboard, race: &Race, source: &Source) -> Vec<Block> {
    let mut blocks = vec![Block::Prose(board.reason.clone()), introduction(board, race)];
    for number in &board.numbers {
        blocks.push(alignments(number, board.binary, source));
    }
    blocks.push(conclusion(board, race));
    blocks
}

fn introduction(board: &Blackboard, race: &Race) -> Block {
    let names = race.players.iter().filter_map(|player| player.pattern.as_deref());
    let players: Vec<String> =
        ["A", "B"].iter().zip(names).map(|(letter, name)| format!("{letter} = {name}")).collect();
    let worth = if board.binary {
        "The digits, read in binary, are the leading number."
    } else {
        "Each agreement is worth 1 over the chance of the symbols that agree, and the leading \
         number is their sum."
    };
    Block::Line(format!(
        "Conway's method, with {}. Slide one pattern along under the other, and write 1 where the \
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
    let LeadingNumber { name, ending, start, digits, value, .. } = number;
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
    lines.push(if is_binary {
        format!("{name} = {digits} in binary = {value}")
    } else {
        format!("{name} = {value}")
    });
    Block::Figure(lines)
}

/// Puts the leading numbers into the formula for the odds, or for a lone pattern's waiting time.
fn conclusion(board: &Blackboard, race: &Race) -> Block {
    let values: Vec<String> =
        board.numbers.iter().map(|number| numbers::fraction(&number.value)).collect();
    let first = &race.players[0];
    match (&values[..], &board.odds) {
        ([aa, ab, bb, ba], Some(odds)) => {
            let [for_a, for_b] = odds.each_ref().map(numbers::fraction);
            let chance = first.exact.as_ref().map(numbers::exact).unwrap_or_default();
            Block::Figure(vec![
                "Odds of A to B = (BB - BA) : (AA - AB)".into(),
                format!("               = ({bb} - {ba}) : ({aa} - {ab})"),
                format!("               = {for_a} : {for_b}"),
                format!("A wins with chance {chance}"),
            ])
        }
        ([aa], _) if board.binary => {
            let wait = first.waiting_time.as_ref().map(numbers::fraction).unwrap_or_default();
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
