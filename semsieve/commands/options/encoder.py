"""The option that names a sentence encoder."""

import click

encoder_option = click.option(
    "--encoder",
    metavar="NAME|FOLDER",
    help="Add a sentence-transformers model's features: much slower, and needs semsieve[neural]. "
    "With a saved file, where its encoder is now.",
)
