"""Run by nextpnr in place of its own flow: packs the design, and lists its cells and the chip's sites."""

import json
from typing import Any

# nextpnr defines this.
ctx: Any = globals()["ctx"]


def site_kind(bel: str) -> str | None:
    """Names the slice or block RAM that this bel is the first of."""
    kind = ctx.getBelType(bel)
    if kind == "RAMB18E1_RAMB18E1":
        return "BlockRam"
    if kind != "SLICE_LUTX" or not str(bel).endswith(".A6LUT"):
        return None
    if ctx.getBelLocation(bel).z > 0:
        return "Logic"
    return "LutRam" if ctx.getBelPinWire(bel, "WE") else "Carry"


def site(bel: str, kind: str) -> dict[str, Any]:
    location = ctx.getBelLocation(bel)
    return {"kind": kind, "x": location.x, "y": location.y, "z": location.z}


def describe(cell: Any, numbers: dict[str, int]) -> dict[str, Any]:
    attributes = {key: str(value) for key, value in cell.attrs}
    drivers = {pin: port.net.driver for pin, port in cell.ports if port.net and port.type == port.type.PORT_IN}
    return {
        "name": cell.name,
        "kind": attributes.get("X_ORIG_TYPE", cell.type),
        "inverted": sorted(key for key, value in cell.params if "INVERTED" in key and "1" in str(value)),
        "inputs": {pin: [numbers[by.cell.name], by.port] for pin, by in drivers.items() if by.cell},
    }


def main() -> None:
    ctx.pack()
    numbers = {name: number for number, (name, _) in enumerate(ctx.cells)}
    sites = [site(bel, kind) for bel in ctx.getBels() if (kind := site_kind(bel))]
    cells = [describe(cell, numbers) for _, cell in ctx.cells]
    with open("packed.json", "w", encoding="utf-8") as file:
        json.dump({"sites": sites, "cells": cells}, file)


main()
