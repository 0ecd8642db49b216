"""What answers each request. `service.routes` has the table of them."""
