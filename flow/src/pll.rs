//! Makes the design's clock from the board's oscillator, where the two differ.

use crate::Error;
use crate::blocks::WRAPPED;
use crate::board::Family;

/// The module that holds the PLL and the design.
pub const MODULE: &str = "clocked_top";

/// Verilog for [`MODULE`], which has the ports of the module `top` and holds it in reset until the
/// PLL locks.
pub fn verilog(
    family: Family,
    oscillator_mhz: u32,
    clock_mhz: u32,
    top: &str,
) -> Result<String, Error> {
    let primitive = match family {
        Family::Ecp5 => ecp5(oscillator_mhz.into(), clock_mhz.into()),
        Family::Spartan7 | Family::Artix7 => series7(oscillator_mhz.into(), clock_mhz.into()),
    };
    let primitive = primitive.ok_or_else(|| {
        Error::Input(format!(
            "this board's PLL cannot make exactly {clock_mhz} MHz from {oscillator_mhz} MHz; \
             try a multiple of 5 between 10 and 150"
        ))
    })?;
    Ok(format!(
        "module {MODULE}(input clock, reset_n, uart_rx, input [2:0] switches,
                   output uart_tx, output [3:0] leds);
    wire made, locked;
    {primitive}
    {top} {WRAPPED}(.clock(made), .reset_n(reset_n & locked), .uart_rx(uart_rx), .switches(switches),
             .uart_tx(uart_tx), .leds(leds));
endmodule
"
    ))
}

/// The limits are those of the slowest speed grade: the phase detector from 19 MHz, and the
/// oscillator from 800 to 1600 MHz.
fn series7(input: u64, output: u64) -> Option<String> {
    let (divide, multiply) = (1..=input / 19)
        .flat_map(|divide| (2..=64).map(move |multiply| (divide, multiply)))
        .find(|&(divide, multiply)| {
            let product = input * multiply;
            (800 * divide..=1600 * divide).contains(&product)
                && product.is_multiple_of(divide * output)
                && product / (divide * output) <= 128
        })?;
    let output_divide = input * multiply / (divide * output);
    let period = 1000.0 / input as f64;
    Some(format!(
        "wire feedback, unbuffered;
    PLLE2_ADV #(.CLKIN1_PERIOD({period:.3}), .DIVCLK_DIVIDE({divide}), .CLKFBOUT_MULT({multiply}),
                .CLKOUT0_DIVIDE({output_divide}), .COMPENSATION(\"INTERNAL\"))
        pll(.CLKIN1(clock), .CLKINSEL(1'b1), .RST(1'b0), .PWRDWN(1'b0), .CLKFBOUT(feedback),
            .CLKFBIN(feedback), .CLKOUT0(unbuffered), .LOCKED(locked));
    BUFG buffer(.I(unbuffered), .O(made));"
    ))
}

/// The output is fed back, so it is `input * multiply / divide`. The phase detector works from
/// 3.125 MHz, and the oscillator is best near 600 MHz, the middle of its range.
fn ecp5(input: u64, output: u64) -> Option<String> {
    let divide = (1..=input * 8 / 25).find(|divide| (output * divide).is_multiple_of(input))?;
    let multiply = output * divide / input;
    let output_divide = (600 + output / 2) / output;
    let phase = output_divide.saturating_sub(1) / 2;
    let possible =
        multiply <= 80 && output_divide <= 128 && (400..=800).contains(&(output * output_divide));
    possible.then(|| {
        format!(
            "(* ICP_CURRENT=\"12\", LPF_RESISTOR=\"8\", MFG_ENABLE_FILTEROPAMP=\"1\", MFG_GMCREF_SEL=\"2\" *)
    EHXPLLL #(.CLKI_DIV({divide}), .CLKFB_DIV({multiply}), .CLKOP_DIV({output_divide}),
              .CLKOP_CPHASE({phase}), .CLKOP_ENABLE(\"ENABLED\"), .FEEDBK_PATH(\"CLKOP\"))
        pll(.CLKI(clock), .RST(1'b0), .STDBY(1'b0), .CLKOP(made), .CLKFB(made), .LOCK(locked));"
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_dividers_give_the_clock_exactly() {
        // The ECP5's are those that Project Trellis's ecppll gives.
        let text = verilog(Family::Ecp5, 25, 50, "top").unwrap();
        assert!(text.contains(".CLKI_DIV(1), .CLKFB_DIV(2), .CLKOP_DIV(12)"), "{text}");
        let text = verilog(Family::Spartan7, 100, 125, "top").unwrap();
        assert!(text.contains(".DIVCLK_DIVIDE(1), .CLKFBOUT_MULT(10)"), "{text}");
        assert!(text.contains(".CLKOUT0_DIVIDE(8)"), "{text}");
    }

    #[test]
    fn the_clocks_that_the_refusal_suggests_can_be_made() {
        assert!(verilog(Family::Ecp5, 25, 51, "top").is_err());
        assert!(verilog(Family::Artix7, 100, 1, "top").is_err());
        for clock in (10..=150).step_by(5) {
            assert!(verilog(Family::Ecp5, 25, clock, "top").is_ok(), "{clock}");
            assert!(verilog(Family::Artix7, 100, clock, "top").is_ok(), "{clock}");
        }
    }
}
