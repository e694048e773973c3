"""Set expansion: from a few seeds to their whole set. `indexing/` reads a corpus once; the rest answers a query."""
