//! What a host program relies on: progress, stopping, and panics that come back to it.

use std::panic::{AssertUnwindSafe, catch_unwind};

use penney::{Error, Event, Experiment, Score, Setup, Stop};

use crate::request;

/// Each of these would take many ticks.
#[test]
fn exact_work_reports_progress_and_stops() {
    let long_patterns: String = (1..=40u64)
        .map(|number| format!("{:064b} ", number.wrapping_mul(0x9e37_79b9_7f4a_7c15)))
        .collect();
    let requests = [
        "table 5 deck=52 score=cards threads=1".into(),
        "table 5 deck=52 score=cards threads=3".into(),
        "table 5 deck=52 score=cards games=10".into(),
        "best length=22".into(),
        "best HHHHHHHHHHTTTTTTTTTH heads=0.6".into(),
        "odds BRB RRB deck=140 score=cards".into(),
        "odds HH HT flips=200 score=matches heads=0.05..0.95 steps=1001".into(),
        "odds BRB RRB best-of=1001".into(),
        format!("odds {long_patterns} heads=0.{}", "1".repeat(30)),
    ];
    for line in requests {
        let stop = Stop::new();
        let caller = std::thread::current().id();
        let mut reports = 0;
        let stop_at_once = |event: Event| {
            assert!(matches!(event, Event::Exact { done, of, .. } if done <= of));
            assert_eq!(std::thread::current().id(), caller);
            reports += 1;
            stop.set();
        };
        let fault = request(&line).run_with_progress(&stop, stop_at_once).expect_err(&line);
        assert!(matches!(Error::from(fault), Error::Stopped) && reports > 0, "{line}");
    }
}

#[test]
fn an_experiment_stopped_during_its_exact_values_has_a_record_of_no_games() {
    let stop = Stop::new();
    let table = Setup::new().symbols("RB").score(Score::Cards).table(5).unwrap();
    stop.set();
    let record = Experiment::new(table).games(10).stop_on(&stop).run().unwrap();
    assert_eq!(
        (record.games(), record.verdict(), record.run_info().unwrap().interrupted),
        (Some(0), None, true)
    );
}

#[test]
fn a_game_that_would_last_for_years_still_reports_progress_on_one_thread() {
    let stop = Stop::new();
    let mut reports = 0;
    let endless = request(&format!("sim {} games=1 threads=1", "H".repeat(56)));
    let stop_on_the_third = |_: Event| {
        reports += 1;
        if reports == 3 {
            stop.set();
        }
    };
    assert_eq!(
        endless.run_with_progress(&stop, stop_on_the_third).unwrap().record().unwrap().games(),
        Some(0)
    );
}

#[test]
fn a_hosts_panic_comes_back_without_waiting_for_the_work() {
    for line in
        ["sim HHH THH games=1e17 threads=1", "sim HHH THH games=1e17 threads=2", "best length=22"]
    {
        let mut reports = 0;
        let give_up = |_: Event| {
            reports += 1;
            assert!(reports < 2, "the host gives up");
        };
        assert!(
            catch_unwind(AssertUnwindSafe(
                || request(line).run_with_progress(&Stop::new(), give_up)
            ))
            .is_err()
        );
    }
}
