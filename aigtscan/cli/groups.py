"""A command with subcommands, the first of which need not be named."""

import sys

import click


class FirstByDefault(click.Group):
    """Shows its help only where it has neither arguments nor piped input."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        own = [*self.commands, *ctx.help_option_names, "--version"]
        wants_help = not args and sys.stdin.isatty()
        if not wants_help and (not args or args[0] not in own):
            args = [own[0], *args]
        return super().parse_args(ctx, args)
