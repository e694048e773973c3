"""From documents to the tables that a query reads: words, names, lists, contexts and topics."""
