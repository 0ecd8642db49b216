"""The server, which passes requests on to `service`."""
