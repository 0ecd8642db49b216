"""The methods that need to know where cells lie. The solver decides when each has its turn."""
