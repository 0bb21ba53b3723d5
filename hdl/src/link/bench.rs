//! Steps one block in rust-hdl's simulator, for the testbenches.

use std::fs::{self, File};
use std::io::BufWriter;
use std::ops::{Deref, DerefMut};
use std::path::PathBuf;
use std::{env, thread};

use rust_hdl::core::vcd_probe::{VCDProbe, write_vcd_change, write_vcd_dump, write_vcd_header};
use rust_hdl::prelude::*;

/// Puts a block that has a `clock` on a [`Bench`].
macro_rules! on_bench {
    ($block:expr) => {
        $crate::link::bench::Bench::new($block, |block| &mut block.clock)
    };
}

/// Raises one input of a block on a [`Bench`] for one clock.
macro_rules! pulse {
    ($bench:ident $(. $input:ident)+) => {{
        $bench$(.$input)+.next = true;
        $bench.tick();
        $bench$(.$input)+.next = false;
    }};
}

pub(crate) use {on_bench, pulse};

/// A block and its clock. If `SIXFOLD_WAVEFORMS` names a folder, it writes a waveform there.
pub(crate) struct Bench<B> {
    block: B,
    clock: fn(&mut B) -> &mut Signal<In, Clock>,
    waveform: Option<VCDProbe<BufWriter<File>>>,
    picoseconds: u64,
}

impl<B: Block> Bench<B> {
    const HALF_PERIOD_PS: u64 = 5000;

    pub fn new(mut block: B, clock: fn(&mut B) -> &mut Signal<In, Clock>) -> Self {
        block.connect_all();
        let waveform = env::var_os("SIXFOLD_WAVEFORMS").map(PathBuf::from).map(|folder| {
            let test = thread::current().name().unwrap_or("bench").replace("::", "-");
            fs::create_dir_all(&folder).unwrap();
            let file = BufWriter::new(File::create(folder.join(test + ".vcd")).unwrap());
            write_vcd_dump(write_vcd_header(file, &block), &block)
        });
        Bench { block, clock, waveform, picoseconds: 0 }
    }

    /// Lets the inputs settle, then gives one rising edge.
    pub fn tick(&mut self) {
        for level in [false, true] {
            (self.clock)(&mut self.block).next = level.into();
            assert!(simulate(&mut self.block, 100), "the logic does not settle");
            self.picoseconds += Self::HALF_PERIOD_PS;
            self.waveform = self.waveform.take().map(|mut waveform| {
                waveform.timestamp(self.picoseconds).unwrap();
                write_vcd_change(waveform, &self.block)
            });
        }
    }

    pub fn run(&mut self, clocks: usize) {
        (0..clocks).for_each(|_| self.tick());
    }

    /// Looks at the block now and after each of so many clocks, and gathers what `probe` finds.
    pub fn watch<T>(&mut self, clocks: usize, probe: impl Fn(&B) -> Option<T>) -> Vec<T> {
        let mut found = Vec::from_iter(probe(&self.block));
        for _ in 0..clocks {
            self.tick();
            found.extend(probe(&self.block));
        }
        found
    }

    /// As [`Bench::watch`], but counts the clocks in which `probe` holds.
    pub fn count(&mut self, clocks: usize, probe: impl Fn(&B) -> bool) -> usize {
        self.watch(clocks, |block| probe(block).then_some(())).len()
    }
}

impl<B> Deref for Bench<B> {
    type Target = B;

    fn deref(&self) -> &B {
        &self.block
    }
}

impl<B> DerefMut for Bench<B> {
    fn deref_mut(&mut self) -> &mut B {
        &mut self.block
    }
}
