"""School 42's Fillit: the strict program, and help for those who write their own."""
