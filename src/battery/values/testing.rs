//! Checks that a view's bets are fair, by going through every input of a small size.

use super::{
    ValueView,
    bets::{BetKind, strongest},
};
use crate::stats::{Excess, Hits, Urn, table_log_wealth};

const STAKES: [f64; 6] = [-8.0, -1.0, -0.01, 0.01, 1.0, 3.0];

/// The log wealth of each of some gamblers who might place a bet of this kind.
fn log_wealths(kind: &BetKind) -> Vec<f64> {
    let singly = |cells: &[Hits]| {
        let at_each_stake = |excess: Excess| STAKES.map(|stake| excess.log_wealth(stake));
        Vec::from_iter(cells.iter().flat_map(|cell| at_each_stake(cell.excess())))
    };
    match kind {
        BetKind::AnyCell(cells) => singly(cells),
        BetKind::AnySplit(splits) => singly(splits.as_flattened()),
        BetKind::Rare(hits) => singly(&[*hits]),
        BetKind::Table(cells) => {
            let mut wealths = singly(cells);
            wealths.extend([0.1, 1.0, 30.0].map(|shape| table_log_wealth(cells, shape)));
            // Each of these has a stake of her own for each cell, which tells if cells overlap.
            wealths.extend((1..12).map(|gambler| {
                let stake = |cell: usize| ((gambler * (cell + 1).pow(2)) % 13) as f64 / 4.0 - 1.5;
                cells
                    .iter()
                    .zip(0..)
                    .map(|(hits, cell)| hits.excess().log_wealth(stake(cell)))
                    .sum::<f64>()
            }));
            wealths
        }
        BetKind::Urn(urn) => Urn::beliefs().map(|balls| urn.log_wealth(balls)).collect(),
        // Which total is picked depends on the input, so its view tests their laws instead.
        BetKind::Total(total) if total.picked_among > 1 => Vec::new(),
        BetKind::Total(total) => STAKES.map(|stake| total.borrowed().log_wealth(stake)).into(),
    }
}

/// Asserts that no gambler's mean wealth is above 1 over `views`, each of which has read one of all
/// the equally likely inputs. So that the bets are not idle, some gambler must at times gain.
pub(super) fn assert_fair_bets<Data: ?Sized>(views: impl Iterator<Item = impl ValueView<Data>>) {
    let mut sums: Vec<f64> = Vec::new();
    let mut inputs = 0.0;
    let mut richest = 0.0_f64;
    for view in views {
        let bets = view.bets();
        let wealths = Vec::from_iter(bets.iter().flat_map(|bet| log_wealths(&bet.kind)));
        sums.resize(wealths.len(), 0.0);
        for (sum, log_wealth) in sums.iter_mut().zip(wealths) {
            *sum += log_wealth.exp();
            richest = richest.max(log_wealth);
        }
        inputs += 1.0;
        let evidence = strongest(&bets).unwrap();
        assert!(evidence.log.is_finite() && !evidence.finding.contains("NaN"), "{evidence:?}");
    }
    assert!(richest > 0.3, "{richest}");
    for (gambler, sum) in sums.iter().enumerate() {
        assert!(sum / inputs <= 1.0 + 1e-9, "gambler {gambler} holds {}", sum / inputs);
    }
}
