"""From evidence to chances, as learnt from held-out answers."""
