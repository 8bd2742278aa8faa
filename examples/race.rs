//! Races two patterns on a biased coin: `cargo run --release --example race`.

use penney::{Experiment, Setup, Source};

fn main() -> penney::Result<()> {
    let coin = Source::Coin { heads: "0.6".parse()? };
    let game = Setup::new().source(coin).race(["HHH", "THH"])?;
    let record = Experiment::new(game).games(100_000_000).seed(1).run()?;

    println!("{}", record.game());
    for player in record.race().players {
        let rate = player.measured.and_then(|measured| measured.rate);
        if let (Some(pattern), Some(rate), Some(exact)) = (player.pattern, rate, player.exact) {
            println!("{pattern} won {rate:.5} of the games; its exact chance is {exact}");
        }
    }
    if let Some(verdict) = record.verdict() {
        println!("Verdict: {verdict}");
    }
    Ok(())
}
