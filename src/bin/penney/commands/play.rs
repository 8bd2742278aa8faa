use std::{
    io::{self, BufRead, IsTerminal, Read, Write},
    time::Duration,
};

use anyhow::{Result, ensure};
use clap::Args;
use console::style;
use penney::{Dealer, Game, PlayedGame, Replies, Reply, Score, Setup};

use crate::{
    args::{GameArgs, values},
    output::numbers,
};

/// On a terminal each symbol takes this long, unless the game would then take longer than that.
const SYMBOL_TIME: Duration = Duration::from_millis(250);
const GAME_TIME: Duration = Duration::from_secs(5);
const LONGEST_PATTERN: usize = 12;
const LONGEST_LINE: u64 = 4096;
const PLAYERS: [&str; 2] = ["you", "me"];

/// Play against the program, which answers your pattern with its best reply
#[derive(Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Examples:
  penney play
  penney play --deck 52 --score cards
  printf 'HHH\\nHTH\\n' | penney play --seed 1"
)]
pub struct Play {
    /// Plays the same flips or decks again [default: fresh]
    #[arg(long, value_name = "N", value_parser = values::seed)]
    seed: Option<u64>,

    #[command(flatten)]
    game: GameArgs,
}

/// The games that each side has won and then the draws, and how many the odds would have given.
#[derive(Default)]
struct Standing {
    games: [u64; 3],
    expected: [f64; 3],
}

impl Play {
    pub fn run(self) -> Result<()> {
        let (setup, mut dealer) = (self.game.setup()?, Dealer::new(self.seed)?);
        let (mut out, mut input) = (io::stdout().lock(), io::stdin().lock());
        let singles = setup.table(1)?;
        let letters = singles.patterns();
        let example = [&*letters[0], &letters[1], &letters[0]].concat();
        writeln!(out, "Penney's game on {}.\nSeed {}.", singles.rules(), dealer.seed())?;
        writeln!(
            out,
            "Name a pattern such as {example}. Enter plays it again, and `quit` leaves."
        )?;

        let (mut standing, mut last) = (Standing::default(), None);
        loop {
            write!(out, "\nYour pattern: ")?;
            out.flush()?;
            let mut line = Vec::new();
            let read = input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)?;
            ensure!(
                (read as u64) < LONGEST_LINE,
                "a line of input is past the limit of {LONGEST_LINE} bytes; give one pattern a line"
            );
            let line = String::from_utf8_lossy(&line);
            let typed = line.trim().trim_start_matches('\u{feff}');
            if read == 0 || !io::stdin().is_terminal() {
                writeln!(out, "{}", typed.escape_debug())?;
            }
            let pairing =
                if typed.is_empty() { last.clone().map(Ok) } else { Some(answer(&setup, typed)) };
            let is_leaving =
                ["q", "quit", "exit"].iter().any(|word| typed.eq_ignore_ascii_case(word));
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
                Some(Err(problem)) => writeln!(out, "{problem}")?,
                None => {}
            }
        }
        let [yours, mine, drawn] = standing.games;
        Ok(writeln!(out, "Final score: you {yours}, me {mine}, drawn {drawn}.")?)
    }
}

/// The game of the user's pattern against its best reply.
fn answer(setup: &Setup, typed: &str) -> Result<(Game, Reply)> {
    ensure!(
        typed.chars().filter(|letter| letter.is_alphanumeric()).count() <= LONGEST_PATTERN,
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
) -> Result<()> {
    let chances = [&reply.loss, &reply.win, &reply.draw];
    let [yours, mine, _] = chances.map(numbers::chance);
    writeln!(out, "I take {}. Your chance is {yours}, and mine {mine}.", reply.pattern)?;

    let pause = if io::stdout().is_terminal() {
        SYMBOL_TIME.min(GAME_TIME / played.turns.len() as u32)
    } else {
        Duration::ZERO
    };
    let score = game.rules().score();
    for (symbol, finishers) in &played.turns {
        std::thread::sleep(pause);
        write!(out, "{symbol} ")?;
        if let ([finisher], false) = (&finishers[..], score == Score::First) {
            let gap = if score == Score::Matches { " " } else { "\n" };
            write!(out, "{}{gap}", style(format!("({})", PLAYERS[*finisher])).bold())?;
        }
        out.flush()?;
    }
    let result = played.winner.map_or("A draw", |winner| ["You win", "I win"][winner]);
    let points = if score == Score::First {
        String::new()
    } else {
        format!(" ({score}: you {}, me {})", played.points[0], played.points[1])
    };
    writeln!(out, "\n{}{points}.", style(result).bold())?;

    standing.games[played.winner.unwrap_or(2)] += 1;
    standing
        .expected
        .iter_mut()
        .zip(chances)
        .for_each(|(expected, chance)| *expected += chance.to_f64());
    let ([yours, mine, drawn], [for_you, for_me, _]) = (standing.games, standing.expected);
    let draws = if drawn > 0 { format!(", drawn {drawn}") } else { String::new() };
    Ok(writeln!(
        out,
        "Score: you {yours}, me {mine}{draws}. The odds say {for_you:.1} to {for_me:.1}."
    )?)
}
