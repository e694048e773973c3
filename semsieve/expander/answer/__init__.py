"""From a ranking to entries: where the set ends, aliases, evidence and the graph."""
