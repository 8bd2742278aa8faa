//! Published results on strategy, each by searching every reply to every pattern up to length 8.

use penney::{Fraction, Game, Opening, Openings, Record, Replies, Score, Setup, Source};

use crate::{chances, coin, fraction};

fn binary() -> Setup {
    Setup::new().symbols("10")
}

/// Every pattern with its best reply.
fn searched(length: usize) -> Vec<Opening> {
    let all = Openings::all(&binary(), length, 1).unwrap();
    assert!(all.searched && all.openings.len() == 1 << length);
    all.openings
}

fn not(symbol: &str) -> &'static str {
    if symbol == "0" { "1" } else { "0" }
}

fn chance(first: &str, second: &str) -> Fraction {
    chances(Game::new([first, second])).remove(0)
}

#[test]
fn short_games_are_even_but_for_two_pairs() {
    assert_eq!(chance("H", "T"), fraction("1/2"));
    let table = Record::exact(Setup::new().table(2).unwrap()).unwrap();
    let found: Vec<String> =
        table.races().map(|race| race.players[0].exact.as_ref().unwrap().to_string()).collect();
    // HH v HT, HH v TH, HH v TT, HT v TH, HT v TT, TH v TT.
    assert_eq!(found, ["1/2", "1/4", "1/2", "1/2", "3/4", "1/2"]);
    assert_eq!(table.cycle(), None);
}

#[test]
fn the_best_replies_of_lengths_3_and_4_follow_their_rules() {
    for Opening { pattern, replies, .. } in searched(3) {
        assert_eq!(replies[0].pattern, [not(&pattern[1..2]), &pattern[..2]].concat());
    }
    for Opening { pattern, replies, .. } in searched(4) {
        let first =
            if ["0101", "1010"].contains(&&*pattern) { &pattern[..1] } else { not(&pattern[2..3]) };
        assert_eq!(replies[0].pattern, [first, &pattern[..3]].concat());
    }
}

#[test]
fn the_shortest_cycle_of_length_3_has_four_patterns() {
    let cycle = Record::exact(Setup::new().table(3).unwrap()).unwrap().cycle().unwrap();
    assert_eq!(cycle, ["THH", "HHT", "HTT", "TTH"]);
    assert!((0..4).all(|at| chance(&cycle[at], &cycle[(at + 1) % 4]) > fraction("1/2")));
}

/// Guibas and Odlyzko.
#[test]
fn the_best_reply_is_one_symbol_and_the_pattern_without_its_last() {
    for length in 3..=8 {
        let least = fraction(&format!("{}/{}", (1 << length) - 1, 3 << (length - 1)));
        for Opening { pattern, replies, .. } in searched(length) {
            assert_eq!(replies[0].pattern[1..], pattern[..length - 1]);
            assert!(replies[0].win >= least);
        }
    }
    assert_eq!(
        [chance("01011", "10110"), chance("11011", "10110")],
        ["17/24", "7/12"].map(fraction)
    );
}

#[test]
fn a_run_of_zeros_wins_only_at_once() {
    for length in 1..=8 {
        let reply = format!("1{}", "0".repeat(length - 1));
        assert_eq!(chance(&"0".repeat(length), &reply), fraction(&format!("1/{}", 1 << length)));
    }
}

/// Csirik; the counts are OEIS A344903.
#[test]
fn the_optimal_first_picks_are_the_known_ones() {
    let optimal = |length| Openings::optimal(&binary(), length).unwrap().openings;
    assert_eq!(
        optimal(3).iter().map(|pick| &pick.pattern).collect::<Vec<_>>(),
        ["010", "011", "100", "101"]
    );
    assert_eq!(
        (3..=10).map(|length| optimal(length).len()).collect::<Vec<_>>(),
        [4, 2, 2, 2, 6, 10, 22, 42]
    );
    // From length 11 the shortcut takes over from the search.
    for length in (4..=8).chain([11, 14]) {
        let picks = optimal(length);
        let zeros = "0".repeat(length - 3);
        let pick = picks.iter().find(|pick| pick.pattern == format!("1{zeros}11")).unwrap();
        let wins = (1 << (length - 2)) + 1;
        let losses = (1 << (length - 1)) + 1;
        assert_eq!(pick.replies[0].pattern, format!("01{zeros}1"));
        assert_eq!(pick.replies[0].loss, fraction(&format!("{wins}/{}", wins + losses)));
    }
}

/// Gardner.
#[test]
fn the_slower_pattern_can_win() {
    let race = Record::exact(Game::new(["THTH", "HTHH"]).unwrap()).unwrap().race();
    assert_eq!(race.players[0].exact, Some(fraction("9/14")));
    assert_eq!(
        [0, 1].map(|player| race.players[player].waiting_time.clone().unwrap()),
        ["20", "18"].map(fraction)
    );
}

#[test]
fn a_deck_can_have_another_best_reply_than_the_coin() {
    let best = |setup: Setup, pattern| Replies::to(&setup, pattern, 2).unwrap().replies;
    assert_eq!(best(Setup::new(), "THT")[0].pattern, "TTH");
    assert_eq!(best(Setup::new().score(Score::Cards), "BRB")[0].pattern, "RRB");
    let shown: Vec<String> = best(Setup::new(), "BBRB")
        .iter()
        .map(|reply| format!("{} {:.2}", reply.pattern, 100.0 * reply.win.to_f64()))
        .collect();
    assert_eq!(shown, ["RRBB 68.69", "BBBR 68.37"]);
}

#[test]
fn equal_replies_share_a_rank_and_are_alphabetical() {
    let replies =
        Replies::to(&Setup::new().source(Source::fair_die("CBA")), "B", 3).unwrap().replies;
    assert_eq!(
        replies.iter().map(|reply| (&*reply.pattern, reply.rank)).collect::<Vec<_>>(),
        [("A", 1), ("C", 1)]
    );
}

#[test]
fn only_a_fair_coin_has_the_shortcut() {
    let long = "H".repeat(40);
    let best = Replies::to(&Setup::new(), &long, 3).unwrap();
    assert_eq!(
        (best.searched, best.replies.len(), &best.replies[0].pattern),
        (false, 1, &format!("T{}", &long[1..]))
    );
    assert!(Replies::to(&coin("0.6"), &long, 3).unwrap_err().to_string().contains("limit"));
}
