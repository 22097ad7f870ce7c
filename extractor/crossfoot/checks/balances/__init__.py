"""How the amounts carry one printed balance to the next."""
