//! The shapes of race for which the referee is compiled, so that its loops unroll and its rows stay in registers.

/// How patterns are found: on two sides, from tracks of their own, or else by their terms.
#[derive(Clone, Copy)]
pub(super) enum Way {
    Sides,
    Tracks,
    Terms,
}

/// Calls `$then!` with the shape that suits patterns of these lengths: the way, the steps in a round
/// and in a tile, the window of [`BySides`], and whether every pattern is one round long. A kernel is
/// compiled for each shape, but never for a pattern or a number of players.
macro_rules! with_shape {
    ($way:expr, $lengths:expr, $then:ident) => {
        match ($way, $lengths) {
            (Way::Sides, (2, 2)) => $then!(Sides, 2, 8, 2, true),
            (Way::Sides, (3, 3)) => $then!(Sides, 3, 6, 3, true),
            (Way::Sides, (4, 4)) => $then!(Sides, 4, 4, 4, true),
            (Way::Sides, (5, 5)) => $then!(Sides, 5, 5, 5, true),
            (Way::Sides, (6, 6)) => $then!(Sides, 6, 6, 6, true),
            (Way::Sides, (7, 7)) => $then!(Sides, 7, 7, 7, true),
            (Way::Sides, (8, 8)) => $then!(Sides, 8, 8, 8, true),
            (Way::Sides, (..=1, _)) => $then!(Sides, 1, 4, 8, false),
            (Way::Sides, (2, _)) => $then!(Sides, 2, 4, 8, false),
            (Way::Sides, (3, ..=4)) => $then!(Sides, 3, 6, 4, false),
            (Way::Sides, (3, _)) => $then!(Sides, 3, 6, 16, false),
            (Way::Sides, (4..=7, _)) => $then!(Sides, 4, 4, 16, false),
            (Way::Sides, (8.., _)) => $then!(Sides, 8, 8, 16, false),
            (Way::Tracks, (2, 2)) => $then!(Tracks, 2, 8, 1, true),
            (Way::Tracks, (3, 3)) if W::UNITS < 8 => $then!(Tracks, 3, 6, 1, true),
            (Way::Tracks, (3, 3)) => $then!(Tracks, 3, 9, 1, true),
            (Way::Tracks, (4, 4)) => $then!(Tracks, 4, 8, 1, true),
            (Way::Tracks, (5, 5)) => $then!(Tracks, 5, 5, 1, true),
            (_, (..=1, _)) => $then!(Terms, 1, 4, 1, false),
            (_, (2..=3, _)) => $then!(Terms, 2, 8, 1, false),
            (_, (4.., _)) => $then!(Terms, 4, 8, 1, false),
        }
    };
}

pub(super) use with_shape;
