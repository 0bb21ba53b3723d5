"""The trainer of sixfold's Hex network. `sixfold train --game hex` runs it once for each generation."""
