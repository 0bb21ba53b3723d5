//! The bundles by which the search's blocks join.

use rust_hdl::prelude::*;

use super::words::{Edge, Rank, Sight};
use crate::hex::network::Planes;
use crate::hex::words::Coordinate;

bundle! {
    /// The board's end of the stones of a path. `lay` is a pulse that adds one for the side to move.
    /// From a clock later, `settled` says whether the floods have caught up.
    pub struct PathSink {
        pub lay: Signal<In, Bit>,
        pub row: Signal<In, Coordinate>,
        pub column: Signal<In, Coordinate>,
        pub settled: Signal<Out, Bit>,
    }
    pub struct PathSource;
}

bundle! {
    /// The board's end of the network's look at it. A cell's `planes` and `sight` come
    /// [`PLANES_LATENCY`](crate::hex::network::PLANES_LATENCY) clocks after its `row` and `column`.
    pub struct CellServer {
        pub row: Signal<In, Coordinate>,
        pub column: Signal<In, Coordinate>,
        pub planes: Signal<Out, Planes>,
        pub sight: Signal<Out, Sight>,
    }
    pub struct CellClient;
}

bundle! {
    /// The tree's end of a new node's candidates. While `given` is high, a `candidate` comes each
    /// clock, the best first, until every `rank` has one.
    pub struct CandidateSink {
        pub given: Signal<In, Bit>,
        pub rank: Signal<In, Rank>,
        pub candidate: Signal<In, Edge>,
    }
    pub struct CandidateSource;
}
