"""One module for each format. Each has the `OPENING` of all that it writes, and makes a `Draft`."""
