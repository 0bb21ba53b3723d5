"""Run by nextpnr once it has routed: lists where each cell is."""

import json
from typing import Any

# nextpnr defines this.
ctx: Any = globals()["ctx"]


def site(bel: str) -> tuple[int, int, str]:
    """The tile's place on the grid, and the part of a site in it."""
    location = ctx.getBelLocation(bel)
    return (location.x, location.y, str(bel).split("/")[1])


def main() -> None:
    with open("sites.json", "w", encoding="utf-8") as file:
        json.dump({name: site(cell.bel) for name, cell in ctx.cells if cell.bel}, file)


main()
