"""The site's transport: the service in a browser's Web Worker, with no server."""
