use console::{Alignment, measure_text_width, pad_str};

use super::{Block, numbers};
use crate::{
    exact::{Blackboard, LeadingNumber},
    game::Source,
    record::Race,
};

/// The second pattern slides along under the first, one alignment a line.
fn alignments(number: &LeadingNumber, is_binary: bool, source: &Source) -> Block {
    let LeadingNumber { name, ending, start, digits, value, .. } = number;
    let upper = source.split(ending);
    let lower = source.split(start);
    let separator = source.separator();
    // Faces of unequal length are lined up in columns.
    let widest = upper
        .iter()
        .chain(&lower)
        .map(|symbol| measure_text_width(symbol))
        .max()
        .filter(|_| !separator.is_empty());
    let lined_up = |symbols: &[&str]| -> String {
        symbols
            .iter()
            .map(|symbol| {
                pad_str(symbol, widest.map_or(0, |widest| widest + 1), Alignment::Left, None)
            })
            .collect()
    };
    let width = measure_text_width(&(lined_up(&upper) + &lined_up(&lower)));
    let mut lines = vec![format!("{name}  {}", lined_up(&upper))];
    for (digit, overlap) in digits.chars().zip((1..=digits.len()).rev()) {
        let (passed, last) = upper.split_at(upper.len() - overlap);
        let slid = " ".repeat(measure_text_width(&lined_up(passed))) + &lined_up(&lower);
        let verdict = if digit == '1' { "is" } else { "is not" };
        let padded = pad_str(&slid, width, Alignment::Left, None);
        let last = last.join(separator);
        let first = lower[..overlap].join(separator);
        lines.push(format!("    {padded}  {digit}  {last} {verdict} {first}"));
    }
    let value = numbers::fraction(value);
    lines.push(if is_binary {
        format!("{name} = {digits} in binary = {value}")
    } else {
        format!("{name} = {value}")
    });
    Block::Figure(lines)
}

pub fn blocks(board: &Blackboard, race: &Race, source: &Source) -> Vec<Block> {
    let names: Vec<&str> =
        race.players.iter().filter_map(|player| player.pattern.as_deref()).collect();
    let players: Vec<String> =
        ["A", "B"].iter().zip(&names).map(|(letter, name)| format!("{letter} = {name}")).collect();
    let worth = if board.binary {
        "The digits, read in binary, are the leading number."
    } else {
        "Each agreement is worth 1 over the chance of the symbols that agree, and the leading number is their sum."
    };
    let mut blocks = vec![
        Block::Prose(board.reason.clone()),
        Block::Line(format!(
            "Conway's method, with {}. Slide one pattern along under the other, and write 1 where the end of the \
         upper is the start of the lower. {worth}",
            players.join(" and ")
        )),
    ];
    blocks.extend(board.numbers.iter().map(|number| alignments(number, board.binary, source)));

    let values: Vec<String> =
        board.numbers.iter().map(|number| numbers::fraction(&number.value)).collect();
    let first = &race.players[0];
    blocks.push(match (&values[..], &board.odds) {
        ([aa, ab, bb, ba], Some(odds)) => {
            let [for_a, for_b] = odds.each_ref().map(numbers::fraction);
            let chance = first.exact.as_ref().map(numbers::exact);
            Block::Figure(vec![
                "Odds of A to B = (BB - BA) : (AA - AB)".into(),
                format!("               = ({bb} - {ba}) : ({aa} - {ab})"),
                format!("               = {for_a} : {for_b}"),
                format!("A wins with chance {}", chance.unwrap_or_default()),
            ])
        }
        ([aa], _) if board.binary => {
            Block::Figure(vec![format!("Waiting time = 2 x AA = 2 x {aa} = {}", first.waiting_time.as_ref().map(numbers::fraction).unwrap_or_default())])
        }
        ([aa], _) => Block::Figure(vec![format!("Waiting time = AA = {aa}")]),
        _ => Block::Line(
            "Conway's formula does not hold here, because one pattern contains the other: the longer can at best \
             finish together with the shorter, which is a draw. The chances above allow for that."
                .into(),
        ),
    });
    blocks
}
