//! `play`: a dialogue in which each pattern is answered by its best reply.

use std::{
    io::{self, BufRead, IsTerminal, Read, Write},
    time::Duration,
};

use console::style;

use crate::{
    error::{Error, Fallible, Result, require},
    exact::{Replies, Reply},
    game::{Game, Setup},
    live::{Dealer, PlayedGame},
    options::SCORE_MEANINGS,
    report::numbers,
    request::{Request, read_play},
};

/// On a terminal each symbol takes this long, unless the game would then take more than `GAME_TIME`.
const SYMBOL_TIME: Duration = Duration::from_millis(250);
const GAME_TIME: Duration = Duration::from_secs(5);
const LONGEST_PATTERN: usize = 12;
const LONGEST_LINE: u64 = 4096;
const PLAYERS: [&str; 2] = ["you", "me"];

/// The games that each side has won and then the draws, and how many the odds would have given.
#[derive(Default)]
struct Standing {
    games: [u64; 3],
    expected: [f64; 3],
}

pub(super) fn run(request: &Request) -> Fallible<()> {
    let (setup, seed) = read_play(request)?;
    let singles = setup.make_table(1)?;
    let dealer = Dealer::new(seed)?;
    converse(&setup, &singles, dealer)
        .map_err(|cause| Error::Io { action: "cannot play".into(), cause }.into())
}

/// `singles` is the table of length 1, which has the symbols and the rules.
fn converse(setup: &Setup, singles: &Game, mut dealer: Dealer) -> io::Result<()> {
    let mut out = io::stdout().lock();
    let mut input = io::stdin().lock();
    let letters = singles.patterns();
    let example =
        [&*letters[0], &letters[1], &letters[0]].join(singles.rules().source().separator());
    if let Some(note) = singles.rules().source().note() {
        writeln!(io::stderr(), "note: {note}")?;
    }
    writeln!(out, "Penney's game on {}.\nSeed {}.", singles.rules(), dealer.seed())?;
    writeln!(
        out,
        "Name a pattern such as {example}. Enter plays it again; `help` explains; `quit` leaves."
    )?;

    let mut standing = Standing::default();
    let mut last = None;
    loop {
        write!(out, "\nYour pattern: ")?;
        out.flush()?;
        let mut line = Vec::new();
        let read = input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)?;
        if read as u64 == LONGEST_LINE {
            return Err(io::Error::other(format!(
                "a line of input is past the limit of {LONGEST_LINE} bytes; give one pattern a line"
            )));
        }
        let line = String::from_utf8_lossy(&line);
        let typed = line.trim().trim_start_matches('\u{feff}');
        if read == 0 || !io::stdin().is_terminal() {
            writeln!(out, "{}", typed.escape_debug())?;
        }
        let pairing =
            if typed.is_empty() { last.clone().map(Ok) } else { Some(answer(setup, typed)) };
        let is_leaving = ["q", "quit", "exit"].iter().any(|word| typed.eq_ignore_ascii_case(word));
        match pairing {
            _ if read == 0 => break,
            Some(Ok((game, reply))) => {
                match dealer.play(&game) {
                    Ok(played) => show_round(&mut out, &game, &reply, &played, &mut standing)?,
                    Err(problem) => writeln!(out, "{problem}")?,
                }
                last = Some((game, reply));
            }
            Some(Err(_)) if is_leaving => break,
            Some(Err(_)) if ["help", "?"].iter().any(|word| typed.eq_ignore_ascii_case(word)) => {
                writeln!(out, "{}", help(singles, &example))?;
            }
            Some(Err(problem)) => writeln!(out, "{problem}")?,
            None => {}
        }
    }
    let [yours, mine, drawn] = standing.games;
    writeln!(out, "Final score: you {yours}, me {mine}, drawn {drawn}.")
}

fn help(singles: &Game, example: &str) -> String {
    let score = singles.rules().score().to_string();
    let meaning =
        SCORE_MEANINGS.iter().find(|(name, _)| *name == score).map_or("", |(_, meaning)| meaning);
    let help = format!(
        "Type a pattern of up to {LONGEST_PATTERN} symbols, such as {example}, and I answer with the best reply of \
         the same length. We then play one game. {meaning} The expected score is what each of us would have won by now \
         on average. Enter plays the same patterns again, and `quit` leaves."
    );
    textwrap::fill(&help, 80)
}

/// The game of the user's pattern against its best reply.
fn answer(setup: &Setup, typed: &str) -> Result<(Game, Reply)> {
    require!(
        setup.resolve(&[typed])?.1.read(typed)?.len() <= LONGEST_PATTERN,
        "that would take all day; name at most {LONGEST_PATTERN} symbols"
    );
    let mut best = Replies::to(setup, typed, 1)?;
    let reply = best.replies.swap_remove(0);
    Ok((setup.race([&best.pattern, &reply.pattern])?, reply))
}

fn show_round(
    out: &mut impl Write,
    game: &Game,
    reply: &Reply,
    played: &PlayedGame,
    standing: &mut Standing,
) -> io::Result<()> {
    let chances = [&reply.loss, &reply.win, &reply.draw];
    let [yours, mine, _] = chances.map(numbers::chance);
    writeln!(out, "I take {}. Your chance is {yours}, and mine {mine}.", reply.pattern)?;

    let pause = if io::stdout().is_terminal() {
        SYMBOL_TIME.min(GAME_TIME / played.turns.len() as u32)
    } else {
        Duration::ZERO
    };
    let score = game.rules().score();
    for (symbol, (_, finishers)) in played.symbols.iter().zip(&played.turns) {
        std::thread::sleep(pause);
        write!(out, "{symbol} ")?;
        if let ([finisher], true) = (&finishers[..], score.plays_on()) {
            let gap = if score.empties_window() { "\n" } else { " " };
            write!(out, "{}{gap}", style(format!("({})", PLAYERS[*finisher])).bold())?;
        }
        out.flush()?;
    }
    let result = played.winner.map_or("A draw", |winner| ["You win", "I win"][winner]);
    let points = if !score.plays_on() {
        String::new()
    } else {
        format!(" ({score}: you {}, me {})", played.points[0], played.points[1])
    };
    writeln!(out, "\n{}{points}.", style(result).bold())?;

    standing.games[played.winner.unwrap_or(2)] += 1;
    for (expected, chance) in standing.expected.iter_mut().zip(chances) {
        *expected += chance.to_f64();
    }
    let [yours, mine, drawn] = standing.games;
    let [for_you, for_me, _] = standing.expected;
    let draws = if drawn > 0 { format!(", drawn {drawn}") } else { String::new() };
    writeln!(
        out,
        "Score: you {yours}, me {mine}{draws}. Expected score: you {for_you:.1}, me {for_me:.1}."
    )
}
