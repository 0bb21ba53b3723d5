//! An engine of your own behind sixfold's link.

use std::io::{Write, stdout};
use std::marker::PhantomData;
use std::process::ExitCode;
use std::{env, fmt};

use crate::gateware::USUAL_CLOCK_HZ;
use crate::job::Engine;
use crate::link::{LinkConfig, LinkGame};
use crate::top::emit_design;
use crate::verilog::Error;
use crate::{Form, Gateware, Timing};

/// A whole design: the engine `E`, and a link that speaks both protocols for it.
/// `sixfold starter DIR --language rust` writes a crate that uses it.
pub struct Player<E> {
    /// Its clock and line. Unless a budget is given here, it is a scan for each clock of a second.
    pub timing: Timing,
    game: LinkGame,
    engine: PhantomData<fn() -> E>,
}

impl<E: Engine + Default + 'static> Player<E> {
    /// On the contest's line.
    pub fn new(game: LinkGame) -> Self {
        Player { timing: Timing::CONTEST, game, engine: PhantomData }
    }

    /// The whole of a crate's `main`. It prints the Verilog for the arguments `CLOCK_HZ BAUD FORM`,
    /// which is how sixfold asks a crate for its design.
    pub fn main(mut self) -> ExitCode {
        let mut print = || -> Result<(), Box<dyn std::error::Error>> {
            let [clock_hz, baud, form] = &Vec::from_iter(env::args().skip(1))[..] else {
                return Err("give CLOCK_HZ BAUD FORM, such as 100000000 115200 board".into());
            };
            (self.timing.clock_hz, self.timing.baud) = (clock_hz.parse()?, baud.parse()?);
            Ok(write!(stdout(), "{}", self.verilog(form.parse()?)?)?)
        };
        print()
            .inspect_err(|why| eprintln!("error: {why}"))
            .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
    }
}

impl<E: Engine + Default + 'static> Gateware for Player<E> {
    fn link(&self) -> LinkConfig {
        // An engine that has no Verilog needs no hash, and `verilog` says what is wrong with it.
        let logic =
            emit_design(Form::Core(<_>::default()), &LinkConfig::new(self.game, 1), E::default);
        self.timing.link(self.game, USUAL_CLOCK_HZ as u32, &logic.unwrap_or_default(), ())
    }

    fn timing_mut(&mut self) -> &mut Timing {
        &mut self.timing
    }

    fn verilog(&self, form: Form) -> Result<String, Error> {
        emit_design(form, &self.link(), E::default)
    }
}

impl<E> fmt::Display for Player<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(std::any::type_name::<E>())
    }
}

#[cfg(test)]
mod tests {
    use rust_hdl::prelude::*;
    use sixfold_rules::connect6::Position;
    use sixfold_rules::wire::{FramedGame, layout};

    use super::*;
    use crate::job::{Driver, DriverError, JobSink};

    /// It never answers, and its clock has the wrong name.
    #[derive(LogicBlock, Default)]
    struct Mute {
        pub tick: Signal<In, Clock>,
        pub job: JobSink,
    }

    impl Logic for Mute {
        fn update(&mut self) {}

        fn connect(&mut self) {
            self.job.link_connect_source();
        }
    }

    impl Engine for Mute {
        fn ports(&mut self) -> (&mut Signal<In, Clock>, &mut JobSink) {
            (&mut self.tick, &mut self.job)
        }
    }

    #[test]
    fn an_engines_mistakes_are_named() {
        let refusal = Player::<Mute>::new(LinkGame::Connect6).verilog(Form::Board).unwrap_err();
        assert!(refusal.to_string().contains("named `clock` and `job`"), "{refusal}");
        let mut driver = Driver { engine: Mute::default(), deadline_cycles: 10 };
        for budget in [0, u32::MAX] {
            let search = Position::default().to_search(0, budget);
            assert_eq!(driver.search(&search), Err(DriverError::Late));
            assert_eq!(driver.engine.job.budget.val().to_u32(), layout::MAX_COUNT);
        }
    }
}
