# Run by nextpnr once it has written the FASM, and before it writes the SDF file.
#
# After routing, nextpnr permutes each Xilinx LUT's inputs and joins it to those of the other LUT in
# its site. Its SDF file would then have arcs from inputs that a LUT ignores, and a guess for each
# wire that seems not to reach its pin. This puts each net back on the pin that it was routed to.

from typing import Any

# nextpnr defines this.
ctx: Any = globals()["ctx"]

PINS = ["A1", "A2", "A3", "A4", "A5", "A6"]

for name, cell in ctx.cells:
    if cell.type != "SLICE_LUTX":
        continue
    logical = {key for key, value in cell.attrs if str(value).strip()}
    joined = {pin: port.net for pin, port in cell.ports if pin in PINS}
    used = {net.name for pin, net in joined.items() if net and "X_ORIG_PORT_" + pin in logical}
    for pin in joined:
        ctx.disconnectPort(name, pin)
    for pin in PINS:
        wire = ctx.getBelPinWire(cell.bel, pin)
        net = wire and ctx.getBoundWireNet(wire)
        if net and net.name in used:
            if pin not in joined:
                cell.addInput(pin)
            ctx.connectPort(net.name, name, pin)
