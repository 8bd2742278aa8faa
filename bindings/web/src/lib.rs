//! Converts between JSON text and the library's values. It holds no rule and no format.

use js_sys::{Function, Reflect};
use penney::{Dealer, Event, Fault, Game, Memory, PlayedGame, Request, Stop, Tosses};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;
use web_time::{Duration, Instant};

const SNAPSHOT_EVERY: Duration = Duration::from_millis(100);

/// An `Error`, with the `option` that it is about. Its message has each option's name between the
/// control characters 2 and 3, which users' text never has there, for the page to spell.
fn thrown(fault: impl Into<Fault>) -> JsValue {
    let fault = fault.into();
    let error = js_sys::Error::new(&fault.message(|name| format!("\u{2}{name}\u{3}")));
    _ = Reflect::set(&error, &"option".into(), &fault.option().into());
    error.into()
}

fn request(json: &str) -> Result<Request, JsValue> {
    serde_json::from_str(json).map_err(|cause| JsError::from(cause).into())
}

/// Does all but play.
#[wasm_bindgen]
pub fn check(json: &str) -> Result<(), JsValue> {
    request(json)?.dry_run().map(drop).map_err(thrown)
}

#[wasm_bindgen]
pub struct Answer(penney::Answer);

#[wasm_bindgen]
impl Answer {
    /// A simulation calls `on_snapshot` several times a second, with the JSON of its games so far.
    #[wasm_bindgen(constructor)]
    pub fn new(json: &str, on_snapshot: &Function) -> Result<Answer, JsValue> {
        let mut last = Instant::now();
        let answered = request(json)?.run_with_progress(&Stop::new(), |event| {
            if let Event::Snapshot(snapshot) = event
                && last.elapsed() >= SNAPSHOT_EVERY
            {
                _ = on_snapshot.call1(&JsValue::NULL, &json!(snapshot.record()).to_string().into());
                last = Instant::now();
            }
        });
        answered.map(Self).map_err(thrown)
    }

    /// In any format that is text.
    pub fn render(&self, format: &str) -> Result<String, JsValue> {
        let mut bytes = Vec::new();
        self.0.write(format.parse().map_err(thrown)?, &mut bytes).map_err(thrown)?;
        Ok(String::from_utf8_lossy(&bytes).into())
    }
}

/// A race, to be played one game at a time.
#[wasm_bindgen]
pub struct Race(Game);

fn played(game: &PlayedGame) -> Value {
    let mut runs = Vec::new();
    for (end, ((_, players), lengths)) in (1..).zip(game.turns.iter().zip(&game.completed_lengths))
    {
        let run = |(player, length)| json!({"player": player, "length": length, "end": end});
        runs.extend(players.iter().zip(lengths).map(run));
    }
    json!({"symbols": game.symbols, "runs": runs, "points": game.points, "winner": game.winner})
}

#[wasm_bindgen]
impl Race {
    #[wasm_bindgen(constructor)]
    pub fn new(json: &str) -> Result<Race, JsValue> {
        request(json)?.game().map(Self).map_err(thrown)
    }

    pub fn describe(&self) -> String {
        let Self(game) = self;
        json!({"rules": game.rules(), "patterns": game.patterns(), "symbols": game.symbols()})
            .to_string()
    }

    pub fn deal(&self) -> Result<String, JsValue> {
        Ok(played(&Dealer::new(None).and_then(|mut dealer| dealer.play(&self.0)).map_err(thrown)?)
            .to_string())
    }

    /// The games that the tosses finish.
    pub fn score(&self, tosses: Vec<String>) -> Result<String, JsValue> {
        let (games, _) = Tosses::new(&self.0, &tosses).map_err(thrown)?.games();
        Ok(json!(Vec::from_iter(games.iter().map(played))).to_string())
    }

    pub fn read(
        &self,
        name: &str,
        bytes: Vec<u8>,
        column: Option<String>,
    ) -> Result<String, JsValue> {
        let file = Memory::file(name, bytes);
        let tosses = Tosses::read_column(&self.0, file, column.as_deref()).map_err(thrown)?;
        Ok(json!({"tosses": tosses.names(), "notes": tosses.notes()}).to_string())
    }

    pub fn csv(&self, tosses: Vec<String>) -> Result<String, JsValue> {
        Tosses::new(&self.0, &tosses).and_then(|tosses| tosses.to_csv()).map_err(thrown)
    }
}

/// The first cells of each column of a sheet that has several.
#[wasm_bindgen]
pub fn columns(name: &str, bytes: Vec<u8>) -> Result<String, JsValue> {
    Ok(json!(Tosses::columns(Memory::file(name, bytes)).map_err(thrown)?).to_string())
}
