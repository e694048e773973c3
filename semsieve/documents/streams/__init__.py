"""From stored bytes to lines of text: unpacking, decoding, and the limits on both."""
