//! The machine's serial ports, and which of them may lead to a board.

use std::io;
use std::path::Path;

use serde::Serialize;
use serialport::{SerialPortInfo, SerialPortType, UsbPortInfo};

const FTDI: u16 = 0x0403;
/// The two-channel chip on Digilent's boards. Its first channel is JTAG and its second the UART.
const FT2232: u16 = 0x6010;
/// FTDI, Silicon Labs, WCH and Prolific: the makers of the usual USB to UART bridges.
const BRIDGE_VENDORS: [u16; 4] = [FTDI, 0x10c4, 0x1a86, 0x067b];

/// Whether a port may lead to a board's UART, judged by its USB descriptors alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Likelihood {
    /// The UART of an FPGA board.
    Likely,
    /// A USB to UART bridge, which may have anything behind it.
    Possible,
    /// An FPGA board's other channel, which programs it.
    Jtag,
    /// Any other port.
    Unlikely,
}

/// A serial port of this computer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ListedPort {
    /// The name to open it by.
    pub path: String,
    /// Whether a board may be behind it.
    pub board: Likelihood,
    /// The vendor and product numbers of a USB port, as `0403:6010`.
    pub usb_id: Option<String>,
    /// The maker, product and serial number that a USB port gives.
    pub description: String,
}

/// Every serial port, the likeliest first. None is opened.
pub fn list_ports() -> io::Result<Vec<ListedPort>> {
    // The serialport crate panics without this folder, which a container may lack.
    if cfg!(target_os = "linux") && Path::new("/sys/class/tty").read_dir().is_err() {
        return Ok(Vec::new());
    }
    let mut ports: Vec<_> = serialport::available_ports()?.into_iter().map(describe).collect();
    ports.sort_by(|a, b| (a.board, &a.path).cmp(&(b.board, &b.path)));
    Ok(ports)
}

fn describe(SerialPortInfo { port_name: path, port_type }: SerialPortInfo) -> ListedPort {
    let SerialPortType::UsbPort(usb) = port_type else {
        let description = "not a USB port".into();
        return ListedPort { path, board: Likelihood::Unlikely, usb_id: None, description };
    };
    let words = [&usb.manufacturer, &usb.product, &usb.serial_number];
    let words: Vec<_> = words.into_iter().flatten().map(String::as_str).collect();
    ListedPort {
        path,
        board: judge(&usb),
        usb_id: Some(format!("{:04x}:{:04x}", usb.vid, usb.pid)),
        description: words.join(", ").replace(char::is_control, " "),
    }
}

fn judge(usb: &UsbPortInfo) -> Likelihood {
    let says = |text: &Option<String>, word| text.as_ref().is_some_and(|it| it.contains(word));
    match (usb.vid, usb.pid, usb.interface) {
        (FTDI, FT2232, Some(0)) if says(&usb.manufacturer, "Digilent") => Likelihood::Jtag,
        (FTDI, FT2232, Some(1)) => Likelihood::Likely,
        (FTDI, ..) if says(&usb.product, "ULX3S") => Likelihood::Likely,
        (vendor, ..) if BRIDGE_VENDORS.contains(&vendor) => Likelihood::Possible,
        _ => Likelihood::Unlikely,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn usb(vid: u16, pid: u16, interface: u8, manufacturer: &str) -> UsbPortInfo {
        let (manufacturer, interface) = (Some(manufacturer.into()), Some(interface));
        UsbPortInfo { vid, pid, serial_number: None, manufacturer, product: None, interface }
    }

    #[test]
    fn only_the_second_port_of_an_arty_is_its_uart() {
        assert_eq!(judge(&usb(0x0403, 0x6010, 0, "Digilent")), Likelihood::Jtag);
        assert_eq!(judge(&usb(0x0403, 0x6010, 1, "Digilent")), Likelihood::Likely);
    }

    #[test]
    fn a_bridge_may_lead_to_a_board_and_a_modem_does_not() {
        assert_eq!(judge(&usb(0x10c4, 0xea60, 0, "Silicon Labs")), Likelihood::Possible);
        assert_eq!(judge(&usb(0x1199, 0x9071, 3, "Sierra Wireless")), Likelihood::Unlikely);
    }
}
