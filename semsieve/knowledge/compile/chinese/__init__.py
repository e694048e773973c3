"""The third step: the Chinese senses, from the English of CC-CEDICT's glosses."""
