"""How --help is laid out: under headings, with what is particular to a command first."""

import click

# A command that has a heading's first flag has its other flags there too.
_SHARED_FLAGS = {
    "The puzzle": "--board --shape --scale --hole --cell --problem --pieces --repeat --moves "
    "--goal --line --remove --place",
    "The search": "--workers --timeout --memory --seed --verbose --checkpoint --cluster",
}


class Command(click.Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rows = {
            each.opts[0]: (record[0], each.help or "")  # less click's notes of ranges
            for each in self.get_params(ctx)
            if isinstance(each, click.Option) and (record := each.get_help_record(ctx))
        }
        shared = {
            heading: [rows.pop(flag) for flag in flags.split() if flag in rows]
            for heading, flags in _SHARED_FLAGS.items()
            if flags.split()[0] in rows
        }
        for heading, section in ({"Options": list(rows.values())} | shared).items():
            with formatter.section(heading):
                formatter.write_dl(section)


class Group(click.Group):
    sections: dict[str, list[click.Command]]

    def add_sections(self, sections: dict[str, list[click.Command]]) -> None:
        self.sections = sections
        for commands in sections.values():
            for command in commands:
                self.add_command(command)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, self.commands))
        for heading, commands in self.sections.items():
            with formatter.section(heading):
                formatter.write_dl(
                    [(f"{c.name:<{width}}", c.get_short_help_str(limit=200)) for c in commands]
                )
