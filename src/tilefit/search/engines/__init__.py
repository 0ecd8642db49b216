"""The methods of search. `strategy.py` chooses among them."""
