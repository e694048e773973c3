"""`semsieve people`: find people in pages, or ask the database."""

from collections.abc import Sequence
from typing import Any

import click

from semsieve.commands.options.files import input_options, output_option
from semsieve.commands.options.store import store_options

_NEED_PAGES = ("terms", "like", "papers", "labelled", "hierarchy", "occupation_model", "contacts")


@click.command("people")
@click.argument("pages", metavar="[PAGES]...", nargs=-1)
@click.option("--field", metavar="NAME", help="A field or sub-field, such as economics or 金融学.")
@click.option(
    "--terms", metavar="FILE|LIST", multiple=True, help="The field's terms: a dictionary, or a few with commas."
)
@click.option("--like", metavar="NAME", multiple=True, help="Someone known to be in the field. May be repeated.")
@click.option(
    "--papers", metavar="FILE", multiple=True, help="Papers, which grow the terms and speak for their authors."
)
@click.option("--labelled", metavar="FILE", multiple=True, help="Labelled profiles to train on.")
@click.option("--label", metavar="COLUMN", help="The column of --labelled that has a field, or yes and no.")
@click.option(
    "--method", type=click.Choice(["combined", "bayes"]), default="combined", help="The classifier. bayes: the paper's."
)
@click.option("--hierarchy", metavar="FILE", help="Your own fields and sub-fields, as TOML.")
@click.option("--occupation-model", metavar="FILE", help="A model from `semsieve train` that gives the occupations.")
@click.option("--contacts", is_flag=True, help="Keep e-mail addresses, telephone numbers and addresses.")
@click.option("--db", metavar="FILE", help="The SQLite database to update, or without PAGES to ask.")
@click.option("--occupation", metavar="NAME", help="List only people with this occupation.")
@click.option("--institution", metavar="NAME", help="List only people whose institution has this in its name.")
@click.option("--search", metavar="WORDS", help="List only people whose profile has all these words.")
@click.option("--unsure", is_flag=True, help="List the answers that need review, in the field or not.")
@click.option("--all", "everyone", is_flag=True, help="List those outside the field too.")
@click.option("--confirm", metavar="ID|NAME", multiple=True, help="Put a person in the field, and learn from that.")
@click.option("--reject", metavar="ID|NAME", multiple=True, help="Take a person out of the field, and learn from that.")
@click.option("--delete", metavar="ID|NAME", multiple=True, help="Erase a person from the database for good.")
@store_options
@input_options
@output_option
def command(pages: Sequence[str], **options: Any) -> None:
    """Find the people of a field in profiles, biographies and staff lists, each with post, institution and evidence.

    No labels are needed. Without a field, everyone is listed with their occupations and likeliest field.

    \b
    Examples:
      semsieve people pages/ --field economics
      semsieve people pages/ --terms economics.txt --papers papers.jsonl --db people.sqlite
      semsieve people --db people.sqlite --field 金融学 --institution 东湖大学 -o people.xlsx
      semsieve people --db people.sqlite --delete 17
    """
    changes = options["confirm"] or options["reject"] or options["delete"]
    if not pages and not options["db"]:
        raise click.UsageError("Give pages to read, or a database to ask with --db.")
    if not pages and (given := [name for name in _NEED_PAGES if options[name]]):
        raise click.UsageError(
            f"--{given[0].replace('_', '-')} needs pages to read. To ask the database, use --field or --search."
        )
    if pages and changes:
        raise click.UsageError("Use --confirm, --reject and --delete with --db alone, without pages.")

    from semsieve.commands import people_database, people_finding

    if changes:
        people_database.change(options)
    elif pages:
        people_finding.find(pages, options)
    else:
        people_database.ask(options)
