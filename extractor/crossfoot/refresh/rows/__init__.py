"""How a refresh puts new rows in the place of old ones, around what the user has built."""
