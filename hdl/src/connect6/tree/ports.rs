//! How the scheduler asks the tree for its three kinds of work, of which it does one at a time.

use rust_hdl::prelude::*;

use super::chooser::Conclusion;
use crate::connect6::cell::Lane;

bundle! {
    /// The walker's end of the port that moves a lane from the end of one task to the start of its next.
    ///
    /// `start` is a pulse. `lane`, `resume`, and the lane's finding and page hold from two clocks before
    /// it until `done`, also a pulse, with which the new task is issued, if there is one.
    pub struct WalkSink {
        pub start: Signal<In, Bit>,
        pub lane: Signal<In, Lane>,
        /// The lane has a finding. Otherwise it is at the root.
        pub resume: Signal<In, Bit>,
        pub done: Signal<Out, Bit>,
        /// A pulse for each child that is weighed on the way down, before `done`.
        pub weighed: Signal<Out, Bit>,
        /// With a new task: a sweep could take the lane's node, or change what the task is for.
        pub exposed: Signal<Out, Bit>,
        /// The tree holds a whole turn; and its root is decided.
        pub answerable: Signal<Out, Bit>,
        pub decided: Signal<Out, Bit>,
    }

    pub struct WalkSource;
}

bundle! {
    /// The tree's end of the port to its recycler and its chooser. `sweep` and `choose` are pulses, and
    /// so are their answers.
    pub struct UpkeepSink {
        /// The memory is nearly full, so lanes go no deeper. If it outlasts a sweep, that has failed.
        pub draining: Signal<Out, Bit>,
        pub sweep: Signal<In, Bit>,
        pub swept: Signal<Out, Bit>,
        /// Held from before `choose`. It ends a sweep, and the tree can grow no more.
        pub halt: Signal<In, Bit>,
        pub choose: Signal<In, Bit>,
        pub chosen: Signal<Out, Bit>,
        pub conclusion: Signal<Out, Conclusion>,
    }

    pub struct UpkeepSource;
}
