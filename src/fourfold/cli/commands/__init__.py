"""One module for each subcommand, named after it, with its function as `command`."""
