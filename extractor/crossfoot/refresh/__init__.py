"""The monthly job: refresh, append and undo, written once for the ribbon and the command line."""
