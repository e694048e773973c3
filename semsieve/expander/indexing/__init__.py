"""From a `Corpus` to the tables that a query reads: names, lists, contexts and topics."""
