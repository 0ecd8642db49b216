"""All that the studio does, whichever transport carries its requests. Start at `routes`."""
